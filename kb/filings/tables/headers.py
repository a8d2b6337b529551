"""A table's header rows, and the headers that stand above each cell.

`edge` is the grid's first column of values. The corner is what stands left of it, over the labels.
"""

import re
from dataclasses import replace

from moatcheck.kb.filings.blocks import FiledCell, Row
from moatcheck.kb.filings.tables.captions import is_caption
from moatcheck.kb.filings.tables.cells import fills_a_column, is_year, without_marks
from moatcheck.kb.filings.tables.shape import Band, Column
from moatcheck.kb.filings.tables.wording import is_period_label, read_when


def _is_corner(cell: FiledCell, edge: int) -> bool:
    return cell.left < edge and (cell.right <= edge or not cell.left)


def header_height(rows: list[Row], edge: int) -> int:
    """Trailing rows with only a label head groups, unless they give the unit."""
    for height in range(len(rows), 0, -1):
        row = rows[height - 1]
        if not _is_corner(row[-1], edge) or is_caption(row[0].text):
            return height
    return 0


def are_headers(rows: list[Row], edge: int) -> bool:
    """In the middle of a table, as against a row of words or of `N/A`."""
    cells = [cell for row in rows for cell in row if not _is_corner(cell, edge)]
    if all(fills_a_column(cell.text) and not is_year(cell.text) for cell in cells):
        return False
    if len(rows) > 1 or rows[0][0].left >= edge or is_caption(rows[0][0].text):
        return True
    label = rows[0][0].text
    if re.search(r"\b(?:date|year|maturit|expir|through)", label, re.I) and not read_when(label):
        return False
    return bool(read_when(label)) or all(cell.look.bold or read_when(cell.text) for cell in cells)


def band_of(rows: list[Row], edge: int) -> Band:
    corner = [cell.text for row in rows for cell in row if _is_corner(cell, edge)]
    headers = [tuple(cell for cell in row if not _is_corner(cell, edge)) for row in rows]
    headers = [row for row in headers if row]
    headers[:-1] = [_over_repeats(row, headers[-1]) for row in headers[:-1]]
    subjects = dict.fromkeys(row[0].text for row in rows if _is_corner(row[0], edge))
    return Band(tuple(dict.fromkeys(corner)), tuple(subjects), tuple(headers))


def _over_repeats(row: tuple[FiledCell, ...], last: tuple[FiledCell, ...]) -> tuple[FiledCell, ...]:
    """Where the last headers repeat, each run's own header may be set flush right above it."""
    starts = [cell.left for cell in last if cell.text == last[0].text]
    # Unless periods cross subjects, the row may be the first line of wrapped headers.
    crossed = any(all(is_period_label(cell.text) for cell in each) for each in (row, last))
    if not crossed or not len(starts) == len(row) == len({cell.text for cell in row}) > 1:
        return row
    runs = zip(row, starts, [*starts[1:], last[-1].right], strict=True)
    if not all(start <= cell.left < end for cell, start, end in runs):
        return row
    return tuple(replace(cell, left=start) for cell, start in zip(row, starts, strict=True))


def next_band(previous: Band, rows: list[Row], edge: int) -> Band:
    """New headers replace the old ones, except that a lone banner replaces only its like."""
    band = band_of(rows, edge)
    captions = tuple(text for text in previous.corner if is_caption(text))
    if not any(map(is_caption, band.corner)):
        band = replace(band, corner=band.corner + captions)
    width = max(map(len, band.headers), default=0)
    if width >= max(map(len, previous.headers), default=0) or width > 2:
        return band
    whens = [read_when(cell.text) for row in band.headers for cell in row]
    dated, names_year = any(whens), any(when.year for when in whens)

    def is_replaced(row: tuple[FiledCell, ...]) -> bool:
        old = [read_when(cell.text) for cell in row]
        if names_year and all(when.year for when in old):
            return True
        if any(when.year for when in old):
            return False
        return len(row) <= width and dated == any(old) and not (names_year and not whens[0].months)

    kept = tuple(row for row in previous.headers if not is_replaced(row))
    return replace(band, headers=band.headers + kept)


def column_of(cell: FiledCell, band: Band) -> Column:
    place = cell.left, cell.right, cell.sign_apart
    if place not in band.columns:
        band.columns[place] = _column_of(cell, band)
    return band.columns[place]


def _column_of(cell: FiledCell, band: Band) -> Column:
    headers = []
    for row in band.headers:
        best = max(row, key=lambda header: header.overlap(cell))
        if not best.overlap(cell):
            # A header may sit over the column of currency signs only.
            beside = [header for header in row if header.right == cell.left == header.left + 1]
            if not beside or not cell.sign_apart:
                continue
            best = beside[0]
        headers.append(without_marks(best.text))
    return Column(tuple(headers), band, cell.right)
