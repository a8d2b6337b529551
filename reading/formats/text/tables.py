"""Tables drawn in text: with pipes, with tabs, or lined up with spaces."""

import itertools
import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from moatcheck.reading.dates import find_dates
from moatcheck.reading.document import Cell, Row
from moatcheck.reading.lines import CAPTION, MARKER, ends_sentence, trimmed, width


class FileLine(NamedTuple):
    """A line of the file, without the space around it."""

    text: str
    start: int
    indent: str

    @property
    def end(self) -> int:
        return self.start + len(self.text)


_PIPE = re.compile(r"(?<!\\)[|│┃｜]")
_PROSE = re.compile(r"<br\s?/?>|。|[.!?]$", re.IGNORECASE)
_RULE = re.compile(r"[-=─━┼┬┴├┤┌┐└┘+:|│\s]+")
_DASHES = re.compile(r"-{10,}")
_DASHED_COLUMNS = re.compile(r"-{2,}(?: +-{2,})+")
_TABLE_TAG = re.compile(r"<(/?)table\b")
_ROW_TAG = re.compile(r"<(/?)t([rdh])\b[^<>]*>")
_SPACED_CELL = re.compile(r"[^\s]+(?:[ \u00a0][^\s]+)*")
_NUMBER = re.compile(r"[^\d\s]{0,5}\d[\d,.，．]*[^\d]{0,8}")


def table_at(lines: Sequence[FileLine], first: int) -> tuple[list[Row], int]:
    """The rows of the table that starts at line `first`, if any, and the line after it."""
    for read in (_piped, _tabbed, _spaced):
        rows, after = read(lines, first)
        if rows:
            return rows, after
    return [], first


def tagged_table_at(text: str, lines: Sequence[FileLine], first: int) -> tuple[list[Row], int]:
    """A table in HTML tags, which converters write into Markdown when a cell has several lines."""
    if not lines[first].text.startswith("<table"):
        return [], first
    start = lines[first].start
    closing = _TABLE_TAG.search(text, start + 1)
    if not closing or not closing[1]:
        return [], first
    rows: list[Row] = []
    cells: list[Cell] = []
    opened = left = start
    span = 1
    for tag in _ROW_TAG.finditer(text, start, closing.start()):
        if tag[2] == "r":
            if tag[1] and cells:
                rows.append(Row(text[opened : tag.end()], opened, tuple(cells)))
            opened, cells = tag.start(), []
        elif tag[1]:
            begin, end = trimmed(text, left, tag.start())
            cells += [Cell(text[begin:end], begin)] * span
            left, span = tag.end(), 1
        else:
            spanned = re.search(r"colspan=\W?([1-9]\d?)", tag[0])
            left, span = tag.end(), int(spanned[1]) if spanned else 1
    return rows, bisect_right(lines, closing.start(), key=lambda line: line.start)


def wrapped_tables(lines: Sequence[FileLine]) -> Iterator[int]:
    """The line number of each table that is drawn, as pandoc draws it, with cells that wrap.

    Such a cell is not one stretch of the file, so it cannot be quoted.
    """
    for index, (top, header, rule) in enumerate(zip(lines, lines[1:], lines[2:], strict=False)):
        if _DASHES.fullmatch(top.text) and header.text and _DASHED_COLUMNS.fullmatch(rule.text):
            rest = (lines[below] for below in range(index + 3, len(lines)))
            body = itertools.takewhile(lambda line: not _is_rule(line), rest)
            # A blank line parts its rows, so two lines together are one row.
            filled = [bool(line.text) for line in body]
            if not all(filled) and (True, True) in itertools.pairwise(filled):
                yield index + 1


def _is_rule(line: FileLine) -> bool:
    return bool(_RULE.fullmatch(line.text)) and any(mark in line.text for mark in "-=─━")


def _split(line: FileLine, separators: Iterable[re.Match[str]]) -> list[Cell]:
    cuts = [-1, *(found.start() for found in separators), len(line.text)]
    spans = (trimmed(line.text, a + 1, b) for a, b in itertools.pairwise(cuts))
    return [Cell(line.text[start:end], line.start + start) for start, end in spans]


