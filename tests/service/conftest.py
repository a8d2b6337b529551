import os
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from dataclasses import dataclass

import pytest

from moatcheck.service.checking import DEMO
from moatcheck.service.cli import main
from moatcheck.settings import Settings
from moatcheck.store.database import snapshot


@dataclass
class Outcome:
    status: int
    out: str
    err: str


@pytest.fixture
def moatcheck(capsys, tmp_path, monkeypatch):
    """Runs the command line in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def run(*args):
        with pytest.raises(SystemExit) as end:
            main([str(arg) for arg in args])
        return Outcome(end.value.code, *capsys.readouterr())

    return run


@pytest.fixture
def stored(home):
    """Gives everything in the database, to compare before and after."""

    def dump():
        with snapshot(Settings()), closing(sqlite3.connect(home / "moatcheck.db")) as database:
            return list(database.iterdump())

    return dump


@pytest.fixture
def demo_report():
    return DEMO / "report.md"


@pytest.fixture
def demo_filing():
    return DEMO / "10-K.htm"


@pytest.fixture
def rival_filing(tmp_path, demo_filing):
    """The demo's 10-K, as if Corvane (CRV.B) had filed it."""
    page = demo_filing.read_bytes().replace(b"Tarnwick", b"Corvane").replace(b"TRNW", b"CRV.B")
    (tmp_path / "rival.htm").write_bytes(page.replace(b"9999901", b"9999902"))
    return tmp_path / "rival.htm"


@pytest.fixture
def spawn(tmp_path):
    """Starts the command line as a real process, whose `.log` has what it has printed."""
    started = []

    def start(*args, **settings):
        log = tmp_path / f"process-{len(started)}.log"
        environment = os.environ | {f"MOATCHECK_{k.upper()}": str(v) for k, v in settings.items()}
        with log.open("wb") as output:
            command = [sys.executable, "-m", "moatcheck", *map(str, args)]
            process = subprocess.Popen(
                command, env=environment, cwd=tmp_path, stdout=output, stderr=output
            )
        process.log = log
        started.append(process)
        return process

    yield start
    for process in started:
        process.kill()
        process.wait()


@pytest.fixture
def eventually():
    """Gives what `find` gives, once that is true. The limit is only against a hang."""

    def wait(find):
        deadline = time.monotonic() + 300
        while not (found := find()):
            assert time.monotonic() < deadline, "It never happened."
            time.sleep(0.05)
        return found

    return wait


@pytest.fixture
def note():
    """Builds a small report on the demo's company. Net sales did grow 10.3%."""

    def build(growth="10.3", remark=""):
        title = "# Tarnwick Supply (TRNW)\n\n14 May 2025."
        return f"{title}\n\nNet sales grew {growth}% in 2024.\n\n{remark}\n".encode()

    return build
