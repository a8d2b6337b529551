"""Each check of a report: how it went and what it gave."""

from collections import Counter
from dataclasses import asdict, dataclass, field, fields
from datetime import UTC, datetime
from typing import Any, Literal

from sqlalchemy import JSON, Column, Connection, ForeignKey, Table, delete, select, update

from moatcheck.schemas.stages import CheckedClaims, VerifiedReport
from moatcheck.store.files import release_file
from moatcheck.store.tables import Moment, UserText, metadata, upsert

RunStatus = Literal["running", "succeeded", "failed", "cancelled"]

runs = Table(
    "runs",
    metadata,
    Column("id", UserText, primary_key=True),
    Column("ticker", UserText, nullable=False, index=True),
    Column("report_id", UserText, ForeignKey("files.id"), nullable=False),
    Column("report_name", UserText, nullable=False),
    Column("status", UserText, nullable=False),
    Column("error", UserText),
    Column("started_at", Moment, nullable=False, index=True),
    Column("finished_at", Moment),
    Column("verdicts", JSON, nullable=False),
    Column("claims", JSON(none_as_null=True)),
    Column("report", JSON(none_as_null=True)),
)


@dataclass(frozen=True, slots=True)
class StoredRun:
    """A run without its claims and reports, which are large."""

    id: str
    ticker: str
    report_id: str
    """The SHA-256 of the analyst's file."""
    report_name: str
    started_at: datetime
    status: RunStatus = "running"
    error: str | None = None
    finished_at: datetime | None = None
    verdicts: dict[str, int] = field(default_factory=dict, hash=False)
    """How many facts were `verified`, `contradicted` and `unverifiable`."""


_summaries = select(*(runs.c[column.name] for column in fields(StoredRun)))


def start_run(connection: Connection, run: StoredRun) -> None:
    """An earlier attempt under the same id is replaced."""
    upsert(connection, runs, {**asdict(run), "claims": None, "report": None})


def finish_run(
    connection: Connection, id: str, claims: CheckedClaims, report: VerifiedReport
) -> None:
    _end(
        connection,
        id,
        status="succeeded",
        error=None,  # A database that restarted has lost the run's lock, and taken it for dead.
        verdicts=Counter(fact.verification_status for fact in claims.facts),
        claims=claims.model_dump(mode="json"),
        report=report.model_dump(mode="json"),
    )


def abandon_run(
    connection: Connection, id: str, status: Literal["failed", "cancelled"], error: str | None
) -> None:
    """A result that another attempt has stored meanwhile stays."""
    _end(connection, id, runs.c.status != "succeeded", status=status, error=error)


def remove_run(connection: Connection, run: StoredRun) -> None:
    connection.execute(delete(runs).where(runs.c.id == run.id))
    release_file(connection, run.report_id)


def get_run(connection: Connection, id: str) -> StoredRun | None:
    row = connection.execute(_summaries.where(runs.c.id == id)).mappings().first()
    return StoredRun(**row) if row else None


def list_runs(
    connection: Connection, ticker: str | None = None, limit: int | None = None, offset: int = 0
) -> list[StoredRun]:
    """Newest first."""
    query = _summaries.order_by(runs.c.started_at.desc(), runs.c.id).limit(limit).offset(offset)
    if ticker is not None:
        query = query.where(runs.c.ticker == ticker)
    return [StoredRun(**row) for row in connection.execute(query).mappings()]


def get_claims(connection: Connection, id: str) -> CheckedClaims | None:
    """None unless the run succeeded."""
    claims = connection.execute(select(runs.c.claims).where(runs.c.id == id)).scalar()
    return CheckedClaims.model_validate(claims) if claims else None


def get_report(connection: Connection, id: str) -> VerifiedReport | None:
    """None unless the run succeeded."""
    report = connection.execute(select(runs.c.report).where(runs.c.id == id)).scalar()
    return VerifiedReport.model_validate(report) if report else None


def get_result(connection: Connection, id: str) -> tuple[CheckedClaims, VerifiedReport] | None:
    """None unless the run succeeded."""
    claims, report = get_claims(connection, id), get_report(connection, id)
    return (claims, report) if claims and report else None


def _end(connection: Connection, id: str, *only: Any, **values: Any) -> None:
    connection.execute(
        update(runs).where(runs.c.id == id, *only).values(finished_at=datetime.now(UTC), **values)
    )