def _piped(lines: Sequence[FileLine], first: int) -> tuple[list[Row], int]:
    top = lines[first]
    if not _PIPE.search(top.text) or _is_rule(top):
        return [], first
    below = lines[first + 1] if first + 1 < len(lines) else FileLine("", 0, "")
    ruled = _is_rule(below) and bool(re.search("[|+┼]", below.text))
    pipes = len(_PIPE.findall(top.text))
    fenced = bool(_PIPE.match(top.text)) and pipes > 1
    if not (ruled or fenced or 1 < pipes == len(_PIPE.findall(below.text))):
        return [], first
    columns = (
        len(_between(below, _PIPE.finditer(below.text))) if ruled and "+" not in below.text else 0
    )
    rows: list[Row] = []
    index = first
    while index < len(lines) and (_PIPE.search(lines[index].text) or _is_rule(lines[index])):
        line = lines[index]
        index += 1
        # Anywhere but under the header, "| - | - |" is a row of blanks.
        if _is_rule(line) and (line is below or re.search("[-=─━]{2}|:-|-:", line.text)):
            continue
        rows.append(Row(line.text, line.start, tuple(_piped_cells(line, columns))))
        if len(rows) == 1:
            # A converter that met a stray pipe pads the header with empty cells.
            columns = max(
                (n for n, cell in enumerate(rows[0].cells, 1) if cell.text), default=columns
            )
    return rows, index


def _between(line: FileLine, pipes: Iterable[re.Match[str]]) -> list[Cell]:
    """The pipes at a row's ends part nothing."""
    cells = _split(line, pipes)
    return cells[0 if cells[0].text else 1 : None if cells[-1].text else -1]


def _piped_cells(line: FileLine, columns: int) -> list[Cell]:
    """In a row of prose, a pipe may be the author's own punctuation, and must shift no column.

    Pipes are ranked by how like a cell's edge they look, and the table's width says how many are
    edges. If that does not single them out, they all are. `columns` is 0 where it is not known.
    """
    pipes = list(_PIPE.finditer(line.text))
    cells = _between(line, pipes)
    if not any(width(cell.text) > 40 and _PROSE.search(cell.text) for cell in cells):
        return cells
    inner = [pipe for pipe in pipes if pipe.start() and pipe.end() < len(line.text)]
    usual = pipes[0][0] if len(inner) < len(pipes) and not pipes[0].start() else "|"
    ranks = {pipe: _as_an_edge(pipe, usual) for pipe in inner}
    filled = max(n for n, cell in enumerate(cells, 1) if cell.text)
    surplus = max(0, filled - columns) if columns else 0
    order = sorted(ranks.values())
    if 0 < surplus < len(order) and order[surplus - 1] < order[surplus]:
        least = order[surplus]
    else:
        # A pipe of another kind that touches the words is text, however many cells there are.
        least = (False, True) if any(rank[0] for rank in order) else ()
    return _between(line, [pipe for pipe in pipes if ranks.get(pipe, least) >= least])


def _as_an_edge(pipe: re.Match[str], usual: str) -> tuple[bool, ...]:
    """Greater for one of the row's own kind, set off by spaces, before a date, after a sentence."""
    before, after = pipe.string[: pipe.start()][-9:], pipe.string[pipe.end() : pipe.end() + 24]
    dates = find_dates(unicodedata.normalize("NFKC", after).lstrip(" *"))
    return (
        pipe[0] == usual,
        before[-1] == " " == after[0],
        any(not found.start() for found, _ in dates),
        ends_sentence(before.rstrip()),
    )


def _tabbed(lines: Sequence[FileLine], first: int) -> tuple[list[Row], int]:
    rows, index = [], first
    while index < len(lines) and has_tab(lines[index].text):
        line = lines[index]
        blanks = [Cell("", line.start)] * line.indent.count("\t")
        rows.append(
            Row(line.text, line.start, (*blanks, *_split(line, re.finditer("\t", line.text))))
        )
        index += 1
    if len(rows) < 2:
        return [], first
    # Tabs typed to line columns up come in runs of any length, and are not empty cells.
    if any(len(row.cells) > len(rows[0].cells) + 1 for row in rows) or _padded(rows):
        rows = [Row(r.text, r.start, tuple(c for c in r.cells if c.text)) for r in rows]
    top = rows[0]
    # A header may lack the blank cell above the labels.
    if len(top.cells) < max(len(row.cells) for row in rows):
        rows[0] = Row(top.text, top.start, (Cell("", top.start), *top.cells))
    return rows, index


