"""The six nodes as a llama-index Workflow. Each event carries one node's output to the next."""

import asyncio
import contextvars
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import TYPE_CHECKING

# What llama_index.core.workflow re-exports, without the seconds that importing the rest takes.
from workflows import Workflow, step
from workflows.events import Event, StartEvent, StopEvent

from moatcheck.pipeline.engine import Engine
from moatcheck.pipeline.runner import NodeRunner
from moatcheck.reading.document import Document
from moatcheck.schemas.run import Run
from moatcheck.schemas.stages import (
    CheckedClaims,
    ExtractedClaims,
    RuledClaims,
    VerifiedReport,
    WrittenReport,
)
from moatcheck.schemas.trace import NodeTrace
from moatcheck.settings import Settings

if TYPE_CHECKING:
    from moatcheck.kb.filings.knowledge import CompanyKnowledge
    from moatcheck.kb.rulebook import Rulebook


@dataclass(frozen=True)
class WorkflowInput:
    report: Document
    filings: "CompanyKnowledge"
    rulebook: "Rulebook"
    run: Run
    settings: Settings


class Extracted(Event):
    claims: ExtractedClaims


class Ruled(Event):
    claims: RuledClaims


class Checked(Event):
    claims: CheckedClaims


class Verified(Event):
    claims: CheckedClaims


class Written(Event):
    claims: CheckedClaims
    report: WrittenReport


class Finished(StopEvent):
    claims: CheckedClaims
    report: VerifiedReport


class ClaimWorkflow(Workflow):
    """The steps are synchronous, so each runs in a thread and may start its own event loop."""

    def __init__(self, job: WorkflowInput, runner: NodeRunner) -> None:
        super().__init__(timeout=None)  # The default would stop a long report at 45 s.
        self._job = job
        self._node = runner
        self._filings = {"filings": [filing.name for filing in job.run.filings]}
        self._rulebook = {"rulebook": job.run.rulebook_version}

    @step
    def extract_claims(self, event: StartEvent) -> Extracted:
        from moatcheck.pipeline.corrections.edits import with_edited_thesis

        job = self._job

        def extract(engine: Engine) -> ExtractedClaims:
            found = engine.extract_claims(job.report, job.filings, job.run, job.settings)
            # Here, since no later node may drop a claim.
            return with_edited_thesis(found, job.report, job.filings, job.rulebook)

        inputs = {"report": job.report.name, **self._filings}
        claims = self._node("extract_claims", ExtractedClaims, inputs, extract)
        return Extracted(claims=self._node.stamped(claims))

    @step
    def apply_rules(self, event: Extracted) -> Ruled:
        job = self._job
        claims = self._node(
            "apply_rules",
            RuledClaims,
            {"claims": {"output_of": "extract_claims"}, **self._rulebook},
            lambda engine: engine.apply_rules(event.claims, job.rulebook, job.settings),
        )
        return Ruled(claims=self._node.stamped(claims))

    @step
    def check_facts(self, event: Ruled) -> Checked:
        job = self._job
        claims = self._node(
            "check_facts",
            CheckedClaims,
            {"claims": {"output_of": "apply_rules"}, **self._filings},
            lambda engine: engine.check_facts(event.claims, job.filings, job.settings),
        )
        return Checked(claims=self._node.stamped(claims))

    @step
    def verify_claims(self, event: Checked) -> Verified:
        job = self._job
        claims = self._node(
            "verify_claims",
            CheckedClaims,
            {"claims": {"output_of": "check_facts"}, **self._rulebook},
            lambda engine: engine.verify_claims(event.claims, job.rulebook, job.settings),
        )
        return Verified(claims=self._node.stamped(claims))

    @step
    def write_report(self, event: Verified) -> Written:
        report = self._node(
            "write_report",
            WrittenReport,
            {"claims": {"output_of": "verify_claims"}},
            # Stamped anew, so that a fallback's report says why it was needed.
            lambda engine: engine.write_report(self._node.stamped(event.claims)),
        )
        return Written(claims=event.claims, report=report)

    @step
    def verify_report(self, event: Written) -> Finished:
        job = self._job
        report = self._node(
            "verify_report",
            VerifiedReport,
            {
                "claims": {"output_of": "verify_claims"},
                "report": {"output_of": "write_report"},
                **self._rulebook,
            },
            lambda engine: engine.verify_report(
                event.claims, event.report, job.rulebook, job.settings
            ),
        )
        return Finished(claims=self._node.stamped(event.claims), report=report)


def run_workflow(
    job: WorkflowInput,
    engine: Engine,
    *,
    on_trace: Callable[[NodeTrace], None] = lambda trace: None,
    cancelled: Callable[[], bool] = lambda: False,
) -> tuple[CheckedClaims, VerifiedReport]:
    """Blocks until the last node ends. Works from any thread, even inside a running event loop.

    `on_trace` hears each node start and end, and `cancelled` is asked before each; both are
    called from another thread.
    """
    left = threading.Event()

    def tell(trace: NodeTrace) -> None:
        if not left.is_set():
            on_trace(trace)

    async def run() -> Finished:
        runner = NodeRunner(
            engine, job.run, job.report.text, tell, lambda: left.is_set() or cancelled()
        )
        finished: Finished = await ClaimWorkflow(job, runner).run()
        return finished

    # The loop gets a thread of its own, since the caller's may have one already, as in a notebook.
    pool = ThreadPoolExecutor(1, thread_name_prefix="moatcheck-workflow")
    try:
        context = contextvars.copy_context()
        finished = pool.submit(lambda: context.run(asyncio.run, run())).result()
    finally:
        left.set()  # After Ctrl-C the current node ends unheard, and no other starts.
        pool.shutdown(wait=False)
    return finished.claims, finished.report
