"""Run, read and stop the one workflow: a check."""

import asyncio
from typing import Any, Literal

from fastapi import APIRouter
from fastapi.responses import StreamingResponse
from pydantic import BaseModel

from moatcheck.errors import InputError
from moatcheck.schemas.base import Shape
from moatcheck.service import jobs
from moatcheck.service.jobs import Job
from moatcheck.service.web.dify.files import FileInput, uploaded
from moatcheck.service.web.dify.records import RunData, RunWithInputs, run_data, run_inputs
from moatcheck.service.web.dify.stream import events
from moatcheck.service.web.requests import AppSettings
from moatcheck.service.web.rest.jobs import job_of
from moatcheck.settings import Settings

router = APIRouter()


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
async def run_workflow(request: RunRequest, settings: AppSettings) -> RunReply | StreamingResponse:
    """A check that fails is still HTTP 200, with the status `failed`."""
    job = await asyncio.to_thread(_submit, request.inputs, settings)
    if request.response_mode == "streaming":
        unbuffered = {"X-Accel-Buffering": "no"}
        return StreamingResponse(events(job, settings), 200, unbuffered, "text/event-stream")
    async for state in jobs.follow_job(job.id, settings=settings):
        job = state
    data = await asyncio.to_thread(run_data, job, settings)
    return RunReply(task_id=job.id, workflow_run_id=job.id, data=data)


@router.get("/v1/workflows/run/{workflow_run_id}")
def get_workflow_run(workflow_run_id: str, settings: AppSettings) -> RunWithInputs:
    job = job_of("check", workflow_run_id, settings)
    return RunWithInputs(**dict(run_data(job, settings)), inputs=run_inputs(job, settings))


@router.post("/v1/workflows/tasks/{task_id}/stop")
def stop_task(task_id: str, settings: AppSettings) -> Stopped:
    jobs.stop_job(job_of("check", task_id, settings).id, settings=settings)
    return Stopped()


@router.get("/v1/parameters")
def get_parameters(settings: AppSettings) -> dict[str, Any]:
    """The workflow's inputs, from which a Dify client draws its form."""
    document = {"allowed_file_types": ["document"], "allowed_file_upload_methods": ["local_file"]}
    return {
        "user_input_form": [
            {"file": {"variable": "report", "label": "Report", "required": True, **document}},
            {"text-input": {"variable": "ticker", "label": "Ticker", "required": False}},
            {
                "file-list": {
                    "variable": "filings",
                    "label": "Filings",
                    "required": False,
                    **document,
                }
            },
        ],
        "system_parameters": {"file_size_limit": settings.max_upload_mb},
    }


def _submit(inputs: Inputs, settings: Settings) -> Job:
    reports = _several(inputs.report)
    if len(reports) != 1:
        raise InputError(f"inputs.report has {len(reports)} files. Give one for each run.")
    return jobs.submit_check(
        uploaded(reports[0], settings),
        ticker=inputs.ticker,
        filings=(uploaded(file, settings) for file in _several(inputs.filings)),
        language=inputs.language,
        as_of=inputs.as_of,
        settings=settings,
    )


def _several(files: FileInput | list[FileInput] | None) -> list[FileInput]:
    return [files] if isinstance(files, FileInput) else files or []
