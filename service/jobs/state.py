"""Read, follow and stop jobs, from any process."""

import asyncio
from collections.abc import AsyncGenerator
from contextlib import suppress
from datetime import datetime
from typing import Literal

from sqlalchemy import Connection

from moatcheck.errors import UnknownIdError
from moatcheck.schemas.base import Shape
from moatcheck.schemas.trace import NODES, Node
from moatcheck.service.checking.liveness import end_killed_runs
from moatcheck.service.jobs.signals import announce, listening
from moatcheck.service.options import resolve_settings
from moatcheck.service.progress import NODE_TITLES
from moatcheck.settings import Settings
from moatcheck.store import jobs, runs
from moatcheck.store.database import snapshot, transaction
from moatcheck.store.jobs import JobKind, JobStatus, StoredJob
from moatcheck.store.runs import StoredRun
from moatcheck.store.traces import fail_running_traces, list_traces

POLL_SECONDS = 0.5


class NodeState(Shape):
    node: Node
    title: str
    status: Literal["waiting", "running", "succeeded", "failed"] = "waiting"
    seconds: float = 0
    error: str | None = None


class Job(Shape):
    id: str
    """A check's run has the same id."""
    kind: JobKind
    status: JobStatus
    name: str
    """The report's name, or the question."""
    ticker: str | None
    task: str
    """What it is doing now, such as `Checking facts`."""
    nodes: list[NodeState]
    """A check's six nodes."""
    verdicts: dict[str, int]
    """How many facts were `verified`, `contradicted` and `unverifiable`."""
    error: str | None
    created_at: datetime
    started_at: datetime | None
    finished_at: datetime | None

    @property
    def finished(self) -> bool:
        return self.status not in jobs.UNFINISHED


def get_job(job_id: str, *, settings: Settings | None = None) -> Job:
    """A run that `moatcheck check` made reads as a job too."""
    settings = resolve_settings(settings)
    with snapshot(settings) as connection:
        if job := jobs.get_job(connection, job_id):
            return _described(connection, job)
    end_killed_runs(settings)
    with snapshot(settings) as connection:
        if run := runs.get_run(connection, job_id):
            return _described(connection, run)
    raise UnknownIdError(f"{job_id}: is no job or run in this workspace. Check the id.")


def stored_job(job_id: str, settings: Settings) -> StoredJob | None:
    """With what it was asked, and its summary."""
    with snapshot(settings) as connection:
        return jobs.get_job(connection, job_id)


def list_jobs(
    kind: JobKind = "check", *, limit: int = 50, offset: int = 0, settings: Settings | None = None
) -> list[Job]:
    """Newest first. Checks include the runs that `moatcheck check` made."""
    settings = resolve_settings(settings)
    end_killed_runs(settings)
    with snapshot(settings) as connection:
        records: list[StoredJob | StoredRun] = [*jobs.list_jobs(connection, kind, limit + offset)]
        if kind == "check":
            records += jobs.runs_without_jobs(connection, limit + offset)
        records.sort(key=_created_at, reverse=True)
        return [_described(connection, record) for record in records[offset : offset + limit]]


def stop_job(job_id: str, *, settings: Settings | None = None) -> Job:
    """A queued job is cancelled at once, and a running one before its next step."""
    settings = resolve_settings(settings)
    with transaction(settings) as connection:
        jobs.ask_to_stop(connection, job_id)
        if (job := jobs.get_job(connection, job_id)) and job.status == "queued":
            end_without_result(connection, job, "cancelled", None)
    announce(job_id)
    return get_job(job_id, settings=settings)


async def follow_job(job_id: str, *, settings: Settings | None = None) -> AsyncGenerator[Job, None]:
    """The job as it stands, again and again until it has finished. Holds no thread meanwhile."""
    loop, changed = asyncio.get_running_loop(), asyncio.Event()

    def wake() -> None:
        with suppress(RuntimeError):  # The loop has closed.
            loop.call_soon_threadsafe(changed.set)

    with listening(job_id, wake):
        while True:
            changed.clear()
            job = await asyncio.to_thread(get_job, job_id, settings=settings)
            yield job
            if job.finished:
                return
            with suppress(TimeoutError):
                await asyncio.wait_for(changed.wait(), POLL_SECONDS)


def end_without_result(
    connection: Connection,
    job: StoredJob,
    status: Literal["failed", "cancelled"],
    error: str | None,
) -> None:
    """Also ends the run that a dead worker left running."""
    if jobs.end_job(connection, job, status, error=error):
        runs.abandon_run(connection, job.id, status, error)
        fail_running_traces(connection, job.id, error)


def _created_at(record: StoredJob | StoredRun) -> datetime:
    return record.created_at if isinstance(record, StoredJob) else record.started_at


def _described(connection: Connection, record: StoredJob | StoredRun) -> Job:
    job = record if isinstance(record, StoredJob) else None
    run = record if isinstance(record, StoredRun) else runs.get_run(connection, record.id)
    kind = job.kind if job else "check"
    return Job(
        id=record.id,
        kind=kind,
        status=record.status,
        name=record.name if isinstance(record, StoredJob) else record.report_name,
        ticker=run.ticker if run else job and job.request.get("ticker"),
        task=job.task if job else "",
        nodes=_nodes(connection, record.id) if kind == "check" else [],
        verdicts=run.verdicts if run else {},
        error=record.error,
        created_at=_created_at(record),
        started_at=record.started_at,
        finished_at=record.finished_at,
    )


def _nodes(connection: Connection, run_id: str) -> list[NodeState]:
    reached = {
        trace.node: trace.model_dump(include={"status", "seconds", "error"})
        for trace in list_traces(connection, run_id, outputs=False)
    }
    return [NodeState(node=n, title=NODE_TITLES[n], **reached.get(n, {})) for n in NODES]
