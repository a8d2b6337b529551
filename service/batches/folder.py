"""A folder as a batch. Each document in it is a report, unless it is plainly a filing."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from moatcheck.errors import InputError
from moatcheck.reading.formats import FORMATS, read_bytes
from moatcheck.reading.tabular import read_table
from moatcheck.service.batches.comparison import COMPARISON_CSV
from moatcheck.service.batches.rows import ALIASES, Row, Rows, is_hidden
from moatcheck.service.outputs import CLAIMS
from moatcheck.service.uploads import REPORTS, SHEETS

# These cannot be read. They get a row that says so, rather than being passed over.
UNREADABLE = (".doc", ".rtf", ".odt", ".pages", ".ppt", ".xls", ".ods", ".odp")
DATA = (".json", ".json.gz")
"""Company facts, if under `filings` or so marked. Any other JSON is passed over."""
FILINGS_FOLDER = "filings"
FILING_MARKS = (b"/inlinexbrl", b"<sec-document>", b"<sec-header>", b'"entityname"')
# A filing declares these in its first tags.
MARKS_WITHIN = 64 * 1024


def folder_rows(folder: Path, out: Path) -> Rows:
    rows: list[Row] = []
    filings = []
    for path in _documents(folder, out):
        relative = path.relative_to(folder)
        around = relative.parts[-2::-1]
        # Never by its name: `ACME-10K-review.md` taken for a filing would verify itself.
        filed = FILINGS_FOLDER in map(str.lower, around)
        if path.suffix.lower() in SHEETS and (filed or _is_list(path)):
            continue
        if filed or _has_filing_marks(path):
            filings.append((path, around))
        elif not path.name.lower().endswith(DATA):
            rows.append(Row(len(rows) + 1, relative.as_posix(), path))
    if not rows:
        raise InputError(f"{folder} has no report in it. Add {FORMATS} files, or name a manifest.")
    return Rows(folder.resolve().name, rows, filings)


def _documents(folder: Path, out: Path) -> Iterator[Path]:
    def refuse(error: OSError) -> None:
        raise InputError(f"{error.filename} cannot be read: {error.strerror}. Check who may.")

    for root, folders, names in os.walk(folder, onerror=refuse):
        here = Path(root)
        folders[:] = sorted(
            name
            for name in folders
            if not is_hidden(name) and (here / name).resolve() != out.resolve()
        )
        for name in sorted(names):
            path = here / name
            wanted = path.suffix.lower() in REPORTS + UNREADABLE and path.stem.upper() != "README"
            wanted = wanted or (name.lower().endswith(DATA) and name != CLAIMS)
            if wanted and not is_hidden(name) and not _is_result(name, names):
                yield path


def _is_result(name: str, beside: list[str]) -> bool:
    """Or a copy that was kept of one."""
    if name.startswith("comparison."):
        return COMPARISON_CSV in beside
    return name.startswith(("report.", "annotated.")) and CLAIMS in beside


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
