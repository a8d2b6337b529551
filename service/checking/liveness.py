"""Notice a run whose process was killed. A job's run is left to the workers, who start it again."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from moatcheck.errors import MoatcheckError
from moatcheck.settings import Settings
from moatcheck.store import jobs, runs
from moatcheck.store.database import snapshot, transaction
from moatcheck.store.liveness import ProcessLock, is_alive
from moatcheck.store.traces import fail_running_traces

KILLED = "Its process ended before it finished. Check the report again."


@contextmanager
def marked_alive(run: runs.StoredRun, settings: Settings) -> Iterator[None]:
    lock = ProcessLock(_attempt(run), settings)
    with suppress(OSError):  # The database lies beside the lock, and will say what is wrong.
        lock.hold()
    try:
        yield
    finally:
        with suppress(OSError):
            lock.release()


def end_killed_runs(settings: Settings) -> None:
    """Store them as failed. A database that cannot be written to can still be read afterwards."""
    with snapshot(settings) as connection:
        running = jobs.runs_without_jobs(connection, status="running")
    for run in running:
        with suppress(MoatcheckError, OSError):
            if not is_alive(_attempt(run), settings):
                with transaction(settings) as connection:
                    if runs.get_run(connection, run.id) == run:
                        runs.abandon_run(connection, run.id, "failed", KILLED)
                        fail_running_traces(connection, run.id, KILLED)


def _attempt(run: runs.StoredRun) -> str:
    """So that a second attempt under one id does not wait for the first."""
    return f"{run.id} {run.started_at.timestamp()}"
