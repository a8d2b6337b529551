"""A recheck of every covered company, as a job."""

from datetime import UTC, datetime

from moatcheck.service.checking.runs import new_id
from moatcheck.service.coverage.recheck import Recheck
from moatcheck.service.jobs.queue import BATCHES
from moatcheck.service.jobs.submit import model_request, submit_once
from moatcheck.settings import Settings
from moatcheck.store import jobs
from moatcheck.store.database import snapshot
from moatcheck.store.jobs import UNFINISHED, StoredJob


def submit_recheck(settings: Settings) -> str:
    """The job's id. One that is under way is joined."""
    request = model_request(settings)
    job = StoredJob(new_id(), "recheck", BATCHES, "recheck", request, datetime.now(UTC))
    return submit_once(job, [], "recheck", lambda last: last.status in UNFINISHED, settings)


def rechecked(job_id: str, settings: Settings) -> list[Recheck]:
    """Empty until the job has succeeded."""
    with snapshot(settings) as connection:
        job = jobs.get_job(connection, job_id)
    return [*map(Recheck.model_validate, job.summary.get("companies", ()))] if job else []
