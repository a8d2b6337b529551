"""Limits on input, each well above what analysts bring. Past one, a file is refused at once."""

from moatcheck.errors import InputError

MEGABYTE = 1024 * 1024

MAX_FILE_BYTES = 100 * MEGABYTE
MAX_UNZIPPED_BYTES = 250 * MEGABYTE
"""Everything in a DOCX, XLSX or PPTX file, pictures included."""
MAX_MARKUP_BYTES = 40 * MEGABYTE
"""One HTML page or XML part. Parsed, it takes about ten times as much memory."""
MAX_ZIP_ENTRIES = 10_000
MAX_TEXT_CHARACTERS = 5_000_000
MAX_PAGES = 2_000
MAX_OCR_PAGES = 50
MAX_NESTING = 200
MAX_TABLE_ROWS = 100_000
MAX_TABLE_COLUMNS = 256
MAX_CELLS = 200_000
"""Filled ones, in a spreadsheet that is a report."""
MAX_CLAIMS = 20_000
MAX_QUOTE_CHARACTERS = 700


def refuse_over(limit: int, found: int, name: str, unit: str) -> None:
    if found > limit:
        raise InputError(
            f"{name} has {found:,} {unit}, and the limit is {limit:,}. Split it into smaller files."
        )


def refuse_larger(limit: int, size: int, name: str, state: str = "") -> None:
    if size > limit:
        raise InputError(
            f"{name} is {size / MEGABYTE:,.1f} MB{state}, and the limit is {limit // MEGABYTE} MB. "
            "Remove its pictures or split it."
        )
