"""A filing's table in columns. Its rows are kept without their blank cells, so they are ragged."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import TypeVar

from moatcheck.kb.filings.model import Filing, Passage

# A longer cell is prose, and may wrap.
LONGEST_FIGURE = 30

Above = tuple[str, ...]
"""The headers above a figure, top first."""
Header = TypeVar("Header", str, Above)


@dataclass(frozen=True, slots=True)
class ShownCell:
    text: str = ""
    place: int | None = None
    """In the parsed row. A blank has none."""
    span: int = 1

    @property
    def is_prose(self) -> bool:
        return len(self.text) > LONGEST_FIGURE


@dataclass(frozen=True, slots=True)
class ShownRow:
    number: int
    cells: list[ShownCell]
    width: int
    is_header: bool
    aligned: bool
    """If not, it is shown as one line: a figure must never stand under the wrong header."""


def grids(filing: Filing, passages: Iterable[Passage]) -> dict[int, list[ShownRow]]:
    """By passage, for those that are tables."""
    tables = {passage.id: passage for passage in passages if passage.rows}
    headers: dict[int, dict[tuple[int, int], Above]] = defaultdict(dict)
    for figure in filing.figures:
        if figure.passage in tables and figure.row is not None and figure.cell is not None:
            headers[figure.passage][figure.row, figure.cell] = figure.columns
    return {id: _grid(table, headers[id]) for id, table in tables.items()}


def _grid(table: Passage, headers: Mapping[tuple[int, int], Above]) -> list[ShownRow]:
    width = max(map(len, table.rows[table.header_rows :] or table.rows))
    columns = _columns(table, headers, width)
    grid = []
    for number, row in enumerate(table.rows):
        if is_header := number < table.header_rows:
            cells = _header_cells(row, columns)
        else:
            cells = _figure_cells(row, [headers.get((number, n)) for n in range(len(row))], columns)
        if is_header and cells and number + 1 < table.header_rows:
            cells = _without_corner(cells, table.rows[number + 1])
        in_a_line = [ShownCell(text, place) for place, text in enumerate(row)]
        grid.append(ShownRow(number, cells or in_a_line, width, is_header, bool(cells)))
    return grid


def _columns(table: Passage, headers: Mapping[tuple[int, int], Above], width: int) -> list[Above]:
    """Each column's headers, as most of the rows with no blank have them."""
    seen = [Counter[Above]() for _ in range(width)]
    for (row, cell), above in headers.items():
        if len(table.rows[row]) == width:
            seen[cell][above] += 1
    return [max(counts, key=counts.__getitem__, default=()) for counts in seen]


def _header_cells(row: Sequence[str], columns: Sequence[Above]) -> list[ShownCell]:
    """Each header over the columns that it heads. Empty unless that accounts for the whole row."""

    def down_to_this_row(above: Above) -> Above:
        depths = [depth for depth, header in enumerate(above, 1) if header in row]
        return above[: depths[0]] if depths else ()

    runs = [(above, len(list(run))) for above, run in groupby(map(down_to_this_row, columns[1:]))]
    named = _without_repeats(above[-1] for above, _ in runs if above)
    if named and named in (printed := _without_repeats(row), printed[1:]):
        corner = ShownCell("" if named == printed else row[0])
        return [corner, *(ShownCell(above[-1] if above else "", span=n) for above, n in runs)]
    # The parser drops a header's footnote mark.
    fills_the_row = len(row) == len(columns) and all(
        not above or any(map(text.startswith, above))
        for text, above in zip(row, columns, strict=True)
    )
    return [*map(ShownCell, row)] if fills_the_row else []


def _without_corner(cells: list[ShownCell], below: Sequence[str]) -> list[ShownCell]:
    """A corner that spans several rows is listed in each."""
    return [ShownCell(), *cells[1:]] if cells[0].text in below[:1] else cells


def _without_repeats(headers: Iterable[Header]) -> list[Header]:
    return [header for header, _ in groupby(headers)]


def _figure_cells(
    row: Sequence[str], headers: Sequence[Above | None], columns: Sequence[Above]
) -> list[ShownCell]:
    """Each figure under its own header. Empty if that cannot be done."""
    cells = [ShownCell(text, place) for place, text in enumerate(row)]
    if len(row) == len(columns):
        agrees = all(above in (None, own) for above, own in zip(headers, columns, strict=True))
        return cells if agrees else []
    # Neighbours may share a header, as a change in dollars and in percent do.
    runs = _without_repeats(columns)
    positions = [columns.index(h) if h and runs.count(h) == 1 else -1 for h in headers]
    if headers and headers[0] is None:
        positions[0] = 0  # The row's label.
    if -1 in positions or positions != sorted(set(positions)) or positions == [0]:
        return []
    placed = dict(zip(positions, cells, strict=True))
    return [placed.get(column, ShownCell()) for column in range(len(columns))]
