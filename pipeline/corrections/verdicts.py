"""A corrected verdict applies to that one figure, and never by likeness."""

from moatcheck.kb.rulebook import FeedbackExample, Rulebook
from moatcheck.pipeline.corrections.identity import (
    citation,
    example_of,
    identity,
    reason_given,
    standing,
)
from moatcheck.pipeline.scoring import rescored, scored_claims, with_revised
from moatcheck.pipeline.wording import Phrasebook, wording_of
from moatcheck.schemas.claims import Fact
from moatcheck.schemas.stages import Change, CheckedClaims

IMPACTS = {"verified": "none", "unverifiable": "moderate", "contradicted": "critical"}


def with_corrected_verdicts(claims: CheckedClaims, rulebook: Rulebook) -> CheckedClaims:
    """The claims that rest on a corrected figure are scored again."""
    say = wording_of(claims)
    corrections = {key: e for key, e in standing(rulebook.feedback).items() if e.verdict}
    if not corrections:
        return claims
    overruled = [
        _overruled(fact, correction, say)
        for fact in claims.facts
        if (correction := corrections.get(identity(example_of(fact, claims))))
        and correction.verdict != fact.verification_status
    ]
    changes = [Change(claim=f.id, kind="feedback", reasoning=f.notes[-1]) for f in overruled]
    claims, ids = with_revised(claims, overruled, changes), {fact.id for fact in overruled}
    resting = [claim for claim in scored_claims(claims) if ids & set(claim.supported_by_facts)]
    return with_revised(claims, [rescored(c, c.rule_evaluation, claims) for c in resting])


def _overruled(fact: Fact, correction: FeedbackExample, say: Phrasebook) -> Fact:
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
