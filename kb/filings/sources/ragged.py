"""Lines up a Markdown table whose rows have lost their empty cells and column spans."""

import re
from collections import Counter
from dataclasses import replace
from itertools import groupby

from moatcheck.kb.filings.blocks import GridCell
from moatcheck.kb.filings.tables.captions import is_caption
from moatcheck.kb.filings.tables.cells import (
    fills_a_column,
    is_mark,
    is_year,
    join_symbols,
    printed_number,
)
from moatcheck.kb.filings.tables.wording import read_when

Row = list[GridCell]
Span = tuple[int, int]

_COMPARING = re.compile(
    r"change|increase|decrease|variance|growth|percent|%|\bvs\b|^\$$|favorable", re.I
)
# No header stands above this column, so a value put there gets none.
_NOWHERE = 1000


def align(cells: list[list[str]]) -> list[Row]:
    """Labels go to column 0 and values to 1, 2, ...; what cannot be placed goes under no header."""
    regular = len({len(row) for row in cells}) == 1
    rows = [
        join_symbols([GridCell(text, left=n, right=n + 1) for n, text in enumerate(row) if text])
        for row in cells
    ]
    rows = [row for row in rows if row]
    aligned: list[Row] = []
    runs = [(data, list(run)) for data, run in groupby(rows, key=_is_data)]
    sections: list[tuple[list[Row], list[Row]]] = [([], [])]
    for is_data, run in runs:
        height = 0 if is_data else _header_height(run, first=not sections[0][1])
        if height and sections[-1][1]:
            sections.append(([], []))
        sections[-1][0].extend(run[:height])
        sections[-1][1].extend(run[height:])
    for headers, body in sections:
        aligned += _section(headers, body, regular)
    return aligned


def _is_number(cell: GridCell) -> bool:
    return printed_number(cell.text) is not None and not is_year(cell.text)


def _is_data(row: Row) -> bool:
    numbers = [cell for cell in row if _is_number(cell)]
    if numbers and all(is_mark(cell.text) for cell in numbers):
        return len(row) - len(numbers) == 1 and not read_when(row[0].text)
    return bool(numbers) or (
        len(row) > 1 and all(fills_a_column(c.text) and not is_year(c.text) for c in row[1:])
    )


def _header_height(run: list[Row], first: bool) -> int:
    for height in range(len(run), 0, -1):
        row = run[height - 1]
        dated = any(read_when(cell.text) for cell in row)
        if len(row) > 1 and (first or dated or row[0].left):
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


def _split(row: Row) -> tuple[Row, Row]:
    labelled = not _is_number(row[0]) and (row[0].left == 0 or not fills_a_column(row[0].text))
    return (row[:1], row[1:]) if labelled else ([], row)


def _section(headers: list[Row], body: list[Row], regular: bool) -> list[Row]:
    values = [_split(row)[1] for row in body]
    width = _width(headers, values)
    full = [row for row in values if len(row) == width]
    placed_headers, leaves = _headers(headers, width)
    placed = []
    for row in body:
        label, cells = _split(row)
        if len(cells) > width:
            cells = [cell for cell in cells if not is_mark(cell.text)] or cells
        places = _places(cells, full, leaves, width, regular)
        placed.append(
            [replace(cell, left=0, right=1) for cell in label]
            + [_at(cell, (n, n + 1)) for cell, n in zip(cells, places, strict=True)]
        )
    return placed_headers + placed


def _at(cell: GridCell, span: Span) -> GridCell:
    return replace(cell, left=span[0] + 1, right=span[1] + 1)


def _width(headers: list[Row], values: list[Row]) -> int:
    counts = Counter(len(row) for row in values if row)
    if not counts:
        return max(map(len, headers), default=1)
    unmarked = max(sum(not is_mark(cell.text) for cell in row) for row in values)
    widest = max(counts)
    for row in reversed(headers):
        for width in (len(row), len(row) - 1):
            if width >= unmarked and width in counts and (width == len(row) or not row[0].left):
                return width
    return (
        widest
        if counts[widest] > 1 or len(counts) == 1
        else max(unmarked, counts.most_common(1)[0][0])
    )


def _places(cells: Row, full: list[Row], leaves: list[str], width: int, regular: bool) -> list[int]:
    if len(cells) == width:
        return list(range(width))
    if regular:
        for model in full:
            columns = [cell.left for cell in model]
            if all(cell.left in columns for cell in cells):
                return [columns.index(cell.left) for cell in cells]
    levels = [n for n, leaf in enumerate(leaves) if not _COMPARING.search(leaf)]
    if len(cells) == len(levels) and not any(
        "%" in full_row[n].text for full_row in full[:1] for n in levels
    ):
        return levels
    for model in full[:1]:
        plain = [n for n, cell in enumerate(model) if "%" not in cell.text]
        if len(plain) == len(cells) and not any("%" in cell.text for cell in cells):
            return plain
    return [_NOWHERE + n for n in range(len(cells))]


