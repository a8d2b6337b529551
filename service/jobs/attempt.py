"""One worker's attempt at one job."""

import logging
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from typing import Any

from moatcheck.errors import CancelledError, MoatcheckError
from moatcheck.service.checking import check
from moatcheck.service.jobs.research import run_research
from moatcheck.service.jobs.signals import announce
from moatcheck.service.jobs.state import end_without_result
from moatcheck.service.jobs.summary import summarize
from moatcheck.service.progress import Progress
from moatcheck.service.rechecking import recheck
from moatcheck.service.uploads import Upload
from moatcheck.settings import Settings
from moatcheck.store import jobs, runs
from moatcheck.store.database import snapshot, transaction
from moatcheck.store.jobs import StoredJob

logger = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Outcome:
    summary: dict[str, Any]
    files: Mapping[str, bytes] = field(default_factory=dict)


def claim(job_id: str, attempt: int, worker: str, settings: Settings) -> StoredJob | None:
    """None if that attempt has been taken, or the job has ended."""
    with transaction(settings) as connection:
        job = jobs.get_job(connection, job_id)
        if job is None or (job.status, job.attempt) != ("queued", attempt):
            return None
        now = datetime.now(UTC)
        if not jobs.change_job(connection, job, status="running", worker=worker, started_at=now):
            return None
    return replace(job, status="running", worker=worker, started_at=now)


class Attempt:
    def __init__(self, job: StoredJob, settings: Settings, leaving: Callable[[], bool]) -> None:
        self._job = job
        self._settings = settings
        self._leaving = leaving
        self._task = ""

    def run(self) -> None:
        """Ends the job, unless the worker is leaving: then it is another's to finish."""
        job = self._job
        logger.info("Started %s (%s)", job.id, job.name)
        work = {"check": self._check, "research": self._research, "recheck": self._recheck}
        try:
            outcome = work[job.kind]()
        except Exception as error:
            if not self._leaving():
                self._give_up(error)
            return
        with transaction(self._settings) as connection:
            if jobs.end_job(connection, job, "succeeded", summary=outcome.summary):
                jobs.add_files(connection, job.id, "output", outcome.files.items())
                logger.info("Finished %s", job.id)

    def _check(self) -> Outcome:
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
                on_progress=self._note,
                cancelled=self._cancelled,
                **request,
            ).claims
        return Outcome(summarize(claims).model_dump(mode="json"))

    def _research(self) -> Outcome:
        return Outcome({}, run_research(self._job, self._settings, self._note))

    def _recheck(self) -> Outcome:
        companies = recheck(settings=self._as_asked(), on_progress=self._note)
        return Outcome({"companies": [company.model_dump(mode="json") for company in companies]})

    def _as_asked(self) -> Settings:
        """A worker's own MOATCHECK_LLM must not send out a report that named no model."""
        return self._settings.model_copy(update={"llm": self._job.request.get("llm", "")})

    def _inputs(self) -> list[Upload]:
        with snapshot(self._settings) as connection:
            return [Upload(*file) for file in jobs.get_files(connection, self._job.id, "input")]

    def _cancelled(self) -> bool:
        with snapshot(self._settings) as connection:
            now = jobs.get_job(connection, self._job.id)
        ours = now and (now.status, now.attempt) == ("running", self._job.attempt)
        return self._leaving() or not now or not ours or now.stopping

    def _note(self, progress: Progress) -> None:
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
