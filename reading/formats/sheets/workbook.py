"""The cells of an XLSX file, as Excel shows them."""

import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import openpyxl
from openpyxl.cell.rich_text import CellRichText
from openpyxl.utils.cell import coordinate_to_tuple, range_boundaries
from openpyxl.utils.datetime import from_excel

from moatcheck.reading import limits
from moatcheck.reading.document import Document
from moatcheck.reading.formats.builder import Builder, GridCell, Look, TextRun, without_marks
from moatcheck.reading.formats.office.archive import Archive, Element
from moatcheck.reading.formats.sheets.layout import Cells, add_sheet
from moatcheck.reading.formats.sheets.number_formats import shown
from moatcheck.reading.formats.sheets.typed_numbers import decimal_mark, usual_notation

PART = "xl/workbook.xml"
_SHEET = re.compile(r"xl/worksheets/[^/]+\.xml")
_DRAWING = re.compile(r"xl/drawings/[^/]+\.xml")
# Japanese Excel's own date formats, which openpyxl does not know.
_JAPANESE_DATES = frozenset({27, 28, 29, 30, 31, 34, 35, 36, *range(50, 59)})
_ON = ("1", "true")
# In rows. It bounds the work on a range that is merged down a whole sheet.
_TALLEST_MERGE = 100


@dataclass(frozen=True, slots=True)
class Sheet:
    name: str
    cells: Cells
    hidden: bool
    hidden_rows: frozenset[int]
    hidden_columns: frozenset[int]
    uncalculated: list[str]
    """The addresses of formulas whose values were never saved. They are not among `cells`."""


def read_workbook(name: str, data: bytes, archive: Archive) -> Document:
    parts = (archive.xml(part) for part in archive.names if _SHEET.fullmatch(part))
    filled = sum(1 for part in parts for _ in part.iter("{*}v", "{*}is"))
    limits.refuse_over(limits.MAX_CELLS, filled, name, "filled cells")
    builder, warnings = Builder(name), []
    sheets = read_sheets(name, data, archive)
    for sheet in sheets:
        if sheet.hidden:
            continue
        cells = _visible(sheet)
        if cells and sum(bool(other.cells) and not other.hidden for other in sheets) > 1:
            builder.add("heading", [TextRun(sheet.name)], 1)
        add_sheet(builder, cells)
        if sheet.uncalculated:
            warnings.append(
                f"{name}: formulas in {sheet.name}, such as {sheet.uncalculated[0]}, have no saved "
                "value and were not checked. Open the file in Excel and save it."
            )
    if any(sheet.hidden or sheet.hidden_rows or sheet.hidden_columns for sheet in sheets):
        warnings.append(f"{name} has hidden sheets, rows or columns, which were not read.")
    drawings = (archive.xml(part) for part in archive.names if _DRAWING.fullmatch(part))
    if any(map(len, drawings)):
        warnings.append(f"{name} has charts, pictures or text boxes, which were not read.")
    return builder.document(warnings)


def _visible(sheet: Sheet) -> Cells:
    """A merged cell that starts in a hidden column shows in its first visible one."""
    visible: Cells = {}
    for (row, left), cell in sheet.cells.items():
        columns = [at for at in range(left, left + cell.span) if at not in sheet.hidden_columns]
        if columns and row not in sheet.hidden_rows:
            span = columns[-1] - columns[0] + 1
            visible[row, columns[0]] = GridCell(cell.runs, span, cell.continues)
    return visible


def read_sheets(name: str, data: bytes, archive: Archive) -> list[Sheet]:
    with archive.for_library():
        # Loaded whole, a workbook takes memory for each cell of a merged range, however large.
        book = openpyxl.load_workbook(
            io.BytesIO(data), read_only=True, data_only=True, keep_links=False, rich_text=True
        )
        return [_sheet(name, sheet, archive) for sheet in book.worksheets]


