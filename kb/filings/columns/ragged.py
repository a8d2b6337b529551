"""Lines up a Markdown table whose rows have lost their empty cells and column spans."""

import re
from collections import Counter
from dataclasses import replace
from itertools import groupby

from moatcheck.kb.filings.blocks import FiledCell, Row
from moatcheck.kb.filings.columns.ragged_headers import COMPARING, at, place_headers
from moatcheck.kb.filings.tables.captions import is_caption
from moatcheck.kb.filings.tables.cells import (
    fills_a_column,
    is_mark,
    is_number,
    is_year,
    join_symbols,
    printed_number,
)
from moatcheck.kb.filings.tables.wording import When, read_when

# No header stands above this column, so a value put there gets none.
_NOWHERE = 1000


def align(cells: list[list[str]]) -> list[Row]:
    """Labels go to column 0 and values to 1, 2, ...; what cannot be placed goes under no header."""
    regular = len({len(row) for row in cells}) == 1
    rows = [
        join_symbols([FiledCell(text, left=n, right=n + 1) for n, text in enumerate(row) if text])
        for row in cells
    ]
    rows = [row for row in rows if row]
    runs = [(data, list(run)) for data, run in groupby(rows, key=_is_data)]
    sections: list[tuple[list[Row], list[Row]]] = [([], [])]
    for is_data, run in runs:
        height = 0 if is_data else _header_height(run, first=not sections[0][1])
        if height and sections[-1][1]:
            sections.append(([], []))
        sections[-1][0].extend(run[:height])
        sections[-1][1].extend(run[height:])
    return [row for headers, body in sections for row in _section(headers, body, regular)]


def _is_data(row: Row) -> bool:
    numbers = [cell for cell in row if is_number(cell.text)]
    if numbers and all(is_mark(cell.text) for cell in numbers):
        return len(row) - len(numbers) == 1 and not read_when(row[0].text)
    return bool(numbers) or (
        len(row) > 1 and all(fills_a_column(c.text) and not is_year(c.text) for c in row[1:])
    )


def _header_height(run: list[Row], first: bool) -> int:
    """How many of these rows without values are headers. The rest head groups of rows."""
    for height in range(len(run), 0, -1):
        row = run[height - 1]
        dated = any(read_when(cell.text) for cell in row)
        if len(row) > 1 and (first or dated or row[0].left or _has_headers(row, run[: height - 1])):
            return height
        if first and (is_caption(row[0].text) or (row[0].left and height == 1)):
            return height
        if (
            first
            and dated
            and (row[0].left or height == 1 or len(run[height - 2]) == 1)
            and not row[0].text.endswith(":")
        ):
            return height
    return 0


def _has_headers(row: Row, above: list[Row]) -> bool:
    return (len(row) > 2 or bool(above)) and not any(fills_a_column(cell.text) for cell in row)


def _split(row: Row) -> tuple[Row, Row]:
    """Its label, if it has one, and its values."""
    labelled = not is_number(row[0].text) and (row[0].left == 0 or not fills_a_column(row[0].text))
    return (row[:1], row[1:]) if labelled else ([], row)


def _section(headers: list[Row], body: list[Row], regular: bool) -> list[Row]:
    values = [_split(row)[1] for row in body]
    width = _width(headers, values)
    full = [row for row in values if len(row) == width]
    placed_headers, leaves = place_headers(headers, width)
    placed = []
    for row in body:
        label, cells = _split(row)
        if len(cells) > width:
            cells = [cell for cell in cells if not is_mark(cell.text)] or cells
        places = _places(cells, full, leaves, width, regular)
        placed.append(
            [replace(cell, left=0, right=1) for cell in label]
            + [at(cell, (n, n + 1)) for cell, n in zip(cells, places, strict=True)]
        )
    return placed_headers + placed


