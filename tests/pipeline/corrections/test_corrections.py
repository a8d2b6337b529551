import pytest

from moatcheck.kb.rulebook import FeedbackExample, starter_rulebook
from moatcheck.pipeline.corrections.identity import example_of
from moatcheck.pipeline.corrections.likeness import gist
from moatcheck.pipeline.corrections.pull import pull
from moatcheck.pipeline.corrections.scores import with_corrected_scores
from moatcheck.pipeline.corrections.verdicts import with_corrected_verdicts
from moatcheck.settings import Settings

SIMILAR = "Its dense network of depots gives it delivery costs that Norbury cannot match."


def claim(claims, id):
    return next(each for each in claims.claims if each.id == id)


def corrected(claims, *corrections):
    """Each correction is a claim's id and what to change in the feedback made from it."""
    feedback = [
        example_of(claim(claims, id), claims).model_copy(update={"id": f"{n}@run", **fields})
        for n, (id, fields) in enumerate(corrections, 1)
    ]
    rulebook = starter_rulebook().model_copy(update={"feedback": tuple(feedback)})
    return with_corrected_scores(with_corrected_verdicts(claims, rulebook), rulebook, Settings())


def scores(claims):
    return [each.rule_evaluation.confidence for each in (*claims.advantages, *claims.links)]


def test_the_same_claim_keeps_its_latest_correction_though_its_layout_changes(checked_claims):
    retyped = "**Ａ dense branch network**  gives it a delivery\ncost that Corvane cannot match"
    claims = corrected(
        checked_claims(),
        (1, {"score": 50}),
        (1, {"score": 30, "quote": retyped}),
        (2, {"score": 50}),
    )
    assert scores(claims) == [30, 10, 50]
    (adjustment,) = claim(claims, 1).rule_evaluation.confidence_adjustments
    assert (adjustment.source, adjustment.delta) == ("feedback", -40)
    assert "Feedback 2" in adjustment.reasoning


def test_rule_9_still_comes_after_feedback(checked_claims):
    judged = claim(corrected(checked_claims(), (3, {"score": 90})), 3).rule_evaluation
    assert (judged.confidence_before_facts, judged.confidence) == (90, 10)
    deltas = [(each.source, each.delta) for each in judged.confidence_adjustments]
    assert deltas == [("feedback", 40), ("contradicted", -80)]


def test_a_similar_advantage_moves_part_of_the_way_and_cites_the_feedback(checked_claims):
    elsewhere = {
        "ticker": "ALDM",
        "quote": SIMILAR,
        "score": 10,
        "answer": "Anyone can lease depots.",
    }
    claims = corrected(checked_claims(), (1, elsewhere))
    moved, unrelated = (claim(claims, id).rule_evaluation for id in (1, 3))
    assert 10 < moved.confidence < 70
    for cited in ("Feedback 1", "ALDM", "Anyone can lease depots."):
        assert cited in moved.confidence_adjustments[0].reasoning
    assert unrelated == claim(checked_claims(), 3).rule_evaluation


def test_likeness_alone_does_not_give_90_without_rule_11(checked_claims):
    elsewhere = [(1, {"ticker": ticker, "score": 90}) for ticker in ("A", "B", "C")]
    assert scores(corrected(checked_claims(), *elsewhere))[0] == 80


@pytest.mark.parametrize(
    ("fact", "verdict", "expected"),
    [
        (6, "verified", [70, 50, 90]),
        (6, "unverifiable", [70, 40, 90]),
        (7, "contradicted", [10, 10, 90]),
    ],
)
def test_a_corrected_verdict_carries_through_to_the_scores(checked_claims, fact, verdict, expected):
    claims = corrected(checked_claims(), (fact, {"verdict": verdict}))
    assert (claim(claims, fact).verification_status, scores(claims)) == (verdict, expected)
    assert claim(claims, fact).filed_value is None
    assert "Feedback 1" in claim(claims, fact).notes[-1]


@pytest.mark.parametrize(
    "difference",
    [
        {"ticker": "ALDM"},
        {"stated": "7.9%"},
        {"occurrence": 1},
        {"quote": "Services earned a margin of 7.8% in 2023."},
    ],
)
def test_a_corrected_verdict_never_spreads_to_a_similar_figure(checked_claims, difference):
    claims = checked_claims()
    assert corrected(claims, (6, {"verdict": "verified", **difference})) == claims


def example(judged, score=None, patterns=()):
    kind = "competitive_advantage"
    return FeedbackExample(
        id="1", ticker="A", claim_type=kind, quote="", judged=judged, score=score, patterns=patterns
    )


def test_agreeing_with_the_judge_does_not_lift_a_weaker_claim_on_the_same_topic():
    assert pull(example(30), [example(90, 90)], [0.9]).delta == 0


@pytest.mark.parametrize(("verdicts", "delta"), [([70, 70], 0), ([70] * 3, 20), ([70, 10] * 3, 0)])
def test_a_pattern_moves_only_when_several_corrections_agree_about_it(verdicts, delta):
    corrections = [example(30, score, ("A",)) for score in verdicts]
    assert pull(example(30, patterns=("A",)), corrections, [0] * len(verdicts)).delta == delta


def test_names_do_not_count_toward_likeness():
    text = "Tarnwick beats Corvane Parts on cost. Supply is Tarnwick's edge."
    assert gist(text, "TRNW", "Tarnwick Supply, Inc.") == "it beats it on cost. Supply is its edge."
