"""Printed lines back into the lines that the author typed."""

import re
from collections import Counter
from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

from moatcheck.reading.formats.builder import TextRun
from moatcheck.reading.formats.pdf.shapes import TextSpan
from moatcheck.reading.lines import (
    MAIL_FIELD,
    MARKER,
    ends_sentence,
    first_word,
    joint,
    runs_on,
    width,
)

_NO_BULLET = re.compile("[→–—]|[①-⑳]+[はがをにのとで]")


@dataclass(frozen=True, slots=True)
class PrintedLine:
    """A line, with the edges of the column that it stands in."""

    span: TextSpan
    left: float
    right: float


def printed(lines: Sequence[TextSpan], left: float, right: float) -> list[PrintedLine]:
    """Beside a chart or in an unruled cell, a few lines wrap short of the column's edge."""
    result = []
    for index, line in enumerate(lines):
        near = [
            s for s in lines[max(0, index - 3) : index + 4] if abs(s.left - line.left) < line.size
        ]
        level = [s for s in near if abs(s.right - line.right) < 1.5 * line.size]
        unfinished = [s for s in level if not ends_sentence(s.text)]
        prose = any(re.search(r"。|[a-z]\.(?: |$)", s.text) for s in near)
        listed = sum(bool(MARKER.match(s.text)) for s in unfinished) > 1
        narrow = len(unfinished) > 2 and prose and not listed and line.width > 12 * line.size
        result.append(
            PrintedLine(line, left, min(right, max(s.right for s in level)) if narrow else right)
        )
    return result


class Typesetting:
    """The habits of one document: its type size, line spacing and vocabulary."""

    def __init__(self, regions: Iterable[Sequence[TextSpan]]) -> None:
        sizes: Counter[float] = Counter()
        steps: Counter[float] = Counter()
        self._words: set[str] = set()
        """Compounds keep their hyphens."""
        for lines in regions:
            for line in lines:
                sizes[round(line.size * 2) / 2] += len(line.text)
                self._words.update(re.findall(r"[a-z]+(?:-[a-z]+)?", line.text.lower()))
            for above, line in pairwise(lines):
                step = round((line.baseline - above.baseline) / above.size, 1)
                if 0.9 <= step <= 2.6 and width(above.text) > 20:
                    steps[step] += 1 if ends_sentence(above.text) else 3
        self.size = max(sizes, key=sizes.__getitem__, default=10.0)
        self._step = max(steps, key=steps.__getitem__, default=1.2)

    def adjacent(self, above: TextSpan, line: TextSpan) -> bool:
        """On consecutive lines of one paragraph."""
        step = (line.baseline - above.baseline) / above.size
        return 0 < step <= self._step + 0.2 and abs(line.size - above.size) < 0.1 * above.size

    def parted(self, above: TextSpan, line: TextSpan) -> bool:
        """A blank line stands between them."""
        return (line.baseline - above.baseline) / above.size > 1.6 * self._step

    def wrapped(self, above: PrintedLine, line: TextSpan) -> bool:
        """Whether `line` starts where it does only because the line above was full."""
        if _starts_anew(above, line):
            return False
        before, text = above.span.text, line.text
        room = above.right - above.span.right
        # Japanese rules against starting a line with punctuation can carry two more characters.
        needed = line.width * (width(first_word(text)) + 1) / max(1, width(text)) * 1.2
        if room < needed + 1.2 * line.size:
            return True
        midway = re.match("[ぁ-んー]", text) or before.endswith(tuple("はがをにのと"))
        if midway and room < 5 * line.size and not ends_sentence(before):
            return True
        return width(before) > 20 and runs_on(before, text) and not above.span.runs[-1].look.bold

    def join(self, runs: list[TextRun], line: TextSpan) -> None:
        """Adds a wrapped line to `runs`, which end with the line before it."""
        last = runs[-1]
        before = "".join(run.text for run in runs[-3:])[-80:]
        start, end = re.search(r"([A-Za-z]+)[-‐]$", before), re.match(r"[A-Za-z]+", line.text)
        if start and end and self._is_one_word(start[1].lower(), end[0].lower()):
            runs[-1] = last.part(0, len(last.text) - 1)
        elif space := joint(before, line.text):
            runs.append(last._replace(text=space, origins=()))
        runs += line.runs

    def _is_one_word(self, start: str, end: str) -> bool:
        """The document's own spelling decides, and else the dictionary."""
        if f"{start}-{end}" in self._words:
            return False
        word = start + end
        return word in self._words or word.replace("is", "iz") in _english() or word in _english()


@cache
def _english() -> Container[str]:
    from spellchecker import SpellChecker

    return SpellChecker().word_frequency.dictionary


def _starts_anew(above: PrintedLine, line: TextSpan) -> bool:
    """Its size, bullet or weight shows that the author began this line, however full the last."""
    before, text = above.span.text, line.text
    if abs(line.size - above.span.size) > 0.15 * line.size or MAIL_FIELD.match(text):
        return True
    if marker := MARKER.match(text):
        # A wrap can leave a dash, an arrow, "(3)", "12." or "②は" at the start of a line.
        numeric = marker["numbered"] or marker["bracketed"]
        midway = _NO_BULLET.match(text) or (numeric and runs_on(before, ""))
        if not midway or ends_sentence(before):
            return True
    if line.runs[0].look.bold and not above.span.runs[-1].look.bold and ends_sentence(before):
        return True
    # A tab that pushes a date to the right margin fills the line, but does not wrap it.
    if re.search(r"\t.{1,30}$", before) and not runs_on(before, text):
        return True
    under_title = all(run.look.bold for run in above.span.runs) and not line.runs[0].look.bold
    if under_title and text[:1].isupper() and not runs_on(before, text):
        return True
    brief = line.width < 0.6 * (above.right - above.left) and not ends_sentence(text)
    return brief and before.endswith("。") and not text[-1:].isalpha()
