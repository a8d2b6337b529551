"""After a removal, every byte of the workspace is searched for the report's words."""

import io
import json
import stat
import sys

import pytest
from fastapi.testclient import TestClient
from sqlalchemy import select

from moatcheck.errors import InputError
from moatcheck.kb.rulebook import Category
from moatcheck.kb.search.vectors import StoredText, VectorCollection
from moatcheck.llm import connect
from moatcheck.pipeline.corrections.likeness import gist_of
from moatcheck.service import api, batches, jobs
from moatcheck.service.jobs.attempt import Attempt, take
from moatcheck.service.knowledge.rulebook import add_version, current_rulebook, rulebook_to_change
from moatcheck.service.web import create_app
from moatcheck.settings import Settings
from moatcheck.store.database import snapshot, transaction
from moatcheck.store.tables import metadata
from tests.scripted_model import ScriptedModel

# Lower case, since names with capitals are left out of what is embedded.
SECRETS = ("zanzibar", "極秘案件")
ADVANTAGE = (
    "## Competitive advantages\n\n**Dense {} network.** Tarnwick's dense {} network of branches "
    "is a competitive advantage that rivals cannot match, because it lowers the cost of delivery."
)


@pytest.fixture
def secret(note):
    remark = ADVANTAGE.format("zanzibar & co", "zanzibar 極秘案件")
    return api.Upload("zanzibar-極秘案件.md", note(remark=remark))


def holding(home):
    """The files that hold a secret, as UTF-8 or as JSON escapes it."""
    spellings = {s.encode() for word in SECRETS for s in (word, json.dumps(word)[1:-1])}
    files = {path: path.read_bytes() for path in home.rglob("*") if path.is_file()}
    found = (path for path, data in files.items() if any(s in data for s in spellings))
    return {"/".join(path.relative_to(home).parts[:2]) for path in found}


def answer(monkeypatch, typed):
    monkeypatch.setattr(sys, "stdin", io.StringIO(typed))


def test_nothing_of_a_report_is_left_after_its_last_check_and_its_feedback(
    home, secret, note, demo_filing, moatcheck, monkeypatch
):
    client = TestClient(create_app(worker=False), "http://localhost")
    client.post("/v1/files/upload", files={"file": (secret.name, secret.data)})
    first = api.check(secret, filings=demo_filing, language="en")
    (advantage,) = first.claims.advantages
    api.submit_feedback(first.run.id, advantage.id, reviewer="Y", score=10, answer="<zanzibar>*")
    api.approve_feedback(None, by="Y")
    with transaction(Settings()) as connection:  # As confirming a theme would, with more companies.
        book = rulebook_to_change(connection)
        members = (gist_of(book.feedback[0]),)
        named = [Category(name=n, members=members) for n in (advantage.descriptive_label, "Reach")]
        changed = book.model_copy(update={"categories": tuple(named)})
        add_version(connection, book, changed, f"Category {named[0].name} confirmed")
    (row,) = batches.submit_batch(batches.uploaded_rows([secret], [])).rows
    Attempt(take(row.job_id, "a worker", Settings()), Settings(), lambda: False).run()
    waiting = jobs.submit_check(secret)
    other = api.check(api.Upload("other.md", note(remark=ADVANTAGE.format("local", "local"))))
    assert "zanzibar" in other.report.markdown  # It cites the feedback.
    assert "zanzibar" in other.claims.advantages[0].category
    with ScriptedModel(respond=lambda request: "On zanzibar") as server:
        connect(server.spec(), Settings()).write("Be brief.", "Sum it up.")
    assert holding(home) == {"moatcheck.db", "cache/chroma", "cache/llm"}
    assert first.run.id in moatcheck("checks", "list", "--ticker", "trnw").out

    outcome = moatcheck("checks", "remove", first.run.id, "--yes")
    assert row.job_id in outcome.err and waiting.id in outcome.err
    assert len(api.list_feedback()) == 1
    answer(monkeypatch, "y\nn\n")
    outcome = moatcheck("checks", "remove", row.job_id, waiting.id)
    assert "dense zanzibar" in outcome.out
    assert f"checks remove {first.run.id}" in outcome.err
    assert holding(home) == {"moatcheck.db"}

    # As while a service runs: SQLite deletes its log only when the last connection closes.
    with snapshot(Settings()) as held:
        held.rollback()
        assert moatcheck("checks", "remove", first.run.id, "--yes").status == 0
        assert holding(home) == set()
    assert (api.list_feedback(), batches.list_batches()) == ([], [])
    assert current_rulebook(Settings()).categories == (Category(name="Reach"),)
    kept = api.get_run(other.run.id)
    assert [job.id for job in jobs.list_jobs()] == [other.run.id]
    scores = [each.claims.advantages[0].rule_evaluation.confidence for each in (kept, other)]
    assert scores[0] == scores[1]
    assert "Dense local network" in kept.report.markdown
    assert api.check(kept.original).claims.advantages[0].rule_evaluation.confidence > scores[0]


