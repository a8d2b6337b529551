"""The workflow's past runs."""

from datetime import UTC, datetime
from typing import Annotated, Any

from fastapi import APIRouter, Query

from moatcheck.schemas.base import Shape
from moatcheck.service.jobs import get_job
from moatcheck.service.web.dify.records import STATUSES, run_summary
from moatcheck.service.web.requests import AppSettings
from moatcheck.settings import Settings
from moatcheck.store import jobs
from moatcheck.store.database import snapshot
from moatcheck.store.jobs import StoredJob

router = APIRouter()


class Logs(Shape):
    page: int
    limit: int
    total: int
    has_more: bool
    data: list[dict[str, Any]]


@router.get("/v1/workflows/logs")
def get_workflow_logs(
    settings: AppSettings,
    page: Annotated[int, Query(ge=1)] = 1,
    limit: Annotated[int, Query(ge=1, le=100)] = 20,
    keyword: Annotated[str, Query(description="Part of the report's name, ticker or id.")] = "",
    status: str = "",
    created_at__before: datetime | None = None,
    created_at__after: datetime | None = None,
    created_by_end_user_session_id: Annotated[str, Query(description="A run's `user`.")] = "",
) -> Logs:
    """Every check that was queued here, newest first."""
    with snapshot(settings) as connection:
        found = [
            job
            for job in jobs.list_jobs(connection, "check")
            if keyword.casefold() in _searched(job).casefold()
            and status in ("", STATUSES[job.status])
            and created_by_end_user_session_id in ("", job.request.get("user"))
            and _zoned(created_at__after or job.created_at) <= job.created_at
            and _zoned(created_at__before or job.created_at) >= job.created_at
        ]
    data = [_entry(job, settings) for job in found[(page - 1) * limit : page * limit]]
    more = len(found) > page * limit
    return Logs(page=page, limit=limit, total=len(found), has_more=more, data=data)


def _searched(job: StoredJob) -> str:
    return f"{job.id} {job.name} {job.summary.get('ticker') or job.request.get('ticker') or ''}"


def _zoned(moment: datetime) -> datetime:
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)


def _entry(job: StoredJob, settings: Settings) -> dict[str, Any]:
    user = job.request.get("user")
    end_user = {"id": user, "type": "service_api", "is_anonymous": False, "session_id": user}
    run = run_summary(get_job(job.id, settings=settings))
    return {
        "id": job.id,
        "workflow_run": {**run.model_dump(exclude={"outputs", "workflow_id"}), "version": "1"},
        "created_from": "service-api",
        "created_by_role": "end_user",
        "created_by_account": None,
        "created_by_end_user": end_user if user else None,
        "created_at": run.created_at,
    }
