"""Files that a Dify client has uploaded, to name in a later request."""

from datetime import datetime

from sqlalchemy import Column, Connection, ForeignKey, Table, delete, insert, select

from moatcheck.store.files import add_file, files, release_file
from moatcheck.store.tables import Moment, UserText, metadata

uploads = Table(
    "uploads",
    metadata,
    Column("id", UserText, primary_key=True),
    Column("name", UserText, nullable=False),
    Column("file_id", UserText, ForeignKey(files.c.id), nullable=False),
    Column("created_at", Moment, nullable=False),
)


def add_upload(connection: Connection, id: str, name: str, data: bytes, now: datetime) -> None:
    file_id = add_file(connection, data)
    connection.execute(insert(uploads).values(id=id, name=name, file_id=file_id, created_at=now))


def get_upload(connection: Connection, id: str) -> tuple[str, bytes] | None:
    query = select(uploads.c.name, files.c.data).join(files).where(uploads.c.id == id)
    row = connection.execute(query).first()
    return (row.name, row.data) if row else None


def expire_uploads(connection: Connection, before: datetime) -> None:
    expired = delete(uploads).where(uploads.c.created_at < before).returning(uploads.c.file_id)
    for id in sorted(connection.execute(expired).scalars().all()):
        release_file(connection, id)
