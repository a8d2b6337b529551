import sqlite3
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