def _headers(rows: list[Row], width: int) -> tuple[list[Row], list[str]]:
    """Works upward, since each row's spans follow from the row below. Also gives each column's text."""
    below = [""] * width
    placed: list[Row] = []
    for depth in range(len(rows) - 1, -1, -1):
        row = rows[depth]
        corner = row[:1] if _has_corner(row, width, below) else []
        cells = row[len(corner) :]
        spans = _spans([cell.text for cell in cells], below) if cells else []
        line = [replace(cell, left=0, right=1) for cell in corner]
        for number, (cell, span) in enumerate(zip(cells, spans, strict=True)):
            line.append(_at(cell, span or (2 * _NOWHERE + number, 2 * _NOWHERE + number + 1)))
            for column in range(*span or (0, 0)):
                below[column] = f"{cell.text} {below[column]}".strip()
        placed.append(line)
    return placed[::-1], below


def _has_corner(row: Row, width: int, below: list[str]) -> bool:
    first = row[0]
    if len(row) > width or (is_caption(first.text) and not is_caption(row[-1].text)):
        return True
    if len(row) == 1:
        return is_caption(first.text) or (not first.left and not read_when(first.text))
    if first.left or len(row) == width:
        return False
    if not read_when(first.text) and not _COMPARING.search(first.text):
        return (
            any(read_when(cell.text) for cell in row[1:]) or not any(below) or width % len(row) > 0
        )
    return not read_when(first.text).year and all(is_year(cell.text) for cell in row[1:])


def _spans(texts: list[str], below: list[str]) -> list[Span | None]:
    width, count = len(below), len(texts)
    if count == width:
        return [(n, n + 1) for n in range(width)]
    if count > width:
        return [None] * count
    comparing = [bool(_COMPARING.search(text)) and not read_when(text).day for text in texts]
    if not any(below):
        if width % count == 0 and not any(comparing) and (count == 1 or all(map(read_when, texts))):
            return _even(width, count)
        if width == count + 1 and all(read_when(text).year for text in texts):
            return [(n, n + 1) for n in range(count)]
        return [None] * count
    runs = _runs(below)
    dated = [span for span, is_level in runs if is_level]
    others = [span for span, is_level in runs if not is_level]
    if dated and sum(comparing):
        singles = [(n, n + 1) for span in others for n in range(*span)]
        level_spans = _fit(dated, count - sum(comparing))
        change_spans = _fit(others, sum(comparing)) or _fit(singles, sum(comparing))
        levels, changes = iter(level_spans), iter(change_spans)
        return [next(changes if flag else levels, None) for flag in comparing]
    if len(dated) == count and count > 1:
        if len(others) not in (0, count):
            return [*dated]
        starts = [0] + [start for start, _ in dated[1:]]
        return list(zip(starts, [*starts[1:], width], strict=True))
    size = width // count
    repeats = width % count == 0 and all(below[n] == below[n % size] for n in range(width))
    if (
        count == 1
        and (not comparing[0] or not dated)
        and (read_when(texts[0]) or dated or is_caption(texts[0]))
    ):
        return [(0, width)]
    if count > 1 and (repeats or (width % count == 0 and not dated and all(map(read_when, texts)))):
        return _even(width, count)
    levels_only = [(n, n + 1) for span in dated for n in range(*span)]
    return [*levels_only] if len(levels_only) == count else [None] * count


def _fit(spans: list[Span], count: int) -> list[Span]:
    if len(spans) == count:
        return spans
    singles = [(n, n + 1) for span in spans for n in range(*span)]
    return singles if len(singles) == count else []


def _even(width: int, count: int) -> list[Span | None]:
    size = width // count
    return [(n * size, (n + 1) * size) for n in range(count)]


def _runs(below: list[str]) -> list[tuple[Span, bool]]:
    """Stretches of dated columns, cut where a date repeats, and the stretches between them."""
    runs: list[tuple[Span, bool]] = []
    seen: list[str] = []
    for column, text in enumerate(below):
        when = read_when(text)
        is_level = len(when.years) == 1 and not re.search(
            r"change|increase|decrease|\bvs\b", text, re.I
        )
        fresh = (
            not runs or runs[-1][1] != is_level or (is_level and text in seen and text != seen[-1])
        )
        if fresh:
            runs.append(((column, column + 1), is_level))
            seen = []
        else:
            runs[-1] = ((runs[-1][0][0], column + 1), is_level)
        seen.append(text)
    return runs
