from pathlib import Path

import pytest

from moatcheck.errors import InputError, OutsideServiceError
from moatcheck.service import api, jobs
from moatcheck.service.jobs import attempt, queue, submit, worker
from moatcheck.service.jobs.attempt import MAX_CRASHES, Attempt
from moatcheck.settings import Settings
from moatcheck.store.database import snapshot
from moatcheck.store.files import file_id, get_file
from moatcheck.store.jobs import get_job


@pytest.fixture
def queued(note, demo_filing):
    filing = api.Upload("10-K.htm", demo_filing.read_bytes())
    return jobs.submit_check(api.Upload("note.md", note()), filings=[filing])


@pytest.fixture
def finished(eventually):
    return lambda job: eventually(lambda: (now := jobs.get_job(job.id)).finished and now)


def take(job, by="a worker"):
    return attempt.take(job.id, by, Settings())


def run(claimed, leaving=lambda: False):
    Attempt(claimed, Settings(), leaving).run()
    return jobs.get_job(claimed.id)


def at_node(monkeypatch, node, act):
    """Calls `act` once, as the node starts."""
    pending = [act]

    def check(*args, on_progress, **options):
        def heard(progress):
            on_progress(progress)
            if progress.trace and progress.trace.node == node and pending:
                pending.pop()()

        return api.check(*args, on_progress=heard, **options)

    monkeypatch.setattr(attempt, "check", check)


def test_a_job_waits_for_a_worker_and_survives_the_loss_of_the_queue(queued, finished):
    assert (queued.status, {node.status for node in queued.nodes}) == ("queued", {"waiting"})
    Path(queue.queue_url(Settings()).removeprefix("sqlite:///")).unlink()
    queue._client.cache_clear()
    with jobs.Worker():
        job = finished(queued)
    assert (job.status, job.ticker, job.verdicts) == ("succeeded", "TRNW", {"verified": 1})
    assert [node.status for node in job.nodes] == ["succeeded"] * 6
    assert api.get_run(job.id).claims.run.id == job.id


def test_progress_can_be_read_and_a_stop_takes_effect_before_the_next_node(queued, monkeypatch):
    seen = []
    at_node(monkeypatch, "apply_rules", lambda: seen.append(jobs.stop_job(queued.id)))
    job = run(take(queued))
    assert (seen[0].status, seen[0].task) == ("running", "Applying the rules")
    assert [node.status for node in seen[0].nodes[:3]] == ["succeeded", "running", "waiting"]
    assert (job.status, job.nodes[2].status) == ("cancelled", "waiting")
    assert api.get_run(job.id).run.status == "cancelled"


def test_a_queued_job_that_is_stopped_never_runs_and_its_files_go(queued, note):
    assert jobs.stop_job(queued.id).status == "cancelled"
    assert take(queued) is None
    with snapshot(Settings()) as connection:
        assert get_file(connection, file_id(note())) is None


def test_a_job_that_is_queued_twice_has_one_workflow(queued):
    with snapshot(Settings()) as connection:
        queue.enqueue(get_job(connection, queued.id), Settings())
    workflows = queue._client(queue.queue_url(Settings())).list_workflows()
    assert [workflow.deduplication_id for workflow in workflows] == [queued.id]


def test_a_job_outlasts_a_server_that_fails_for_a_while(queued, monkeypatch, finished):
    faults = [OutsideServiceError("The Chroma server failed.")] * 2

    def check(*args, **options):
        if faults:
            raise faults.pop()
        return api.check(*args, **options)

    monkeypatch.setattr(attempt, "check", check)
    monkeypatch.setattr(worker, "WATCH_SECONDS", 0.1)
    with jobs.Worker():
        assert finished(queued).status == "succeeded"


def test_a_job_fails_with_the_cause_if_the_server_stays_down(queued, monkeypatch):
    def check(*args, **options):
        raise OutsideServiceError("The Chroma server failed.")

    monkeypatch.setattr(attempt, "check", check)
    tried = [run(take(queued)) for _ in range(MAX_CRASHES)]
    assert [job.status for job in tried] == [*["queued"] * (MAX_CRASHES - 1), "failed"]
    assert tried[-1].error == "The Chroma server failed."


def test_a_worker_that_wakes_after_its_job_was_finished_elsewhere_changes_nothing(
    queued, monkeypatch
):
    sleeper, results = take(queued, "sleeper"), []

    def take_over():
        results.append(run(take(queued, "heir")))

    at_node(monkeypatch, "check_facts", take_over)
    job = run(sleeper)
    assert (job.status, job.finished_at) == ("succeeded", results[0].finished_at)
    detail = api.get_run(job.id)
    assert (detail.run.status, len(detail.claims.facts)) == ("succeeded", 1)


def test_a_run_that_finished_just_before_its_worker_died_is_not_repeated(queued, note, demo_filing):
    take(queued)
    result = api.check(api.Upload("note.md", note()), filings=demo_filing, run_id=queued.id)
    assert run(take(queued)).status == "succeeded"
    assert api.get_run(queued.id).run.started_at == result.run.started_at


def test_a_job_that_kills_its_workers_fails_in_the_end(queued):
    for _ in range(MAX_CRASHES):
        assert take(queued)
    assert take(queued) is None
    job = jobs.get_job(queued.id)
    assert job.status == "failed"
    assert "workers died" in job.error


def test_a_worker_that_leaves_hands_its_job_back(queued, monkeypatch, eventually):
    leaver, reached = jobs.Worker(), []

    def wait_until_it_leaves():
        reached.append(True)
        leaver._leaving.wait()

    at_node(monkeypatch, "apply_rules", wait_until_it_leaves)
    with leaver:
        eventually(lambda: reached)
    assert jobs.get_job(queued.id).status == "queued"
    again = take(queued)
    assert again.crashes == 0
    assert run(again).status == "succeeded"


def test_a_fault_of_ours_fails_the_job_without_showing_its_details(queued, monkeypatch):
    monkeypatch.setattr(attempt, "check", lambda *args, **options: {}["a secret"])
    job = run(take(queued))
    assert job.status == "failed"
    assert "KeyError" in job.error
    assert "a secret" not in job.error


def test_a_full_queue_refuses_more(queued, note, monkeypatch):
    monkeypatch.setattr(submit, "MAX_QUEUED", 1)
    with pytest.raises(jobs.QueueFullError):
        jobs.submit_check(api.Upload("note.md", note()))


@pytest.mark.parametrize(
    ("data", "options"),
    [(b"", {}), (b"x", {"ticker": "?"}), (b"x", {"language": "fr"}), (b"x", {"as_of": "soon"})],
)
def test_plainly_bad_input_is_refused_and_stores_nothing(stored, data, options):
    before = stored()
    with pytest.raises(InputError):
        jobs.submit_check(api.Upload("note.md", data), **options)
    assert stored() == before
