"""Which jobs make up each batch."""

from dataclasses import asdict, dataclass
from datetime import datetime

from sqlalchemy import JSON, Column, Connection, RowMapping, Table, select

from moatcheck.store.tables import Moment, UserText, metadata, upsert

batches = Table(
    "batches",
    metadata,
    Column("id", UserText, primary_key=True),
    Column("name", UserText, nullable=False),
    Column("created_at", Moment, nullable=False),
    Column("rows", JSON, nullable=False),
    Column("warnings", JSON, nullable=False),
)


@dataclass(frozen=True, slots=True)
class StoredRow:
    line: int
    ticker: str
    report: str
    folder: str
    job_id: str | None = None
    error: str | None = None
    """Why it has no job."""


@dataclass(frozen=True, slots=True)
class StoredBatch:
    id: str
    name: str
    created_at: datetime
    rows: tuple[StoredRow, ...]
    warnings: tuple[str, ...]


def save_batch(connection: Connection, batch: StoredBatch) -> None:
    upsert(connection, batches, asdict(batch))


def get_batch(connection: Connection, id: str) -> StoredBatch | None:
    row = connection.execute(select(batches).where(batches.c.id == id)).mappings().first()
    return _batch(row) if row else None


def list_batches(
    connection: Connection, limit: int | None = None, offset: int = 0
) -> list[StoredBatch]:
    """Newest first."""
    query = select(batches).order_by(batches.c.created_at.desc(), batches.c.id)
    return [_batch(row) for row in connection.execute(query.limit(limit).offset(offset)).mappings()]


def _batch(row: RowMapping) -> StoredBatch:
    rows = tuple(StoredRow(**values) for values in row["rows"])
    return StoredBatch(row["id"], row["name"], row["created_at"], rows, tuple(row["warnings"]))
