"""What every engine promises, whatever its model says."""

import pytest

from moatcheck.schemas.trace import NODES
from moatcheck.service import api
from moatcheck.service.checking import DEMO
from tests.scripted_model import Turn

JAPANESE = """2024年の売上高は10.3%増の18億4,260万ドルだった。

## 競争優位性

**保守契約。** 複数年の契約がスイッチングコストを生み、競合にはない強みとなっている。
2024年の自社株買いは6,900万ドルだった。
"""
FAULTS = {
    "invalid": "Sure! Here is my answer.",
    "cut off": Turn('{"advantages": [', cut_off=True),
    "refusing": Turn("No.", status=401),
}


@pytest.fixture(params=["local", "quiet", "agreeable", *FAULTS])
def engine(request, model):
    """The provider to check with, once its model behaves as named. None for the local engine."""
    if request.param == "agreeable":
        model.agree_to_anything()
        model.replies["frames"] = {"figures": []}
    elif request.param in FAULTS:
        model.replies = dict.fromkeys(model.replies, FAULTS[request.param])
    return None if request.param == "local" else "openai"


@pytest.fixture(scope="module")
def baseline(workspace):
    return api.check(DEMO / "report.md", settings=workspace).claims


def test_no_claim_is_lost_no_verdict_moves_and_rule_9_holds(check, engine, baseline):
    result = check(llm=engine)
    claims, text = result.claims, (DEMO / "report.md").read_text("utf-8")

    def verdicts(checked):
        return [(f.source.quote, f.stated, f.verification_status) for f in checked.facts]

    assert verdicts(claims) == verdicts(baseline)
    assert [fact.stated for fact in result.contradicted] == ["$69 million", "7.8%"]
    assert [c.source for c in claims.claims] == [c.source for c in baseline.claims]
    for claim in (*claims.advantages, *claims.links):
        judged = claim.rule_evaluation
        assert all((each.quote or "") in text for each in (*judged.results, *judged.patterns))
        facts = [a for a in judged.confidence_adjustments if a.facts]
        assert judged.confidence == judged.confidence_before_facts + sum(a.delta for a in facts)
    felled = next(a for a in claims.advantages if "maintenance contracts" in a.claim)
    assert felled.rule_evaluation.confidence == 10
    assert {r.rule: r.verdict for r in felled.rule_evaluation.results}["rule_9"] == "fail"
    assert [node.node for node in result.run.nodes] == list(NODES)
    assert result.report.mismatches == []


@pytest.mark.parametrize("engine", ["local", "agreeable", "invalid"], indirect=True)
def test_a_japanese_note_is_checked_and_reported_in_japanese(check, engine):
    result = check(JAPANESE, llm=engine)
    statuses = [fact.verification_status for fact in result.claims.facts]
    assert statuses == ["verified", "verified", "contradicted"]
    assert len(result.claims.advantages) == 1
    assert "採点エンジン" in result.report.markdown
    assert result.report.mismatches == []


@pytest.mark.parametrize("llm", [None, "openai"])
def test_approved_feedback_has_the_last_word_before_the_facts(check, model, llm, home):
    found = [{"pattern": "B", "quote": "branch network"}]
    model.scores(30, {"rule": "rule_3", "verdict": "fail"}, patterns=found)
    note = "## Competitive advantages\n\nIts branch network is a moat that rivals cannot copy."
    own = api.Settings(home=home)
    api.add_filings(DEMO / "10-K.htm", index=False, settings=own)
    first = check(note, llm=llm, home=home, patterns_top_k=12)
    (advantage,) = first.claims.advantages
    assert advantage.rule_evaluation.confidence < 90
    form = f"run,claim,reviewer,score\n{first.run.id},{advantage.id},A reviewer,90\n"
    api.import_feedback(api.Upload("form.csv", form.encode()), settings=own)
    api.approve_feedback(None, by="A reviewer", settings=own)

    (advantage,) = check(note, llm=llm, home=home, patterns_top_k=12).claims.advantages
    judged = advantage.rule_evaluation
    assert judged.confidence == 90
    assert [a.source for a in judged.confidence_adjustments].count("feedback") == 1
    assert judged.confidence_adjustments[-1].source == "feedback"


@pytest.mark.parametrize("provider", ["openai", "anthropic", "ollama"])
def test_each_provider_answers_each_task_and_its_tokens_are_counted(check, model, provider):
    model.agree_to_anything()
    note = "Its branch network is a moat that rivals cannot copy. The haul was $655.2m in 2024."
    result = check(f"## Competitive advantages\n\n{note}", llm=provider)
    name, nodes = f"{provider}:scripted", result.run.nodes[:3]
    assert (result.run.engine, result.run.models["llm"], result.run.warnings) == ("llm", name, [])
    assert all(n.engine == "llm" and n.llm.prompt_tokens > n.llm.reply_tokens > 0 for n in nodes)
    assert sum(node.llm.requests for node in nodes) == len(model.server.requests)
    assert f"Judge: {name}" in result.report.markdown
    assert f"Judge: {name}" in result.report.html

    again = check(f"## Competitive advantages\n\n{note}", llm=provider).run.nodes[:3]
    assert [(n.llm.requests, n.llm.cached) for n in again] == [(0, n.llm.requests) for n in nodes]


def test_all_claims_are_scored_in_one_request_and_no_task_opens_with_the_report(check, model):
    model.agree_to_anything()
    claims = check().claims
    (request,), (data,) = model.requests["scores"], model.asked["scores"]
    assert len(data["claims"]) == len([*claims.advantages, *claims.links])
    assert all(f"rule_{number} " in request.system for number in range(1, 13))
    assert "the price of entry" in request.system  # Rule 3's guidance.
    assert any(line.startswith("ORLY") for line in data["examples"])
    assert any("filing_for" in each for each in data["claims"].values())
    assert [r for r in model.server.requests if "tarnwick" in r.system.lower()] == []
