"""Rebuilds tables, with their headers, from where text stands on a page."""

import re
from collections.abc import Iterator
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from moatcheck.kb.filings.blocks import FiledCell, Grid
from moatcheck.kb.filings.columns.pieces import Piece, Row
from moatcheck.kb.filings.tables.captions import is_caption
from moatcheck.kb.filings.tables.cells import are_years, fills_a_column, is_mark
from moatcheck.kb.filings.tables.wording import read_when

_BULLET = re.compile(r"[•●◦▪■·\uf0a7\uf0b7*]|\(?\w\)")
_MOST_ROWS_WITHOUT_VALUES = 6
_MOST_HEADER_ROWS = 8
# In ems, from one row to the next.
_WIDEST_GAP = 4.5
_WIDEST_HEADER_GAP = 3.2
_WIDEST_TOTAL_GAP = 2.2


class ColumnSpan(NamedTuple):
    left: float
    right: float
    first: int
    last: int
    """Of the table's value columns; a header's column covers several."""

    @property
    def centre(self) -> float:
        return (self.left + self.right) / 2


def find_tables(rows: list[Row], page: int | None) -> Iterator[tuple[int, int, Grid]]:
    """Each table with the index of its first row and of the row after it."""
    margin = min((row[0].left for row in rows), default=0)
    middle = (margin + max((row[-1].right for row in rows), default=0)) / 2
    floor = start = 0
    while start < len(rows):
        if not _is_data(rows[start]):
            start += 1
            continue
        end = _body_end(rows, start)
        columns = _columns(rows[start:end])
        top = _top(rows, floor, start, columns, middle)
        if top < start or end - start > 1:
            yield top, end, _grid(rows[top:start], rows[start:end], columns, page)
            floor = end
        start = end


def _is_data(row: Row) -> bool:
    if len(row) < 2 or (_BULLET.fullmatch(row[0].text) and not row[0].is_number):
        return False
    numbers = [piece for piece in row[1:] if piece.is_number]
    worded = [piece for piece in row[1:] if not fills_a_column(piece.text)]
    if worded and all(is_mark(piece.text) for piece in numbers):
        return False
    return bool(numbers) and len(row[-1].text) < 45


def _gap(above: Row, below: Row) -> float:
    return (below[0].y - above[0].y) / max(above[0].size, below[0].size)


def _body_end(rows: list[Row], start: int) -> int:
    """The row after the last one with values. Text that runs into the columns ends a table."""
    edge = next(piece.left for piece in rows[start][1:] if piece.is_number)
    end = start + 1
    banners = 0
    for index in range(start + 1, len(rows)):
        row = rows[index]
        if index - end >= _MOST_ROWS_WITHOUT_VALUES or _gap(rows[index - 1], row) > _WIDEST_GAP:
            break
        if _is_data(row) or (index == end and _is_lone_total(rows, index, edge)):
            values = row[1:] or row
            edge = min([edge, *(piece.left for piece in values if fills_a_column(piece.text))])
            end, banners = index + 1, 0
        elif index == end and _is_years_below(rows, index):
            return index + 1
        elif len(row) > 1 and all(fills_a_column(p.text) and not p.text.isdigit() for p in row[1:]):
            continue  # A row of `N/A`, unlike one of years, heads no new table.
        elif len(row) > 1 or (
            row[0].right > edge and not _is_banner(row[0], rows[start][0], banners)
        ):
            break
        else:
            banners += row[0].right > edge
    return end


def _is_lone_total(rows: list[Row], index: int, edge: float) -> bool:
    """One number, close under a column. As the last row of a page, it is the page's number."""
    above, (piece, *rest) = rows[index - 1], rows[index]
    if rest or not piece.is_number or piece.right <= edge or index + 1 == len(rows):
        return False
    lines_up = any(abs(piece.right - other.right) < piece.size for other in above[1:])
    return lines_up and _gap(above, rows[index]) < _WIDEST_TOTAL_GAP


def _is_years_below(rows: list[Row], index: int) -> bool:
    """Years that stand under the last figures, as a chart's do, and head no others."""
    below = rows[index + 1 : index + _MOST_ROWS_WITHOUT_VALUES]
    return are_years([piece.text for piece in rows[index]]) and not any(map(_is_data, below))


def _is_banner(piece: Piece, label: Piece, banners: int) -> bool:
    """One line across the columns, such as a year, under which the same columns go on."""
    if piece.left > label.right:
        return not banners
    return len(piece.text) < 90 and (piece.text.isupper() or piece.look.bold) and not banners


def _columns(body: list[Row]) -> list[ColumnSpan]:
    """Numbers that overlap from left to right share a column, which reaches out to their `$`."""
    values = [
        piece
        for row in body
        for place, piece in enumerate(row)
        if (place or (piece.is_number and len(row) == 1)) and fills_a_column(piece.text)
    ]
    extents: list[list[float]] = []
    for piece in sorted(values, key=lambda piece: piece.left):
        # A dash may be centred in a column of right-aligned numbers.
        slack = piece.size * 0.3
        if extents and piece.left < extents[-1][1] + slack:
            extents[-1][1] = max(extents[-1][1], piece.right)
        else:
            extents.append([piece.left, piece.right])
    for piece in values:
        if piece.symbol_left is not None:
            place = next(n for n, extent in enumerate(extents) if extent[1] >= piece.right)
            if not place or piece.symbol_left > extents[place - 1][1]:
                extents[place][0] = min(extents[place][0], piece.symbol_left)
    return [ColumnSpan(left, right, n, n) for n, (left, right) in enumerate(extents)]


