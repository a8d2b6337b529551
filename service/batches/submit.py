"""Give each row a job: the one that has done the same work already, or else a new one."""

import itertools
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, date, datetime
from importlib.metadata import version
from pathlib import PurePosixPath

from moatcheck.errors import InputError
from moatcheck.service.batches.rows import Manifest, ManifestRow
from moatcheck.service.batches.state import Batch, for_a_row, get_batch
from moatcheck.service.checking.runs import new_id
from moatcheck.service.filings.stored import add_filings, known_companies
from moatcheck.service.filings.tickers import as_ticker
from moatcheck.service.jobs.queue import BATCHES
from moatcheck.service.jobs.state import stop_job
from moatcheck.service.jobs.submit import check_request, model_request, submit_once
from moatcheck.service.knowledge.rulebook import current_rulebook
from moatcheck.service.options import resolve_settings
from moatcheck.service.progress import OnProgress, Progress, ignore_progress
from moatcheck.service.results.summary import CheckSummary
from moatcheck.service.uploads import FileSource, Upload, read_upload, read_uploads
from moatcheck.settings import Settings
from moatcheck.store import batches, jobs
from moatcheck.store.batches import StoredBatch, StoredRow
from moatcheck.store.database import transaction
from moatcheck.store.files import file_id
from moatcheck.store.jobs import StoredJob

# A row is checked again when one of these changes.
RESULT_SETTINGS = {"embedder", "patterns_top_k", "rules_top_k", "spare_near_misses"}
# In characters. At three bytes each, a folder's name stays under the usual 255.
LONGEST_FOLDER = 70


def submit_batch(
    listed: Manifest,
    *,
    language: str | None = None,
    as_of: date | str | None = None,
    again: bool = False,
    batch_id: str | None = None,
    settings: Settings | None = None,
    on_progress: OnProgress = ignore_progress,
) -> Batch:
    """`language` and `as_of` stand in where a row has none. With `again`, no result is reused.

    A `batch_id` of the caller's own replaces that batch, and stops what it no longer needs.
    """
    settings = resolve_settings(settings)
    usual = check_request(None, language, as_of)
    rows = [
        replace(
            row,
            language=row.language or usual["language"] or "",
            as_of=row.as_of or usual["as_of"] or "",
        )
        for row in listed.rows
    ]
    # Every filing is stored first, so that no result depends on which row happens to run first.
    warnings = _store_loose_filings(listed.filings, settings, on_progress)
    for number, row in enumerate(rows):
        on_progress(Progress(f"Reading the files of {row.label}"))
        rows[number] = _with_filings_stored(row, settings)

    submitter, taken = _Submitter(settings, again), set[str]()
    stored = []
    for row in rows:
        on_progress(Progress(f"Queueing {row.label}"))
        shown = StoredRow(row.line, row.ticker, row.label, _folder_name(row, taken))
        try:
            stored.append(replace(shown, job_id=submitter.job_for(row)))
        except InputError as error:
            stored.append(replace(shown, error=str(error)))

    batch = StoredBatch(
        batch_id or new_id(), listed.name, submitter.began, tuple(stored), tuple(warnings)
    )
    with transaction(settings) as connection:
        earlier = batches.get_batch(connection, batch.id)
        batches.save_batch(connection, batch)
    dropped = {row.job_id for row in earlier.rows} if earlier else set()
    for job_id in filter(None, dropped - {row.job_id for row in stored}):
        stop_job(job_id, settings=settings)
    return get_batch(batch.id, settings=settings)


def _store_loose_filings(
    filings: Sequence[tuple[FileSource, Sequence[str]]], settings: Settings, on_progress: OnProgress
) -> list[str]:
    """Warnings. One that names no company is tried again, under the ticker of a folder."""
    refused, warnings = [], []
    for source, folders in filings:
        try:
            add_filings(source, index=False, settings=settings, on_progress=on_progress)
        except InputError:
            refused.append((source, folders))
    for source, folders in refused:
        ticker = next((name for name in folders if name.isupper() and as_ticker(name)), None)
        try:
            add_filings(source, ticker=ticker, index=False, settings=settings)
        except InputError as error:
            warnings.append(f"A filing was left out. {for_a_row(str(error))}")
    return warnings


def _with_filings_stored(row: ManifestRow, settings: Settings) -> ManifestRow:
    if row.error or not row.filings:
        return row
    try:
        request = check_request(row.ticker, row.language, row.as_of)
        report, *filings = _inputs(row)
        companies = known_companies(settings)
        held = companies.of(companies.resolve(row.ticker)) if row.ticker else companies.filings
        new = [upload for upload in filings if file_id(upload.data) not in {f.id for f in held}]
    except InputError as error:
        return replace(row, error=str(error))
    # The row's own check says what is wrong with these, and may learn the ticker from the report.
    if new and all(upload.data != report.data for upload in filings):
        with suppress(InputError):
            add_filings(new, ticker=request["ticker"], index=False, settings=settings)
    return row


def _inputs(row: ManifestRow) -> list[Upload]:
    if row.error or row.report is None:
        raise InputError(row.error)
    return [read_upload(row.report), *read_uploads(row.filings)]


class _Submitter:
    def __init__(self, settings: Settings, again: bool) -> None:
        self.began = datetime.now(UTC)
        self._settings = settings
        self._again = again
        self._model = model_request(settings)
        self._companies = known_companies(settings)
        self._rulebook_version = current_rulebook(settings).version
        self._product = [version("moatcheck"), settings.model_dump(include=RESULT_SETTINGS)]

    def job_for(self, row: ManifestRow) -> str:
        inputs = _inputs(row)
        request = check_request(row.ticker, row.language, row.as_of) | self._model
        job = StoredJob(new_id(), "check", BATCHES, inputs[0].name, request, self.began)
        return submit_once(job, inputs, self._product, self._stands, self._settings)

    def _stands(self, job: StoredJob) -> bool:
        """Whether a new job would only repeat it."""
        if job.status in jobs.UNFINISHED:
            return not job.stopping
        if job.created_at == self.began:  # The same row twice.
            return True
        if job.status != "succeeded" or self._again:
            return False
        summary = CheckSummary.model_validate(job.summary)
        return (
            summary.rulebook_version == self._rulebook_version
            and summary.filings == sorted(f.id for f in self._companies.of(summary.ticker))
            and not summary.model_failed
            and not (summary.source_failed and self._settings.edgar_identity)
        )


def _folder_name(row: ManifestRow, taken: set[str]) -> str:
    """Of letters, digits and hyphens alone, and the same from one run to the next."""
    stem = PurePosixPath(row.label.replace("\\", "/")).stem
    ticker = as_ticker(row.ticker) or ""
    words = re.findall(r"\w+", stem)
    if ticker and not f"{'-'.join(words).upper()}-".startswith(f"{ticker}-"):
        words.insert(0, ticker)
    base = "-".join(words)[:LONGEST_FOLDER] or "report"
    names = itertools.chain([base], (f"{base}-{number}" for number in itertools.count(2)))
    name = next(name for name in names if name.casefold() not in taken)
    taken.add(name.casefold())
    return name
