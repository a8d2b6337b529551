"""The DBOS queues. They hold only ids: a lost queue is filled again from the jobs table."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache

from dbos import DBOS, DBOSClient, DBOSPortableJSONSerializer, EnqueueOptions
from dbos import error as dbos_error
from sqlalchemy.exc import SQLAlchemyError

from moatcheck.service.jobs.signals import QUEUED, announce
from moatcheck.settings import Settings
from moatcheck.store.database import database_url
from moatcheck.store.jobs import StoredJob

CHECKS, BATCHES, RESEARCH = "checks", "batches", "research"
# Jobs at once in one process. They share an interpreter, so a second does not add speed: it keeps
# a short check from waiting for a long one. Nobody's upload waits for a batch.
CONCURRENCY = {CHECKS: 2, BATCHES: 1, RESEARCH: 2}
APPLICATION = "moatcheck"
WORKFLOW = "run_job"
# DBOS would hash the source, and no worker would take up a job that an earlier release queued.
VERSION = "1"
LOWEST_PRIORITY = 2**31 - 1

logger = logging.getLogger(__name__)


def queue_url(settings: Settings) -> str:
    """In PostgreSQL, a schema of the same database. With SQLite, a file beside it."""
    url = database_url(settings)
    if url.drivername == "sqlite":
        return f"sqlite:///{url.database}-queue"
    return url.render_as_string(hide_password=False)


def workflow_id(job: StoredJob) -> str:
    return f"{job.id}.{job.attempt}"


def enqueue(job: StoredJob, settings: Settings) -> None:
    """Safe to repeat, and never fails: workers enqueue any stored job that the queue lacks."""
    options: EnqueueOptions = {
        "workflow_name": WORKFLOW,
        "workflow_id": workflow_id(job),
        "queue_name": job.queue,
        "app_version": VERSION,
    }
    if job.queue == BATCHES:
        # The latest batch goes first, so that it does not wait for what an abandoned one left.
        options["priority"] = LOWEST_PRIORITY - int(job.created_at.timestamp()) // 2
    with tolerated(f"Job {job.id} is stored, but not yet queued"):
        _client(queue_url(settings)).enqueue(options, job.id, job.attempt)
    announce(QUEUED)


@contextmanager
def tolerated(consequence: str) -> Iterator[None]:
    """For work on the queue that a worker will try again."""
    try:
        yield
    except (dbos_error.DBOSException, SQLAlchemyError) as error:
        logger.warning("%s: %s", consequence, str(error).partition("\n")[0])


@lru_cache(maxsize=4)
def _client(url: str) -> DBOSClient:
    logging.getLogger("dbos").setLevel(logging.ERROR)
    DBOS.migrate(url)
    return DBOSClient(
        system_database_url=url,
        application_name=APPLICATION,
        serializer=DBOSPortableJSONSerializer(),
        retry_connection_errors=False,
    )
