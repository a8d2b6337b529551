"""Notice a run whose process was killed. While a run lasts, its process holds a lock on a file.

A job's run is left to the workers, who start it again.
"""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from filelock import FileLock

from moatcheck.errors import MoatcheckError
from moatcheck.settings import Settings
from moatcheck.store import jobs, runs
from moatcheck.store.database import snapshot, transaction
from moatcheck.store.runs import StoredRun
from moatcheck.store.traces import fail_running_traces

# Another machine's lock cannot be seen from here, but no check takes this long.
LONGEST_RUN = timedelta(days=1)
KILLED = "Its process ended before it finished. Check the report again."


@contextmanager
def marked_alive(run_id: str, settings: Settings) -> Iterator[None]:
    lock = _lock(run_id, settings)
    # Without the mark the run still works, and only its death is noticed later.
    with suppress(OSError):
        lock.acquire(blocking=False)
    try:
        yield
    except BaseException:
        _remove(lock)
        # A full disk keeps the failure from being stored. A mark that nobody holds tells it later.
        if _may_be_stored_as_running(run_id, settings):
            with suppress(OSError):
                Path(lock.lock_file).touch()
        raise
    _remove(lock)


def end_killed_runs(settings: Settings) -> None:
    """Store them as failed. A database that cannot be written to can still be read afterwards."""
    with snapshot(settings) as connection:
        running = jobs.runs_without_jobs(connection, status="running")
    for run in running:
        lock = _lock(run.id, settings)
        with suppress(MoatcheckError):
            if _has_died(run, lock):
                with transaction(settings) as connection:
                    if runs.get_run(connection, run.id) == run:
                        runs.abandon_run(connection, run.id, "failed", KILLED)
                        fail_running_traces(connection, run.id, KILLED)
                _remove(lock)


def _may_be_stored_as_running(run_id: str, settings: Settings) -> bool:
    with suppress(MoatcheckError), snapshot(settings) as connection:
        run = runs.get_run(connection, run_id)
        return run is not None and run.status == "running"
    return True


def _has_died(run: StoredRun, lock: FileLock) -> bool:
    try:
        if not Path(lock.lock_file).exists():
            return datetime.now(UTC) - run.started_at > LONGEST_RUN
        lock.acquire(blocking=False)
    except OSError:  # Also when the lock is held.
        return False
    return True


def _lock(run_id: str, settings: Settings) -> FileLock:
    name = hashlib.sha256(ascii(run_id).encode()).hexdigest()[:32]  # A caller may choose the id.
    return FileLock(settings.home / "running" / f"{name}.lock", thread_local=False)


def _remove(lock: FileLock) -> None:
    if lock.is_locked:
        lock.release()
        with suppress(OSError):
            Path(lock.lock_file).unlink()
