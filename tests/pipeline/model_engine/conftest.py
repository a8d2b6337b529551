import json
import shutil
from collections import defaultdict

import pytest

from moatcheck.llm.testing import ScriptedModel
from moatcheck.pipeline.model_engine.resources import prompt
from moatcheck.service import api
from moatcheck.service.checking import DEMO

NOTHING_TO_ADD = {
    "extract_claims": {"advantages": [], "links": [], "statements": []},
    "apply_rules": {
        "results": [],
        "objections": [],
        "would_raise": [],
        "reasoning": "",
        "score": 50,
    },
    "name_figures": {"figures": []},
    "bind_figure": {"reasoning": "", "formula": "none", "line": None, "second_line": None},
    "find_statement": {"quote": "", "passage": None, "verdict": "silent"},
    "confirm_statement": {"first_follows": False, "second_follows": False},
    "verify_claims": {"patterns": []},
    "write_report": {"text": ""},
    "verify_report": {"problems": []},
}


class Model:
    """Answers each task with `replies[task]`: a reply, or a function of the question's data."""

    def __init__(self):
        self.replies = dict(NOTHING_TO_ADD)
        self.asked = defaultdict(list)
        self.requests = defaultdict(list)
        self.server = ScriptedModel(respond=self._respond)

    def _respond(self, request):
        task = next(task for task in self.replies if request.prompt.startswith(prompt(task)))
        data = json.loads(request.prompt.rpartition("\n")[2])
        self.asked[task].append(data)
        self.requests[task].append(request)
        reply = self.replies[task]
        return reply(data) if callable(reply) else reply

    def agree_to_anything(self):
        """As favourable as each schema allows, with quotes that are real."""

        def passes(data):
            result = {"reasoning": "It is so.", "quote": data["claim"], "verdict": "pass"}
            rules = [*data["rules_to_apply"], "rule_9", "rule_12"]
            results = [{"rule": rule, **result} for rule in rules]
            return NOTHING_TO_ADD["apply_rules"] | {"results": results, "score": 90}

        self.replies |= {
            "apply_rules": passes,
            "name_figures": lambda data: {
                "figures": [{"figure": n, "names": ["net sales"]} for n in data["figures"]]
            },
            "bind_figure": {"reasoning": "", "formula": "as_filed", "line": 1, "second_line": 2},
            "find_statement": lambda data: {
                "quote": " ".join(data["passages"].values())[:40],
                "passage": 1,
                "verdict": "supports",
            },
            "confirm_statement": {"first_follows": True, "second_follows": True},
            "verify_claims": lambda data: {
                "patterns": [
                    {"pattern": name, "reasoning": "It is so.", "quote": data["claim"]}
                    for name in ("I", "II", "IV")
                ]
            },
        }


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
