"""Checks and research as jobs. The database holds each job's files, progress and result.

    with Worker(settings):
        job = submit_check(Upload("note.md", data), filings=[filing], settings=settings)
        get_job(job.id, settings=settings).nodes

Any process may submit, follow or stop a job, and any worker on the same database may run it.
"""

from moatcheck.service.jobs.research import ResearchRequest, submit_research
from moatcheck.service.jobs.state import Job, follow_job, get_job, list_jobs, stop_job
from moatcheck.service.jobs.submit import QueueFullError, submit_check
from moatcheck.service.jobs.worker import Worker

__all__ = [
    "Job",
    "QueueFullError",
    "ResearchRequest",
    "Worker",
    "follow_job",
    "get_job",
    "list_jobs",
    "stop_job",
    "submit_check",
    "submit_research",
]
