"""A folder with `claims.json` and `reports/`. Claims and their labels part ways here."""

import zlib
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, Field, StrictBool

from moatcheck.errors import InputError
from moatcheck.evaluation.files import read_json
from moatcheck.kb.filings.model import Filing
from moatcheck.kb.filings.parse import parse_parts

Half = Literal["tuning", "held-out"]
HALVES: tuple[Half, ...] = ("tuning", "held-out")
# Of twelve. These hold about half of the claims.
TUNING_BUCKETS = (0, 1, 2, 4, 6, 8, 10)
# In characters. FinDVer's claims have a few hundred, and the work grows with the square of it.
LONGEST_STATEMENT = 4_000


class FindverClaim(BaseModel, frozen=True, str_strip_whitespace=True):
    """Fields that no measure needs are ignored. A prediction sees only `statement`."""

    example_id: str | int
    statement: str = Field(pattern=r"\w", max_length=LONGEST_STATEMENT)
    report: str
    subset: str | None = None
    entailment_label: StrictBool | None = None
    relevant_context: list[int] | None = None


class _Excerpt(BaseModel, frozen=True):
    id: int
    context: str


class _Excerpts(BaseModel, frozen=True):
    context: list[_Excerpt] = Field(min_length=1)


@dataclass(frozen=True, slots=True)
class Report:
    filing: Filing
    context_ids: list[int]
    """One for each of the filing's passages."""


@dataclass(frozen=True, slots=True)
class Folder:
    claims: list[FindverClaim]
    claims_file: Path
    report_files: dict[str, Path]


def read_report(path: Path) -> Report:
    contexts = _contexts(path)
    filing = parse_parts(path.name, [context.context for context in contexts])
    return Report(filing, [context.id for context in contexts])


def read_folder(folder: Path) -> Folder:
    """Every report is checked now, so that a bad one does not end a long run."""
    if not folder.is_dir():
        raise InputError(f"{folder}: is not a folder. Give the one with claims.json and reports/.")
    path = folder / "claims.json"
    claims = read_json(path, list[FindverClaim])
    if not claims:
        raise InputError(f"{path}: holds no claims.")
    repeated, count = Counter(claim.example_id for claim in claims).most_common(1)[0]
    if count > 1:
        raise InputError(f"{path}: {count} claims have the example_id {repeated!r}.")
    reports = folder / "reports"
    if not reports.is_dir():
        raise InputError(f"{reports}: is not a folder. Put the claims' filings there.")
    present = {file.name: file for file in reports.glob("*")}
    files = {}
    for claim in claims:
        if claim.report not in present:
            raise InputError(
                f"{path}: claim {claim.example_id} needs {claim.report}, which is not in {reports}."
            )
        files[claim.report] = present[claim.report]
    for file in files.values():
        _contexts(file)
    return Folder(claims, path, files)


def half_of(report: str) -> Half:
    """By the ticker's start, so that a company's share classes fall on the same side."""
    bucket = zlib.crc32(report.split("-")[0][:3].encode()) % 12
    return "tuning" if bucket in TUNING_BUCKETS else "held-out"


def _contexts(path: Path) -> list[_Excerpt]:
    contexts = read_json(path, _Excerpts).context
    if len({context.id for context in contexts}) < len(contexts):
        raise InputError(f"{path}: two contexts have the same id.")
    if not any(context.context.strip() for context in contexts):
        raise InputError(f"{path}: holds no text. Give its paragraphs and tables.")
    return contexts
