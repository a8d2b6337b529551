"""Each error, slip and scored claim in a few lines, for the margin of the analyst's own file."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from moatcheck.pipeline.wording import wording_of
from moatcheck.pipeline.write_report.filed import arithmetic, excerpts
from moatcheck.pipeline.write_report.outline import Outline
from moatcheck.pipeline.write_report.quotes import shortened
from moatcheck.schemas.claims import Advantage, Fact, Link, Source
from moatcheck.schemas.inconsistencies import Inconsistency
from moatcheck.schemas.stages import CheckedClaims

# A margin is narrow, and the report has the rest under the same number.
_MOST_POINTS, _LONGEST_QUOTE = 2, 240


@dataclass(frozen=True, slots=True)
class MarginNote:
    kind: Literal["error", "slip", "score"]
    lines: list[str]
    source: Source | None
    stated: str | None = None
    stated_at: int | None = None


def margin_notes(claims: CheckedClaims) -> Iterator[MarginNote]:
    outline = Outline(claims, wording_of(claims))
    for fact in outline.errors:
        yield MarginNote(
            "error", [*_error(outline, fact)], fact.source, fact.stated, fact.stated_at
        )
    for slip in claims.inconsistencies:
        yield MarginNote("slip", [*_slip(outline, slip)], slip.source, slip.stated, slip.stated_at)
    for claim in outline.scored:
        yield MarginNote("score", [*_score(outline, claim)], claim.source)


def _labelled(outline: Outline, key: str, *texts: str | None) -> list[str]:
    """One line, or none if there is nothing to say."""
    text = outline.say("report.space").join(filter(None, texts))
    return [outline.say(key) + outline.say("report.colon") + text] if text else []


def _error(outline: Outline, fact: Fact) -> Iterator[str]:
    say = outline.say
    near = outline.bracketed(fact.near_miss and say("fact.near_miss"))
    verdict = say("verdict.contradicted") + near + say("report.colon")
    yield f"#{fact.id} {verdict}{outline.subject(fact)}"
    yield from _labelled(outline, "fact.stated", fact.stated)
    yield from _labelled(outline, "fact.filed", outline.right_value(fact))
    if fact.diagnosis:
        yield from _labelled(outline, "fact.diagnosis", fact.diagnosis.explanation)
    deciding = [evidence for evidence in fact.evidence if evidence.role == "decides"]
    yield from _labelled(outline, "fact.arithmetic", "; ".join(arithmetic(deciding)))
    for excerpt in excerpts(deciding)[:_MOST_POINTS]:
        quote = shortened(" ".join(excerpt.evidence.quote.split()), _LONGEST_QUOTE)
        cited = outline.citation(excerpt.evidence) + say("report.colon")
        yield cited + quote + outline.caption(excerpt)
    affected = (f"#{claim.id}" for claim in outline.known([*fact.affected_claims]))
    yield from _labelled(outline, "fact.affects", outline.joined(*affected))


def _slip(outline: Outline, slip: Inconsistency) -> Iterator[str]:
    yield outline.say("slip.title")
    yield from _labelled(outline, "fact.stated", slip.stated)
    yield from _labelled(outline, "slip.working", slip.computed)
    yield from _labelled(outline, "fact.arithmetic", slip.formula)


def _score(outline: Outline, claim: Advantage | Link) -> Iterator[str]:
    say, judged = outline.say, claim.rule_evaluation
    yield f"#{claim.id} {outline.kind(claim)}{say('report.colon')}{outline.label(claim)}"
    score = f"{judged.confidence}{outline.bracketed(say.grade(judged.confidence))}"
    yield from _labelled(outline, "scored.after", score)
    if outline.before(claim) != judged.confidence:
        yield from _labelled(outline, "scored.before", str(outline.before(claim)))
    changes = judged.confidence_adjustments
    key = "scored.by_rules" if changes else "scored.assessment"
    yield from _labelled(outline, key, judged.overall_reasoning)
    for change in changes:
        yield f"{change.delta:+}{say('report.colon')}{change.reasoning}"
    objections = [text for text in judged.objections if text not in judged.overall_reasoning]
    yield from _labelled(outline, "scored.objections", *objections[:_MOST_POINTS])
    yield from _labelled(outline, "scored.would_raise", *judged.would_raise[:_MOST_POINTS])