def _sheet(name: str, sheet: Any, archive: Archive) -> Sheet:
    """Read-only openpyxl gives values and formats. What is merged or hidden is in the XML."""
    root = archive.xml(sheet._worksheet_path)
    rows = [row for row in root.iter("{*}row") if any(map(len, row))]
    limits.refuse_over(limits.MAX_TABLE_ROWS, len(rows), name, "rows in a sheet")
    ends = ([cell for cell in row if len(cell)][-1] for row in rows)
    width = max((_column(cell) for cell in ends), default=1)
    limits.refuse_over(limits.MAX_TABLE_COLUMNS, width, name, "columns in a sheet")
    uncalculated = _uncalculated(root)
    # Some programs declare a size that hides rows.
    sheet.reset_dimensions()
    cells: Cells = {}
    last = min(int(rows[-1].get("r") or 2**20), 2**20) if rows else 1
    every = sheet.iter_rows(max_row=last, max_col=width)
    filled = [cell for row in every for cell in row if cell.value is not None]
    mark = decimal_mark(cell.value.strip() for cell in filled if isinstance(cell.value, str))
    for cell in filled:
        if runs := _runs(cell, mark):
            cells[cell.row, cell.column] = GridCell(runs)
    for address in filter(None, uncalculated):
        cells.pop(coordinate_to_tuple(address), None)
    _merge(cells, root, width)
    return Sheet(
        sheet.title,
        cells,
        sheet.sheet_state != "visible",
        frozenset(int(row.get("r", 0)) for row in rows if row.get("hidden") in _ON),
        frozenset(_hidden_columns(root, width)),
        uncalculated,
    )


def _column(cell: Element) -> int:
    address = cell.get("r")
    return (
        coordinate_to_tuple(address)[1]
        if address
        else len([*cell.itersiblings(preceding=True)]) + 1
    )


def _uncalculated(root: Element) -> list[str]:
    formulas = [cell for cell in root.iter("{*}c") if cell.find("{*}f") is not None]
    values = {
        cell.get("r", ""): cell.findtext("{*}v") for cell in formulas if cell.get("t") != "str"
    }
    # A program that cannot calculate saves nothing for each formula, or else 0.
    zeros = set(values.values()) == {"0"}
    return [address for address, value in values.items() if zeros or not value]


def _hidden_columns(root: Element, width: int) -> Iterator[int]:
    for found in root.iter("{*}col"):
        if found.get("hidden") in _ON:
            yield from range(
                max(1, int(found.get("min", 1))), min(int(found.get("max", 0)), width) + 1
            )


def _merge(cells: Cells, root: Element, width: int) -> None:
    last = max((row for row, _ in cells), default=0)
    for found in root.iter("{*}mergeCell"):
        left, top, right, bottom = (edge or 0 for edge in range_boundaries(found.get("ref", "")))
        if (top, left) not in cells:
            continue
        span = cells[top, left].span = min(right, width) - left + 1
        for row in range(top, min(bottom, last, top + _TALLEST_MERGE) + 1):
            # LibreOffice keeps the values that a merge covers.
            for column in range(left + (row == top), left + span):
                cells.pop((row, column), None)
            if row > top:
                cells[row, left] = GridCell(span=span, continues=True)


def _runs(cell: Any, mark: str) -> list[TextRun]:
    """Struck-out text is withdrawn, as in every other format."""
    value, font = cell.value, cell.font
    if isinstance(value, CellRichText):
        parts = [(str(part), getattr(part, "font", font)) for part in value]
    elif isinstance(value, str):
        parts = [(usual_notation(value.strip(), mark), font)]
    else:
        if isinstance(value, int | float) and cell.style_array.numFmtId in _JAPANESE_DATES:
            value = from_excel(value, cell.parent.parent.epoch)
        parts = [(shown(value, cell.number_format), font)]
    runs = [
        TextRun(text, Look(bool(look.b)), raised=look.vertAlign == "superscript")
        for text, look in parts
        if not look.strike
    ]
    return without_marks(runs) if any(run.text.strip() for run in runs) else []
