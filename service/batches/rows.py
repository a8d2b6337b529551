"""What a batch is asked to check: the rows of a manifest, or a set of uploads."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from moatcheck.errors import InputError
from moatcheck.reading.folders import DOCUMENTS, is_hidden
from moatcheck.reading.tabular import TableRow, read_table
from moatcheck.service.options import parse_path
from moatcheck.service.uploads import FileSource, Upload

ALIASES = {
    **dict.fromkeys(["symbol", "tickers", "ティッカー", "銘柄", "銘柄コード"], "ticker"),
    **dict.fromkeys(["reports", "report path", "report file", "レポート"], "report"),
    **dict.fromkeys(["filing", "filing paths", "開示資料", "提出書類"], "filings"),
    **dict.fromkeys(["lang", "言語"], "language"),
    "基準日": "as_of",
}

# A failed formula, such as `#N/A` or `#REF!`, or a row's number. Skipping it would hide a report.
_HASH_VALUE = re.compile(r"#(?:N/A\b.*|[A-Z/0_]+[!?]|\d+|#{3,})")


@dataclass(frozen=True, slots=True)
class ManifestRow:
    line: int
    """In the manifest. Without one, the row's number."""
    label: str
    """The report, as the user named it."""
    report: FileSource | None = None
    ticker: str = ""
    filings: tuple[FileSource, ...] = ()
    language: str = ""
    as_of: str = ""
    error: str | None = None


@dataclass(frozen=True, slots=True)
class Manifest:
    name: str
    rows: Sequence[ManifestRow]
    filings: Sequence[tuple[FileSource, Sequence[str]]] = ()
    """Filings of no one row, each with the names of the folders around it, nearest first."""


def manifest_rows(path: Path, data: bytes) -> Manifest:
    return _manifest(Upload(path.name, data), partial(_on_disk, path.parent))


def uploaded_rows(
    reports: Sequence[Upload], filings: Sequence[Upload], manifest: Upload | None = None
) -> Manifest:
    """A manifest's paths are matched to the uploads by file name. The disk is never read."""
    if manifest is None:
        if not reports:
            raise InputError("No report was sent. Send each one as `reports`.")
        rows = [
            ManifestRow(number, report.name, report) for number, report in enumerate(reports, 1)
        ]
        listed = Manifest(f"{len(rows)} uploaded reports" if len(rows) > 1 else rows[0].label, rows)
    else:
        listed = _manifest(manifest, partial(_uploaded, [*reports, *filings]))
    claimed = {filing for row in listed.rows for filing in row.filings}
    return replace(listed, filings=[(filing, ()) for filing in filings if filing not in claimed])


def _manifest(manifest: Upload, find: Callable[[str], list[FileSource]]) -> Manifest:
    table = read_table(manifest.name, manifest.data, ["ticker", "report"], ALIASES)
    rows = [_row(row, find) for row in table if not _is_comment(row)]
    if not rows:
        raise InputError(f"{manifest.name} has no rows under its header. Add one for each report.")
    return Manifest(manifest.name, rows)


def _is_comment(row: TableRow) -> bool:
    first = next(iter(row.values.values()))
    return first.startswith("#") and not _HASH_VALUE.fullmatch(first)


def _row(typed: TableRow, find: Callable[[str], list[FileSource]]) -> ManifestRow:
    values = {key: typed.values.get(key, "") for key in ("ticker", "language", "as_of")}
    label = _unquoted(typed.values["report"])
    row = ManifestRow(
        typed.line, label, None, values["ticker"], (), values["language"], values["as_of"]
    )
    try:
        if not label:
            raise InputError("The row names no report. Give its path, or delete the row.")
        reports = find(label)
        if len(reports) > 1:
            raise InputError(f"{label} is a folder. Give each report in it a row.")
        names = filter(None, map(_unquoted, re.split(r"[|｜\n]", typed.values.get("filings", ""))))
        return replace(row, report=reports[0], filings=tuple(f for n in names for f in find(n)))
    except InputError as error:
        return replace(row, error=str(error))


def _unquoted(path: str) -> str:
    """Windows copies a path with quotes around it."""
    return path.strip().strip('"“”').strip()


def _on_disk(base: Path, typed: str) -> list[FileSource]:
    """Beside the manifest, or else in the current folder. A folder stands for its documents."""
    spellings = (typed, typed.replace("\\", "/"))
    # macOS stores a Japanese name decomposed, and a manifest has it composed.
    forms = [*spellings, *(unicodedata.normalize(f, spellings[1]) for f in ("NFC", "NFD"))]
    try:
        paths = [parse_path(form) for form in forms]
        places = [folder / path for folder in (base, Path()) for path in paths]
        place = next((place for place in places if place.exists()), None)
        if place is None:
            raise InputError(f"{base / paths[1]} does not exist. Check the path.")
        if not place.is_dir():
            return [place]
        inside = [p for p in sorted(place.iterdir()) if p.suffix.lower() in DOCUMENTS]
    except (OSError, ValueError):
        raise InputError(f"{typed} cannot be read. Check its path and permissions.") from None
    return [path for path in inside if not is_hidden(path.name)] or [place]


def _uploaded(uploads: Sequence[Upload], typed: str) -> list[FileSource]:
    name = unicodedata.normalize("NFC", re.split(r"[/\\]", typed)[-1])
    found = {upload for upload in uploads if unicodedata.normalize("NFC", upload.name) == name}
    if not found:
        raise InputError(f"{name} is in the manifest, but was not uploaded. Send it too.")
    if len(found) > 1:
        raise InputError(f"Several uploads are called {name}. Give each a name of its own.")
    return [*found]
