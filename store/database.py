"""Open the database: SQLite in the workspace, or PostgreSQL."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any

from sqlalchemy import (
    URL,
    Connection,
    Engine,
    Executable,
    NullPool,
    create_engine,
    event,
    exc,
    make_url,
)

from moatcheck.errors import InputError, MoatcheckError, OutsideServiceError
from moatcheck.settings import Settings
from moatcheck.store.migrations import migrate
from moatcheck.store.privacy import close_to_others, keep_private
from moatcheck.store.tables import metadata

# How long a writer waits for SQLite's lock. Storing a large filing holds it for seconds.
BUSY_SECONDS = 60
CONNECT_SECONDS = 10


def transaction(settings: Settings) -> AbstractContextManager[Connection]:
    """All of its writes happen, or none. On SQLite other writers wait, so keep it short."""
    return _connect(settings, writes=True)


def snapshot(settings: Settings) -> AbstractContextManager[Connection]:
    """For reading. It never waits for a writer."""
    return _connect(settings, writes=False)


def session(settings: Settings, first: Executable) -> Connection:
    """A connection of the caller's own, on which `first` has run. Closing it ends the session."""
    url = database_url(settings)
    try:
        connection = _engine(url, settings.home).connect()
        connection.execution_options(isolation_level="AUTOCOMMIT").detach()
        connection.execute(first)
    except exc.DatabaseError as error:
        raise _unusable(url, error) from error
    return connection


def wipe_deleted(settings: Settings) -> None:
    """Write the database anew. Deleted rows stay in its free pages and its log until then."""
    url = database_url(settings)
    with closing(_engine(url, settings.home).raw_connection()) as pooled:
        driver: Any = pooled.driver_connection
        try:
            if url.drivername == "sqlite":
                driver.execute("VACUUM")
                if driver.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]:
                    raise sqlite3.OperationalError("another program keeps it open")
            else:
                pooled.detach()
                driver.autocommit = True
                driver.execute(f"VACUUM FULL {', '.join(metadata.tables)}")
        except driver.Error as error:
            raise MoatcheckError(
                f"It is removed, but may still be found in the database's files ({error}). "
                "Correct that, and run VACUUM on the database."
            ) from error


def database_url(settings: Settings) -> URL:
    if not settings.database_url:
        path = settings.home.absolute() / "moatcheck.db"
        return URL.create("sqlite", database=str(path))
    try:
        url = make_url(settings.database_url)
        if url.get_backend_name() in ("postgres", "postgresql"):
            return url.set(drivername="postgresql+psycopg")
        if url.drivername == "sqlite" and url.database not in (None, "", ":memory:"):
            return url
    except (exc.ArgumentError, ValueError):
        pass
    # The value may hold a password, so it is not repeated.
    raise InputError(
        "MOATCHECK_DATABASE_URL is not a PostgreSQL address or a SQLite file. "
        "Write it like postgresql://user:password@host/database, or unset it."
    )


@contextmanager
def _connect(settings: Settings, *, writes: bool) -> Iterator[Connection]:
    url = database_url(settings)
    try:
        if url.drivername == "sqlite":
            _prepare_folder(Path(str(url.database)))
        with _engine(url, settings.home).execution_options(writes=writes).begin() as connection:
            yield connection
    except (exc.IntegrityError, exc.ProgrammingError, exc.DataError):
        raise  # Faults of the caller, not of the database.
    except exc.DatabaseError as error:
        raise _unusable(url, error) from error


def _prepare_folder(file: Path) -> None:
    try:
        if not file.exists():
            file.parent.mkdir(0o700, parents=True, exist_ok=True)
            _engine.cache_clear()  # It may have been deleted under a live process.
    except OSError as error:
        raise InputError(
            f"{file.parent}: cannot be the workspace ({error.strerror}). "
            "Set MOATCHECK_HOME to a folder that you can write to."
        ) from error


def _unusable(url: URL, error: exc.DatabaseError) -> MoatcheckError:
    cause = str(error.orig).strip().partition("\n")[0]
    if url.drivername == "sqlite":
        return InputError(
            f"{url.database}: the database cannot be used ({cause}). Check the disk's space and "
            "the file's permissions, restore it from a backup, or set MOATCHECK_HOME elsewhere."
        )
    return OutsideServiceError(
        f"The PostgreSQL database {url.database} failed ({cause}). "
        "Start it, or correct MOATCHECK_DATABASE_URL."
    )


@lru_cache(maxsize=8)
def _engine(url: URL, home: Path) -> Engine:
    engine = _sqlite_engine(url) if url.drivername == "sqlite" else _postgresql_engine(url)
    migrate(engine)
    keep_private(home)
    if url.drivername == "sqlite":  # It may lie elsewhere. SQLite gives its logs the same mode.
        close_to_others(Path(str(url.database)))
    return engine


def _postgresql_engine(url: URL) -> Engine:
    url = url.set(query={"connect_timeout": str(CONNECT_SECONDS), **url.query})
    try:
        return create_engine(url, pool_pre_ping=True, hide_parameters=True)
    except ImportError as error:
        raise InputError(
            "MOATCHECK_DATABASE_URL names PostgreSQL, whose driver is not installed. "
            'Run: pip install "psycopg[binary]"'
        ) from error


def _sqlite_engine(url: URL) -> Engine:
    engine = create_engine(
        url,
        poolclass=NullPool,
        hide_parameters=True,
        # With no isolation level the driver leaves BEGIN to us, which makes DDL atomic too.
        connect_args={"timeout": BUSY_SECONDS, "isolation_level": None},
    )
    event.listen(engine, "connect", _use_wal)
    event.listen(engine, "begin", _begin)
    return engine


def _use_wal(connection: sqlite3.Connection, _record: Any) -> None:
    # SQLite does not apply the busy timeout when two processes switch a new file at once.
    deadline = time.monotonic() + BUSY_SECONDS
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if not error.sqlite_errorname.startswith("SQLITE_BUSY") or time.monotonic() > deadline:
                raise
            time.sleep(0.02)


def _begin(connection: Connection) -> None:
    options = connection.get_execution_options()
    # A migration alters a table by copying and dropping it, which must not cascade.
    connection.exec_driver_sql(f"PRAGMA foreign_keys = {not options.get('migrates')}")
    # A reader that turns writer fails at once if it is overtaken, so writers lock first.
    connection.exec_driver_sql("BEGIN IMMEDIATE" if options.get("writes") else "BEGIN")
