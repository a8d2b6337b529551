"""One worker's attempt at one job."""

import logging
from collections.abc import Callable
from datetime import UTC, datetime
from typing import Any

from moatcheck.errors import CancelledError, MoatcheckError, OutsideServiceError
from moatcheck.service.checking import check
from moatcheck.service.coverage import recheck
from moatcheck.service.jobs.research import run_research
from moatcheck.service.jobs.signals import announce
from moatcheck.service.jobs.state import end_without_result, stored_job
from moatcheck.service.progress import Progress
from moatcheck.service.results.summary import summarize
from moatcheck.service.uploads import Upload
from moatcheck.settings import Settings
from moatcheck.store import jobs, runs
from moatcheck.store.database import snapshot, transaction
from moatcheck.store.jobs import StoredJob

# A file that kills whoever reads it must not take the workers down one by one for ever.
MAX_CRASHES = 5

logger = logging.getLogger(__name__)


def take(job_id: str, worker: str, settings: Settings) -> StoredJob | None:
    """Start a new attempt. None if the job has ended, or ends here."""
    with transaction(settings) as connection:
        job = jobs.get_job(connection, job_id)
        if job is None or job.status not in jobs.UNFINISHED:
            return None
        # DBOS hands a job to one worker at a time, so whoever had it running is dead.
        crashes = job.crashes + (job.status == "running")
        if job.stopping:
            end_without_result(connection, job, "cancelled", None)
        elif crashes >= MAX_CRASHES:
            error = (
                f"{job.name}: {MAX_CRASHES} workers died or lost the database while they had it. "
                "Check their memory and the disk's space, or split the file."
            )
            end_without_result(connection, job, "failed", error)
        elif jobs.change_job(
            connection,
            job,
            status="running",
            attempt=job.attempt + 1,
            crashes=crashes,
            worker=worker,
            started_at=datetime.now(UTC),
        ):
            return jobs.get_job(connection, job_id)
    return None


def hand_back(job: StoredJob, settings: Settings, *, crashed: bool = False) -> None:
    """A worker will find that the queue lacks it."""
    with transaction(settings) as connection:
        crashes = job.crashes + crashed
        jobs.change_job(connection, job, status="queued", worker=None, task="", crashes=crashes)


class Attempt:
    def __init__(self, job: StoredJob, settings: Settings, leaving: Callable[[], bool]) -> None:
        self._job = job
        self._settings = settings
        self._leaving = leaving
        self._task = ""
        self._outputs: dict[str, bytes] = {}

    def run(self) -> None:
        """Ends the job, or hands it back for another attempt."""
        job = self._job
        logger.info("Started %s (%s)", job.id, job.name)
        work = {"check": self._check, "research": self._research, "recheck": self._recheck}
        try:
            summary = work[job.kind]()
        except Exception as error:
            if self._leaving():
                hand_back(job, self._settings)
            elif isinstance(error, OutsideServiceError) and job.crashes + 1 < MAX_CRASHES:
                # On a busy machine, a shared database or Chroma server fails now and then.
                logger.info("Will try %s again: %s", job.id, error)
                hand_back(job, self._settings, crashed=True)
            else:
                self._give_up(error)
            return
        with transaction(self._settings) as connection:
            if jobs.end_job(connection, job, "succeeded", summary=summary):
                jobs.add_files(connection, job.id, "output", self._outputs.items())
                logger.info("Finished %s", job.id)

    def _check(self) -> dict[str, Any]:
        with snapshot(self._settings) as connection:
            # A worker may have died between finishing the run and saying so.
            claims = runs.get_claims(connection, self._job.id)
        if claims is None:
            report, *filings = self._inputs()
            request = {k: v for k, v in self._job.request.items() if k not in ("llm", "user")}
            claims = check(
                report,
                filings=filings,
                run_id=self._job.id,
                settings=self._as_asked(),
                on_progress=self._on_progress,
                cancelled=self._cancelled,
                **request,
            ).claims
        return summarize(claims).model_dump(mode="json")

    def _research(self) -> dict[str, Any]:
        self._outputs = run_research(self._job, self._settings, self._on_progress)
        return {}

    def _recheck(self) -> dict[str, Any]:
        companies = recheck(settings=self._as_asked(), on_progress=self._on_progress)
        return {"companies": [company.model_dump(mode="json") for company in companies]}

    def _as_asked(self) -> Settings:
        """A worker's own MOATCHECK_LLM must not send out a report that named no model."""
        return self._settings.model_copy(update={"llm": self._job.request.get("llm", "")})

    def _inputs(self) -> list[Upload]:
        with snapshot(self._settings) as connection:
            return [Upload(*file) for file in jobs.get_files(connection, self._job.id, "input")]

    def _cancelled(self) -> bool:
        now = stored_job(self._job.id, self._settings)
        ours = now and (now.status, now.attempt) == ("running", self._job.attempt)
        return self._leaving() or not now or not ours or now.stopping

    def _on_progress(self, progress: Progress) -> None:
        # Between nodes the workflow asks for itself.
        if progress.trace is None and self._cancelled():
            raise CancelledError(f"Job {self._job.id} was stopped.")
        if progress.task != self._task:
            self._task = progress.task
            with transaction(self._settings) as connection:
                jobs.change_job(connection, self._job, task=progress.task)
        announce(self._job.id)

    def _give_up(self, error: Exception) -> None:
        if isinstance(error, CancelledError):
            message = None
            logger.info("Stopped %s", self._job.id)
        elif isinstance(error, MoatcheckError):
            message = str(error)
            logger.info("Failed %s: %s", self._job.id, message)
        else:
            message = f"moatcheck itself failed ({type(error).__name__}). See the worker's log."
            logger.error("Failed %s", self._job.id, exc_info=error)
        with transaction(self._settings) as connection:
            end_without_result(connection, self._job, "failed" if message else "cancelled", message)
