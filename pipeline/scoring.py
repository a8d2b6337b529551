"""The last two steps of a score: the unverifiable deduction, then rule 9."""

from collections.abc import Sequence

from moatcheck.schemas.base import Language
from moatcheck.schemas.claims import Fact
from moatcheck.schemas.scores import Adjustment, RuleEvaluation

FLOOR = 10
DEDUCTION_FOR_ONE = 10
DEDUCTION_FOR_SEVERAL = 20

_REASONS = {
    "en": {
        "unverifiable": "The filings cannot confirm supporting facts: {facts}.",
        "contradicted": "Rule 9: it rests on facts that the filings contradict: {facts}.",
    },
    "ja": {
        "unverifiable": "根拠の事実を開示資料で確認できない: {facts}。",
        "contradicted": "ルール9: 根拠の事実が開示資料と矛盾する: {facts}。",
    },
}


def before_facts(evaluation: RuleEvaluation) -> RuleEvaluation:
    """The evaluation as it stood before the fact check."""
    kept = [a for a in evaluation.confidence_adjustments if a.source in ("pattern", "feedback")]
    undone = sum(a.delta for a in evaluation.confidence_adjustments if a not in kept)
    score = evaluation.confidence - undone
    return evaluation.model_copy(
        update={
            "confidence": score,
            "confidence_before_facts": score,
            "confidence_adjustments": kept,
        }
    )


def after_facts(
    evaluation: RuleEvaluation, support: Sequence[Fact], language: Language
) -> RuleEvaluation:
    """Apply the effect of the supporting facts, in place of any earlier one."""
    evaluation = before_facts(evaluation)
    score, adjustments = evaluation.confidence, list(evaluation.confidence_adjustments)
    for source, impact in (("unverifiable", "moderate"), ("contradicted", "critical")):
        facts = [fact for fact in support if fact.confidence_impact == impact]
        if not facts:
            continue
        deduction = DEDUCTION_FOR_ONE if len(facts) == 1 else DEDUCTION_FOR_SEVERAL
        lowered = FLOOR if impact == "critical" else max(FLOOR, score - deduction)
        named = ", ".join(f"#{fact.id} {fact.stated or ''}".strip() for fact in facts)
        adjustments.append(
            Adjustment(
                source=source,
                delta=lowered - score,
                reasoning=_REASONS[language][source].format(facts=named),
                facts=[fact.id for fact in facts],
            )
        )
        score = lowered
    return evaluation.model_copy(
        update={"confidence": score, "confidence_adjustments": adjustments}
    )
