"""Read and stop batches."""

from collections import Counter
from datetime import datetime
from typing import get_args

from sqlalchemy import Connection

from moatcheck.errors import UnknownIdError
from moatcheck.schemas.base import Shape
from moatcheck.service.jobs.state import stop_job
from moatcheck.service.options import resolve_settings, with_field_names
from moatcheck.service.results.summary import CheckSummary
from moatcheck.settings import Settings
from moatcheck.store import batches, jobs
from moatcheck.store.batches import StoredBatch, StoredRow
from moatcheck.store.database import snapshot
from moatcheck.store.jobs import JobStatus, StoredJob


class BatchRow(Shape):
    line: int
    """In the manifest. Without one, the row's number."""
    ticker: str
    report: str
    folder: str
    """Where its reports go, under the batch's folder."""
    status: JobStatus
    job_id: str | None
    reused: bool
    """It had been checked before this batch began, and nothing has changed since."""
    error: str | None
    summary: CheckSummary | None


class Batch(Shape):
    id: str
    name: str
    created_at: datetime
    finished: bool
    counts: dict[str, int]
    """How many rows have each status."""
    warnings: list[str]
    rows: list[BatchRow]


def get_batch(batch_id: str, *, settings: Settings | None = None) -> Batch:
    with snapshot(resolve_settings(settings)) as connection:
        if stored := batches.get_batch(connection, batch_id):
            return _described(connection, stored)
    raise UnknownIdError(f"{batch_id}: is no batch in this workspace. Check the id.")


def list_batches(
    *, limit: int = 50, offset: int = 0, settings: Settings | None = None
) -> list[Batch]:
    """Newest first."""
    with snapshot(resolve_settings(settings)) as connection:
        return [_described(connection, b) for b in batches.list_batches(connection, limit, offset)]


def stop_batch(batch_id: str, *, settings: Settings | None = None) -> Batch:
    """Rows that have finished keep their results."""
    for row in reversed(get_batch(batch_id, settings=settings).rows):
        if row.job_id and row.status in jobs.UNFINISHED:
            stop_job(row.job_id, settings=settings)
    return get_batch(batch_id, settings=settings)


def for_a_row(message: str) -> str:
    return with_field_names(message, "the `{}` column")


def _described(connection: Connection, batch: StoredBatch) -> Batch:
    found = jobs.get_jobs(connection, [row.job_id for row in batch.rows if row.job_id])
    rows = [_row(row, found.get(row.job_id or ""), batch.created_at) for row in batch.rows]
    counts = Counter(row.status for row in rows)
    return Batch(
        id=batch.id,
        name=batch.name,
        created_at=batch.created_at,
        finished=not any(row.status in jobs.UNFINISHED for row in rows),
        counts={status: counts[status] for status in get_args(JobStatus)},
        warnings=list(batch.warnings),
        rows=rows,
    )


def _row(row: StoredRow, job: StoredJob | None, began: datetime) -> BatchRow:
    summary = CheckSummary.model_validate(job.summary) if job and job.summary else None
    error = job.error if job else row.error
    return BatchRow(
        line=row.line,
        ticker=summary.ticker if summary else row.ticker,
        report=row.report,
        folder=row.folder,
        status=job.status if job else "failed",
        job_id=row.job_id,
        reused=bool(job and job.finished_at and job.finished_at < began),
        error=error and for_a_row(error),
        summary=summary,
    )
