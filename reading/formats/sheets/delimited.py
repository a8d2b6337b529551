"""Text with commas, semicolons or tabs between its cells."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, pairwise

from moatcheck.errors import InputError
from moatcheck.reading import limits
from moatcheck.reading.document import Document
from moatcheck.reading.formats.builder import Builder, GridCell, TextRun, without_marks
from moatcheck.reading.formats.sheets.layout import add_sheet, is_value
from moatcheck.reading.formats.sheets.typed_numbers import decimal_mark, usual_notation

Record = tuple[int, list[str]]
"""The line at which a row starts, and its cells."""

_SAMPLED_ROWS = 200


def read_delimited(name: str, text: str) -> Document:
    # Excel takes this first line as its instruction.
    text = re.sub(r'^"?sep=."?(?=[\r\n])', "", text)
    delimiter = max("\t;|,", key=lambda mark: _even_rows(name, text, mark))
    rows = list(islice(filled_records(name, text, delimiter), limits.MAX_TABLE_ROWS + 1))
    limits.refuse_over(limits.MAX_TABLE_ROWS, len(rows), name, "rows or more")
    filled = sum(bool(cell) for _, row in rows for cell in row)
    limits.refuse_over(limits.MAX_CELLS, filled, name, "filled cells")
    if delimiter == ",":
        _refuse_split_figures(name, rows)
    mark = decimal_mark(cell for _, row in rows for cell in row)
    if delimiter == ";" and not mark:
        _refuse_doubtful_points(name, rows)
    cells = {}
    for line, row in rows:
        for column, cell in enumerate(row):
            if cell:
                limits.refuse_over(limits.MAX_TABLE_COLUMNS, column + 1, name, "columns or more")
                cells[line, column] = GridCell(without_marks([TextRun(usual_notation(cell, mark))]))
    builder = Builder(name)
    add_sheet(builder, cells)
    return builder.document()


def trimmed_cell(text: str) -> str:
    """Web pages leave no-break spaces, and fixed-width exports pad with NUL."""
    return text.replace("\u00a0", " ").replace("\0", "").strip()


def filled_records(name: str, text: str, delimiter: str) -> Iterator[Record]:
    # A line of its own after the end shows whether the last quote was ever closed.
    source = io.StringIO(text + "\n\uffff", newline="")
    reader = csv.reader(source, delimiter=delimiter, skipinitialspace=True)
    line = 1
    with suppress(csv.Error):
        for cells in reader:
            if cells == ["\uffff"]:
                return
            if cells and cells[-1].endswith("\uffff"):
                break
            cells = list(map(trimmed_cell, cells))
            # A table pasted from a chat brings its fence.
            fence = len(cells) == 1 and cells[0].startswith("```")
            if "".join(cells).strip(",;\t") and not fence:
                yield line, cells
            line = reader.line_num + 1
    raise InputError(
        f"{name}, line {line}: a double quote is never closed, or a cell is far too long. "
        "Correct the row."
    )


def _even_rows(name: str, text: str, delimiter: str) -> int:
    """How many rows it cuts into the same number of cells. `csv.Sniffer` is misled by a title."""
    sizes: Counter[int] = Counter()
    with suppress(InputError):
        for _, cells in islice(filled_records(name, text, delimiter), _SAMPLED_ROWS):
            sizes[len(cells)] += len(cells) > 1
    return max(sizes.values(), default=0)


def _refuse_split_figures(name: str, rows: list[Record]) -> None:
    """Typed without quotes, 1,846 is two cells, and the rest of its row is under wrong headers."""
    widths = {len(cells) for _, cells in rows if len(cells) > 1 and not _split_figure(cells)}
    for line, cells in rows:
        figure = "" if len(cells) in widths else _split_figure(cells)
        if figure and (figure[0] in "$€£¥" or len(cells) > max(widths, default=len(cells))):
            raise InputError(
                f"{name}, line {line}: {figure} may be one figure or two cells. "
                "Put double quotes around any value that holds a comma."
            )


def _split_figure(cells: list[str]) -> str:
    for cell, following in pairwise(cells):
        end = re.match(r"\d{3}(?!\d)", following)
        if end and (start := re.search(r"[$€£¥]?(?<![\w.,])\d{1,3}$", cell[-6:])):
            return f"{start[0]},{end[0]}"
    return ""


def _refuse_doubtful_points(name: str, rows: list[Record]) -> None:
    """Excel saves semicolons in the countries where 1.846 is more than a thousand."""
    for line, cells in rows:
        for cell in filter(is_value, cells):
            if re.search(r"(?<!\d)\d{1,3}\.\d{3}", cell):
                raise InputError(
                    f"{name}, line {line}: the point in {cell} may mark thousands or decimals. "
                    "Supply the XLSX file, or save the numbers without thousands separators."
                )
