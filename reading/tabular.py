"""Manifests and feedback tables, as spreadsheets and people save them."""

import csv
import io
import re
import unicodedata
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, time
from itertools import islice

from moatcheck.errors import InputError
from moatcheck.reading import limits
from moatcheck.reading.formats.encodings import decode_text
from moatcheck.reading.formats.kinds import ZIP, empty, refuse_unsupported

__all__ = ["TableRow", "column_key", "read_table"]

_Record = tuple[int, list[str]]
_DELIMITERS = ",;\t"
# Titles and notes above the header take no more rows than this.
_HEADER_WITHIN = 30


@dataclass(frozen=True, slots=True)
class TableRow:
    line: int
    """Where the row starts in the file, or its number in the sheet."""
    values: Mapping[str, str]
    """Every column of the header, by `column_key`. Blank cells are empty strings."""


def column_key(header: str) -> str:
    """`Claim ID`, `claim-id` and `CLAIM_ID` are all `claim_id`."""
    return re.sub(r"[\W_]+", "_", unicodedata.normalize("NFKC", header).casefold()).strip("_")


def read_table(
    name: str, data: bytes, required: Sequence[str], aliases: Mapping[str, str] | None = None
) -> list[TableRow]:
    """The rows below the first row that names every `required` column.

    `aliases` maps other headers, such as Japanese ones, to the column that they stand for.
    """
    limits.refuse_larger(limits.MAX_FILE_BYTES, len(data), name)
    refuse_unsupported(name, data, "CSV or XLSX")
    renamed = {column_key(alias): column_key(key) for alias, key in (aliases or {}).items()}
    wanted = [column_key(column) for column in required]
    missing: list[str] | None = None
    for records in _sheets(name, data) if data.startswith(ZIP) else _splittings(name, data):
        filled = (record for record in records if any(record[1]))
        for line, cells in islice(filled, _HEADER_WITHIN):
            header = [renamed.get(key, key) for key in map(column_key, cells)]
            absent = [column for column in wanted if column not in header]
            if not absent:
                return _rows(name, line, header, filled, renamed)
            missing = absent if missing is None or len(absent) < len(missing) else missing
    if missing is None:
        raise empty(name)
    raise InputError(
        f"{name} has no {' or '.join(missing)} column. "
        f"Give it a header row with {', '.join(required)}."
    )


def _rows(
    name: str, top: int, header: list[str], records: Iterable[_Record], renamed: Mapping[str, str]
) -> list[TableRow]:
    limits.refuse_over(limits.MAX_TABLE_COLUMNS, len(header), name, "columns")
    for key in filter(None, header):
        if header.count(key) > 1:
            raise InputError(f"{name}, line {top}: two columns are called {key}. Rename one.")
    rows: list[TableRow] = []
    for line, cells in records:
        if any(cells[len(header) :]):
            raise InputError(
                f"{name}, line {line}: the row has more cells than the header. "
                "Put double quotes around any value that holds a comma or semicolon."
            )
        # Tables pasted together repeat their header.
        if [renamed.get(key, key) for key in map(column_key, cells)] == header:
            continue
        padded = zip(header, cells + [""] * len(header), strict=False)
        rows.append(TableRow(line, {key: value for key, value in padded if key}))
        limits.refuse_over(limits.MAX_TABLE_ROWS, len(rows), name, "rows or more")
    return rows


def _splittings(name: str, data: bytes) -> Iterator[Iterator[_Record]]:
    """The right delimiter is the one that gives the header, so none has to be guessed."""
    text = decode_text(name, data)
    first = text.lstrip()[:2000].split("\n")[0]
    for delimiter in sorted(_DELIMITERS, key=first.count, reverse=True):
        yield _records(name, text, delimiter)


def _records(name: str, text: str, delimiter: str) -> Iterator[_Record]:
    # A line of its own after the end shows whether the last quote was ever closed.
    source = io.StringIO(text + "\n\uffff", newline="")
    reader = csv.reader(source, delimiter=delimiter, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            if cells == ["\uffff"]:
                return
            if cells and cells[-1].endswith("\uffff"):
                break
            # A table pasted from a chat or a web page brings its fence and no-break spaces.
            if not (len(cells) == 1 and cells[0].startswith("```")):
                yield line, [cell.replace("\u00a0", " ").strip() for cell in cells]
            line = reader.line_num + 1
    except csv.Error:
        pass
    raise InputError(
        f"{name}, line {line}: a double quote is never closed, or a cell is far too long. "
        "Correct the row."
    )


def _sheets(name: str, data: bytes) -> Iterator[Iterator[_Record]]:
    from moatcheck.reading.formats.archive import Archive, damaged

    archive = Archive(name, data)
    if "xl/workbook.xml" not in archive.names:
        raise InputError(f"{name} is not a table. Save it as CSV or XLSX.")
    for part in archive.names:
        # openpyxl parses the parts in its own way, so the limits are applied first.
        if part.endswith((".xml", ".rels")):
            archive.xml(part)
    try:
        # Warnings about styles and validations do not bear on the values.
        with warnings.catch_warnings(action="ignore"):
            sheets = list(_workbook(name, data))
    except InputError:
        raise
    except Exception:  # openpyxl lets any error out of a damaged workbook.
        raise damaged(name) from None
    return map(iter, sheets)


def _workbook(name: str, data: bytes) -> Iterator[list[_Record]]:
    import openpyxl

    book = openpyxl.load_workbook(
        io.BytesIO(data), read_only=True, data_only=True, keep_links=False
    )
    for sheet in sorted(book.worksheets, key=lambda sheet: sheet.sheet_state != "visible"):
        # Some programs declare a size that hides rows.
        sheet.reset_dimensions()
        records: list[_Record] = []
        for line, row in enumerate(islice(sheet.iter_rows(), 2**20), 1):
            cells = [
                _shown(cell.value, cell.number_format) for cell in row[: limits.MAX_TABLE_COLUMNS]
            ]
            if any(cells):
                records.append((line, cells))
                limits.refuse_over(
                    limits.MAX_TABLE_ROWS + _HEADER_WITHIN, len(records), name, "rows or more"
                )
        size = max((len(cells) for _, cells in records), default=0)
        yield [(line, cells + [""] * (size - len(cells))) for line, cells in records]


def _shown(value: object, number_format: str | None) -> str:
    """As the spreadsheet shows it: 70% is stored as 0.7, and 70 may be stored as 70.0."""
    if isinstance(value, datetime):
        return value.date().isoformat() if value.time() == time() else value.isoformat(" ")
    if isinstance(value, int | float) and not isinstance(value, bool):
        percent = "%" in re.sub(r'"[^"]*"|\\.', "", number_format or "")
        return f"{value * 100:.15g}%" if percent else f"{value:.15g}"
    return "" if value is None else str(value).strip()
