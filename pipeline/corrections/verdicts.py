"""A corrected verdict applies to that one figure, and never by likeness."""

from moatcheck.kb.rulebook import FeedbackExample, Rulebook
from moatcheck.pipeline.corrections.identity import (
    citation,
    example_of,
    identity,
    reason_given,
    standing,
)
from moatcheck.pipeline.scoring import after_facts
from moatcheck.pipeline.wording import Wording, wording_of
from moatcheck.schemas.claims import Advantage, Fact, Link
from moatcheck.schemas.stages import Change, CheckedClaims

IMPACTS = {"verified": "none", "unverifiable": "moderate", "contradicted": "critical"}


def with_corrected_verdicts(claims: CheckedClaims, rulebook: Rulebook) -> CheckedClaims:
    """The claims that rest on a corrected figure are scored again."""
    say = wording_of(claims)
    corrections = {key: e for key, e in standing(rulebook.feedback).items() if e.verdict}
    if not corrections:
        return claims
    corrected: dict[int, Advantage | Link | Fact] = {}
    changes, facts = list(claims.changes), []
    for fact in claims.facts:
        correction = corrections.get(identity(example_of(fact, claims)))
        if correction and correction.verdict != fact.verification_status:
            fact = corrected[fact.id] = _overruled(fact, correction, say)
            changes.append(Change(claim=fact.id, kind="feedback", reasoning=fact.notes[-1]))
        facts.append(fact)
    scored: list[Advantage | Link] = [*claims.advantages, *claims.links]
    for claim in scored:
        support = [fact for fact in facts if fact.id in claim.supported_by_facts]
        if any(fact.id in corrected for fact in support):
            evaluation = after_facts(claim.rule_evaluation, support, say.language)
            corrected[claim.id] = claim.model_copy(update={"rule_evaluation": evaluation})
    updated = [corrected.get(claim.id, claim) for claim in claims.claims]
    return claims.model_copy(update={"claims": updated, "changes": changes})


def _overruled(fact: Fact, correction: FeedbackExample, say: Wording) -> Fact:
    note = say(
        "correction.verdict",
        cited=citation(correction, say),
        old=say(f"verdict.{fact.verification_status}"),
        new=say(f"verdict.{correction.verdict}"),
    )
    unverifiable = correction.verdict == "unverifiable"
    return fact.model_copy(
        update={
            "verification_status": correction.verdict,
            "confidence_impact": IMPACTS[str(correction.verdict)],
            "unverifiable_reason": "not_disclosed" if unverifiable else None,
            "what_would_verify": say("correction.would_verify") if unverifiable else None,
            # What the tool found stays in view, but no longer as the ground of the verdict.
            "evidence": [e.model_copy(update={"role": "candidate"}) for e in fact.evidence],
            "filed_value": None,
            "diagnosis": None,
            "near_miss": False,
            "notes": [*fact.notes, note + reason_given(correction, say)],
        }
    )
