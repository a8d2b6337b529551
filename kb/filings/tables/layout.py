"""Tells a grid's headers, row labels and values apart."""

import re
from collections import Counter
from itertools import dropwhile

from moatcheck.kb.filings.blocks import FiledCell, Grid, Row
from moatcheck.kb.filings.tables.cells import (
    are_years,
    fills_a_column,
    is_mark,
    is_number,
    is_year,
    join_symbols,
    printed_number,
    without_marks,
)
from moatcheck.kb.filings.tables.groups import assign_groups
from moatcheck.kb.filings.tables.headers import (
    are_headers,
    band_of,
    column_of,
    header_height,
    next_band,
)
from moatcheck.kb.filings.tables.shape import Band, Column, LineItem, NumberCell, Table
from moatcheck.kb.filings.tables.wording import is_period_label, read_when

_INDEX_HEADER = re.compile(
    r"pages?(?: no\.?| numbers?| reference| in .*)?|age|exhibits?(?: no\.?| number)?", re.I
)
_CONTENTS_ROW = re.compile(r"item \d{1,2}[a-c]?\b", re.I)
_EXHIBIT_NUMBER = re.compile(r"\d{1,3}\.\d{1,3}\W*$")
_UNFINISHED = re.compile(r"(?:,|\b(?:and|of|to|for|from|in|by|on|the|or|with|before|per))$", re.I)
# Some filers indent a label by starting it in a later column.
_POINTS_PER_COLUMN = 8


def lay_out(grid: Grid) -> Table:
    rows = _without_mark_columns([joined for row in grid.rows if (joined := join_symbols(row))])
    edge = _first_value_column(rows)
    if edge is None:
        return Table(rows, 0, [])
    models = _model_names(rows, edge)
    has_values = [_holds_values(row, edge) and _over_values(row, edge) != models for row in rows]
    if not any(has_values):
        return Table(rows, 0, [])
    header_rows = header_height(rows[: has_values.index(True)], edge)
    if _is_index(rows, header_rows):
        return Table(rows, header_rows, [])
    # Where models' names are repeated beside another date, only the date is new.
    body = [
        row[:1] if n >= header_rows and models and _over_values(row, edge) == models else row
        for n, row in enumerate(rows)
    ]
    return Table(rows, header_rows, _lines(body, has_values, header_rows, edge))


def _lines(rows: list[Row], has_values: list[bool], header_rows: int, edge: int) -> list[LineItem]:
    """New headers in the middle of a table start a section, which has groups of its own."""
    headers = rows[:header_rows]
    is_dated = any(read_when(cell.text).year for row in headers for cell in row)
    if not is_dated and are_years([cell.text for cell in rows[-1]]):
        headers = [*headers, rows[-1]]
    band = band_of(headers, edge)
    lines: list[LineItem] = []
    section: list[LineItem] = []
    index = header_rows
    while index < len(rows):
        if has_values[index]:
            _add(section, _line(index, rows[index], edge, band))
            index += 1
            continue
        end = next((n for n in range(index, len(rows)) if has_values[n]), len(rows))
        height = header_height(rows[index:end], edge)
        if height and are_headers(rows[index : index + height], edge):
            band = next_band(band, rows[index : index + height], edge)
            lines += _grouped(section)
            section = []
            index += height
        for number in range(index, end):
            if len(rows[number]) == 1:
                _add(section, _line(number, rows[number], edge, band))
            elif any(cell.tags for cell in rows[number]):
                section.append(_line(number, rows[number], edge, band))
        index = end
    return lines + _grouped(section)


def _grouped(section: list[LineItem]) -> list[LineItem]:
    assign_groups(section)
    return [line for line in section if line.values]


def _is_value(cell: FiledCell) -> bool:
    if cell.tags:
        return fills_a_column(cell.text) or len(cell.text) < 25
    return is_number(cell.text)


def _first_value_column(rows: list[Row]) -> int | None:
    """Cells that end at or before this column are labels."""
    start = min((row[0].left for row in rows), default=0)
    lefts = [cell.left for row in rows for cell in row if _is_value(cell)]
    if not lefts:
        return None
    body = list(dropwhile(lambda row: not any(map(_is_value, row)), rows[1:]))
    worded = sum(row[0].left == start and not is_number(row[0].text) for row in body)
    beyond = [left for left in lefts if left > start]
    if beyond and worded * 2 >= len(lefts) - len(beyond) and worded:
        return min(beyond)
    return min(lefts)


def _holds_values(row: Row, edge: int) -> bool:
    cells = [cell for cell in row if cell.left >= edge]
    values = [cell for cell in cells if _is_value(cell)]
    if not values:
        return False
    if any(cell.tags for cell in values):
        return True
    worded = [cell for cell in cells if not fills_a_column(cell.text) or is_year(cell.text)]
    if all(is_mark(cell.text) for cell in values) and (worded or row[0].left >= edge):
        return len(row) == len(values) and len(row) > 1 and not _counts_up(values)
    spans = [printed_number(cell.text) for cell in values]
    return not (worded and all(span and span.suffix == "other" for span in spans))


