from dataclasses import replace
from datetime import UTC, date, datetime, timedelta, timezone

import pytest

from moatcheck.schemas.stages import CheckedClaims, VerifiedReport
from moatcheck.schemas.trace import NodeTrace
from moatcheck.store import files, filings, rulebooks, runs, traces
from moatcheck.store.database import transaction

DATA = b"\x00\xff a 10-K"
FILING = filings.StoredFiling(
    "ACME", files.file_id(DATA), "年次.htm", "10-K", symbols=["ACME"], period_end=date(2024, 12, 31)
)
TOKYO = timezone(timedelta(hours=9))
RUN = runs.StoredRun("r1", "ACME", FILING.id, "note.md", datetime(2025, 3, 1, 8, tzinfo=TOKYO))
TRACE = NodeTrace(position=1, node="extract_claims", engine="local", status="running", inputs={})
FACT = {
    "id": 1,
    "claim_type": "factual_claim",
    "claim": "売上高は\x005億ドル",
    "verification_status": "contradicted",
    "verification_attempted": [],
    "what_would_verify": None,
    "confidence_impact": "critical",
}


@pytest.fixture
def db(settings):
    with transaction(settings) as connection:
        yield connection


def test_a_filing_comes_back_byte_for_byte_and_is_kept_once(db):
    assert filings.add_filing(db, FILING, DATA)
    assert not filings.add_filing(db, replace(FILING, name="copy.htm"), DATA)
    assert filings.list_filings(db) == filings.list_filings(db, "ACME") == [FILING]
    assert filings.list_filings(db, "OTHER") == []
    assert files.get_file(db, FILING.id) == DATA


def test_bytes_are_deleted_only_with_the_last_record_that_needs_them(db):
    filings.add_filing(db, FILING, DATA)
    runs.start_run(db, RUN)
    filings.remove_filing(db, FILING)
    assert files.get_file(db, FILING.id) == DATA
    runs.remove_run(db, RUN)
    assert files.get_file(db, FILING.id) is None


def test_a_finished_run_keeps_its_claims_reports_and_counts(db):
    claims = CheckedClaims(ticker="ACME", report_source="note.md", claims=[FACT])
    report = VerifiedReport(markdown="# 報告", html="<h1>報告</h1>")
    files.add_file(db, DATA)
    runs.start_run(db, RUN)
    assert runs.get_run(db, "r1") == RUN
    assert runs.get_claims(db, "r1") is None
    runs.finish_run(db, "r1", claims, report)
    stored = runs.get_run(db, "r1")
    assert (stored.status, stored.verdicts) == ("succeeded", {"contradicted": 1})
    assert stored.finished_at.tzinfo == UTC
    assert (runs.get_claims(db, "r1"), runs.get_report(db, "r1")) == (claims, report)


def test_a_failed_run_keeps_any_error_text_and_can_be_started_again(db):
    files.add_file(db, DATA)
    runs.start_run(db, RUN)
    runs.abandon_run(db, "r1", "failed", "bad \x00 byte \ud800")
    assert runs.get_run(db, "r1").error == "bad \ufffd byte ?"
    runs.start_run(db, RUN)
    assert runs.list_runs(db) == [RUN]


def test_runs_are_listed_newest_first_a_page_at_a_time(db):
    files.add_file(db, DATA)
    for day, ticker in enumerate(["ACME", "OTHER", "ACME"]):
        started = RUN.started_at + timedelta(days=day)
        runs.start_run(db, replace(RUN, id=f"r{day}", ticker=ticker, started_at=started))
    assert [run.id for run in runs.list_runs(db, "ACME")] == ["r2", "r0"]
    assert [run.id for run in runs.list_runs(db, limit=1, offset=1)] == ["r1"]


def test_a_nodes_end_replaces_its_start(db):
    ended = TRACE.model_copy(update={"status": "succeeded", "seconds": 1.5, "output": {"a": 1}})
    files.add_file(db, DATA)
    runs.start_run(db, RUN)
    traces.save_trace(db, "r1", TRACE)
    traces.save_trace(db, "r1", ended)
    assert traces.list_traces(db, "r1") == [ended]
    assert traces.list_traces(db, "r1", outputs=False)[0].output is None
    runs.remove_run(db, RUN)
    assert traces.list_traces(db, "r1") == []


def test_the_last_rulebook_added_is_in_force_even_if_it_is_an_old_one_again(db):
    assert rulebooks.get_rulebook(db) is None
    for version in ("first", "second", "first"):
        rulebooks.add_rulebook(db, version, {"name": version}, "a note")
    assert rulebooks.get_rulebook(db) == {"name": "first"}
