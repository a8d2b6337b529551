"""Run, read and stop the one workflow: a check."""

import asyncio
import threading
from collections.abc import AsyncIterator
from datetime import UTC, datetime, timedelta
from typing import Literal

from cachetools import TTLCache
from fastapi import APIRouter, Request
from fastapi.responses import StreamingResponse
from pydantic import BaseModel

from moatcheck.errors import InputError
from moatcheck.schemas.base import Shape
from moatcheck.service import jobs
from moatcheck.service.jobs import Job
from moatcheck.service.jobs.submit import check_job, check_request, require_room, submit_once
from moatcheck.service.uploads import read_uploads
from moatcheck.service.web.dify.files import FileInput, uploaded
from moatcheck.service.web.dify.records import RunData, RunWithInputs, run_data, run_inputs
from moatcheck.service.web.dify.stream import events
from moatcheck.service.web.jobs import job_of, stopped
from moatcheck.service.web.requests import AppSettings
from moatcheck.settings import Settings
from moatcheck.store.jobs import UNFINISHED, StoredJob

# A client that timed out pauses before it asks again, and the check may end meanwhile.
RETRIED_WITHIN = timedelta(minutes=2)

router = APIRouter()
# The jobs whose result no client has stayed to receive.
_undelivered: TTLCache[str, bool] = TTLCache(10_000, ttl=3600)
_lock = threading.Lock()


class Inputs(BaseModel):
    report: FileInput | list[FileInput]
    ticker: str | None = None
    filings: FileInput | list[FileInput] | None = None
    language: str | None = None
    as_of: str | None = None


class RunRequest(BaseModel):
    inputs: Inputs
    user: str = ""
    response_mode: Literal["blocking", "streaming"] | None = "blocking"


class RunReply(Shape):
    task_id: str
    workflow_run_id: str
    """The same as `task_id`, and as the id under /api/checks."""
    data: RunData


class Stopped(Shape):
    result: Literal["success"] = "success"


@router.post(
    "/v1/workflows/run",
    response_model=RunReply,
    responses={200: {"content": {"text/event-stream": {}}}},
)
async def run_workflow(
    run: RunRequest, request: Request, settings: AppSettings
) -> RunReply | StreamingResponse:
    """A check that fails is still HTTP 200, with the status `failed`.

    A request that its `user` repeats before it has the result joins the same run.
    """
    job = await asyncio.to_thread(_submit, run, settings)
    with _lock:
        _undelivered[job.id] = True
    if run.response_mode == "streaming":
        unbuffered = {"X-Accel-Buffering": "no"}
        return StreamingResponse(_streamed(job, settings), 200, unbuffered, "text/event-stream")
    async for state in jobs.follow_job(job.id, settings=settings):
        job = state
    data = await asyncio.to_thread(run_data, job, settings)
    if not await request.is_disconnected():
        _delivered(job)
    return RunReply(task_id=job.id, workflow_run_id=job.id, data=data)


@router.get("/v1/workflows/run/{workflow_run_id}")
def get_workflow_run(workflow_run_id: str, settings: AppSettings) -> RunWithInputs:
    job = job_of("check", workflow_run_id, settings)
    return RunWithInputs(**dict(run_data(job, settings)), inputs=run_inputs(job, settings))


@router.post("/v1/workflows/tasks/{task_id}/stop")
def stop_task(task_id: str, settings: AppSettings) -> Stopped:
    stopped("check", task_id, settings)
    return Stopped()


async def _streamed(job: Job, settings: Settings) -> AsyncIterator[str]:
    async for event in events(job, settings):
        yield event
    _delivered(job)


def _delivered(job: Job) -> None:
    with _lock:
        _undelivered.pop(job.id, None)


def _is_awaited(job: StoredJob) -> bool:
    if job.status in UNFINISHED:
        return not job.stopping
    just_now = job.finished_at and datetime.now(UTC) - job.finished_at < RETRIED_WITHIN
    with _lock:
        return job.status == "succeeded" and bool(just_now) and job.id in _undelivered


def _submit(run: RunRequest, settings: Settings) -> Job:
    inputs = run.inputs
    reports = _several(inputs.report)
    if len(reports) != 1:
        raise InputError(f"inputs.report has {len(reports)} files. Give one for each run.")
    filings = read_uploads(uploaded(file, settings) for file in _several(inputs.filings))
    files = [uploaded(reports[0], settings), *filings]
    request = check_request(inputs.ticker, inputs.language, inputs.as_of) | {"user": run.user}
    job = check_job(files[0], request, settings)
    require_room(job, settings)
    return jobs.get_job(submit_once(job, files, "dify", _is_awaited, settings), settings=settings)


def _several(files: FileInput | list[FileInput] | None) -> list[FileInput]:
    return [files] if isinstance(files, FileInput) else files or []
