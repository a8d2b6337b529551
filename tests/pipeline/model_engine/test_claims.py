"""Claims, scores and wording that a model proposes."""

from dataclasses import replace

import pytest

from moatcheck.pipeline.model_engine import extraction

CLAIM = "Its branch network is a moat that rivals cannot copy."
NOTE = f"## Competitive advantages\n\n{CLAIM}"
ASIDE = """## Notes from the road

A cook whose cooler has died rings the shop round the corner. It operated 312 branches in 2024.
Tarnwick serves grocers too. More of those calls mean a fatter till next year.

## Cash

The company spent $69 million on share repurchases in 2024."""


def numbered(data, words):
    return next(int(n) for n, text in data["sentences"].items() if words in text)


def pointer(data, words, **more):
    return {"sentence": numbered(data, words), "quote": words, **more}


def verdict(rule, said, quote=CLAIM, reasoning="The words show it."):
    return {"rule": rule, "verdict": said, "quote": quote, "reasoning": reasoning}


@pytest.fixture
def judge(check, model):
    """The evaluation of the note's claim, where the model proposes this, and the local one."""

    def run(score, *results, note=NOTE, **more):
        model.replies["apply_rules"] = {
            **model.replies["apply_rules"],
            "results": list(results),
            "score": score,
            **more,
        }
        return [
            check(note, llm=llm).claims.advantages[0].rule_evaluation for llm in ("openai", None)
        ]

    return run


@pytest.fixture
def overlooked(monkeypatch):
    """As if the local engine had found no advantage or link, however good that becomes."""
    find = extraction.find_theses
    monkeypatch.setattr(
        extraction, "find_theses", lambda *args: replace(find(*args), advantages=(), links=())
    )


def test_the_model_adds_an_advantage_a_link_and_a_statement(check, model, overlooked):
    def proposes(data):
        cook, support = numbered(data, "A cook"), [numbered(data, s) for s in ("312", "gro", "$69")]
        return {
            # Miscounted, but the quote says which sentence is meant.
            "advantages": [
                pointer(data, "rings the shop", label="Nearness", support=support) | {"sentence": 0}
            ],
            "links": [pointer(data, "fatter till", label="More calls", support=[], advantage=cook)],
            "statements": [pointer(data, "serves grocers")],
        }

    model.replies["extract_claims"] = proposes
    claims = check(ASIDE).claims
    (advantage,), (link,) = claims.advantages, claims.links
    assert advantage.source.quote == "A cook whose cooler has died rings the shop round the corner."
    assert (advantage.descriptive_label, link.source_advantage) == ("Nearness", advantage.id)
    # The wrong figure of another section does not fell it.
    support = [f.stated or f.claim for f in claims.facts if f.id in advantage.supported_by_facts]
    assert support == ["312", "Tarnwick serves grocers too."]


def test_a_claim_that_the_report_does_not_make_is_dropped(check, model, overlooked):
    invented = {"sentence": 3, "quote": "unbeatable patents", "label": "Patents", "support": [99]}
    model.replies["extract_claims"] = {"advantages": [invented], "links": [], "statements": []}
    assert check(ASIDE).claims.advantages == []


def test_a_score_with_a_quoted_verdict_behind_it_stands(judge, check):
    local = check(NOTE, llm=None).claims.advantages[0].rule_evaluation.confidence
    ours, _ = judge(
        local - 10, verdict("rule_7", "fail", "", "No rival is named."), reasoning="Thin."
    )
    assert (ours.confidence, ours.judge) == (local - 10, "openai:scripted")
    assert "No rival is named." in ours.objections
    assert ours.overall_reasoning.startswith("Thin.")


def test_a_failed_gatekeeper_caps_the_score_whatever_the_model_proposes(judge):
    ours, _ = judge(90, verdict("rule_6", "pass"), verdict("rule_3", "fail"))
    assert ours.confidence == 30
    assert ours.overall_reasoning.startswith("The model proposed 90.")


@pytest.mark.parametrize(
    "result",
    [
        verdict("rule_11", "pass", "The market rewards density."),
        verdict("rule_11", "pass", ""),
        verdict("rule_11", "pass", reasoning="It has 97% of the market."),
        verdict("rule_11", "pass", reasoning="The report says “nobody else comes close”."),
        verdict("rule_9", "pass"),
        verdict("rule_99", "pass"),
    ],
)
def test_a_verdict_that_is_invented_or_not_the_models_to_give_changes_nothing(judge, result):
    ours, local = judge(90, result)
    assert ours == local


def test_a_pattern_that_the_model_finds_lowers_the_score_and_is_recorded(check, model):
    found = {
        "pattern": "B",
        "reasoning": "Every distributor has branches.",
        "quote": "branch network",
    }
    model.replies["verify_claims"] = {"patterns": [found, found | {"pattern": "E"}]}
    result = check(NOTE, patterns_top_k=12)
    judged = result.claims.advantages[0].rule_evaluation
    assert judged.confidence <= 30
    assert "B" in [match.pattern for match in judged.patterns]
    assert "E" not in [match.pattern for match in judged.patterns]
    (change,) = (c for c in result.claims.changes if c.kind == "band" and "scripted" in c.reasoning)
    assert change.after == judged.confidence < change.before
    assert result.report.mismatches == []


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("It is plausible, but <b>unproven</b>.", True),
        ("It is plausible, with 97% share.", False),
        ("It is plausible: see https://tarnwick.example.", False),
    ],
)
def test_the_models_summary_is_shown_as_text_unless_it_invents(check, model, text, shown):
    model.replies["write_report"] = {"text": text}
    report = check(NOTE).report
    assert ("In short (openai:scripted): It is plausible" in report.html) == shown
    assert "<b>unproven" not in report.html + report.markdown
    assert report.mismatches == []


def test_praise_that_the_score_does_not_earn_is_marked_by_code_and_by_the_model(check, model):
    model.replies["write_report"] = {"text": "A compelling case. Nothing here need worry us."}
    problem = {"quote": "need worry us", "problem": "It waves off the error.", "kind": "objection"}
    model.replies["verify_report"] = {"problems": [problem, problem | {"quote": "never written"}]}
    report = check(f"{NOTE} It spent $69 million on share repurchases in 2024.").report
    assert [mismatch.kind for mismatch in report.mismatches] == ["tone", "objection"]
    assert "It waves off the error." in report.markdown
    assert "It waves off the error." in report.html
