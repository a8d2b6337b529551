import json
import os
import subprocess
import sys
import time

import psutil
import pytest

from moatcheck.errors import InputError
from moatcheck.kb.search.models.embedder import shared_embedder
from moatcheck.second_core import (
    LostError,
    SecondCore,
    ahead,
    is_standing_by,
    meanwhile,
    stand_down,
    standing_by,
)
from moatcheck.service import api
from moatcheck.service.checking import DEMO
from moatcheck.service.options import parse_date
from moatcheck.settings import Settings


def test_tasks_run_in_another_process_whatever_they_print():
    with SecondCore() as core:
        core.submit(print, "noise")
        other = core.submit(os.getpid).result()
        with pytest.raises(InputError, match="soon"):
            core.submit(parse_date, "soon").result()
        assert core.submit(os.getpid).result() == other != os.getpid()
    with pytest.raises(ProcessLookupError):
        os.kill(other, 0)


def test_a_second_process_that_has_died_holds_nothing_up():
    with SecondCore() as core:
        core.submit(os._exit, 1)
        with pytest.raises(LostError):
            core.submit(len, bytes(1_000_000)).result()


def test_a_process_that_is_stood_down_ends_even_in_the_middle_of_a_task():
    before = psutil.Process().children()
    with standing_by():
        ahead(time.sleep, 600)
        stand_down()
        assert not is_standing_by()
        assert set(psutil.Process().children()) <= set(before)


def test_chores_are_done_only_while_an_answer_is_awaited():
    done = []
    meanwhile(done.append, "with nobody to wait for")
    with standing_by():
        meanwhile(done.append, "chore")
        assert not done
        shared_embedder(Settings()).embed(["A new process has the model to load."])
    assert done == ["chore"]


def test_a_check_is_the_same_with_a_second_process_and_with_one_that_is_lost(tmp_path):
    code = (
        "import sys; from moatcheck.service.cli import main\n"
        "try: main()\n"
        "finally: print({'chromadb', 'onnxruntime'} & set(sys.modules))"
    )
    arguments = ["check", DEMO / "report.md", "--filing", DEMO / "10-K.htm", "--out", tmp_path]
    done = subprocess.run([sys.executable, "-c", code, *arguments], capture_output=True, text=True)
    assert done.stdout.endswith("set()\n"), done.stderr
    with standing_by():
        ahead(os._exit, 1)
        alone = api.demo().claims.model_dump(mode="json")
    assert json.loads((tmp_path / "claims.json").read_bytes())["claims"] == alone["claims"]
