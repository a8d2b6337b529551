"""The thesis and the scores that a model proposes."""

import pytest

from moatcheck.pipeline.extract.theses import FoundAdvantage, Theses

CLAIM = "Its branch network is a moat that rivals cannot copy."
NOTE = f"## Competitive advantages\n\n{CLAIM}"
ROAD = """## Notes from the road

A cook whose cooler has died rings the shop round the corner. It operated 312 branches in 2024.
More of those calls mean a fatter till next year."""


def numbered(data, words):
    return next(int(n) for n, text in data["sentences"].items() if words in text)


def claim(data, words, name, mentions=(), support=(), **more):
    return {
        "sentence": numbered(data, words),
        "quote": words,
        "name": name,
        "mentions": [numbered(data, each) for each in mentions],
        "support": [numbered(data, each) for each in support],
        **more,
    }


@pytest.fixture
def review(check, model, monkeypatch):
    """The result where each of the reply's lists is this function of the request's data.

    The local engine finds CLAIM alone, however good it becomes.
    """

    def find(read, *_):
        return Theses(tuple(FoundAdvantage(n, "A moat", (n,)) for n in places(read)))

    def places(read):
        return [n for n, sentence in enumerate(read) if sentence.text == CLAIM]

    monkeypatch.setattr("moatcheck.pipeline.extract.node.find_theses", find)

    def run(note=f"{NOTE}\n\n{ROAD}", **lists):
        blank = model.replies["claims"]
        model.replies["claims"] = lambda data: blank | {k: f(data) for k, f in lists.items()}
        return check(note).claims

    return run


def test_the_model_adds_an_advantage_and_a_link_and_one_that_it_passes_over_stays(review):
    claims = review(
        # Miscounted, but the quote says which sentence is meant.
        advantages=lambda d: [claim(d, "rings the shop", "Nearness", support=["312"], sentence=0)],
        links=lambda d: [claim(d, "fatter till", "More calls", advantage=numbered(d, "A cook"))],
    )
    (kept, added), (link,) = claims.advantages, claims.links
    assert (kept.claim, added.descriptive_label) == (CLAIM, "Nearness")
    assert (link.source_advantage, added.cagr_connections) == (added.id, [link.id])
    assert [f.stated for f in claims.facts if f.id in added.supported_by_facts] == ["312"]


def test_what_the_model_merges_is_a_mention_and_is_set_aside(review):
    claims = review(advantages=lambda d: [claim(d, "rings the shop", "Nearness", ["a moat"])])
    (advantage,), (aside,) = claims.advantages, claims.set_aside
    assert [mention.quote[:6] for mention in advantage.mentions] == ["Its br", "A cook"]
    assert (aside.source.quote, aside.reason) == (
        CLAIM,
        "openai:scripted merged it into “Nearness”.",
    )


def test_what_the_model_drops_is_set_aside_with_its_reason(review):
    why = {"reason": "Every distributor has branches.", "kind": "industry"}
    claims = review(dropped=lambda d: [{"sentence": numbered(d, "a moat"), **why}])
    (aside,) = (each for each in claims.set_aside if each.source.quote == CLAIM)
    assert (claims.advantages, aside.kind) == ([], "industry")
    assert aside.reason.endswith(why["reason"])


def test_a_kept_claim_takes_the_models_name_even_if_misquoted(review):
    claims = review(advantages=lambda d: [claim(d, "a moat", "Branches", quote="a wide ditch")])
    assert [each.descriptive_label for each in claims.advantages] == ["Branches"]


def test_two_advantages_in_one_sentence_keep_both_names(review):
    claims = review(advantages=lambda d: [claim(d, "is a moat", n) for n in ("Reach", "Density")])
    assert [each.descriptive_label for each in claims.advantages] == ["Reach / Density"]


def test_a_claim_that_the_report_does_not_make_is_left_out_with_a_warning(review):
    claims = review(advantages=lambda d: [claim(d, "A cook", "Patents", quote="unbeatable IP")])
    assert [each.claim for each in claims.advantages] == [CLAIM]
    assert "proposed the claim “Patents” with a quote that is not in" in claims.run.warnings[0]


def test_advantages_past_the_limit_are_set_aside(review):
    words = [f"Visit {letter * 3} was tidy." for letter in "abcdefghijklmn"]
    claims = review("\n\n".join(words), advantages=lambda d: [claim(d, w, w) for w in words])
    listed = [*claims.advantages, *claims.set_aside]
    assert ([each.source.quote for each in listed], len(claims.advantages)) == (words, 12)


@pytest.fixture
def judge(check, model):
    """The evaluation of the note's claim, where the model proposes this, and the local one."""

    def run(score, *results, **more):
        model.scores(score, *results, **more)
        return [check(NOTE, llm=m).claims.advantages[0].rule_evaluation for m in ("openai", None)]

    return run


def verdict(rule, said, **more):
    return {"rule": rule, "verdict": said, **more}


def test_a_score_with_a_quoted_verdict_behind_it_stands(judge, check):
    local = check(NOTE, llm=None).claims.advantages[0].rule_evaluation.confidence
    failed = verdict("rule_7", "fail", quote="", reasoning="No rival is named.")
    ours, _ = judge(local - 10, failed, reasoning="Thin.")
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
        verdict("rule_11", "pass", quote="The market rewards density."),
        verdict("rule_11", "pass", quote=""),
        verdict("rule_11", "pass", reasoning="It has 97% of the market."),
        verdict("rule_11", "pass", reasoning="The report says “nobody else comes close”."),
        verdict("rule_9", "pass"),
        verdict("rule_99", "pass"),
    ],
)
def test_a_verdict_that_is_invented_or_not_the_models_to_give_changes_nothing(judge, result):
    ours, local = judge(90, result)
    assert ours == local


def test_a_pattern_that_the_model_finds_lowers_the_score_and_is_recorded(judge):
    found = [{"pattern": name, "quote": "branch network"} for name in "BE"]
    ours, _ = judge(70, verdict("rule_6", "pass"), patterns=found)
    assert ours.confidence <= 30
    assert {"B", "E"} & {match.pattern for match in ours.patterns} == {"B"}