def _padded(rows: Sequence[Row]) -> bool:
    filled = {sum(bool(cell.text) for cell in row.cells) for row in rows[1:]}
    return len(filled) == 1 and len({len(row.cells) for row in rows}) > 1


def has_tab(line: str) -> bool:
    """Other than the one after a bullet."""
    marker = MARKER.match(line)
    return "\t" in line[marker.end() if marker else 0 :]


def _spaced_cells(line: FileLine) -> list[Cell]:
    marker = MARKER.match(line.text)
    found = _SPACED_CELL.finditer(line.text, marker.end() if marker else 0)
    cells = [Cell(cell[0], line.start + cell.start()) for cell in found]
    # Some people type two spaces after a full stop.
    prose = any(ends_sentence(cell.text) and width(cell.text) > 24 for cell in cells[:-1])
    return [] if prose or any(width(cell.text) > 70 for cell in cells) else cells


def _spaced(lines: Sequence[FileLine], first: int) -> tuple[list[Row], int]:
    found: list[tuple[FileLine, list[Cell]]] = []
    index = after = first
    # One blank line, or a rule, may stand between rows.
    while index < len(lines) and index - after < 2:
        line = lines[index]
        index += 1
        if found and (not line.text or _is_rule(line)):
            after = index if line.text else after
            continue
        cells = _spaced_cells(line) if len(line.text) < 1000 else []
        if len(cells) < 2 or _is_rule(line) or CAPTION.match(line.text):
            break
        # Figures are expected by the second row, or the third under a two-row header.
        if len(found) == 2 and not any(map(_has_figure, (found[1][1], cells))):
            return [], first
        if len(found) > 1 and not lines[index - 2].text and not _has_figure(cells):
            break
        found.append((line, cells))
        after = index
    if len(found) < 2 or not any(_has_figure(cells) for _, cells in found[1:]):
        return [], first
    fullest = max(found, key=lambda row: len(row[1]))
    columns = [_extent(fullest[0], cell) for cell in fullest[1]]
    return [_aligned(line, cells, columns, line is lines[first]) for line, cells in found], after


def _has_figure(cells: Sequence[Cell]) -> bool:
    return any(_NUMBER.fullmatch(cell.text) for cell in cells[1:])


def _extent(line: FileLine, cell: Cell) -> tuple[float, float]:
    left = width(line.indent + line.text[: cell.start - line.start])
    return left, left + width(cell.text)


def _aligned(
    line: FileLine, cells: list[Cell], columns: list[tuple[float, float]], top: bool
) -> Row:
    if len(cells) == len(columns):
        return Row(line.text, line.start, tuple(cells))
    extents = [_extent(line, cell) for cell in cells]
    slots = (spanning_slots if top else column_slots)(extents, columns)
    placed: list[Cell] = []
    for slot, cell in zip(slots, cells, strict=True):
        placed += [Cell("", cell.start)] * (slot - len(placed)) + [cell]
    return Row(line.text, line.start, tuple(placed))


def column_slots(
    cells: Sequence[tuple[float, float]], columns: Sequence[tuple[float, float]]
) -> list[int]:
    """For each cell's extent, the first column that it overlaps, or else the nearest."""
    slots: list[int] = []
    for index, (left, right) in enumerate(cells):
        free = range(slots[-1] + 1 if slots else 0, len(columns) - len(cells) + index + 1)
        gaps = {slot: max(columns[slot][0] - right, left - columns[slot][1], 0) for slot in free}
        slots.append(min(gaps, key=gaps.__getitem__))
    return slots


def spanning_slots(
    titles: Sequence[tuple[float, float]], columns: Sequence[tuple[float, float]]
) -> list[int]:
    """As `column_slots`, but titles centred over equal groups of columns start their groups."""
    slots = column_slots(titles, columns)
    labelled = slots[0] == 0
    over = slots[labelled:]
    share, left_over = divmod(len(columns) - 1, len(over) or 1)
    if share > 1 and not left_over and all((s - 1) // share == i for i, s in enumerate(over)):
        return [0] * labelled + [1 + index * share for index in range(len(over))]
    return slots
