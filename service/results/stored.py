"""Finished checks, read once: a reviewer opens one hundreds of times."""

import threading
from dataclasses import dataclass

from cachetools import LRUCache, cached

from moatcheck.errors import InputError, UnknownIdError
from moatcheck.reading.document import Document
from moatcheck.reading.formats import read_document
from moatcheck.schemas.stages import CheckedClaims
from moatcheck.service.outputs import check_files
from moatcheck.service.results.annotated import annotated_files
from moatcheck.service.uploads import Upload
from moatcheck.settings import Settings
from moatcheck.store import runs
from moatcheck.store.database import snapshot
from moatcheck.store.files import get_file
from moatcheck.store.runs import StoredRun

REMEMBERED = 16


@dataclass(frozen=True, slots=True)
class StoredResult:
    run: StoredRun
    claims: CheckedClaims


def get_result(run_id: str, settings: Settings) -> StoredResult:
    with snapshot(settings) as connection:
        run = runs.get_run(connection, run_id)
    if run and (result := result_of(run, settings)):
        return result
    raise UnknownIdError(f"{run_id}: is no finished check in this workspace.")


# A run that is made again under its id has other times, and so is another key.
@cached(LRUCache(REMEMBERED), key=lambda run, settings: run, lock=threading.Lock())
def result_of(run: StoredRun, settings: Settings) -> StoredResult | None:
    with snapshot(settings) as connection:
        claims = runs.get_claims(connection, run.id)
    return StoredResult(run, claims) if claims else None


def result_files(run_id: str, settings: Settings) -> dict[str, str | bytes]:
    """What `check` writes into `--out`. Empty unless the check succeeded, and is still kept."""
    with snapshot(settings) as connection:
        run, result = runs.get_run(connection, run_id), runs.get_result(connection, run_id)
    if not (run and result):
        return {}
    return {**annotated_files(original_of(run, settings), result[0]), **check_files(*result)}


def original_of(run: StoredRun, settings: Settings) -> Upload:
    with snapshot(settings) as connection:
        return Upload(run.report_name, get_file(connection, run.report_id) or b"")


@cached(
    LRUCache(REMEMBERED),
    key=lambda run, settings: (run.report_id, run.report_name),
    lock=threading.Lock(),
)
def document_of(run: StoredRun, settings: Settings) -> Document:
    """Empty if it cannot be read here, as a scan cannot without OCR. Its claims still show."""
    original = original_of(run, settings)
    try:
        return read_document(original.name, original.data)
    except InputError:
        return Document(original.name, "", ())
