"""Store a job and queue it. What can be told to be wrong at a glance is refused here."""

import hashlib
import json
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from datetime import UTC, date, datetime
from typing import Any

from sqlalchemy.exc import IntegrityError
from tenacity import retry, retry_if_exception_type, stop_after_attempt

from moatcheck.errors import InputError, MoatcheckError
from moatcheck.kb.filings.company_facts import is_company_facts
from moatcheck.llm import connect
from moatcheck.reading.formats import FORMATS
from moatcheck.reading.formats.kinds import refuse_unsupported
from moatcheck.reading.limits import MAX_FILE_BYTES, refuse_larger
from moatcheck.service.checking.runs import new_id
from moatcheck.service.filings.tickers import normalize_ticker
from moatcheck.service.jobs.queue import BATCHES, CHECKS, enqueue
from moatcheck.service.jobs.state import Job, get_job
from moatcheck.service.options import parse_date, parse_language, resolve_settings
from moatcheck.service.uploads import Upload, read_upload, read_uploads
from moatcheck.settings import Settings
from moatcheck.store import jobs
from moatcheck.store.database import snapshot, transaction
from moatcheck.store.files import file_id
from moatcheck.store.jobs import JobKind, StoredJob

# Each waiting job holds its files in the database.
MAX_QUEUED = 500


class QueueFullError(MoatcheckError):
    """So much is waiting that more would only fill the disk."""


def submit_check(
    report: Upload,
    *,
    ticker: str | None = None,
    filings: Iterable[Upload] = (),
    language: str | None = None,
    as_of: date | str | None = None,
    settings: Settings | None = None,
) -> Job:
    """Queue what `api.check` does. Once it has succeeded, `api.get_run(job.id)` has the result."""
    settings = resolve_settings(settings)
    inputs = [read_upload(report), *read_uploads(filings)]
    job = check_job(inputs[0], check_request(ticker, language, as_of), settings)
    return submit(job, inputs, settings)


def new_job(kind: JobKind, queue: str, name: str, request: dict[str, Any]) -> StoredJob:
    return StoredJob(new_id(), kind, queue, name, request, datetime.now(UTC))


def check_job(report: Upload, request: dict[str, Any], settings: Settings) -> StoredJob:
    return new_job("check", CHECKS, report.name, request | model_request(settings))


def submit_recheck(settings: Settings) -> str:
    """The id of a job that rechecks every covered company. One that is under way is joined."""
    job = new_job("recheck", BATCHES, "recheck", model_request(settings))
    return submit_once(job, [], "recheck", lambda last: last.status in jobs.UNFINISHED, settings)


def check_request(
    ticker: str | None, language: str | None, as_of: date | str | None
) -> dict[str, Any]:
    """A form's blank field is one that was not given."""
    day = parse_date(as_of or None)
    return {
        "ticker": normalize_ticker(ticker) if ticker and ticker.strip() else None,
        "language": parse_language(language or None),
        "as_of": day and day.isoformat(),
    }


def model_request(settings: Settings) -> dict[str, Any]:
    """Whoever submits a job names its model. Whoever runs it supplies the key."""
    if not settings.llm:
        return {}
    connect(settings.llm, settings)  # Refuses a spec with a password in it, before it is stored.
    return {"llm": settings.llm}


def submit(job: StoredJob, inputs: Sequence[Upload], settings: Settings) -> Job:
    require_room(job, settings)
    store_job(job, inputs, settings)
    enqueue(job, settings)
    return get_job(job.id, settings=settings)


def submit_once(
    job: StoredJob,
    inputs: Sequence[Upload],
    context: object,
    stands: Callable[[StoredJob], bool],
    settings: Settings,
) -> str:
    """The id of the last job with this request, files and `context`, if it `stands`, or its own."""
    files = [(upload.name, file_id(upload.data)) for upload in inputs]
    described = json.dumps([context, job.request, *files[:1], sorted(files[1:])], sort_keys=True)
    fingerprint = hashlib.sha256(described.encode()).hexdigest()
    while True:  # A second time only if another process has just added the same job.
        with snapshot(settings) as connection:
            earlier = jobs.latest_job(connection, fingerprint)
        if earlier and stands(earlier):
            return earlier.id
        job = replace(job, fingerprint=fingerprint, repeat=earlier.repeat + 1 if earlier else 0)
        if store_job(job, inputs, settings):
            enqueue(job, settings)
            return job.id


def require_room(job: StoredJob, settings: Settings) -> None:
    with snapshot(settings) as connection:
        if jobs.count_queued(connection, job.queue) >= MAX_QUEUED:
            raise QueueFullError(f"{MAX_QUEUED} jobs are waiting already. Try again later.")


# On PostgreSQL, a job that is ending can delete the same bytes between our two inserts.
@retry(retry=retry_if_exception_type(IntegrityError), stop=stop_after_attempt(3), reraise=True)
def store_job(job: StoredJob, inputs: Sequence[Upload], settings: Settings) -> bool:
    # After the report, a compressed file may be company facts.
    for upload in (*inputs[:1], *(each for each in inputs[1:] if not is_company_facts(each.data))):
        require_readable(upload)
    with transaction(settings) as connection:
        return jobs.add_job(connection, job, ((upload.name, upload.data) for upload in inputs))


class UnreadableFileError(InputError):
    """The file is empty, or of a kind that nothing here reads."""


def require_readable(upload: Upload) -> None:
    refuse_larger(MAX_FILE_BYTES, len(upload.data), upload.name)
    try:
        refuse_unsupported(upload.name, upload.data, FORMATS)
    except InputError as error:
        raise UnreadableFileError(str(error)) from None
