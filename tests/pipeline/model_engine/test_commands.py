import json
import time

import pytest
from fastapi.testclient import TestClient

from moatcheck.service import api, jobs
from moatcheck.service.checking import DEMO
from moatcheck.service.cli import main
from moatcheck.service.web import create_app
from tests.scripted_model import Turn

NOTE = """# Tarnwick Supply (TRNW)

14 May 2025

## Competitive advantages

Its branch network is a moat that rivals cannot copy.
"""


@pytest.fixture
def moatcheck(capsys, tmp_path, monkeypatch, settings):
    """Gives the exit status, standard output and standard error."""
    monkeypatch.setenv("MOATCHECK_HOME", str(settings.home))
    monkeypatch.chdir(tmp_path)
    (tmp_path / "notes").mkdir()
    (tmp_path / "notes" / "note.md").write_text(NOTE, "utf-8")

    def run(*args):
        with pytest.raises(SystemExit) as end:
            main(args)
        return end.value.code, *capsys.readouterr()

    return run


def test_check_names_the_model_and_says_what_it_cost(moatcheck, model):
    status, out, err = moatcheck("check", "notes/note.md", "--llm", model.server.spec(), "--json")
    assert (status, json.loads(out)["run"]["models"]["llm"]) == (0, "openai:scripted")
    assert f"openai:scripted: {len(model.server.requests)} requests, " in err


def test_the_setting_names_a_model_and_none_turns_it_off(moatcheck, model, monkeypatch):
    monkeypatch.setenv("MOATCHECK_LLM", model.server.spec())
    command = ("verify", "The haul was $655.2m in 2024.", "--ticker", "TRNW")
    assert (moatcheck(*command, "--llm", "none")[0], model.server.requests) == (0, [])
    assert (moatcheck(*command)[0], len(model.server.requests)) == (0, 1)


@pytest.mark.parametrize(
    "command",
    [
        "check x.md",
        "verify x",
        "batch x -o y",
        "serve",
        "eval scores",
        "eval reports x --filings y",
    ],
)
def test_a_model_that_is_named_wrongly_is_refused_first(moatcheck, command):
    status, _, err = moatcheck(*command.split(), "--llm", "gpt")
    assert (status, "PROVIDER:MODEL" in err) == (2, True)


@pytest.mark.parametrize("command", ["eval scores --lang en", "check notes/note.md"])
@pytest.mark.parametrize(
    ("turn", "why"),
    [(Turn("No.", status=401), "refused the key"), (Turn("No.", refused=True), "declined")],
)
def test_a_model_that_answers_nothing_ends_the_command_with_3(moatcheck, model, command, turn, why):
    model.replies = dict.fromkeys(model.replies, turn)
    status, out, err = moatcheck(*command.split(), "--llm", model.server.spec())
    assert (status, out, why in " ".join(err.split())) == (3, "", True)


def test_a_model_that_answers_nothing_ends_a_batch_with_3(moatcheck, model):
    model.replies = dict.fromkeys(model.replies, Turn("No.", status=401))
    status, _, err = moatcheck("batch", "notes", "--out", "out", "--llm", model.server.spec())
    assert (status, "refused the key" in " ".join(err.split())) == (3, True)


def test_a_dry_run_sends_nothing_and_the_real_one_no_more_than_it_said(moatcheck, model):
    model.agree_to_anything()
    command = ("check", str(DEMO / "report.md"), "--llm", model.server.spec(), "--json")
    runs = len(api.list_runs())
    status, out, _ = moatcheck(*command, "--dry-run")
    assert (status, model.server.requests, len(api.list_runs())) == (0, [], runs)
    most, (_, real, err) = json.loads(out), moatcheck(*command)
    spent = [node["llm"] for node in json.loads(real)["run"]["nodes"] if node["llm"]]
    assert 4 <= len(model.server.requests) <= most["requests"] <= 5
    assert sum(each["prompt_tokens"] for each in spent) <= most["input_tokens"]
    assert "Asking the model what the figures mean: 0 of 1" in err


def test_a_dry_run_needs_no_key(moatcheck, monkeypatch):
    monkeypatch.delenv("OPENAI_API_KEY", raising=False)
    command = ("check", str(DEMO / "report.md"), "--filing", str(next(DEMO.glob("*.htm"))))

    status, out, _ = moatcheck(*command, "--llm", "openai:any", "--dry-run", "--json")

    assert status == 0 and json.loads(out)["requests"] >= 4


def test_eval_scores_keeps_the_tested_company_out_of_the_models_prompts(moatcheck, model):
    assert moatcheck("eval", "scores", "--lang", "en", "--llm", model.server.spec())[0] == 0
    asked = zip(model.asked["scores"], model.requests["scores"], strict=True)
    prompts = {data["company"].split()[0]: request for data, request in asked}
    assert "ORLY 1" in prompts["LLY"].prompt
    assert "ORLY 1" not in prompts["ORLY"].prompt
    assert "sales force with ties" in prompts["ORLY"].system  # An example drawn from LLY.
    assert "sales force with ties" not in prompts["LLY"].system


def test_a_batch_is_checked_again_for_a_model_and_until_it_has_answered(moatcheck, model):
    def reused(*more):
        status, out, _ = moatcheck("batch", "notes", "--out", "out", "--json", *more)
        assert status == 0
        return json.loads(out)["rows"][0]["reused"]

    llm, scores = ("--llm", model.server.spec()), model.replies["scores"]
    model.replies["scores"] = Turn("No.", status=401)
    assert [reused(), reused(*llm)] == [False, False]
    model.replies["scores"] = scores
    assert [reused(*llm), reused(*llm)] == [False, True]


def test_a_workers_own_model_is_not_sent_a_job_that_named_none(model, settings):
    job = jobs.submit_check(api.Upload("note.md", NOTE.encode()), settings=settings)
    with jobs.Worker(settings.model_copy(update={"llm": model.server.spec()})):
        while (state := jobs.get_job(job.id, settings=settings)).status in ("queued", "running"):
            time.sleep(0.1)
    assert (state.status, model.server.requests) == ("succeeded", [])


def test_rest_and_the_pages_show_what_the_model_withdrew(model, settings):
    model.reads("share repurchases", sure=False)
    note = f"{NOTE}\nThe company spent $69 million on share repurchases in 2024.".encode()
    app = create_app(settings.model_copy(update={"llm": model.server.spec()}))
    with TestClient(app, base_url="http://localhost") as client:
        job = client.post("/api/checks?wait=300", files={"report": ("note.md", note)}).json()
        assert (job["status"], job["verdicts"]) == ("succeeded", {"unverifiable": 1})
        page = client.get(f"/checks/{job['id']}/claims/2", headers={"Accept": "text/html"}).text
    assert "had called it contradicted" in page
    assert "if the language model reads the figure otherwise" in page
