"""A filing's table in columns. Its rows are kept without their blank cells, so they are ragged."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from moatcheck.kb.filings.model import Filing, Passage

Headers = Mapping[tuple[int, int], tuple[str, ...]]
"""The headers above each figure, by row and cell."""


@dataclass(frozen=True, slots=True)
class GridRow:
    number: int
    cells: list[tuple[int | None, str]]
    """Each cell's place in the parsed row, and its text. A blank has no place."""
    width: int
    is_header: bool
    aligned: bool
    """If not, it is shown as one line: a figure must never stand under the wrong header."""


def grids(filing: Filing, passages: Iterable[Passage]) -> dict[int, list[GridRow]]:
    """By passage, for those that are tables."""
    tables = {passage.id: passage for passage in passages if passage.rows}
    headers: dict[int, dict[tuple[int, int], tuple[str, ...]]] = defaultdict(dict)
    for figure in filing.figures:
        if figure.passage in tables and figure.row is not None and figure.cell is not None:
            headers[figure.passage][figure.row, figure.cell] = figure.columns
    return {id: _grid(table, headers[id]) for id, table in tables.items()}


def _grid(table: Passage, headers: Headers) -> list[GridRow]:
    width = max(map(len, table.rows))
    places = {(above, cell) for (row, cell), above in headers.items() if len(table.rows[row]) == width}
    repeats = Counter(above for above, _ in places)
    columns = {above: cell for above, cell in places if above and repeats[above] == 1}
    grid = []
    for number, row in enumerate(table.rows):
        is_header = number < table.header_rows
        above = [headers.get((number, cell)) for cell in range(len(row))]
        positions = _header_columns(row, width, columns) if is_header else _columns(above, width, columns)
        cells: list[tuple[int | None, str]] = list(enumerate(row))
        if positions:
            placed = dict(zip(positions, cells, strict=True))
            cells = [placed.get(column, (None, "")) for column in range(width)]
        grid.append(GridRow(number, cells, width, is_header, bool(positions)))
    return grid


def _header_columns(
    row: Sequence[str], width: int, columns: Mapping[tuple[str, ...], int]
) -> Sequence[int]:
    """A header that is one short has left the corner blank, if the figures beneath bear it out."""
    if len(row) == width:
        return range(width)
    fits = all(row[cell - 1] in " ".join(above) for above, cell in columns.items() if 0 < cell <= len(row))
    return range(1, width) if len(row) == width - 1 and columns and fits else ()


def _columns(
    above: Sequence[tuple[str, ...] | None], width: int, columns: Mapping[tuple[str, ...], int]
) -> Sequence[int]:
    """A short row's figures go under their own headers. Empty if that cannot be done."""
    if len(above) == width:
        return range(width)
    positions = [
        0 if (cell, headers) == (0, None) else columns.get(headers or (), -1)
        for cell, headers in enumerate(above)
    ]
    in_order = -1 not in positions and positions == sorted(set(positions))
    return positions if in_order and len(above) > 1 else ()
