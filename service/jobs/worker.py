"""Run queued jobs in this process."""

import logging
import threading
import time
from collections.abc import Iterable
from contextlib import ExitStack, suppress
from typing import ClassVar, Self

from dbos import DBOS, DBOSPortableJSONSerializer
from dbos import error as dbos_error
from sqlalchemy.exc import SQLAlchemyError

from moatcheck.errors import InputError, MoatcheckError
from moatcheck.service.jobs import queue
from moatcheck.service.jobs.attempt import Attempt, claim
from moatcheck.service.jobs.recovery import Recovery, requeue
from moatcheck.service.jobs.seats import take_seat
from moatcheck.service.jobs.signals import QUEUED, announce, listening
from moatcheck.service.options import resolve_settings
from moatcheck.settings import Settings
from moatcheck.store import jobs
from moatcheck.store.database import snapshot, transaction

POLL_SECONDS = 0.5
# How often a worker says that it is alive, so that a few late signs do not lose it its jobs.
SIGNS_PER_TIMEOUT = 6
# How long a worker that is leaving waits for the current node. Docker kills after ten seconds.
PARTING_SECONDS = 8
# DBOS counts a job as running until just after it has returned.
HANDOVER_SECONDS = 0.03

logger = logging.getLogger(__name__)


class Worker:
    """Takes jobs while its `with` block lasts, and then hands back what it has not finished.

    DBOS allows one to a process.
    """

    current: ClassVar["Worker | None"] = None

    def __init__(
        self, settings: Settings | None = None, queues: Iterable[str] = tuple(queue.CONCURRENCY)
    ) -> None:
        self.id = ""
        self.fault: MoatcheckError | None = None
        """Why it last could not write to the database. It goes on trying."""
        self._settings = resolve_settings(settings)
        self._queues = list(queues)
        self._running: set[str] = set()
        self._leaving = threading.Event()
        self._opened = ExitStack()

    @property
    def busy(self) -> bool:
        return bool(self._running)

    def __enter__(self) -> Self:
        if Worker.current:
            raise MoatcheckError("This process has a worker already. Start another process.")
        with ExitStack() as stack:
            self.id = stack.enter_context(take_seat(self._settings))
            self._say_alive()
            Worker.current = self
            stack.callback(self._hand_back)
            stack.callback(DBOS.destroy)
            self._launch()
            stack.enter_context(listening(QUEUED, self._wake))
            keeper = threading.Thread(target=self._keep, name="moatcheck-keeper", daemon=True)
            keeper.start()
            stack.callback(keeper.join, PARTING_SECONDS)
            stack.callback(self._wind_down)
            self._opened = stack.pop_all()
        return self

    def __exit__(self, *error: object) -> None:
        self._opened.close()

    def run(self, job_id: str, attempt: int) -> None:
        key = f"{job_id}.{attempt}"
        if self._leaving.is_set() or key in self._running:
            return
        self._running.add(key)
        try:
            if job := claim(job_id, attempt, self.id, self._settings):
                Attempt(job, self._settings, self._leaving.is_set).run()
        except MoatcheckError as error:  # The database is down. A sweep will queue it again.
            self.fault = error
            logger.warning("Job %s must be run again. %s", job_id, error)
        finally:
            self._running.discard(key)
            announce(job_id)
            threading.Timer(HANDOVER_SECONDS, announce, [QUEUED]).start()

    def _launch(self) -> None:
        url = queue.queue_url(self._settings)
        # Without a handler DBOS adds its own, and fails later if that standard error was closed.
        library_log = logging.getLogger("dbos")
        library_log.handlers = library_log.handlers or [logging.NullHandler()]
        DBOS(
            config={
                "name": queue.APPLICATION,
                "system_database_url": url,
                "application_version": queue.VERSION,
                "executor_id": self.id,
                "serializer": DBOSPortableJSONSerializer(),
                "use_listen_notify": False,
                "sys_db_pool_size": 6,
                "log_level": "CRITICAL",
            }
        )
        DBOS.listen_queues(self._queues)
        try:
            DBOS.launch()
            for name, concurrency in queue.CONCURRENCY.items():
                DBOS.register_queue(
                    name, worker_concurrency=concurrency, polling_interval_sec=POLL_SECONDS
                )
        except (dbos_error.DBOSException, SQLAlchemyError) as error:
            cause = str(error).partition("\n")[0]
            if url.startswith("sqlite"):
                file = url.removeprefix("sqlite:///")
                cure = f"Check the disk's space, or delete {file}: it is rebuilt with no job lost"
            else:
                cure = "Let the database's user create the schema dbos"
            raise InputError(f"The job queue cannot be used ({cause}). {cure}.") from error

    def _wake(self) -> None:
        for name in self._queues:
            DBOS.wake_queue(name)

    def _say_alive(self) -> None:
        with transaction(self._settings) as connection:
            jobs.note_worker(connection, self.id)

    def _keep(self) -> None:
        recovery = Recovery(self.id, self._running.__contains__, self._settings)
        while True:
            try:
                self._say_alive()
                with queue.tolerated("The queue cannot be read"):
                    recovery.sweep()
            except MoatcheckError as error:
                self.fault = error
                logger.warning("%s", error)
            except OSError as error:
                logger.warning("%s", error)
            if self._leaving.wait(self._settings.worker_timeout / SIGNS_PER_TIMEOUT):
                return

    def _wind_down(self) -> None:
        self._leaving.set()
        deadline = time.monotonic() + PARTING_SECONDS
        while self._running and time.monotonic() < deadline:
            time.sleep(0.05)

    def _hand_back(self) -> None:
        Worker.current = None
        with suppress(MoatcheckError):  # Then the others find out by our silence.
            with snapshot(self._settings) as connection:
                unfinished = jobs.unfinished_jobs(connection)
            for job in unfinished:
                if job.status == "running" and job.worker == self.id:
                    requeue(job, self._settings, crashed=False)
            with transaction(self._settings) as connection:
                jobs.remove_worker(connection, self.id)


@DBOS.workflow(name=queue.WORKFLOW)
def run_job(job_id: str, attempt: int) -> None:
    """Needs no checkpoint: an attempt can be claimed only once, so a replay does nothing."""
    if worker := Worker.current:
        worker.run(job_id, attempt)
