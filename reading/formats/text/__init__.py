"""Markdown and plain text. People mix the two, so one reader takes both.

A CommonMark parser would drop the extra cells of a ragged table, join the lines of a terse note,
and lose the offsets that verbatim quotes need.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from moatcheck.reading.document import Block, Document
from moatcheck.reading.formats.text.tables import (
    FileLine,
    table_at,
    tagged_table_at,
    wrapped_tables,
)
from moatcheck.reading.limits import MAX_TABLE_COLUMNS, refuse_over
from moatcheck.reading.lines import (
    MAIL_FIELD,
    MARKER,
    ends_sentence,
    first_word,
    is_next_item,
    runs_on,
    width,
)

_LINE = re.compile(r"((?:[^\S\r\n]|>(?=[ >\r\n]))*)([^\r\n]*)(?:\r\n?|\n|$)")
_HASHES = re.compile(r"(#{1,6})(?:\s+|(?=[^\x00-\x7f]))")
_REMARK = re.compile(r"#[^#].*。")
_UNDERLINE = re.compile(r"([-=~─━＝])\1{2,}")
_NO_WORDS = re.compile(
    r"[-=~_*─━＝+|┌┐└┘┬┴ ]{3,}|(?:```|~~~)[\w-]*|<!--.*-->"
    r"|!\[[^\]]*\](?:\([^)]*\)|\[[^\]]*\])|\[[^\]^]+\]:\s+<?(?:http|data:)\S+"
)
_FRAMED = re.compile(r"([-=*─━＝]{3,}\s+)(\S.{0,100}?)\s+[-=*─━＝]{3,}")
_NOT_PROSE = re.compile(r"[|\t]|   |^#|^[-=~_*─━＝]{3,}$")
_STOP = re.compile(r"。|[.!?](?: |$)")
# Editors and mail programs wrap between these widths.
_NARROWEST, _WIDEST = 20, 135


@dataclass(frozen=True)
class _Margin:
    """Where the file's lines were wrapped, in characters or in columns."""

    measure: Callable[[str], int]
    limit: int

    def forced(self, line: FileLine, following: FileLine) -> bool:
        used = self.measure(line.indent + line.text)
        # The slack allows for a hand-set margin and for Japanese rules on where not to break.
        needed = used + 1 + self.measure(first_word(following.text))
        return used <= self.limit + 2 and needed > self.limit * 0.92


def read_text(name: str, text: str) -> Document:
    lines = [
        FileLine(found[2].rstrip(), found.start(2), found[1]) for found in _LINE.finditer(text)
    ]
    margin = _find_margin(lines)
    blocks: list[Block] = []
    wraps: set[int] = set()
    run: list[FileLine] = []
    index = 0
    while index < len(lines):
        line = lines[index]
        block, after = _marked_block(text, lines, index, opens=not run)
        for row in block.rows if block else ():
            refuse_over(MAX_TABLE_COLUMNS, len(row.cells), name, "columns in a table")
        if block or not line.text or _NO_WORDS.fullmatch(line.text):
            blocks += _prose_blocks(text, run, margin, wraps)
            blocks += [block] if block else []
            run = []
        else:
            run.append(line)
        index = after
    blocks += _prose_blocks(text, run, margin, wraps)
    warnings = tuple(
        f"{name} has a table at line {number} whose cells run over several lines, so its figures "
        "may be misread. Supply the original document, or put each row on one line."
        for number in wrapped_tables(lines)
    )
    return Document(name, text, tuple(blocks), warnings, wraps=frozenset(wraps))


