"""Run queued jobs in this process."""

import logging
import secrets
import socket
import threading
import time
from collections.abc import Iterable
from contextlib import ExitStack, suppress
from typing import ClassVar, Self

from dbos import DBOS

from moatcheck.errors import MoatcheckError
from moatcheck.service.jobs import queue
from moatcheck.service.jobs.attempt import Attempt, hand_back, take
from moatcheck.service.jobs.signals import QUEUED, announce, listening
from moatcheck.service.options import resolve_settings
from moatcheck.settings import Settings
from moatcheck.store import jobs
from moatcheck.store.database import snapshot
from moatcheck.store.liveness import ProcessLock, is_alive

# Between looks for dead workers, and for jobs that the queue lacks.
WATCH_SECONDS = 3
# How long a worker that is leaving waits for the current node. Docker kills after ten seconds.
SHUTDOWN_SECONDS = 8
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
        self._settings = resolve_settings(settings)
        self.id = f"{socket.gethostname()}-{secrets.token_hex(4)}"
        self._lock = ProcessLock(self.id, self._settings)
        self.fault: MoatcheckError | None = None
        """Why it last could not write to the database. It goes on trying."""
        self._queues = list(queues)
        self._running: list[str] = []
        self._leaving = threading.Event()
        self._opened = ExitStack()

    @property
    def busy(self) -> bool:
        return bool(self._running)

    def __enter__(self) -> Self:
        if Worker.current:
            raise MoatcheckError("This process has a worker already. Start another process.")
        with ExitStack() as stack:
            self._lock.hold()
            stack.callback(self._lock.release)
            Worker.current = self
            stack.callback(self._leave)
            stack.callback(DBOS.destroy)
            queue.launch(self.id, self._queues, self._settings)
            stack.enter_context(listening(QUEUED, self._wake))
            watch = threading.Thread(target=self._watch, name="moatcheck-watch", daemon=True)
            watch.start()
            stack.callback(watch.join, SHUTDOWN_SECONDS)
            stack.callback(self._wind_down)
            self._opened = stack.pop_all()
        return self

    def __exit__(self, *error: object) -> None:
        self._opened.close()

    def run(self, job_id: str) -> None:
        self._running.append(job_id)
        try:
            if not self._leaving.is_set() and (job := take(job_id, self.id, self._settings)):
                Attempt(job, self._settings, self._leaving.is_set).run()
        except MoatcheckError as error:  # The database is down, so the job stays unfinished.
            self.fault = error
            logger.warning("Job %s must be run again. %s", job_id, error)
        finally:
            self._running.remove(job_id)
            announce(job_id)
            threading.Timer(HANDOVER_SECONDS, announce, [QUEUED]).start()

    def _wake(self) -> None:
        for name in self._queues:
            DBOS.wake_queue(name)

    def _watch(self) -> None:
        while True:
            try:
                self._lock.hold()
                with queue.tolerated("The queue cannot be read"):
                    self._recover()
            except MoatcheckError as error:
                self.fault = error
                logger.warning("%s", error)
            except OSError as error:
                logger.warning("%s", error)
            if self._leaving.wait(WATCH_SECONDS):
                return

    def _recover(self) -> None:
        """Name the dead workers to DBOS, and queue each unfinished job that has no workflow."""
        workflows = DBOS.list_workflows(
            status=["ENQUEUED", "PENDING"],
            app_version=queue.VERSION,
            load_input=False,
            load_output=False,
        )
        busy = {each.executor_id or "" for each in workflows if each.status == "PENDING"}
        DBOS.recover_workflows([w for w in busy - {self.id} if not is_alive(w, self._settings)])
        queued = {each.deduplication_id for each in workflows}
        for job in self._unfinished():
            if job.id not in queued:
                queue.enqueue(job, self._settings)

    def _unfinished(self) -> list[jobs.StoredJob]:
        with snapshot(self._settings) as connection:
            return jobs.unfinished_jobs(connection)

    def _wind_down(self) -> None:
        self._leaving.set()
        deadline = time.monotonic() + SHUTDOWN_SECONDS
        while self._running and time.monotonic() < deadline:
            time.sleep(0.05)

    def _leave(self) -> None:
        Worker.current = None
        with suppress(MoatcheckError):  # Then it counts as a death.
            for job in self._unfinished():
                if job.worker == self.id:
                    hand_back(job, self._settings)


@DBOS.workflow(name=queue.WORKFLOW)
def run_job(job_id: str) -> None:
    """It has no steps, so one that DBOS recovers starts its job again."""
    if worker := Worker.current:
        worker.run(job_id)
