import asyncio
import shutil
from dataclasses import replace

import pytest

from moatcheck.kb.rulebook import starter_rulebook
from moatcheck.schemas.trace import NODES
from moatcheck.service import api
from moatcheck.store.database import transaction
from moatcheck.store.rulebooks import add_rulebook

NOTE = api.Upload("../メモ.md", b"# Tarnwick (TRNW)\n\nNet sales were $1,670 million in 2024.")


@pytest.fixture
def check(demo_filing):
    return lambda report=NOTE, **options: api.check(report, filings=demo_filing, **options)


def failing(error):
    def node(*args):
        raise error

    return replace(api.local_engine(), check_facts=node)


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_a_run_is_kept_whole_and_needs_no_cache(check, home, request, database):
    url = request.getfixturevalue("postgres_url") if database == "postgresql" else ""
    settings = api.Settings(database_url=url)
    result = check(settings=settings)
    assert [fact.stated for fact in result.contradicted] == ["$1,670 million"]
    shutil.rmtree(home / "cache")
    kept = api.get_run(result.run.id, settings=settings)
    assert api.list_runs("trnw", settings=settings) == [kept.run]
    assert (kept.run.status, kept.run.verdicts) == ("succeeded", {"contradicted": 1})
    assert (kept.claims, kept.report) == (result.claims, result.report)
    assert kept.original == api.Upload("メモ.md", NOTE.data)
    assert [(t.node, t.status) for t in kept.traces] == [(node, "succeeded") for node in NODES]
    elsewhere = api.Settings(database_url=url, home=home / "other") if url else settings
    assert api.check(NOTE, settings=elsewhere).claims.claims == result.claims.claims


def test_others_can_follow_a_run_as_it_goes(check):
    seen = []

    def follow(progress):
        if progress.trace and progress.trace.status == "running":
            run = api.get_run("mine")
            seen.append((progress.done, run.run.status, run.traces[-1].node))

    check(run_id="mine", on_progress=follow)
    assert seen == [(done, "running", node) for done, node in enumerate(NODES)]


def test_a_failed_run_says_where_and_can_be_repeated_under_its_id(check):
    with pytest.raises(api.OutsideServiceError):
        check(run_id="mine", engine=failing(api.OutsideServiceError("No reply.")))
    failed = api.get_run("mine")
    assert (failed.run.status, failed.run.error, failed.claims) == ("failed", "No reply.", None)
    assert [trace.status for trace in failed.traces] == ["succeeded", "succeeded", "failed"]
    check(run_id="mine")
    assert [(run.status, run.error) for run in api.list_runs()] == [("succeeded", None)]


def test_input_that_a_node_refuses_changes_nothing(check, stored, tmp_path):
    before = stored()
    with pytest.raises(api.InputError):
        check(engine=failing(api.InputError("Too many claims.")), out=tmp_path / "out")
    assert stored() == before
    assert not (tmp_path / "out").exists()


def test_a_cancelled_run_is_recorded_as_cancelled(check):
    with pytest.raises(api.CancelledError):
        check(cancelled=lambda: True)
    assert [run.status for run in api.list_runs()] == ["cancelled"]


def test_a_run_uses_and_names_the_workspaces_latest_rulebook(check):
    ours = starter_rulebook().model_copy(update={"name": "ours"})
    with transaction(api.Settings()) as connection:
        add_rulebook(connection, ours.version, ours.model_dump(mode="json"), "Renamed.")
    assert check().run.rulebook_version == ours.version != starter_rulebook().version


def test_the_claims_do_not_depend_on_the_index_or_on_earlier_checks(demo_filing):
    ahead = api.demo().claims.claims
    api.add_filings(demo_filing)
    assert api.demo().claims.claims == ahead


def test_a_check_runs_in_a_notebook(check):
    async def cell():
        return check()

    assert "1 contradicted" in repr(asyncio.run(cell()))


def test_an_unknown_run_is_refused():
    with pytest.raises(api.InputError, match="nope: is no run"):
        api.get_run("nope")
