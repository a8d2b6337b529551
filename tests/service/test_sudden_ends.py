"""A process that is killed, fills the disk, crashes or loses its reader."""

import os
import shutil
import signal
import subprocess
import sys
from datetime import UTC, datetime

import pytest
import typer

from moatcheck.service import api, jobs
from moatcheck.service.checking.liveness import KILLED, marked_alive
from moatcheck.settings import Settings
from moatcheck.store import files, runs
from moatcheck.store.database import transaction

STUCK_IN_A_NODE = """
import time
from moatcheck.service import api

def stick(progress):
    if progress.trace:
        print(flush=True)
        time.sleep(600)

api.demo(on_progress=stick)
"""


def test_a_check_is_running_while_its_process_lives_and_failed_once_it_is_killed(home):
    command = [sys.executable, "-c", STUCK_IN_A_NODE]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        try:
            assert process.stdout.readline()
            [run] = api.list_runs()
            assert (run.status, jobs.get_job(run.id).nodes[0].status) == ("running", "running")
        finally:
            process.send_signal(signal.SIGKILL)
    [job] = jobs.list_jobs()
    assert (job.status, job.error, job.nodes[0].status) == ("failed", KILLED, "failed")
    assert api.get_run(run.id).run.status == "failed"
    assert list((home / "running").iterdir()) == []


ON_A_FULL_DISK = """
import resource
from moatcheck.service.cli import main

resource.setrlimit(resource.RLIMIT_FSIZE, (200_000, 200_000))
main(["demo"])
"""


def test_a_disk_that_fills_during_a_check_loses_nothing(tmp_path):
    first = api.demo()
    shutil.rmtree(Settings().home / "cache")
    command = [sys.executable, "-B", "-c", ON_A_FULL_DISK]
    ended = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert (ended.returncode, "Traceback" in ended.stderr) == (2, False)
    assert "Check the disk's space" in ended.stderr.splitlines()[-1]

    assert [run.status for run in api.list_runs()] == ["failed", "succeeded"]
    assert api.get_run(first.run.id).claims.claims == first.claims.claims
    assert api.demo().claims.claims == first.claims.claims


def test_another_machines_run_lasts_as_long_as_its_lock(postgres_url, tmp_path, eventually):
    here, there = (Settings(database_url=postgres_url, home=tmp_path / name) for name in "ab")
    with transaction(there) as connection:
        report = files.add_file(connection, b"A note")
        run = runs.StoredRun("far", "TRNW", report, "note.md", datetime.now(UTC))
        runs.start_run(connection, run)
    with marked_alive(run, there):
        assert jobs.get_job("far", settings=here).status == "running"
    eventually(lambda: jobs.get_job("far", settings=here).error == KILLED)


@pytest.mark.parametrize(
    ("error", "status", "said"),
    [(ZeroDivisionError, 70, "Traceback"), (typer.Abort, 130, "Aborted")],
)
def test_a_crash_never_passes_for_a_contradiction(moatcheck, monkeypatch, error, status, said):
    def crash(*args, **options):
        raise error

    monkeypatch.setattr(api, "check", crash)
    ended = moatcheck("check", "note.md", "--strict", "--json")
    assert (ended.status, ended.out, said in ended.err) == (status, "", True)


@pytest.mark.parametrize("options", [["--json"], []])
def test_a_closed_pipe_never_passes_for_a_contradiction(options):
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "moatcheck", "research", "Acme's risks", "--dry-run", *options]
    ended = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (ended.returncode, ended.stderr) == (141, b"")
