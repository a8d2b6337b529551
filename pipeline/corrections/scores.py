"""The same claim keeps the reviewer's score, and similar advantages move toward it."""

from moatcheck.kb.rulebook import FeedbackExample, Rulebook
from moatcheck.pipeline.corrections.identity import (
    citation,
    example_of,
    identity,
    reason_given,
    standing,
)
from moatcheck.pipeline.corrections.likeness import embed, gist_of
from moatcheck.pipeline.corrections.pull import Influence, pull
from moatcheck.pipeline.scoring import after_facts, before_facts
from moatcheck.pipeline.wording import Wording, wording_of
from moatcheck.schemas.claims import Advantage, Fact, Link
from moatcheck.schemas.scores import Adjustment
from moatcheck.schemas.stages import Change, CheckedClaims
from moatcheck.settings import Settings

MOST_CITED = 3
LONGEST_CITED_LABEL = 60
# Likeness alone does not give the top score to a claim that fails a rule needed for it.
JUST_UNDER_THE_TOP = 80


def with_corrected_scores(
    claims: CheckedClaims, rulebook: Rulebook, settings: Settings
) -> CheckedClaims:
    """Feedback acts after the patterns, so the effect of the facts is worked out again."""
    say = wording_of(claims)
    corrections = {key: e for key, e in standing(rulebook.feedback).items() if e.score}
    if not corrections:
        return claims
    scored: list[Advantage | Link] = [*claims.advantages, *claims.links]
    adjustments = _from_similar(claims, list(corrections.values()), rulebook, settings, say)
    for claim in scored:
        own = example_of(claim, claims)
        if same := corrections.get(identity(own)):
            reasoning = say("correction.same", cited=citation(same, say), score=same.score)
            adjustments[claim.id] = Adjustment(
                source="feedback",
                delta=(same.score or 0) - (own.judged or 0),
                reasoning=reasoning + reason_given(same, say),
            )
    adjusted = {
        c.id: _adjusted(c, adjustments[c.id], claims) for c in scored if c.id in adjustments
    }
    changes = [change for change in claims.changes if change.kind != "feedback" or not change.after]
    for claim in adjusted.values():
        after, adjustment = before_facts(claim.rule_evaluation).confidence, adjustments[claim.id]
        changes.append(
            Change(
                claim=claim.id,
                kind="feedback",
                reasoning=adjustment.reasoning,
                before=after - adjustment.delta,
                after=after,
            )
        )
    updated = [adjusted.get(claim.id, claim) for claim in claims.claims]
    return claims.model_copy(update={"claims": updated, "changes": changes})


def _from_similar(
    claims: CheckedClaims,
    corrections: list[FeedbackExample],
    rulebook: Rulebook,
    settings: Settings,
    say: Wording,
) -> dict[int, Adjustment]:
    corrections = [e for e in corrections if e.claim_type == "competitive_advantage"]
    examples = [example_of(advantage, claims) for advantage in claims.advantages]
    if not (corrections and examples):
        return {}
    vectors = embed([gist_of(example) for example in (*examples, *corrections)], settings)
    likeness = vectors[: len(examples)] @ vectors[len(examples) :].T
    needed = {rule.id for rule in rulebook.rules if rule.needed_for_top}
    adjustments = {}
    for advantage, example, row in zip(claims.advantages, examples, likeness, strict=True):
        pulled = pull(example, corrections, row)
        delta = pulled.delta
        if not needed <= {r.rule for r in advantage.rule_evaluation.results if r.verdict == "pass"}:
            delta = min(delta, max(0, JUST_UNDER_THE_TOP - (example.judged or 0)))
        if delta:
            cited = [_cause(cause, say) for cause in pulled.causes[:MOST_CITED]]
            reasoning = say("report.space").join(cited)
            adjustments[advantage.id] = Adjustment(
                source="feedback", delta=delta, reasoning=reasoning
            )
    return adjustments


def _cause(cause: Influence, say: Wording) -> str:
    example = cause.example
    label = (example.label or example.quote).replace("*", "")
    if len(label) > LONGEST_CITED_LABEL:
        label = label[:LONGEST_CITED_LABEL] + "…"
    return say(
        "correction.pattern" if cause.pattern else "correction.similar",
        cited=citation(example, say),
        score=example.score,
        ticker=example.ticker,
        label=label,
        pattern=cause.pattern,
    ) + reason_given(example, say)


def _adjusted(
    claim: Advantage | Link, adjustment: Adjustment, claims: CheckedClaims
) -> Advantage | Link:
    evaluation = before_facts(claim.rule_evaluation)
    kept = [a for a in evaluation.confidence_adjustments if a.source != "feedback"]
    evaluation = evaluation.model_copy(
        update={
            "confidence": (example_of(claim, claims).judged or 0) + adjustment.delta,
            "confidence_adjustments": [*kept, adjustment],
        }
    )
    support: list[Fact] = [fact for fact in claims.facts if fact.id in claim.supported_by_facts]
    evaluation = after_facts(evaluation, support, wording_of(claims).language)
    return claim.model_copy(update={"rule_evaluation": evaluation})
