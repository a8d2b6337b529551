"""The DBOS queues. Each unfinished job has one workflow in them, which holds only its id."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache

from dbos import DBOS, DBOSClient, DBOSPortableJSONSerializer, EnqueueOptions
from dbos import error as dbos_error
from sqlalchemy.exc import SQLAlchemyError

from moatcheck.errors import InputError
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
# DBOS would hash the source. A workflow of another version is left, and its job queued anew.
VERSION = "2"
POLL_SECONDS = 0.5
LOWEST_PRIORITY = 2**31 - 1

logger = logging.getLogger(__name__)


def queue_url(settings: Settings) -> str:
    """In PostgreSQL, a schema of the same database. With SQLite, a file beside it."""
    url = database_url(settings)
    if url.drivername == "sqlite":
        return f"sqlite:///{url.database}-queue"
    return url.render_as_string(hide_password=False)


def enqueue(job: StoredJob, settings: Settings) -> None:
    """Safe to repeat, and never fails: workers enqueue any stored job that the queue lacks."""
    options: EnqueueOptions = {
        "workflow_name": WORKFLOW,
        "deduplication_id": job.id,
        "duplication_policy": "return-existing",
        "queue_name": job.queue,
        "app_version": VERSION,
    }
    if job.queue == BATCHES:
        # The latest batch goes first, so that it does not wait for what an abandoned one left.
        options["priority"] = LOWEST_PRIORITY - int(job.created_at.timestamp()) // 2
    with tolerated(f"Job {job.id} is stored, but not yet queued"):
        _client(queue_url(settings)).enqueue(options, job.id)
    announce(QUEUED)


def launch(worker: str, queues: Sequence[str], settings: Settings) -> None:
    """Take workflows from `queues` until `DBOS.destroy`."""
    url = queue_url(settings)
    # Without a handler DBOS adds its own, and fails later if that standard error was closed.
    library_log = logging.getLogger("dbos")
    library_log.handlers = library_log.handlers or [logging.NullHandler()]
    DBOS(
        config={
            "name": APPLICATION,
            "system_database_url": url,
            "application_version": VERSION,
            "executor_id": worker,
            "serializer": DBOSPortableJSONSerializer(),
            "use_listen_notify": False,
            "sys_db_pool_size": 6,
            "log_level": "CRITICAL",
        }
    )
    DBOS.listen_queues(list(queues))
    try:
        DBOS.launch()
        for name, at_once in CONCURRENCY.items():
            DBOS.register_queue(name, worker_concurrency=at_once, polling_interval_sec=POLL_SECONDS)
    except (dbos_error.DBOSException, SQLAlchemyError) as error:
        cause = str(error).partition("\n")[0]
        if url.startswith("sqlite"):
            file = url.removeprefix("sqlite:///")
            cure = f"Check the disk's space, or delete {file}: it is rebuilt with no job lost"
        else:
            cure = "Let the database's user create the schema dbos"
        raise InputError(f"The job queue cannot be used ({cause}). {cure}.") from error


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
