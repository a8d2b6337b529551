"""A sheet's cells as titles, notes and tables. Only empty rows and columns say where each ends."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from moatcheck.reading.formats.builder import Builder, GridCell, text_of
from moatcheck.reading.lines import FIGURE, ends_sentence, width

Cells = dict[tuple[int, int], GridCell]
"""By row and column. An empty cell is absent, unless it is merged with the one above."""
_Row = dict[int, GridCell]

_VALUE = re.compile(
    r"(?!(?:19|20)\d\d(?:$|[^\d.,%]|\.\d\d?期)|\d\d?\.\d\d?\.\d{4}|\d\d[AEF]$)"
    r"[-−–+▲△(~ ]*(?:US)?[$€£¥]?[-−( ]*\d[\d,.'’\s]*+(?![QH年月/])[^\d]{0,10}|[-–—]|n/?\.?[am]\.?",
    re.IGNORECASE,
)
_WORD = re.compile(r"^[^#\d]*[^\W\d][^\d]*$")
# What stands over the labels: a word for them, or the table's unit.
_LABELS = re.compile(
    r"metric|(?:line )?item|項目|(?:勘定)?科目|指標"
    r"|\(?(?:(?:US)?[$€£¥] ?(?:k|m[mn]?|bn?)\b|(?:百万|十億)(?:ドル|円)).*",
    re.IGNORECASE,
)
# In columns of text. A longer cell, alone in its row, is a note and heads no group of rows.
_LONGEST_TITLE = 60


@dataclass(slots=True)
class _SheetTable:
    """A table, with the lone cells that stand before it and the notes among its rows."""

    before: list[int] = field(default_factory=list)
    rows: list[int] = field(default_factory=list)
    notes: list[int] = field(default_factory=list)
    worded: set[int] = field(default_factory=set)
    """The columns in which its latest row of figures has words."""


def is_value(text: str) -> bool:
    """A figure or the mark for none, and not a year, a date or a word."""
    return len(text) < 40 and bool(_VALUE.fullmatch(text))


def add_sheet(builder: Builder, cells: Cells) -> None:
    for side in _side_by_side(cells):
        rows = _in_rows(side)
        for part in _parts(rows):
            _add_lines(builder, (rows[number] for number in part.before))
            table = {(at, column): cell for at in part.rows for column, cell in rows[at].items()}
            for inner in _side_by_side(table):
                if filled := list(_in_rows(inner).values()):
                    builder.add_table(_grid(filled))
            _add_lines(builder, (rows[number] for number in part.notes))


def _text(cell: GridCell) -> str:
    return text_of(cell.runs).strip()


def _in_rows(cells: Cells) -> dict[int, _Row]:
    rows: dict[int, _Row] = defaultdict(dict)
    for row, column in sorted(cells):
        rows[row][column] = cells[row, column]
    return {number: row for number, row in rows.items() if any(c.runs for c in row.values())}


def _side_by_side(cells: Cells) -> list[Cells]:
    """After an empty column, labels with figures of their own start another table."""
    valued = {place for place, cell in cells.items() if is_value(_text(cell))}
    figures = Counter(column for _, column in valued)
    used = Counter(column for _, column in cells)
    labels = Counter(
        column
        for row, column in cells
        if (row, column) not in valued and (row, column + 1) in valued
    )
    edges = [
        column
        for before, column in pairwise(sorted(used))
        if column > before + 1
        and labels[column] > max(figures[column], used[column] / 3)
        and min(figures) < column
    ]
    sides: list[Cells] = [{} for _ in range(len(edges) + 1)]
    for place, cell in cells.items():
        sides[bisect_right(edges, place[1])][place] = cell
    return sides


def _parts(rows: dict[int, _Row]) -> list[_SheetTable]:
    """A table goes on past empty rows and lone cells, until a new header stands after one."""
    parts, lone = [_SheetTable()], list[int]()
    for number, row in rows.items():
        if len(row) == 1:
            lone.append(number)
            continue
        part = parts[-1]
        figures = _figure_columns(row)
        # Figures where the table has words belong to another, whose header is not known as one.
        is_header = not figures or bool(figures & part.worded)
        apart = bool(lone) or number - 1 not in rows
        if not part.rows or (is_header and apart) or min(row) > max(rows[part.rows[0]]):
            # "Estimates", over the last columns, is a row of the header.
            over = [at for at in lone[-1:] if at == number - 1 and _is_over(rows, at)]
            parts.append(_SheetTable(lone[: len(lone) - len(over)], [*over, number]))
        else:
            for at in lone:
                (part.notes if _is_note(rows[at]) else part.rows).append(at)
            part.rows.append(number)
            if figures:
                part.worded = {
                    at for at, cell in row.items() if _WORD.search(_text(cell))
                } - figures
        lone = []
    parts[-1].notes += lone
    return parts


def _figure_columns(row: _Row) -> set[int]:
    return {column for column, cell in list(row.items())[1:] if is_value(_text(cell))}


def _is_over(rows: dict[int, _Row], number: int) -> bool:
    left = min(min(rows.get(number + down, rows[number])) for down in (1, 2))
    return min(rows[number]) > left and not _is_note(rows[number])


def _is_note(row: _Row) -> bool:
    (text,) = map(_text, row.values())
    stated = FIGURE.search(text) and not is_value(text)
    return bool(stated) or ends_sentence(text) or width(text) > _LONGEST_TITLE


def _add_lines(builder: Builder, rows: Iterable[_Row]) -> None:
    for row in rows:
        for cell in row.values():
            builder.add("paragraph", cell.runs)


def _grid(rows: list[_Row]) -> Iterator[list[GridCell]]:
    """Without empty columns, and with the labels first, though indented by a column or put last."""
    named = [at for at in rows[0] if _holds_labels(rows, at)]
    if named and any(min(_figure_columns(row), default=named[0]) < named[0] for row in rows):
        rows = [{-1 if at == named[0] else at: cell for at, cell in row.items()} for row in rows]
    columns = sorted({column for row in rows for column in row})
    while len(columns) > 2 and all(_may_move_left(row, *columns[:2]) for row in rows):
        for row in rows:
            if columns[1] in row:
                row[columns[0]] = row.pop(columns[1])
        del columns[1]
    for row in rows:
        cells, index = [], 0
        while index < len(columns):
            cell = row.get(columns[index], GridCell())
            # A title merged across the table is one cell, as when it is not merged.
            reach = columns[index] + (cell.span if index or len(row) > 1 else 1)
            span = max(1, bisect_left(columns, reach) - index)
            cells.append(GridCell(cell.runs, span, cell.continues))
            index += span
        yield cells


def _holds_labels(rows: list[_Row], column: int) -> bool:
    """A unit may also stand over figures, or after one in a table that has no header."""
    if not _LABELS.fullmatch(_text(rows[0][column])) or _figure_columns(rows[0]):
        return False
    return 2 * sum(column in _figure_columns(row) for row in rows) < len(rows) - 1


def _may_move_left(row: _Row, first: int, second: int) -> bool:
    return second not in row or not (first in row or is_value(_text(row[second])))
