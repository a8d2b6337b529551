"""Who is logged in to the pages. It is kept here so that logging out holds on every server."""

from datetime import UTC, datetime, timedelta

from sqlalchemy import Column, Connection, Table, delete, insert, select

from moatcheck.store.tables import Moment, UserText, metadata

logins = Table(
    "logins",
    metadata,
    # A digest of the cookie, so that a copy of the database lets nobody in.
    Column("id", UserText, primary_key=True),
    Column("ends_at", Moment, nullable=False),
)


def add_login(connection: Connection, id: str, seconds: int) -> None:
    now = datetime.now(UTC)
    connection.execute(delete(logins).where(logins.c.ends_at <= now))
    connection.execute(insert(logins).values(id=id, ends_at=now + timedelta(seconds=seconds)))


def has_login(connection: Connection, id: str) -> bool:
    live = select(logins.c.id).where(logins.c.id == id, logins.c.ends_at > datetime.now(UTC))
    return connection.execute(live).first() is not None


def end_login(connection: Connection, id: str) -> None:
    connection.execute(delete(logins).where(logins.c.id == id))
