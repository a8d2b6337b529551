"""When a claim is "the same claim": the same ticker, type, normalised quote and figure."""

import re
import unicodedata
from collections.abc import Iterable

from moatcheck.kb.rulebook import FeedbackExample
from moatcheck.pipeline.scoring import before_facts
from moatcheck.pipeline.wording import Phrasebook
from moatcheck.schemas.claims import Advantage, Claim, ExtractedAdvantage, Fact, Link
from moatcheck.schemas.feedback import EditAction
from moatcheck.schemas.stages import CheckedClaims

Identity = tuple[str, str, str, str, int, str]

# Layout and emphasis differ between a note's Markdown, its PDF and its next draft.
_LAYOUT = re.compile(r"<br\s*/?>|[\s*_`|]|[.。]\W*$")
_TYPOGRAPHY = str.maketrans("‘’“”−–—", "''\"\"---")


def normalised(text: str) -> str:
    return _LAYOUT.sub("", unicodedata.normalize("NFKC", text).translate(_TYPOGRAPHY).casefold())


def identity(example: FeedbackExample) -> Identity:
    quote, figure = normalised(example.quote), normalised(example.stated or "")
    return (
        example.ticker,
        example.claim_type,
        quote,
        figure,
        example.occurrence,
        aspect(example.edit),
    )


def aspect(edit: EditAction | None) -> str:
    """A claim has a score or verdict, a name and a place in the thesis, each corrected apart."""
    return "judgement" if not edit else "name" if edit == "rename" else "place"


def places_of(claim: Claim) -> tuple[str, ...]:
    """Its own sentence, then the others that argue it."""
    mentions = claim.mentions if isinstance(claim, ExtractedAdvantage) else ()
    return tuple(dict.fromkeys((claim.quote, *(mention.quote for mention in mentions))))


def standing(feedback: Iterable[FeedbackExample]) -> dict[Identity, FeedbackExample]:
    """For each claim, the correction that was approved last."""
    return {identity(example): example for example in feedback if example.score or example.verdict}


def example_of(claim: Advantage | Link | Fact, claims: CheckedClaims) -> FeedbackExample:
    """The claim as feedback remembers it, as yet with no id and no answer."""
    example = FeedbackExample(
        id="",
        ticker=claims.ticker,
        company=claims.company,
        claim_type=claim.claim_type,
        quote=claim.quote,
        label=claim.descriptive_label,
    )
    if isinstance(claim, Fact):
        same_figure = rf"(?<![\d.,]){re.escape(claim.stated or '')}(?![.,]?\d)"
        before = claim.quote[: claim.stated_at or 0]
        earlier = re.findall(same_figure, before) if claim.stated else []
        return example.model_copy(update={"stated": claim.stated, "occurrence": len(earlier)})
    evaluation = before_facts(claim.rule_evaluation)
    moved = sum(a.delta for a in evaluation.confidence_adjustments if a.source == "feedback")
    return example.model_copy(
        update={
            "support": claim.evidence_from_report if isinstance(claim, Advantage) else "",
            "judged": evaluation.confidence - moved,
            "patterns": tuple(match.pattern for match in evaluation.patterns),
        }
    )


def citation(example: FeedbackExample, say: Phrasebook) -> str:
    """By the number that `feedback list` shows."""
    cited = say("correction.cited", number=example.id.partition("@")[0])
    return cited + (say("report.bracketed", text=example.reviewer) if example.reviewer else "")


def reason_given(example: FeedbackExample, say: Phrasebook) -> str:
    if not example.answer:
        return ""
    return say("report.space") + say("correction.answer", answer=" ".join(example.answer.split()))
