import json
import re
import shutil
from collections import defaultdict

import pytest

from moatcheck.pipeline.model_engine.resources import prompt
from moatcheck.service import api
from moatcheck.service.checking import DEMO
from tests.scripted_model import ScriptedModel

NOTHING_TO_SAY = {
    "claims": {"advantages": [], "links": [], "dropped": []},
    "scores": {"claims": []},
    "frames": {"figures": []},
    "lines": {"figures": []},
}


class Model:
    """Answers each task with `replies[task]`: a reply, or a function of the request's data."""

    def __init__(self):
        self.replies = dict(NOTHING_TO_SAY)
        self.asked = defaultdict(list)
        self.requests = defaultdict(list)
        self.server = ScriptedModel(respond=self._respond)

    def _respond(self, request):
        task = next(t for t in self.replies if prompt(t).split("\n")[0] in request.system)
        data = json.loads(request.prompt)
        self.asked[task].append(data)
        self.requests[task].append(request)
        reply = self.replies[task]
        return reply(data) if callable(reply) else reply

    def scores(self, score, *results, **more):
        """Every claim so. A result with no quote of its own quotes the claim."""

        def one(number, claim):
            said = [{"reasoning": "It is so.", "quote": claim["claim"], **r} for r in results]
            blank = {"patterns": [], "would_raise": "", "reasoning": ""}
            return {"claim": number, "results": said, "score": score, **blank, **more}

        self.replies["scores"] = lambda data: {"claims": [one(*c) for c in data["claims"].items()]}

    def reads(self, name="", line="", **more):
        """Every figure so, and chooses the first line whose description starts with `line`."""

        def frames(data):
            said = {"kind": "result", "name": name, "period": "FY2024", "sure": True, **more}
            numbers = re.findall(r"⟦(\d+)⟧", " ".join(data["text"]))
            return {"figures": [{"figure": number, **said} for number in numbers]}

        def lines(data):
            def choice(offered):
                fitting = (n for n in offered.split() if data["lines"][n].startswith(line))
                return {"line": next(fitting, None), "sure": True}

            asked = data["figures"].items()
            return {"figures": [{"figure": n, **choice(each["lines"])} for n, each in asked]}

        self.replies |= {"frames": frames, "lines": lines}

    def agree_to_anything(self):
        """As favourable as each schema allows, with quotes that are real."""
        self.scores(90, *({"rule": f"rule_{n}", "verdict": "pass"} for n in range(1, 13)))
        self.reads("net sales")


@pytest.fixture
def model():
    scripted = Model()
    with scripted.server:
        yield scripted


@pytest.fixture(scope="session")
def workspace(tmp_path_factory):
    """Shared, so that the demo's 10-K and the rulebook are indexed once."""
    settings = api.Settings(home=tmp_path_factory.mktemp("workspace"))
    api.add_filings(DEMO / "10-K.htm", index=False, settings=settings)
    return settings


@pytest.fixture
def settings(workspace):
    shutil.rmtree(workspace.home / "cache" / "llm", ignore_errors=True)
    return workspace


@pytest.fixture
def check(model, settings):
    """Checks a note on the demo's company, or else the demo's own report."""

    def run(text=None, *, llm="openai", **changed):
        title = "# Tarnwick Supply (TRNW)\n\n14 May 2025\n\n"
        report = api.Upload("note.md", f"{title}{text}\n".encode()) if text else DEMO / "report.md"
        spec = model.server.spec(llm) if llm else ""
        return api.check(report, settings=settings.model_copy(update={"llm": spec, **changed}))

    return run