def _over_values(row: Row, edge: int) -> list[tuple[int, str]]:
    return [(cell.left, cell.text) for cell in row if cell.left >= edge]


def _model_names(rows: list[Row], edge: int) -> list[tuple[int, str]]:
    """Headers can be numbers, such as products'. They end in a total, or stand under one word."""
    for number, row in enumerate(rows[: min(2, len(rows) - 2)]):
        names, below = _over_values(row, edge), rows[number + 1 :]
        plain = all(text.isalnum() for _, text in names) and not any(cell.tags for cell in row)
        labelled = all(other[0].left < edge for other in below)
        # Beside a date they could be its figures, were the next row not labelled otherwise.
        has_corner = is_period_label(row[0].text) and not read_when(below[0][0].text)
        is_headed = number and len(rows[0]) == 1 and len(names) > 2
        if (
            plain
            and labelled
            and (row[0].left >= edge or has_corner)
            and (is_headed or row[-1].text.lower() == "total")
            and _holds_values(row, edge)
        ):
            return names
    return []


def _counts_up(cells: Row) -> bool:
    """Columns may be numbered (1), (2), (3)."""
    return [cell.text for cell in cells] == [f"({n + 1})" for n in range(len(cells))]


def _without_mark_columns(rows: list[Row]) -> list[Row]:
    """`(1)` is a footnote where its column holds nothing else, and else it is minus one."""
    marks = [
        (cell, row) for row in rows for cell in row[1:] if is_mark(cell.text) and not cell.tags
    ]
    if not marks:
        return rows
    numbers = Counter(
        column
        for row in rows
        for cell in row
        if cell.tags or (fills_a_column(cell.text) and not is_mark(cell.text))
        for column in range(cell.left, cell.right)
        if not is_year(cell.text)
    )
    if not numbers:
        return rows
    headed = {cell.right for row in rows[:4] for cell in row if not is_mark(cell.text)}
    headed &= {cell.right for row in rows for cell in row if "%" in cell.text}
    dropped = {
        id(cell)
        for cell, own in marks
        if not any(numbers[column] for column in range(cell.left, cell.right))
        and cell.right not in headed
        and not _has_own_header(cell, own, rows)
    }
    return [[cell for cell in row if id(cell) not in dropped] for row in rows]


def _has_own_header(mark: FiledCell, own: Row, rows: list[Row]) -> bool:
    """Whether a header stands above it that no other cell of its row is under."""
    return any(
        header.overlap(mark) and sum(header.overlap(cell) > 0 for cell in own) == 1
        for row in rows[:5]
        if row is not own
        for header in row
        if not is_mark(header.text)
    )


def _line(index: int, row: Row, edge: int, band: Band) -> LineItem:
    first = row[0]
    labels = [cell for cell in row if cell.left < edge]
    if len(row) == 1 and not _is_value(first):
        labels = row
    label = ", ".join(without_marks(cell.text) for cell in labels if not is_mark(cell.text))
    indent = first.indent + first.left * _POINTS_PER_COLUMN
    line = LineItem(index, label, indent, first.look, first.centred)
    beside = ""
    for place, cell in enumerate(row):
        printed = printed_number(cell.text) if place >= len(labels) else None
        if printed and is_year(cell.text) and not cell.tags:
            continue
        if printed or cell.tags:
            line.values.append(NumberCell(cell, place, printed, column_of(cell, band), beside))
        elif line.values and _opens_second_list(row[place : place + 2], line.values[0].column):
            beside = without_marks(cell.text)
    if not labels and len(row) == 2 and len(line.values) == 1 and not fills_a_column(row[1].text):
        line.label, line.values[0].label = without_marks(row[1].text), ""
    return line


def _opens_second_list(cells: Row, first: Column) -> bool:
    """A word among the values, after which the headers start again."""
    word = cells[0].text
    if len(cells) < 2 or fills_a_column(word) or not word[0].isalpha() or word == "to":
        return False
    return column_of(cells[1], first.band).headers == first.headers


def _add(section: list[LineItem], line: LineItem) -> None:
    """Rejoins a label that was wrapped on to a row of its own."""
    above = section[-1] if section else None
    if above and not above.values and line.label and not above.label.endswith(":"):
        continues = line.label[0].islower() and not line.label[1:2].isupper()
        if continues or _UNFINISHED.search(above.label):
            line.label, line.indent = f"{above.label} {line.label}", above.indent
            section.pop()
    section.append(line)


def _is_index(rows: list[Row], header_rows: int) -> bool:
    """Page and exhibit numbers are no figures."""
    if any(cell.tags for row in rows for cell in row):
        return False
    headers = (cell.text for row in rows[: max(header_rows, 1)] for cell in row)
    if any(_INDEX_HEADER.fullmatch(text) for text in headers):
        return True
    items = sum(bool(_CONTENTS_ROW.match(row[0].text)) for row in rows)
    return items > 2 or sum(map(_lists_an_exhibit, rows)) > 1


def _lists_an_exhibit(row: Row) -> bool:
    """A number such as 10.1, and then a description."""
    return len(row) > 1 and len(row[1].text) > 25 and bool(_EXHIBIT_NUMBER.match(row[0].text))
