"""A folder as a batch. Each document in it is a report, unless it is plainly a filing."""

from contextlib import suppress
from pathlib import Path

from moatcheck.errors import InputError
from moatcheck.reading.folders import documents_in
from moatcheck.reading.formats import FORMATS, read_bytes
from moatcheck.reading.tabular import read_table
from moatcheck.service.batches.rows import ALIASES, Manifest, ManifestRow
from moatcheck.service.uploads import REPORTS, SHEETS

# These cannot be read. They get a row that says so, rather than being passed over.
UNREADABLE = (".doc", ".rtf", ".odt", ".pages", ".ppt", ".xls", ".ods", ".odp")
DATA = (".json", ".json.gz")
"""Company facts, if under `filings` or so marked. Any other JSON is passed over."""
FILINGS_FOLDER = "filings"
FILING_MARKS = (b"/inlinexbrl", b"<sec-document>", b"<sec-header>", b'"entityname"')
# A filing declares these in its first tags.
MARKS_WITHIN = 64 * 1024


def folder_rows(folder: Path, out: Path) -> Manifest:
    rows: list[ManifestRow] = []
    filings = []
    for path in documents_in(folder, REPORTS + UNREADABLE + DATA, [out.resolve()], _refuse):
        relative = path.relative_to(folder)
        around = relative.parts[-2::-1]
        # Never by its name: `ACME-10K-review.md` taken for a filing would verify itself.
        filed = FILINGS_FOLDER in map(str.lower, around)
        is_sheet = path.suffix.lower() in SHEETS
        if path.stem.upper() == "README" or (is_sheet and (filed or _is_list(path))):
            continue
        if filed or _has_filing_marks(path):
            filings.append((path, around))
        elif not path.name.lower().endswith(DATA):
            rows.append(ManifestRow(len(rows) + 1, relative.as_posix(), path))
    if not rows:
        raise InputError(f"{folder} has no report in it. Add {FORMATS} files, or name a manifest.")
    return Manifest(folder.resolve().name, rows, filings)


def _refuse(error: OSError) -> None:
    raise InputError(f"{error.filename} cannot be read: {error.strerror}. Check who may.")


def _is_list(path: Path) -> bool:
    """A manifest or a table of feedback may be kept beside the reports."""
    for columns, aliases in ((["ticker", "report"], ALIASES), (["claim", "reviewer"], {})):
        with suppress(InputError):
            read_table(path.name, read_bytes(path), columns, aliases)
            return True
    return False


def _has_filing_marks(path: Path) -> bool:
    with suppress(OSError), path.open("rb") as file:  # Its row will say why it cannot be read.
        opening = file.read(MARKS_WITHIN).lower()
        return any(mark in opening for mark in FILING_MARKS)
    return False
