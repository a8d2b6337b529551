"""Manifests and feedback tables, as spreadsheets and people save them."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

from moatcheck.errors import InputError
from moatcheck.reading import limits
from moatcheck.reading.formats.builder import text_of
from moatcheck.reading.formats.kinds import ZIP, decode_text, empty, refuse_unsupported
from moatcheck.reading.formats.sheets.delimited import Record, filled_records, trimmed_cell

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
    for filled in _sheets(name, data) if data.startswith(ZIP) else _splittings(name, data):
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
    name: str, top: int, header: list[str], records: Iterable[Record], renamed: Mapping[str, str]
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


def _splittings(name: str, data: bytes) -> Iterator[Iterator[Record]]:
    """The right delimiter is the one that gives the header, so none has to be guessed."""
    text = decode_text(name, data)
    first = text.lstrip()[:2000].split("\n")[0]
    for delimiter in sorted(_DELIMITERS, key=first.count, reverse=True):
        yield filled_records(name, text, delimiter)


def _sheets(name: str, data: bytes) -> Iterator[Iterator[Record]]:
    from moatcheck.reading.formats.office.archive import Archive
    from moatcheck.reading.formats.sheets.workbook import PART, read_sheets

    archive = Archive(name, data)
    if PART not in archive.names:
        raise InputError(f"{name} is not a table. Save it as CSV or XLSX.")
    for sheet in sorted(read_sheets(name, data, archive), key=lambda sheet: sheet.hidden):
        size = max((column for _, column in sheet.cells), default=0)
        rows: dict[int, list[str]] = {}
        for (line, column), cell in sheet.cells.items():
            if cell.runs:
                rows.setdefault(line, [""] * size)[column - 1] = trimmed_cell(text_of(cell.runs))
        yield iter(rows.items())
