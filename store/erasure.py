"""Delete and rewrite records that are otherwise only ever added to."""

from collections.abc import Callable, Collection
from dataclasses import replace
from datetime import timedelta
from typing import Any

from sqlalchemy import ColumnElement, Connection, Table, delete, select, update

from moatcheck.store import batches
from moatcheck.store.feedback import feedback, feedback_decisions
from moatcheck.store.files import release_file
from moatcheck.store.jobs import job_files, jobs, list_jobs
from moatcheck.store.rulebooks import rulebook_versions
from moatcheck.store.runs import get_run, runs
from moatcheck.store.traces import traces
from moatcheck.store.uploads import uploads

Rewrite = Callable[[Any], Any]


def erase_checks(connection: Connection, ids: Collection[str]) -> None:
    """Their runs, traces, jobs, rechecks and batch rows, and the files that nothing else holds."""
    held = set()
    for id in ids:
        inputs = delete(job_files).where(job_files.c.job_id == id).returning(job_files.c.file_id)
        report = delete(runs).where(runs.c.id == id).returning(runs.c.report_id)
        held |= {*connection.scalars(inputs), *connection.scalars(report)}
        connection.execute(delete(jobs).where(jobs.c.id == id))
    for id in sorted(held):
        release_file(connection, id)
    for job in list_jobs(connection, "recheck"):
        named = (
            run for c in job.summary.get("companies", ()) for run in (c["earlier_run"], c["run"])
        )
        if any(run in ids for run in named):
            connection.execute(delete(jobs).where(jobs.c.id == job.id))
    for batch in batches.list_batches(connection):
        rows = tuple(row for row in batch.rows if row.job_id not in ids)
        if not rows:
            connection.execute(delete(batches.batches).where(batches.batches.c.id == batch.id))
        elif rows != batch.rows:
            batches.save_batch(connection, replace(batch, rows=rows))


def erase_uploads(connection: Connection, file_id: str | None, name: str) -> None:
    """By name only if its bytes are unknown, as they are of a check that never started."""
    same = uploads.c.file_id == file_id if file_id else uploads.c.name == name
    for id in set(connection.scalars(delete(uploads).where(same).returning(uploads.c.file_id))):
        release_file(connection, id)


def erase_feedback(connection: Connection, ids: Collection[int]) -> None:
    decisions = feedback_decisions
    connection.execute(delete(decisions).where(decisions.c.feedback_id.in_(ids)))
    connection.execute(delete(feedback).where(feedback.c.id.in_(ids)))


def rewrite_result(connection: Connection, run_id: str, rewrite: Rewrite) -> None:
    _rewrite(connection, runs, ("claims", "report"), rewrite, runs.c.id == run_id)
    _rewrite(connection, traces, ("inputs", "output"), rewrite, traces.c.run_id == run_id)
    # A service remembers a result under its run's times.
    if (run := get_run(connection, run_id)) and run.finished_at:
        later = run.finished_at + timedelta.resolution
        connection.execute(update(runs).where(runs.c.id == run_id).values(finished_at=later))


def rewrite_rulebooks(connection: Connection, content: Rewrite, note: Rewrite) -> None:
    _rewrite(connection, rulebook_versions, ("content",), content)
    _rewrite(connection, rulebook_versions, ("note",), note)


def _rewrite(
    connection: Connection,
    table: Table,
    columns: tuple[str, ...],
    rewrite: Rewrite,
    *only: ColumnElement[bool],
) -> None:
    for key in connection.execute(select(*table.primary_key).where(*only)).all():
        row = [column == value for column, value in zip(table.primary_key, key, strict=True)]
        old = connection.execute(select(*table.c[columns]).where(*row)).one()._asdict()
        if (new := {name: rewrite(value) for name, value in old.items()}) != old:
            connection.execute(update(table).where(*row).values(new))
