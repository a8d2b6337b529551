"""Printed lines back into the lines that the author typed."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise

from moatcheck.reading.formats.builder import Run
from moatcheck.reading.formats.pdf.shapes import Span
from moatcheck.reading.lines import MARKER, ends_sentence, first_word, joint, runs_on, width


@dataclass(frozen=True, slots=True)
class Printed:
    """A line, with the edges of the column that it stands in."""

    span: Span
    left: float
    right: float


def printed(lines: Sequence[Span], left: float, right: float) -> list[Printed]:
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
            Printed(line, left, min(right, max(s.right for s in level)) if narrow else right)
        )
    return result


class Typesetting:
    """The habits of one document: its type size, line spacing and vocabulary."""

    def __init__(self, regions: Iterable[Sequence[Span]]) -> None:
        sizes: Counter[float] = Counter()
        steps: Counter[float] = Counter()
        self._words: set[str] = set()
        for lines in regions:
            for line in lines:
                sizes[round(line.size * 2) / 2] += len(line.text)
                self._words.update(re.findall(r"[a-z]+", line.text.lower()))
            for above, line in pairwise(lines):
                step = round((line.baseline - above.baseline) / above.size, 1)
                if 0.9 <= step <= 2.6 and width(above.text) > 20:
                    steps[step] += 1 if ends_sentence(above.text) else 3
        self.size = max(sizes, key=sizes.__getitem__, default=10.0)
        self._step = max(steps, key=steps.__getitem__, default=1.2)

    def adjacent(self, above: Span, line: Span) -> bool:
        """On consecutive lines of one paragraph."""
        step = (line.baseline - above.baseline) / above.size
        return 0 < step <= self._step + 0.2 and abs(line.size - above.size) < 0.1 * above.size

    def wrapped(self, above: Printed, line: Span) -> bool:
        """Whether `line` starts where it does only because the line above was full."""
        before, text = above.span.text, line.text
        if abs(line.size - above.span.size) > 0.15 * line.size:
            return False
        if marker := MARKER.match(text):
            midway = marker["numbered"] or marker["bracketed"] or marker[0][0] in "→–—"
            if (
                not midway
                or ends_sentence(before)
                or not (runs_on(before, "") or marker[0][0] in "→–—")
            ):
                return False
        bold_before, bold_after = above.span.runs[-1].bold, line.runs[0].bold
        if bold_after and not bold_before and ends_sentence(before):
            return False
        brief = line.width < 0.6 * (above.right - above.left) and not ends_sentence(text)
        if brief and before.endswith("。") and not line.text[-1:].isalpha():
            return False
        # Japanese rules against starting a line with punctuation can carry two more characters.
        needed = line.width * (width(first_word(text)) + 1) / max(1, width(text)) * 1.2
        full = above.span.right + needed + 1.2 * line.size > above.right
        nearly = above.span.right + 5 * line.size > above.right and not ends_sentence(before)
        if nearly and re.match("[ぁ-んー]", text):
            return True
        return full or (width(before) > 20 and runs_on(before, text) and not bold_before)

    def join(self, runs: list[Run], line: Span) -> None:
        """Adds a wrapped line to `runs`, which end with the line before it."""
        last = runs[-1]
        before = "".join(run.text for run in runs[-3:])[-40:]
        halves = re.search(r"([A-Za-z]+)-$", before), re.match(r"[a-z]+", line.text)
        if halves[0] and halves[1] and self._is_one_word(halves[0][1].lower(), halves[1][0]):
            runs[-1] = last._replace(text=last.text.removesuffix("-"))
        elif space := joint(before, line.text):
            runs.append(last._replace(text=space))
        runs += line.runs

    def _is_one_word(self, start: str, end: str) -> bool:
        suffix = end in ("ing", "tion", "tions", "ment", "ments", "ed", "ly", "ity", "nue", "lion")
        return suffix or start + end in self._words
