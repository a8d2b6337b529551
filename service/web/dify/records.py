"""A check, told as a run of a Dify workflow."""

import uuid
from datetime import UTC, datetime
from typing import Any, Literal

from moatcheck.schemas.base import Shape
from moatcheck.schemas.trace import NODES, NodeTrace
from moatcheck.service.jobs import Job
from moatcheck.service.jobs.state import stored_job
from moatcheck.service.options import with_field_names
from moatcheck.service.progress import NODE_TITLES
from moatcheck.settings import Settings
from moatcheck.store import runs
from moatcheck.store.database import snapshot

WORKFLOW_ID = str(uuid.uuid5(uuid.NAMESPACE_OID, "moatcheck"))

Status = Literal["running", "succeeded", "failed", "stopped"]
STATUSES: dict[str, Status] = {
    "queued": "running",
    "running": "running",
    "succeeded": "succeeded",
    "failed": "failed",
    "cancelled": "stopped",
}


class RunData(Shape):
    id: str
    workflow_id: str = WORKFLOW_ID
    status: Status
    outputs: dict[str, Any]
    """`report` is Markdown, and `claims` is the list in claims.json. Empty unless it succeeded."""
    error: str | None
    elapsed_time: float
    total_tokens: int = 0
    total_steps: int
    created_at: int
    finished_at: int | None


class RunWithInputs(RunData):
    inputs: dict[str, Any]


def run_data(job: Job, settings: Settings) -> RunData:
    outputs: dict[str, Any] = {}
    if job.status == "succeeded":
        with snapshot(settings) as connection:
            result = runs.get_result(connection, job.id)
        if result:
            claims, report = result
            outputs = {
                "report": report.markdown,
                "claims": claims.model_dump(mode="json")["claims"],
            }
    return run_summary(job).model_copy(update={"outputs": outputs})


def run_summary(job: Job) -> RunData:
    return RunData(
        id=job.id,
        status=STATUSES[job.status],
        outputs={},
        error=job.error and with_field_names(job.error),
        elapsed_time=((job.finished_at or datetime.now(UTC)) - job.created_at).total_seconds(),
        total_steps=sum(node.status != "waiting" for node in job.nodes),
        created_at=int(job.created_at.timestamp()),
        finished_at=int(job.finished_at.timestamp()) if job.finished_at else None,
    )


def run_inputs(job: Job, settings: Settings) -> dict[str, Any]:
    stored = stored_job(job.id, settings)
    options = {name: value for name, value in (stored.request if stored else {}).items() if value}
    options.pop("user", None)
    report = {"type": "document", "transfer_method": "local_file", "filename": job.name}
    return {"report": report, **options}


def node_started(run_id: str, trace: NodeTrace, created_at: int) -> dict[str, Any]:
    return {
        "id": str(uuid.uuid5(uuid.NAMESPACE_OID, f"{run_id} {trace.node}")),
        "node_id": trace.node,
        "node_type": "code",
        "title": NODE_TITLES[trace.node],
        "index": trace.position,
        "predecessor_node_id": NODES[trace.position - 2] if trace.position > 1 else None,
        "inputs": trace.inputs,
        "created_at": created_at,
    }


def node_finished(started: dict[str, Any], trace: NodeTrace) -> dict[str, Any]:
    return {
        **started,
        "outputs": trace.output,
        "status": trace.status,
        "error": trace.error,
        "elapsed_time": trace.seconds,
        "execution_metadata": {"total_tokens": 0, "engine": trace.engine},
    }
