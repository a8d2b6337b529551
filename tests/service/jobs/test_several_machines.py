import re

import chromadb
from sqlalchemy import select

from moatcheck.kb.search.chroma import with_chroma
from moatcheck.service import api, jobs
from moatcheck.settings import Settings
from moatcheck.store.database import snapshot
from moatcheck.store.jobs import jobs as jobs_table
from moatcheck.store.runs import runs

# Enough to make a check search the filing and the rulebook.
ADVANTAGE = "Tarnwick's dense branch network is a competitive advantage that rivals cannot match."


def test_two_workers_share_a_queue_and_every_job_finishes_once_though_one_is_killed(
    postgres_url, chroma_server, spawn, eventually, tmp_path, note, demo_filing
):
    chroma_url, _ = chroma_server
    shared = {"database_url": postgres_url, "chroma_url": chroma_url, "worker_timeout": 10}
    settings = Settings(**shared)
    doomed, survivor = (spawn("worker", home=tmp_path / name, **shared) for name in "ab")
    doomed_id, survivor_id = (
        eventually(lambda w=worker: re.search(r"Worker (\S+)", w.log.read_text()))[1]
        for worker in (doomed, survivor)
    )
    filing = api.Upload("10-K.htm", demo_filing.read_bytes())
    report = api.Upload("note.md", note(remark=ADVANTAGE))
    # One more than the two workers take at once.
    ids = [jobs.submit_check(report, filings=[filing], settings=settings).id for _ in range(5)]

    def rows(query):
        with snapshot(settings) as connection:
            return connection.execute(query).all()

    mid_run = select(runs.c.id).join(jobs_table, runs.c.id == jobs_table.c.id)
    mid_run = mid_run.where(jobs_table.c.worker == doomed_id, runs.c.status == "running")
    eventually(lambda: rows(mid_run))
    doomed.kill()
    doomed.wait()
    orphans = {row.id for row in rows(mid_run)}
    assert orphans
    eventually(lambda: all(job.finished for job in jobs.list_jobs(settings=settings)))
    survivor.terminate()
    assert survivor.wait() == 0

    ended = {row.id: row for row in rows(select(jobs_table))}
    assert {id: row.status for id, row in ended.items()} == dict.fromkeys(ids, "succeeded")
    assert {(ended[id].worker, ended[id].crashes) for id in orphans} == {(survivor_id, 1)}
    logs = doomed.log.read_text() + survivor.log.read_text()
    assert sorted(re.findall(r"Finished (\S+)", logs)) == sorted(ids)
    results = [api.get_run(id, settings=settings).claims.claims for id in ids]
    assert {claim.claim_type for claim in results[0]} == {"factual_claim", "competitive_advantage"}
    assert all(claims == results[0] for claims in results)

    assert list(tmp_path.rglob("moatcheck.db*")) == list(tmp_path.glob("*/cache/chroma")) == []
    quiet = chromadb.Settings(anonymized_telemetry=False)
    with chromadb.HttpClient("127.0.0.1", int(chroma_url.rpartition(":")[2]), settings=quiet) as db:
        assert any("trnw" in found.name and found.count() for found in db.list_collections())


def test_a_read_that_meets_another_workers_first_write_is_tried_again(chroma_server):
    faults = [chromadb.errors.InternalError("Nothing found on disk")] * 2

    def read(client):
        if faults:
            raise faults.pop()
        return client.count_collections()

    assert with_chroma("any", Settings(chroma_url=chroma_server[0]), read) == 0
