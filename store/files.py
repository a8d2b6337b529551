"""The original bytes of reports and filings, kept once each under their SHA-256."""

import hashlib
from contextlib import suppress

from sqlalchemy import Column, Connection, LargeBinary, Table, delete, select
from sqlalchemy.exc import IntegrityError

from moatcheck.store.tables import UserText, insert_if_absent, metadata

files = Table(
    "files",
    metadata,
    Column("id", UserText, primary_key=True),
    Column("data", LargeBinary, nullable=False),
)


def file_id(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def add_file(connection: Connection, data: bytes) -> str:
    id = file_id(data)
    insert_if_absent(connection, files, {"id": id, "data": data})
    return id


def get_file(connection: Connection, id: str) -> bytes | None:
    return connection.execute(select(files.c.data).where(files.c.id == id)).scalar()


def release_file(connection: Connection, id: str) -> None:
    """Delete the bytes, unless a foreign key of any record still points at them."""
    with suppress(IntegrityError), connection.begin_nested():
        connection.execute(delete(files).where(files.c.id == id))