def test_a_refusal_removes_nothing(secret, stored, moatcheck, monkeypatch):
    waiting, running = jobs.submit_check(secret), jobs.submit_check(secret)
    with jobs.Worker(queues=["research"]) as worker:
        take(running.id, worker.id, Settings())
        with pytest.raises(InputError, match="is still running"):
            api.remove_checks([waiting.id, running.id])
    before = stored()
    assert "is no check" in moatcheck("checks", "remove", waiting.id, "other", "--yes").err
    answer(monkeypatch, "")
    assert moatcheck("checks", "remove", waiting.id).status == 2
    assert stored() == before


def test_the_api_removes_a_stopped_check_and_its_upload(home, secret):
    client = TestClient(create_app(worker=False), "http://localhost")
    client.post("/v1/files/upload", files={"file": (secret.name, secret.data)})
    address = f"/api/checks/{jobs.stop_job(jobs.submit_check(secret).id).id}"
    assert client.delete(f"{address}?dry_run=true").json()["checks"][0]["report_id"] is None
    assert holding(home) == {"moatcheck.db"}
    assert client.delete(address).status_code == 200
    assert (client.delete(address).status_code, holding(home)) == (404, set())


def test_postgresql_writes_its_tables_anew(postgres_url, secret):
    settings = Settings(database_url=postgres_url)
    job = jobs.submit_check(secret, settings=settings)

    def in_its_files():
        with snapshot(settings) as connection:
            connection.exec_driver_sql("CHECKPOINT")
            read = "SELECT pg_read_binary_file(pg_relation_filepath('{}'))"
            files = (connection.exec_driver_sql(read.format(t)).scalar() for t in metadata.tables)
            return any(b"zanzibar" in data for data in files)

    assert in_its_files()
    api.remove_checks(job.id, settings=settings)
    assert not in_its_files()
    with snapshot(settings) as connection:
        assert connection.execute(select(metadata.tables["files"])).all() == []


def test_no_memory_of_ours_is_left_in_the_index_of_a_filings_vectors(home, secret):
    entries = [StoredText("any", "A dense network"), StoredText("any", "Net sales")]
    vectors = VectorCollection("filings TRNW", Settings()).vectors(entries)
    (index,) = home.rglob("data_level0.bin")
    assert set(index.read_bytes()) == {0}
    with index.open("r+b") as file:  # As an earlier release left it.
        file.write(secret.data)
    api.remove_checks(jobs.submit_check(secret).id)
    assert holding(home) == set()
    again = VectorCollection("filings TRNW", Settings())
    assert again.missing(entries) == [] and (again.vectors(entries) == vectors).all()


def test_a_chroma_server_keeps_only_the_filings(chroma_server, secret):
    settings = Settings(chroma_url=chroma_server[0])
    held = [VectorCollection(name, settings) for name in ("feedback", "filings TRNW")]
    for collection in held:
        collection.vectors([StoredText("any", "A dense network")])
    api.remove_checks(jobs.submit_check(secret).id, settings=settings)
    assert [collection.count() for collection in held] == [0, 1]


def is_private(path):
    return not stat.S_IMODE(path.stat().st_mode) & 0o077


@pytest.mark.parametrize("has_other_things", [False, True])
def test_a_workspace_is_closed_to_others_though_it_was_open(home, tmp_path, has_other_things):
    api.list_runs()
    assert all(map(is_private, [home, *home.iterdir()]))
    older = home.rename(tmp_path / "older")
    own = list(older.iterdir())
    others = [older / "notes"] * has_other_things
    for path in others:
        path.mkdir()
    for path in (older, *own, *others):
        path.chmod(0o755)
    api.list_runs(settings=Settings(home=older))
    assert all(map(is_private, own))
    assert (is_private(older), any(map(is_private, others))) == (not has_other_things, False)
