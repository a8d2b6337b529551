"""Node 4: the model looks for patterns that were missed. They can lower a score, not raise it."""

from collections.abc import Sequence

from moatcheck.kb.rulebook import Pattern, Rulebook, RulebookIndex
from moatcheck.kb.rulebook.model import FACT_SIGNALS
from moatcheck.kb.search import Hit
from moatcheck.pipeline import corrections
from moatcheck.pipeline.judge import Case, cases_of
from moatcheck.pipeline.model_engine.grounding import grounded, verbatim
from moatcheck.pipeline.model_engine.interview import Interview
from moatcheck.pipeline.model_engine.judging import described, open_cases
from moatcheck.pipeline.model_engine.replies import ProposedPatterns
from moatcheck.pipeline.scoring import before_facts, rescored, with_revised
from moatcheck.schemas.claims import Advantage, Link
from moatcheck.schemas.scores import Adjustment, PatternMatch
from moatcheck.schemas.stages import Change, CheckedClaims
from moatcheck.settings import Settings


def verify_claims(
    interview: Interview, local: CheckedClaims, rulebook: Rulebook, settings: Settings
) -> CheckedClaims:
    cases = open_cases(cases_of(local))
    scored = [c for c in local.claims if isinstance(c, Advantage | Link) and c.id in cases]
    if not (scored and rulebook.patterns):
        return local
    retrieved = RulebookIndex(rulebook, settings).search_many(
        "patterns",
        [cases[claim.id].statement for claim in scored],
        settings.patterns_top_k,
        interview.language,
    )
    offers = [
        (claim, cases[claim.id], patterns)
        for claim, hits in zip(scored, retrieved, strict=True)
        if (patterns := _unmatched(claim, cases[claim.id], hits, rulebook))
    ]
    found = interview.each(offers, lambda offer: _find(interview, *offer))
    reviewed, changes = [], []
    for (claim, _, _), matches in zip(offers, found, strict=True):
        if matches:
            revised, made = _with_patterns(interview, claim, matches, local)
            reviewed.append(revised)
            changes += made
    claims = with_revised(local, reviewed, changes)
    # Feedback comes after the patterns, so it is applied again.
    return interview.closed(corrections.with_corrected_scores(claims, rulebook, settings))


def _unmatched(
    claim: Advantage | Link, case: Case, hits: Sequence[Hit], rulebook: Rulebook
) -> list[tuple[Pattern, str]]:
    """Each with its passage. A pattern about facts is the fact check's to find."""
    passages = {hit.chunk.id: hit.chunk.text for hit in hits}
    matched = {match.pattern for match in claim.rule_evaluation.patterns}
    return [
        (pattern, passages[pattern.id])
        for pattern in rulebook.patterns
        if pattern.id in passages.keys() - matched
        and case.subject in pattern.applies_to
        and not set(pattern.when) & set(FACT_SIGNALS)
    ]


def _find(
    interview: Interview, claim: Advantage | Link, case: Case, offered: list[tuple[Pattern, str]]
) -> list[PatternMatch]:
    patterns = {pattern.id: pattern for pattern, _ in offered}
    verdicts = {result.rule: result.verdict for result in claim.rule_evaluation.results}
    data = {**described(case), "verdicts": verdicts, "patterns_to_try": list(patterns)}
    reply = interview.ask("verify_claims", data, ProposedPatterns, [text for _, text in offered])
    words, language, matches = (case.statement, *case.support), interview.language, []
    for proposed in reply.patterns:
        quote = verbatim(proposed.quote, words)
        if quote and (pattern := patterns.pop(proposed.pattern, None)):
            reasoning = grounded(proposed.reasoning, words) or pattern.description.say(language)
            match = PatternMatch(
                pattern=pattern.id,
                title=pattern.title.say(language),
                band=pattern.band,
                reasoning=reasoning,
                quote=quote,
            )
            matches.append(match)
    return matches


def _with_patterns(
    interview: Interview,
    claim: Advantage | Link,
    matches: list[PatternMatch],
    claims: CheckedClaims,
) -> tuple[Advantage | Link, list[Change]]:
    evaluation = before_facts(claim.rule_evaluation)
    kept = [a for a in evaluation.confidence_adjustments if a.source != "feedback"]
    before = corrections.example_of(claim, claims).judged or evaluation.confidence
    changes = [
        Change(claim=claim.id, kind="pattern", reasoning=interview.say("pattern", **dict(match)))
        for match in matches
    ]
    lowest = min(matches, key=lambda match: match.band[1])
    after = min(before, lowest.band[1])
    if after < before:
        reason = f"{interview.say('band', ceiling=after, **dict(lowest))} {lowest.reasoning}"
        kept.append(Adjustment(source="pattern", delta=after - before, reasoning=reason))
        changes.append(
            Change(claim=claim.id, kind="band", reasoning=reason, before=before, after=after)
        )
    evaluation = evaluation.model_copy(
        update={
            "confidence": after,
            "confidence_adjustments": kept,
            "patterns": [*evaluation.patterns, *matches],
        }
    )
    return rescored(claim, evaluation, claims), changes