def _marked_block(
    text: str, lines: Sequence[FileLine], index: int, opens: bool
) -> tuple[Block | None, int]:
    """The heading or table at this line, if there is one, and the line to read next."""
    line = lines[index]
    if not line.text:
        return None, index + 1
    # Some writers open a remark with one hash.
    if (hashes := _HASHES.match(line.text)) and not (index and _REMARK.match(line.text)):
        title = line.text[hashes.end() :]
        title = title.rstrip("#").rstrip() if title.rstrip("#").endswith(" ") else title
        return Block("heading", title, line.start + hashes.end(), len(hashes[1])), index + 1
    if framed := _FRAMED.fullmatch(line.text):
        return Block("heading", framed[2], line.start + framed.start(2), 2), index + 1
    rows, after = tagged_table_at(text, lines, index)
    if not rows:
        rows, after = table_at(lines, index)
    if rows:
        start, end = rows[0].start, rows[-1].start + len(rows[-1].text)
        return Block("table", text[start:end], start, rows=tuple(rows)), after
    below = _UNDERLINE.fullmatch(lines[index + 1].text) if index + 1 < len(lines) else None
    bullet = (marker := MARKER.match(line.text)) and marker["bullet"]
    titled = width(line.text) <= 100 and not (bullet or ends_sentence(line.text))
    if below and opens and titled and not _NO_WORDS.fullmatch(line.text):
        level = 1 if below[1] in "=＝" else 3 if below[1] == "~" else 2
        return Block("heading", line.text, line.start, level), index + 2
    return None, index + 1


def _find_margin(lines: Sequence[FileLine]) -> _Margin | None:
    """In a wrapped file, most lines that stop mid-sentence stop at the same place."""
    prose = {line for line in lines if line.text and not _NOT_PROSE.search(line.text)}
    broken = [
        (line, following)
        for line, following in pairwise(lines)
        if line in prose
        and following in prose
        and not ends_sentence(line.text)
        and not MARKER.match(following.text)
    ]
    # The lines of a terse note may be alike in length, but they do not go on to a full stop.
    flowing = sum(runs_on(a.text, b.text) or bool(_STOP.search(b.text)) for a, b in broken)
    if not broken or flowing * 5 < len(broken):
        return None
    best, most = None, max(2, len(broken) * 0.6)
    # Editors count a Japanese character as two columns, and scripts as one.
    for measure in (width, len):
        sizes = sorted(measure(line.indent + line.text) for line in prose)
        margin = _Margin(measure, sizes[int(len(sizes) * 0.95)])
        forced = sum(margin.forced(*pair) for pair in broken)
        if _NARROWEST <= margin.limit <= _WIDEST and forced >= most:
            best, most = margin, forced + 1
    return best


def _wrapped(line: FileLine, following: FileLine, margin: _Margin | None) -> bool:
    """Whether the break between two lines is the margin's, and not the author's."""
    if MAIL_FIELD.match(following.text) or line.text.endswith(("\\", "<br>")):
        return False
    # A gap that pushes a date to the right margin fills the line, but does not wrap it.
    if "    " in line.text and not MARKER.match(line.text):
        return False
    if line.text.startswith("**") and line.text.endswith("**") and line.text.count("**") == 2:
        return False
    forced = bool(margin and margin.forced(line, following))
    if marker := MARKER.match(following.text):
        # A wrap can leave "(3)" or "12." at the start of a line.
        numeric = marker["numbered"] or marker["bracketed"]
        return bool(numeric) and forced and runs_on(line.text, "")
    hanging = len(following.indent) > len(line.indent) and bool(MARKER.match(line.text))
    long = width(line.text) > 50 and not ends_sentence(line.text)
    # After a short line, a word in lower case may open a terse note's next line.
    telling = following.text if long or not following.text[0].isalpha() else ""
    return forced or (hanging and long) or runs_on(line.text, telling)


def _prose_blocks(
    text: str, run: Sequence[FileLine], margin: _Margin | None, wraps: set[int]
) -> list[Block]:
    """Lines between blank ones: a paragraph, list items, or both. Adds to `wraps`."""
    spans: list[tuple[Block, int]] = []
    opening = ""
    for index, line in enumerate(run):
        listed = is_next_item(opening, line.text)
        wrapped = index > 0 and not listed and _wrapped(run[index - 1], line, margin)
        if wrapped:
            wraps.update(range(run[index - 1].end, line.start))
        else:
            opening = line.text
        if not wrapped and MARKER.match(line.text):
            depth = width(line.indent.expandtabs(4)) // 2 + 1
            spans.append((Block("item", "", line.start, depth), line.end))
        elif spans and (wrapped or spans[-1][0].kind == "paragraph" or line.indent):
            spans[-1] = (spans[-1][0], line.end)
        else:
            spans.append((Block("paragraph", "", line.start), line.end))
    return [replace(block, text=text[block.start : end]) for block, end in spans]
