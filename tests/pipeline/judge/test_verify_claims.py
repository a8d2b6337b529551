import pytest

from moatcheck.kb.rulebook import starter_rulebook
from moatcheck.pipeline.scoring import after_facts
from moatcheck.pipeline.verify_claims import verify_claims
from moatcheck.schemas.claims import Fact

OUTCOME = "Its moat is its leading share of the tile market."
PROCESS = "It knows how to reline a kiln without stopping it."
PLAIN = "Its patents cover the glaze."
FIGURE = "It has 212 depots."


@pytest.fixture
def verify(settings):
    return lambda claims: verify_claims(claims, starter_rulebook(), settings)


def corrupted(claims, **fields):
    first, *rest = claims.claims
    if "confidence" in fields:
        fields.setdefault("confidence_before_facts", fields["confidence"])
    evaluation = first.rule_evaluation.model_copy(update=fields)
    first = first.model_copy(update={"rule_evaluation": evaluation})
    return claims.model_copy(update={"claims": [first, *rest]})


def with_fact(claims, status, impact):
    fact = Fact(
        id=2,
        claim_type="factual_claim",
        claim=FIGURE,
        stated="212",
        verification_status=status,
        verification_attempted=[],
        what_would_verify=None,
        confidence_impact=impact,
    )
    first = claims.claims[0]
    evaluation = after_facts(first.rule_evaluation, [fact], "en")
    first = first.model_copy(update={"supported_by_facts": [2], "rule_evaluation": evaluation})
    return claims.model_copy(update={"claims": [first, fact]})


def moves(claims):
    return [(c.kind, c.before, c.after) for c in claims.changes if c.after is not None]


def test_sound_input_keeps_its_score_and_a_second_pass_changes_nothing(ruled, verify):
    once = verify(with_fact(ruled(OUTCOME, FIGURE), "unverifiable", "moderate"))
    assert moves(once) == []
    assert verify(once) == once


def test_a_score_outside_its_band_is_brought_back_and_recorded(ruled, verify):
    verified = verify(corrupted(ruled(OUTCOME, FIGURE), confidence=70))
    evaluation = verified.advantages[0].rule_evaluation
    assert moves(verified) == [("band", 70, 30)]
    assert [(a.source, a.delta) for a in evaluation.confidence_adjustments] == [("pattern", -40)]
    assert "Pattern A" in evaluation.confidence_adjustments[0].reasoning


def test_a_missed_rule_is_applied_with_its_objection(ruled, verify):
    claims = ruled(OUTCOME, FIGURE)
    kept = [r for r in claims.advantages[0].rule_evaluation.results if r.rule != "rule_1"]
    verified = verify(corrupted(claims, results=kept, objections=[], confidence=50))
    evaluation = verified.advantages[0].rule_evaluation
    assert moves(verified) == [("missed_rule", 50, 30)]
    assert "rule_1" in evaluation.applied_rules
    assert "result of being strong" in evaluation.objections[0]


def test_no_advantage_keeps_90_without_rule_11(ruled, verify):
    verified = verify(corrupted(ruled(PLAIN, FIGURE), confidence=90))
    assert moves(verified) == [("band", 90, 70)]
    assert "rule 11" in verified.changes[-1].reasoning


def test_another_judges_failed_gatekeeper_caps_its_score(ruled, verify):
    claims = ruled(PLAIN, FIGURE)
    results = [
        r.model_copy(update={"verdict": "fail"}) if r.rule == "rule_3" else r
        for r in claims.advantages[0].rule_evaluation.results
    ]
    assert moves(verify(corrupted(claims, results=results, confidence=70))) == [("band", 70, 30)]


def test_a_band_applies_before_the_deduction_for_facts(ruled, verify):
    claims = with_fact(corrupted(ruled(PROCESS, FIGURE), confidence=30), "unverifiable", "moderate")
    evaluation = verify(claims).advantages[0].rule_evaluation
    assert (evaluation.confidence_before_facts, evaluation.confidence) == (50, 40)
    assert [a.source for a in evaluation.confidence_adjustments] == ["pattern", "unverifiable"]


def test_a_contradicted_fact_fails_rule_9_and_keeps_the_earlier_score_in_view(ruled, verify):
    claims = with_fact(ruled(PROCESS, FIGURE), "contradicted", "critical")
    evaluation = verify(claims).advantages[0].rule_evaluation
    assert (evaluation.confidence_before_facts, evaluation.confidence) == (50, 10)
    assert next(r for r in evaluation.results if r.rule == "rule_9").verdict == "fail"
    assert "E" in [match.pattern for match in evaluation.patterns]


def test_a_near_miss_that_is_spared_does_not_fail_rule_9(ruled, verify):
    claims = with_fact(ruled(PROCESS, FIGURE), "contradicted", "none")
    evaluation = verify(claims).advantages[0].rule_evaluation
    assert evaluation.confidence == 50
    assert next(r for r in evaluation.results if r.rule == "rule_9").verdict == "unknown"


def test_rule_9_is_restored_where_it_was_dropped(ruled, verify):
    claims = with_fact(ruled(PROCESS, FIGURE), "contradicted", "critical")
    verified = verify(corrupted(claims, confidence=50, confidence_adjustments=[]))
    assert moves(verified) == [("arithmetic", 50, 10)]
    assert verified.advantages[0].rule_evaluation.confidence == 10
