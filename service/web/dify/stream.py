"""A check's progress as Dify's server-sent events."""

import asyncio
import json
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import aclosing
from typing import Any

from moatcheck.errors import MoatcheckError
from moatcheck.service.jobs import Job, follow_job
from moatcheck.service.web.dify.records import WORKFLOW_ID, node_finished, node_started, run_data
from moatcheck.service.web.errors import error_body, status_of
from moatcheck.settings import Settings
from moatcheck.store.database import snapshot
from moatcheck.store.traces import list_traces

PING = "event: ping\n\n"
PING_SECONDS = 10


async def events(job: Job, settings: Settings) -> AsyncIterator[str]:
    """If the client goes away, the check goes on."""
    stream, pinged = _Events(job.id, settings), time.monotonic()
    yield PING
    began = {
        "id": job.id,
        "workflow_id": WORKFLOW_ID,
        "created_at": int(job.created_at.timestamp()),
    }
    yield stream.event("workflow_started", data=began)
    try:
        async with aclosing(follow_job(job.id, settings=settings)) as states:
            async for state in states:
                for event in await asyncio.to_thread(list, stream.since_last(state)):
                    yield event
                if not state.finished and time.monotonic() - pinged >= PING_SECONDS:
                    pinged = time.monotonic()
                    yield PING
    except MoatcheckError as error:
        yield stream.event("error", **error_body(status_of(error), str(error)))


class _Events:
    """Tells of each node's start and end once, even if another worker has to run it again."""

    def __init__(self, run_id: str, settings: Settings) -> None:
        self._run_id = run_id
        self._settings = settings
        self._started: dict[str, dict[str, Any]] = {}
        self._ended: set[str] = set()

    def event(self, name: str, **fields: Any) -> str:
        # In ASCII, since some clients also split lines at U+2028.
        body = {"event": name, "task_id": self._run_id, "workflow_run_id": self._run_id, **fields}
        return f"data: {json.dumps(body)}\n\n"

    def since_last(self, job: Job) -> Iterator[str]:
        reached = {node.node for node in job.nodes if node.status != "waiting"}
        ended = {node.node for node in job.nodes if node.status in ("succeeded", "failed")}
        if reached - self._started.keys() or ended - self._ended:
            yield from self._nodes()
        if job.finished:
            data = run_data(job, self._settings)
            if report := data.outputs.get("report"):
                chunk = {"text": report, "from_variable_selector": ["verify_report", "report"]}
                yield self.event("text_chunk", data=chunk)
            yield self.event("workflow_finished", data=data.model_dump(mode="json"))

    def _nodes(self) -> Iterator[str]:
        with snapshot(self._settings) as connection:
            traces = list_traces(connection, self._run_id)
        for trace in traces:
            if trace.node not in self._started:
                self._started[trace.node] = node_started(self._run_id, trace, int(time.time()))
                yield self.event("node_started", data=self._started[trace.node])
            if trace.status != "running" and trace.node not in self._ended:
                self._ended.add(trace.node)
                data = node_finished(self._started[trace.node], trace)
                yield self.event("node_finished", data=data)