def _pitch(columns: list[ColumnSpan]) -> float:
    """The usual distance from one column to the next, in points."""
    steps = [b.right - a.right for a, b in pairwise(columns)]
    return median(steps) if steps else 2 * (columns[0].right - columns[0].left) + 40


def _edge(columns: list[ColumnSpan]) -> float:
    """Headers reach further left than their numbers."""
    return min(columns[0].left, columns[0].right - min(_pitch(columns), 110)) - 8


def _top(rows: list[Row], floor: int, start: int, columns: list[ColumnSpan], middle: float) -> int:
    """The first row of the headers, at `floor` or below. A centred title is none of them."""
    edge = _edge(columns)
    top = start
    for index in range(start - 1, max(floor, start - _MOST_HEADER_ROWS - 3) - 1, -1):
        row = rows[index]
        if _gap(row, rows[index + 1]) > _WIDEST_HEADER_GAP:
            break
        last = row[-1]
        over_values = last.centre > edge and (len(row) > 1 or last.left > edge - 4 * last.size)
        if not over_values:
            if top < start or start - index > 4 or last.right > columns[0].right:
                break
            continue
        is_title = len(row) == 1 and abs(last.centre - middle) < last.size
        if _BULLET.fullmatch(row[0].text) or (is_title and not _is_period(last.text)):
            break
        top = index
    return top


def _is_period(text: str) -> bool:
    when = read_when(text)
    return bool(when.months or when.day or when.year or when.quarter)


def _grid(headers: list[Row], body: list[Row], columns: list[ColumnSpan], page: int | None) -> Grid:
    edge = _edge(columns)
    margin = min(row[0].left for row in body)
    rows: list[list[FiledCell]] = []
    units = columns
    for row in reversed(headers):
        corner = [piece for piece in row if piece.centre < edge]
        spans = _spans(row[len(corner) :], units, _pitch(columns))
        cells = [_cell(piece, 0, 0, margin) for piece in corner]
        cells += [_cell(piece, span.first + 1, span.last + 1, margin) for piece, span in spans]
        rows.insert(0, cells)
        claimed = {n for _, span in spans for n in range(span.first, span.last + 1)}
        # A caption across the columns does not make them one.
        if not any(is_caption(piece.text) or piece.text[0] == "(" for piece, _ in spans):
            units = sorted({*(s for _, s in spans), *(u for u in units if u.first not in claimed)})
    for row in body:
        cells = []
        for place, piece in enumerate(row):
            is_value = fills_a_column(piece.text) and (place or piece.right > columns[0].left)
            if not is_value and (
                piece.left < edge or (not place and piece.right < columns[0].left)
            ):
                cells.append(_cell(piece, 0, 0, margin))
            elif len(row) == 1 and not is_value:
                cells.append(_cell(piece, 1, len(columns), margin))
            else:
                column = min(columns, key=lambda column: _distance(piece, column)).first + 1
                cells.append(_cell(piece, column, column, margin))
        rows.append(cells)
    return Grid(rows, page)


def _distance(piece: Piece, column: ColumnSpan) -> float:
    return max(column.left - piece.centre, piece.centre - column.right, 0)


def _cell(piece: Piece, first: int, last: int, margin: float) -> FiledCell:
    indent = 0 if first else piece.left - margin
    return FiledCell(piece.text, look=piece.look, left=first, right=last + 1, indent=indent)


def _spans(pieces: Row, units: list[ColumnSpan], pitch: float) -> list[tuple[Piece, ColumnSpan]]:
    """Gives each header the columns that it is centred over."""
    if len(pieces) == len(units):
        return [(piece, _over(piece, [unit])) for piece, unit in zip(pieces, units, strict=True)]
    nearest = [min(range(len(units)), key=lambda n: _distance(piece, units[n])) for piece in pieces]
    spans = []
    free = 0
    for place, piece in enumerate(pieces):
        own = max(nearest[place], min(free, len(units) - 1))
        limit = max(own + 1, nearest[place + 1] if place + 1 < len(pieces) else len(units))
        errors = {
            (first, last): abs((units[first].left + units[last].right) / 2 - piece.centre)
            for first in range(min(free, own), own + 1)
            for last in range(own, limit)
        }
        errors[own, own] = min(errors[own, own], abs(units[own].right - piece.right) + 0.1 * pitch)
        fitting = [
            span for span, error in errors.items() if error <= min(errors.values()) + 0.2 * pitch
        ]
        crossed = sum(unit.left < piece.right and piece.left < unit.right for unit in units)
        spreads = crossed > 1 or _is_period(piece.text) or piece.text[0] == "("
        first, last = (max if spreads else min)(fitting, key=lambda span: span[1] - span[0])
        spans.append((piece, _over(piece, units[first : last + 1])))
        free = last + 1
    return spans


def _over(piece: Piece, units: list[ColumnSpan]) -> ColumnSpan:
    left, right = min(piece.left, units[0].left), max(piece.right, units[-1].right)
    return ColumnSpan(left, right, units[0].first, units[-1].last)
