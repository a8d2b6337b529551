"""Node 5: the model sums up each scored claim. The templates write everything else."""

from moatcheck.pipeline.model_engine.grounding import grounded
from moatcheck.pipeline.model_engine.interview import Interview
from moatcheck.pipeline.model_engine.orders import gives_orders
from moatcheck.pipeline.model_engine.replies import ProposedWording
from moatcheck.pipeline.scoring import scored_claims, support_of, with_revised
from moatcheck.pipeline.verify_report.prose import strings_in
from moatcheck.schemas.claims import Advantage, Link
from moatcheck.schemas.stages import CheckedClaims

MOST_FACTS = 12


def with_summaries(interview: Interview, claims: CheckedClaims) -> CheckedClaims:
    """For rendering only: each assessment is followed by the model's summary, under its name."""

    def summed_up(claim: Advantage | Link) -> Advantage | Link:
        record = record_of(claim, claims)
        reply = interview.ask("write_report", record, ProposedWording)
        text = grounded(reply.text, [*strings_in(record), str(claim.rule_evaluation.confidence)])
        if not text:
            return claim
        reasoning = claim.rule_evaluation.overall_reasoning + interview.say("in_short", text=text)
        evaluation = claim.rule_evaluation.model_copy(update={"overall_reasoning": reasoning})
        return claim.model_copy(update={"rule_evaluation": evaluation})

    return with_revised(claims, filter(None, interview.each(open_claims(claims), summed_up)))


def open_claims(claims: CheckedClaims) -> list[Advantage | Link]:
    """The scored claims, without those that are themselves orders."""
    return [claim for claim in scored_claims(claims) if not gives_orders(claim.claim)]


def record_of(claim: Advantage | Link, claims: CheckedClaims) -> dict[str, object]:
    judged = claim.rule_evaluation
    facts = support_of(claim, claims)
    facts.sort(key=lambda fact: fact.verification_status != "contradicted")
    return {
        "claim": claim.claim,
        "score": judged.confidence,
        "passed": [result.title for result in judged.results if result.verdict == "pass"],
        "failed": [result.title for result in judged.results if result.verdict == "fail"],
        "patterns": [match.title for match in judged.patterns],
        "objections": judged.objections,
        "adjustments": [change.reasoning for change in judged.confidence_adjustments],
        "facts": [
            {
                "about": fact.descriptive_label or fact.claim,
                "stated": fact.stated,
                "verdict": fact.verification_status,
                "filed": fact.filed_value,
            }
            for fact in facts[:MOST_FACTS]
        ],
    }
