"""The same claim keeps the reviewer's score, and similar advantages move toward it."""

from moatcheck.kb.rulebook import FeedbackExample, Rulebook
from moatcheck.pipeline.corrections.identity import (
    citation,
    example_of,
    identity,
    places_of,
    reason_given,
    standing,
)
from moatcheck.pipeline.corrections.likeness import embed, gist_of
from moatcheck.pipeline.corrections.pull import Influence, pull
from moatcheck.pipeline.scoring import Scored, before_facts, rescored, scored_claims, with_revised
from moatcheck.pipeline.wording import Phrasebook, wording_of
from moatcheck.schemas.scores import Adjustment, RuleEvaluation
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
    similar = _from_similar(claims, list(corrections.values()), rulebook, settings, say)
    revised, changes = [], []
    for claim in scored_claims(claims):
        own = example_of(claim, claims)
        # A later draft may state it best in another sentence.
        places = (identity(own.model_copy(update={"quote": quote})) for quote in places_of(claim))
        same, before = next(filter(None, map(corrections.get, places)), None), own.judged or 0
        if adjustment := _from_same(same, before, say) if same else similar.get(claim.id):
            after, reason = before + adjustment.delta, adjustment.reasoning
            revised.append(rescored(claim, _adjusted(claim, adjustment, after), claims))
            changes.append(
                Change(
                    claim=claim.id, kind="feedback", reasoning=reason, before=before, after=after
                )
            )
    # A model's node 4 applies feedback a second time, in place of the first.
    others = [change for change in claims.changes if change.kind != "feedback" or not change.after]
    return with_revised(claims.model_copy(update={"changes": others}), revised, changes)


def _from_same(same: FeedbackExample, judged: int, say: Phrasebook) -> Adjustment:
    reasoning = say("correction.same", cited=citation(same, say), score=same.score)
    delta = (same.score or 0) - judged
    return Adjustment(source="feedback", delta=delta, reasoning=reasoning + reason_given(same, say))


def _from_similar(
    claims: CheckedClaims,
    corrections: list[FeedbackExample],
    rulebook: Rulebook,
    settings: Settings,
    say: Phrasebook,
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


def _cause(cause: Influence, say: Phrasebook) -> str:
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


def _adjusted(claim: Scored, adjustment: Adjustment, score: int) -> RuleEvaluation:
    evaluation = before_facts(claim.rule_evaluation)
    kept = [a for a in evaluation.confidence_adjustments if a.source != "feedback"]
    return evaluation.model_copy(
        update={"confidence": score, "confidence_adjustments": [*kept, adjustment]}
    )
