"""Each release leaves a workspace here, by scripts/write_workspace_fixture.py."""

import lzma
import sqlite3
import tomllib
from contextlib import closing
from pathlib import Path

import pytest
from fastapi.testclient import TestClient

from moatcheck.service import api, jobs
from moatcheck.service.batches import list_batches
from moatcheck.service.knowledge.editing import edition_of, try_rule
from moatcheck.service.knowledge.rulebook import current_rulebook
from moatcheck.service.web import create_app
from moatcheck.settings import Settings

FOLDER = Path(__file__).with_name("workspaces")


@pytest.fixture(params=sorted(FOLDER.glob("*.sql.xz")), ids=lambda path: path.name)
def demo_run(request, home):
    home.mkdir()
    with closing(sqlite3.connect(home / "moatcheck.db")) as database:
        database.executescript(lzma.decompress(request.param.read_bytes()).decode())
    return api.get_run(api.list_runs()[-1].id)


def test_this_release_has_left_a_workspace():
    project = tomllib.loads((FOLDER.parents[2] / "pyproject.toml").read_text("utf-8"))["project"]
    assert (FOLDER / f"{project['version']}.sql.xz").exists()


def test_every_record_can_be_read(demo_run):
    assert [(f.ticker, f.name) for f in api.list_filings()] == [("TRNW", "10-K.htm")]
    assert demo_run.original.data.startswith(b"# Tarnwick")
    assert [trace.status for trace in demo_run.traces] == ["succeeded"] * 6
    assert demo_run.claims.advantages[0].descriptive_label in demo_run.report.markdown
    assert [answer.status for answer in api.list_feedback()] == ["approved"] * 2

    [batch] = list_batches()
    assert [row.status for row in batch.rows] == ["succeeded", "failed"]
    [fact] = api.get_run(batch.rows[0].job_id).claims.facts
    assert (fact.stated, fact.verification_status) == ("14.8%", "contradicted")
    assert {demo_run.run.id, batch.rows[0].job_id} <= {job.id for job in jobs.list_jobs()}


def test_its_own_rulebook_is_in_force_and_a_rule_can_be_tried_on_its_checks(demo_run):
    assert "H" in [pattern.id for pattern in api.list_knowledge("patterns")]
    rule = current_rulebook(Settings()).rules[0]
    trial = try_rule(rule, edition_of(rule), Settings())
    assert (trial.companies, trial.moves) == (1, [])


def test_a_job_that_was_waiting_is_finished(demo_run, eventually):
    [waiting] = [job for job in jobs.list_jobs() if job.status == "queued"]
    with jobs.Worker():
        eventually(lambda: jobs.get_job(waiting.id).finished)
    assert jobs.get_job(waiting.id).verdicts == {"contradicted": 1}


def test_every_page_can_be_shown(demo_run):
    run = f"/checks/{demo_run.run.id}"
    paths = ["/checks", "/coverage", "/feedback", "/feedback/learning", "/knowledge", "/filings"]
    paths += [
        run,
        *(f"{run}/{page}" for page in ("feedback", "scores", "changes", "steps", "thesis")),
    ]
    paths += [f"{run}/claims/{claim.id}" for claim in demo_run.claims.claims]
    client = TestClient(create_app(Settings(), worker=False), "http://localhost")
    assert [path for path in paths if client.get(path).status_code != 200] == []


def test_its_filing_and_feedback_serve_a_new_check(demo_run):
    claims = api.check(demo_run.original).claims
    scored = demo_run.claims.advantages[0]
    [again] = [claim for claim in claims.advantages if claim.source.quote == scored.source.quote]
    assert "feedback" in {change.source for change in again.rule_evaluation.confidence_adjustments}

    old = next(f for f in demo_run.claims.facts if f.verification_status == "contradicted")
    [new] = [
        f for f in claims.facts if (f.source.quote, f.stated) == (old.source.quote, old.stated)
    ]
    assert new.verification_status == "verified"
