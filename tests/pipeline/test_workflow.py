"""The workflow's own behaviour, with an engine small enough to see through."""

import asyncio
import gc
import weakref
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import UTC, date, datetime

import pytest

from moatcheck.errors import CancelledError, GateError, InputError, OutsideServiceError
from moatcheck.kb.filings.knowledge import CompanyKnowledge
from moatcheck.kb.rulebook import starter_rulebook
from moatcheck.pipeline.engine import Engine
from moatcheck.pipeline.workflow import ClaimWorkflow, WorkflowInput, run_workflow
from moatcheck.reading.document import Document
from moatcheck.schemas.claims import ExtractedFact, Fact, Source
from moatcheck.schemas.run import Run
from moatcheck.schemas.stages import (
    CheckedClaims,
    ExtractedClaims,
    RuledClaims,
    VerifiedReport,
    WrittenReport,
)
from moatcheck.schemas.trace import NODES
from moatcheck.settings import Settings


def extract(report, filings, run, settings):
    source = Source(quote=report.text)
    fact = ExtractedFact(id=1, claim_type="factual_claim", claim=report.text, source=source)
    return ExtractedClaims(ticker=filings.ticker, report_source=report.name, run=run, claims=[fact])


def check(claims, filings, settings):
    verdict = {
        "verification_status": "verified",
        "verification_attempted": [],
        "what_would_verify": None,
        "confidence_impact": "none",
    }
    facts = [Fact(**dict(claim), **verdict) for claim in claims.claims]
    return CheckedClaims(**{**dict(claims), "claims": facts})


ENGINE = Engine(
    name="tiny",
    extract_claims=extract,
    apply_rules=lambda claims, rulebook, settings: RuledClaims(**dict(claims)),
    check_facts=check,
    verify_claims=lambda claims, rulebook, settings: claims,
    write_report=lambda claims: WrittenReport(markdown=claims.claims[0].claim, html="<p>"),
    verify_report=lambda claims, report, rulebook, settings: VerifiedReport(**dict(report)),
)


def job(text="Sales were $5m."):
    run = Run(
        id="r1",
        started_at=datetime.now(UTC),
        language="en",
        as_of=date(2025, 1, 1),
        rulebook_version="v1",
        warnings=["Page 2 is a scan."],
    )
    filings = CompanyKnowledge("ACME", [], Settings())
    return WorkflowInput(
        Document("note.md", text, ()), filings, starter_rulebook(), run, Settings()
    )


def drops_claims(claims, rulebook, settings):
    return claims.model_copy(update={"claims": []})


def raises(error):
    def node(*args):
        raise error

    return node


def test_each_node_runs_once_in_order_and_leaves_a_trace():
    traces = []
    claims, report = run_workflow(job(), ENGINE, on_trace=traces.append)
    assert report.markdown == "Sales were $5m."
    assert [(trace.node, trace.status) for trace in traces] == [
        (node, status) for node in NODES for status in ("running", "succeeded")
    ]
    assert [(time.node, time.engine) for time in claims.run.nodes] == [(n, "tiny") for n in NODES]
    assert traces[5].inputs["claims"] == {"output_of": "apply_rules"}
    assert traces[5].output["claims"][0]["verification_status"] == "verified"


def test_a_gate_stops_the_run_at_the_node_that_dropped_a_claim():
    traces = []
    with pytest.raises(GateError, match=r"verify_claims .* claim 1 has vanished"):
        run_workflow(job(), replace(ENGINE, verify_claims=drops_claims), on_trace=traces.append)
    assert (traces[-1].node, traces[-1].status) == ("verify_claims", "failed")
    assert "vanished" in traces[-1].error


def test_a_nodes_own_error_reaches_the_caller_as_it_is_and_is_not_logged(caplog):
    error = InputError("note.md: too many claims.")
    with pytest.raises(InputError) as caught:
        run_workflow(job(), replace(ENGINE, extract_claims=raises(error), fallback=ENGINE))
    assert caught.value is error
    assert not [record for record in caplog.records if record.levelname != "DEBUG"]


@pytest.mark.parametrize("node", [drops_claims, raises(OutsideServiceError("No reply."))])
def test_a_failed_node_falls_back_and_the_run_says_so(node):
    engine = replace(ENGINE, name="model", verify_claims=node, fallback=ENGINE)
    claims, _ = run_workflow(job(), engine)
    assert len(claims.facts) == 1
    assert [time.node for time in claims.run.nodes if time.engine == "tiny"] == ["verify_claims"]
    assert "tiny engine ran verify_claims after model failed" in claims.run.warnings[-1]


def test_a_node_can_add_a_warning_but_not_lose_one():
    def warns(claims, rulebook, settings):
        run = claims.run.model_copy(update={"warnings": ["A rule was skipped."]})
        return claims.model_copy(update={"run": run})

    claims, _ = run_workflow(job(), replace(ENGINE, verify_claims=warns))
    assert claims.run.warnings == ["Page 2 is a scan.", "A rule was skipped."]


def test_a_cancelled_run_finishes_its_node_and_starts_no_other():
    traces = []
    with pytest.raises(CancelledError, match="before node check_facts"):
        run_workflow(job(), ENGINE, on_trace=traces.append, cancelled=lambda: len(traces) > 2)
    assert (traces[-1].node, traces[-1].status) == ("apply_rules", "succeeded")


def test_it_runs_inside_an_event_loop_and_a_node_may_start_its_own():
    def waits(claims, rulebook, settings):
        return asyncio.run(asyncio.sleep(0, claims))

    async def notebook_cell():
        return run_workflow(job(), replace(ENGINE, verify_claims=waits))

    assert asyncio.run(notebook_cell())[1].markdown == "Sales were $5m."


def test_runs_in_threads_do_not_mix():
    texts = [f"Sales were ${number}m." for number in range(8)]
    with ThreadPoolExecutor(8) as pool:
        reports = pool.map(lambda text: run_workflow(job(text), ENGINE)[1].markdown, texts)
    assert list(reports) == texts


def test_a_long_run_is_never_timed_out():
    assert ClaimWorkflow(job(), runner=None)._timeout is None


def test_a_finished_run_holds_no_memory():
    jobs = [job() for _ in range(5)]
    references = [weakref.ref(each) for each in jobs]
    while jobs:
        run_workflow(jobs.pop(), ENGINE)
    gc.collect()
    # The last one's thread may still be ending.
    assert sum(reference() is not None for reference in references) <= 1
