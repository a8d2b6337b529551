"""Jobs, as the REST API, Dify and the pages find them and wait for them."""

import asyncio
from collections.abc import Callable
from contextlib import aclosing, suppress
from typing import Annotated

from fastapi import HTTPException, Query

from moatcheck.errors import UnknownIdError
from moatcheck.service import jobs
from moatcheck.service.jobs import Job
from moatcheck.service.options import with_field_names
from moatcheck.settings import Settings
from moatcheck.store.jobs import JobKind

Wait = Annotated[
    float, Query(ge=0, le=600, description="Answer when it has finished, or after so many seconds.")
]


def shown(job: Job) -> Job:
    return job.model_copy(update={"error": job.error and with_field_names(job.error)})


def job_of(kind: JobKind, id: str, settings: Settings) -> Job:
    job = jobs.get_job(id, settings=settings)
    if job.kind != kind:
        raise UnknownIdError(f"{id}: is a {job.kind} job, not a {kind} job. Check the id.")
    return job


def stopped(kind: JobKind, id: str, settings: Settings) -> Job:
    return shown(jobs.stop_job(job_of(kind, id, settings).id, settings=settings))


def require_result(kind: JobKind, id: str, settings: Settings) -> None:
    job = shown(job_of(kind, id, settings))
    if job.status != "succeeded":
        raise HTTPException(409, f"It has no result: it is {job.status}. {job.error or ''}".strip())


async def waited_for(find: Callable[[], Job], seconds: float, settings: Settings) -> Job:
    """`find` may block."""
    job = await asyncio.to_thread(find)
    if seconds and not job.finished:
        with suppress(TimeoutError):
            async with (
                asyncio.timeout(seconds),
                aclosing(jobs.follow_job(job.id, settings=settings)) as states,
            ):
                async for state in states:
                    job = state
    return shown(job)
