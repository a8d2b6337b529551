"""The last two steps of a score, the unverifiable deduction and rule 9, and redoing them."""

from collections.abc import Iterable, Sequence

from moatcheck.pipeline.wording import language_of, wording
from moatcheck.schemas.base import Language
from moatcheck.schemas.claims import Advantage, Fact, Link
from moatcheck.schemas.scores import Adjustment, RuleEvaluation
from moatcheck.schemas.stages import Change, CheckedClaims

Scored = Advantage | Link

LOWEST, HIGHEST = 10, 90
DEDUCTION_FOR_ONE = 10
DEDUCTION_FOR_SEVERAL = 20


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
        lowered = LOWEST if impact == "critical" else max(LOWEST, score - deduction)
        named = ", ".join(f"#{fact.id} {fact.stated or ''}".strip() for fact in facts)
        adjustments.append(
            Adjustment(
                source=source,
                delta=lowered - score,
                reasoning=wording(language)(f"lowered.{source}", facts=named),
                facts=[fact.id for fact in facts],
            )
        )
        score = lowered
    return evaluation.model_copy(
        update={"confidence": score, "confidence_adjustments": adjustments}
    )


def scored_claims(claims: CheckedClaims) -> list[Scored]:
    """The advantages, then the links."""
    return [*claims.advantages, *claims.links]


def support_of(claim: Scored, claims: CheckedClaims) -> list[Fact]:
    return [fact for fact in claims.facts if fact.id in claim.supported_by_facts]


def rescored(claim: Scored, evaluation: RuleEvaluation, claims: CheckedClaims) -> Scored:
    """The claim with this evaluation, and then with the effect of its facts."""
    evaluation = after_facts(evaluation, support_of(claim, claims), language_of(claims))
    return claim.model_copy(update={"rule_evaluation": evaluation})


def with_revised(
    claims: CheckedClaims, revised: Iterable[Scored | Fact], changes: Iterable[Change] = ()
) -> CheckedClaims:
    """Each revised claim in the place of the one with its id, and the changes added."""
    by_id = {claim.id: claim for claim in revised}
    updated = [by_id.get(claim.id, claim) for claim in claims.claims]
    return claims.model_copy(update={"claims": updated, "changes": [*claims.changes, *changes]})
