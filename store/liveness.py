"""Which workers and runs are alive. Each holds a lock, which is freed when its process ends.

A heartbeat would come late on a busy machine, and live workers would take each other's jobs.
"""

import hashlib
from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout
from sqlalchemy import Connection, exc, func, select

from moatcheck.settings import Settings
from moatcheck.store.database import database_url, session, snapshot

PROBES = 3


class ProcessLock:
    """On a file beside a SQLite database, or in a PostgreSQL session."""

    def __init__(self, holder: str, settings: Settings) -> None:
        name = hashlib.sha256(ascii(holder).encode()).hexdigest()[:32]  # A caller may choose it.
        self._settings = settings
        self._key = func.hashtextextended(name, 0)
        self._session: Connection | None = None
        url = database_url(settings)
        path = Path(str(url.database)).parent / "running" / f"{name}.lock"
        self._file = FileLock(path, thread_local=False) if url.drivername == "sqlite" else None

    def hold(self) -> None:
        """Call it again now and then, since a database that restarts forgets its locks."""
        if self._file:
            with snapshot(self._settings):  # Makes the workspace, or says why it cannot.
                self._file.acquire()
            return
        if self._session:
            with suppress(exc.DBAPIError):
                self._session.execute(select(1))
                return
            self.release()
        # A machine that vanishes closes no connection, so the server must probe for it.
        pause = str(max(1, round(self._settings.worker_timeout / (PROBES + 1))))
        probing = {"idle": pause, "interval": pause, "count": str(PROBES)}
        setup = (func.set_config(f"tcp_keepalives_{k}", v, False) for k, v in probing.items())
        self._session = session(self._settings, select(func.pg_advisory_lock(self._key), *setup))

    def release(self) -> None:
        if self._file:
            self._file.release(force=True)
            Path(self._file.lock_file).unlink(missing_ok=True)
        elif self._session:
            self._session.close()
            self._session = None

    def is_held(self) -> bool:
        if not self._file:
            with snapshot(self._settings) as connection:
                is_free = select(func.pg_try_advisory_xact_lock_shared(self._key))
                return not connection.scalar(is_free)
        try:
            self._file.acquire(blocking=False)
        except Timeout:
            return True
        self.release()
        return False


def is_alive(holder: str, settings: Settings) -> bool:
    return ProcessLock(holder, settings).is_held()
