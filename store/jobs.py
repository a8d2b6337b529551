"""Work that was asked for, with its files, so that any worker on any machine can do it.

A worker takes one `attempt` at a job, and whatever it writes is conditional on that attempt.
So one that was given up for dead changes nothing if it wakes.
"""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, field, fields
from datetime import UTC, datetime
from typing import Any, Literal

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    ColumnElement,
    Connection,
    ForeignKey,
    Integer,
    Select,
    Table,
    UniqueConstraint,
    delete,
    exists,
    func,
    insert,
    select,
    update,
)

from moatcheck.store.files import add_file, files, release_file
from moatcheck.store.runs import RunStatus, StoredRun, runs
from moatcheck.store.tables import Moment, UserText, insert_if_absent, metadata

JobKind = Literal["check", "research", "recheck"]
JobStatus = Literal["queued", "running", "succeeded", "failed", "cancelled"]
FileRole = Literal["input", "output"]
UNFINISHED = ("queued", "running")
# Well under what SQLite and PostgreSQL take as the parameters of one statement.
IDS_PER_QUERY = 500

jobs = Table(
    "jobs",
    metadata,
    Column("id", UserText, primary_key=True),
    Column("kind", UserText, nullable=False),
    Column("queue", UserText, nullable=False),
    Column("name", UserText, nullable=False),
    Column("request", JSON, nullable=False),
    Column("created_at", Moment, nullable=False, index=True),
    Column("fingerprint", UserText),
    Column("repeat", Integer, nullable=False),
    Column("status", UserText, nullable=False, index=True),
    Column("attempt", Integer, nullable=False),
    Column("crashes", Integer, nullable=False),
    Column("worker", UserText),
    Column("stopping", Boolean, nullable=False),
    Column("task", UserText, nullable=False),
    Column("error", UserText),
    Column("started_at", Moment),
    Column("finished_at", Moment),
    Column("summary", JSON, nullable=False),
    UniqueConstraint("fingerprint", "repeat"),
)

job_files = Table(
    "job_files",
    metadata,
    Column("job_id", UserText, ForeignKey(jobs.c.id), primary_key=True),
    Column("role", UserText, primary_key=True),
    Column("position", Integer, primary_key=True),
    Column("name", UserText, nullable=False),
    Column("file_id", UserText, ForeignKey(files.c.id), nullable=False),
)
_is_report = (job_files.c.role == "input") & (job_files.c.position == 0)


@dataclass(frozen=True, slots=True)
class StoredJob:
    id: str
    """A check's run has the same id."""
    kind: JobKind
    queue: str
    name: str
    """The report's name, or the question."""
    request: dict[str, Any] = field(hash=False)
    created_at: datetime
    fingerprint: str | None = None
    """Shared by the jobs that ask for the same work."""
    repeat: int = 0
    """How many earlier jobs have that fingerprint."""
    status: JobStatus = "queued"
    attempt: int = 0
    crashes: int = 0
    """How many attempts ended with their worker's death, or with a server's failure."""
    worker: str | None = None
    stopping: bool = False
    task: str = ""
    error: str | None = None
    started_at: datetime | None = None
    finished_at: datetime | None = None
    summary: dict[str, Any] = field(default_factory=dict, hash=False)


def add_job(connection: Connection, job: StoredJob, inputs: Iterable[tuple[str, bytes]]) -> bool:
    """False if another process has just added the same fingerprint and repeat."""
    if added := insert_if_absent(connection, jobs, asdict(job)):
        add_files(connection, job.id, "input", inputs)
    return added


def get_job(connection: Connection, id: str) -> StoredJob | None:
    return next(iter(_found(connection, select(jobs).where(jobs.c.id == id))), None)


def get_jobs(connection: Connection, ids: Sequence[str]) -> dict[str, StoredJob]:
    parts = (ids[start : start + IDS_PER_QUERY] for start in range(0, len(ids), IDS_PER_QUERY))
    queries = (select(jobs).where(jobs.c.id.in_(part)) for part in parts)
    return {job.id: job for query in queries for job in _found(connection, query)}