def _width(headers: list[Row], values: list[Row]) -> int:
    """How many columns of values there are. A footnote mark can make one row look wider."""
    counts = Counter(len(row) for row in values if row)
    if not counts:
        return max(map(len, headers), default=1)
    unmarked = max(sum(not is_mark(cell.text) for cell in row) for row in values)
    widest = max(counts)
    usual, times = counts.most_common(1)[0]
    most_but_not_all = 2 * counts.total() <= 3 * times and times < counts.total()
    if headers and len(headers[-1]) == usual and most_but_not_all:
        return usual
    for row in reversed(headers):
        if len(row) - 1 == unmarked < widest and not row[0].left:
            return unmarked
        for width in (len(row), len(row) - 1):
            if width >= unmarked and width in counts and (width == len(row) or not row[0].left):
                return width
    return widest if counts[widest] > 1 or len(counts) == 1 else max(unmarked, usual)


def _places(cells: Row, full: list[Row], leaves: list[str], width: int, regular: bool) -> list[int]:
    """Each value's column. `full` are the rows that lack none; `leaves` are each column's words."""
    if len(cells) == width:
        return list(range(width))
    if regular:
        for model in full:
            columns = [cell.left for cell in model]
            if all(cell.left in columns for cell in cells):
                return [columns.index(cell.left) for cell in cells]
    levels = [n for n, leaf in enumerate(leaves) if not COMPARING.search(leaf)]
    if len(cells) == len(levels) and not (full and any("%" in full[0][n].text for n in levels)):
        return levels
    if full and (places := _under_its_like(cells, full[0], leaves)):
        return places
    places = [_NOWHERE + n for n in range(len(cells))]
    if len(cells) > 1 and leaves and re.match(r"total\b", leaves[-1], re.I):
        places[-1] = width - 1
    return places


def _under_its_like(cells: Row, model: Row, leaves: list[str]) -> list[int]:
    """A short row's columns, from a full row's cells of the same kind. Empty if that is unclear."""
    plain = [n for n, cell in enumerate(model) if "%" not in cell.text]
    if len(plain) == len(cells) and not any("%" in cell.text for cell in cells):
        return plain
    numeric = [n for n, cell in enumerate(model) if fills_a_column(cell.text)]
    if len(numeric) == len(cells) and all(fills_a_column(cell.text) for cell in cells):
        return numeric
    return _one_to_a_period(cells, model, leaves) or _by_shape(cells, model)


def _by_shape(cells: Row, model: Row) -> list[int]:
    """The only way, if there is just one, to set each number under one with as many decimals."""

    def shapes(row: Row) -> list[int | None]:
        numbers = (printed_number(cell.text) for cell in row)
        return [number.decimals if number and not number.dash else None for number in numbers]

    def earliest(wanted: list[int | None], offered: list[int | None]) -> list[int]:
        columns = iter(enumerate(offered))
        fitting = (
            next((n for n, shape in columns if None in (shape, want) or shape == want), -1)
            for want in wanted
        )
        return list(fitting)

    own, full = shapes(cells), shapes(model)
    first = earliest(own, full)
    last = [len(full) - 1 - n for n in reversed(earliest(own[::-1], full[::-1]))]
    return first if first == last and -1 not in first else []


def _one_to_a_period(cells: Row, model: Row, leaves: list[str]) -> list[int]:
    """A short row with one number for each period: its first amount, or its only percentage."""
    periods: dict[When, list[int]] = {}
    for column, leaf in enumerate(leaves):
        if (when := read_when(leaf)).year and not when.compares:
            periods.setdefault(when, []).append(column)
    if len(periods) != len(cells) or len(cells) < 2:
        return []
    places = []
    for cell, columns in zip(cells, periods.values(), strict=True):
        alike = [n for n in columns if ("%" in model[n].text) == ("%" in cell.text)]
        if len(alike) != 1 and not (alike and re.search(r"balance|amount", leaves[alike[0]], re.I)):
            return []
        places.append(alike[0])
    return places
