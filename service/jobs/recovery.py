"""See that every unfinished job is in the queue or with a live worker. Every worker does this."""

import logging
import time
from collections.abc import Callable
from dataclasses import replace
from datetime import datetime

from dbos import DBOS

from moatcheck.service.jobs.queue import enqueue, workflow_id
from moatcheck.service.jobs.seats import empty_seats
from moatcheck.service.jobs.state import end_without_result
from moatcheck.settings import Settings
from moatcheck.store import jobs
from moatcheck.store.database import snapshot, transaction
from moatcheck.store.jobs import StoredJob

# A file that kills whoever reads it must not take the workers down one by one for ever.
MAX_CRASHES = 5

logger = logging.getLogger(__name__)


class Recovery:
    def __init__(self, worker: str, running: Callable[[str], bool], settings: Settings) -> None:
        self._worker = worker
        self._running = running
        self._settings = settings
        self._heard: dict[str, tuple[datetime, float]] = {}

    def sweep(self) -> None:
        with snapshot(self._settings) as connection:
            unfinished = jobs.unfinished_jobs(connection)
            signs = jobs.list_workers(connection)
        if not unfinished:
            return
        in_queue = DBOS.list_workflows(
            status=["ENQUEUED", "PENDING"], load_input=False, load_output=False
        )
        known = {workflow.workflow_id for workflow in in_queue}
        for job in unfinished:
            if job.status == "queued" and workflow_id(job) not in known:
                requeue(job, self._settings, crashed=False)
            elif job.worker == self._worker and not self._running(workflow_id(job)):
                requeue(job, self._settings, crashed=True)

        busy = {job.worker for job in unfinished if job.status == "running"}
        busy |= {workflow.executor_id for workflow in in_queue if workflow.status == "PENDING"}
        others = {worker for worker in busy if worker and worker != self._worker}
        for worker in empty_seats(self._settings):
            if worker in others:
                self._adopt(worker, unfinished)
        for worker in others:
            if self._is_silent(worker, signs.get(worker)):
                self._adopt(worker, unfinished)

    def _is_silent(self, worker: str, sign: datetime | None) -> bool:
        """Timed by our own clock alone, so that machines need not agree on the time."""
        if sign is None:
            return True
        if worker not in self._heard or self._heard[worker][0] != sign:
            self._heard[worker] = (sign, time.monotonic())
        return time.monotonic() - self._heard[worker][1] > self._settings.worker_timeout

    def _adopt(self, dead: str, unfinished: list[StoredJob]) -> None:
        for job in unfinished:
            if job.status == "running" and job.worker == dead:
                requeue(job, self._settings, crashed=True)
        DBOS.recover_workflows([dead])


def requeue(job: StoredJob, settings: Settings, *, crashed: bool) -> None:
    """Queue a new attempt, unless the job has moved on since it was read."""
    again = replace(job, attempt=job.attempt + 1, crashes=job.crashes + crashed)
    with transaction(settings) as connection:
        if job.stopping:
            return end_without_result(connection, job, "cancelled", None)
        if again.crashes >= MAX_CRASHES:
            error = (
                f"{job.name}: {MAX_CRASHES} workers died or lost the database while they had it. "
                "Check their memory and the disk's space, or split the file."
            )
            return end_without_result(connection, job, "failed", error)
        changes = {"attempt": again.attempt, "crashes": again.crashes, "task": ""}
        if not jobs.change_job(connection, job, status="queued", worker=None, **changes):
            return None
    if crashed:
        logger.info("Queued %s again: worker %s did not finish it", job.id, job.worker)
    return enqueue(again, settings)