def latest_job(connection: Connection, fingerprint: str) -> StoredJob | None:
    query = select(jobs).where(jobs.c.fingerprint == fingerprint).order_by(jobs.c.repeat.desc())
    return next(iter(_found(connection, query.limit(1))), None)


def list_jobs(connection: Connection, kind: JobKind, limit: int | None = None) -> list[StoredJob]:
    """Newest first."""
    query = select(jobs).where(jobs.c.kind == kind).order_by(jobs.c.created_at.desc(), jobs.c.id)
    return _found(connection, query.limit(limit))


def runs_without_jobs(
    connection: Connection, limit: int | None = None, status: RunStatus | None = None
) -> list[StoredRun]:
    """Newest first."""
    query = select(*(runs.c[column.name] for column in fields(StoredRun)))
    query = query.where(~exists().where(jobs.c.id == runs.c.id)).order_by(runs.c.started_at.desc())
    if status:
        query = query.where(runs.c.status == status)
    return [StoredRun(**row) for row in connection.execute(query.limit(limit)).mappings()]


def checks_of(connection: Connection, report_id: str) -> list[str]:
    """The ids of this file's checks, with those that are still waiting."""
    started = select(runs.c.id).where(runs.c.report_id == report_id)
    waiting = select(job_files.c.job_id).where(_is_report, job_files.c.file_id == report_id)
    return list(connection.scalars(started.union(waiting)))


def waiting_report(connection: Connection, job_id: str) -> str | None:
    """The id of the file that an unfinished job is to check."""
    query = select(job_files.c.file_id).where(_is_report, job_files.c.job_id == job_id)
    return connection.execute(query).scalar()


def count_queued(connection: Connection, queue: str) -> int:
    query = select(func.count()).where(jobs.c.status == "queued", jobs.c.queue == queue)
    return connection.execute(query).scalar_one()


def unfinished_jobs(connection: Connection) -> list[StoredJob]:
    """Oldest first."""
    query = select(jobs).where(jobs.c.status.in_(UNFINISHED))
    return _found(connection, query.order_by(jobs.c.created_at, jobs.c.id))


def change_job(connection: Connection, seen: StoredJob, **values: Any) -> bool:
    """False, and nothing changes, if the job has left the status and attempt that were `seen`."""
    return _change(
        connection,
        (jobs.c.id == seen.id) & (jobs.c.status == seen.status) & (jobs.c.attempt == seen.attempt),
        values,
    )


def end_job(connection: Connection, seen: StoredJob, status: JobStatus, **values: Any) -> bool:
    """As `change_job`. Its inputs go, unless a run or the stored filings hold them too."""
    if not change_job(
        connection, seen, status=status, task="", finished_at=datetime.now(UTC), **values
    ):
        return False
    inputs = delete(job_files).where(job_files.c.job_id == seen.id, job_files.c.role == "input")
    # In one order, so that two workers cannot each wait for the other's file.
    for id in sorted(connection.execute(inputs.returning(job_files.c.file_id)).scalars().all()):
        release_file(connection, id)
    return True


def ask_to_stop(connection: Connection, id: str) -> None:
    _change(connection, (jobs.c.id == id) & jobs.c.status.in_(UNFINISHED), {"stopping": True})


def add_files(
    connection: Connection, job_id: str, role: FileRole, named: Iterable[tuple[str, bytes]]
) -> None:
    for position, (name, data) in enumerate(named):
        id = add_file(connection, data)
        connection.execute(
            insert(job_files).values(
                job_id=job_id, role=role, position=position, name=name, file_id=id
            )
        )


def get_files(connection: Connection, job_id: str, role: FileRole) -> list[tuple[str, bytes]]:
    query = (
        select(job_files.c.name, files.c.data)
        .join(files)
        .where(job_files.c.job_id == job_id, job_files.c.role == role)
        .order_by(job_files.c.position)
    )
    return [(name, data) for name, data in connection.execute(query)]


def _found(connection: Connection, query: Select[Any]) -> list[StoredJob]:
    return [StoredJob(**row) for row in connection.execute(query).mappings()]


def _change(connection: Connection, where: ColumnElement[bool], values: dict[str, Any]) -> bool:
    return connection.execute(update(jobs).where(where).values(values)).rowcount > 0
