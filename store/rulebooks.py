"""Every version of the team's rulebook. Versions are only ever added; the last is in force."""

from datetime import UTC, datetime
from typing import Any

from sqlalchemy import JSON, Column, Connection, Integer, Table, insert, select, text

from moatcheck.store.tables import Moment, UserText, metadata

rulebook_versions = Table(
    "rulebook_versions",
    metadata,
    Column("number", Integer, primary_key=True),
    Column("version", UserText, nullable=False),
    Column("note", UserText, nullable=False),
    Column("added_at", Moment, nullable=False),
    Column("content", JSON, nullable=False),
)


def lock_rulebooks(connection: Connection) -> None:
    """Until the transaction ends, so that two changes cannot start from the same version."""
    if connection.dialect.name == "postgresql":  # On SQLite, a writer is always alone.
        connection.execute(text("LOCK TABLE rulebook_versions IN EXCLUSIVE MODE"))


def add_rulebook(connection: Connection, version: str, content: dict[str, Any], note: str) -> None:
    connection.execute(
        insert(rulebook_versions).values(
            version=version, note=note, added_at=datetime.now(UTC), content=content
        )
    )


def get_rulebook(connection: Connection) -> dict[str, Any] | None:
    """The content of the version in force."""
    newest = select(rulebook_versions.c.content).order_by(rulebook_versions.c.number.desc())
    return connection.execute(newest.limit(1)).scalar()
