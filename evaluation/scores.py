"""How far the judge is from the reviewer on the rulebook's own scored examples."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import get_args

from moatcheck.errors import InputError
from moatcheck.evaluation.intervals import BASELINE, bootstrap
from moatcheck.kb.rulebook import Rulebook, ScoredExample
from moatcheck.kb.rulebook.model import Subject
from moatcheck.pipeline.engine import Engine, local_engine
from moatcheck.pipeline.scoring import scored_claims
from moatcheck.schemas.base import Language
from moatcheck.schemas.claims import (
    LONGEST_QUOTE,
    ExtractedAdvantage,
    ExtractedLink,
    Link,
    Source,
)
from moatcheck.schemas.run import Run
from moatcheck.schemas.stages import CheckedClaims, ExtractedClaims
from moatcheck.settings import Settings


@dataclass(frozen=True, slots=True)
class ScorePair:
    ticker: str
    number: int
    claim: str
    reviewer: int
    judge: int


@dataclass(frozen=True, slots=True)
class Average:
    """A mean, with its 95% bootstrap interval over claims."""

    mean: float
    low: float
    high: float


@dataclass(frozen=True, slots=True)
class ScoreAgreement:
    subject: Subject
    language: Language
    error: Average
    """The mean absolute difference from the reviewer."""
    error_of_50: Average
    gain: Average
    """How much closer the judge is than always saying 50, claim by claim."""
    comparisons: list[ScorePair]


def measure_scores(
    rulebook: Rulebook,
    settings: Settings,
    languages: Sequence[Language] = get_args(Language),
    engine: Engine | None = None,
) -> list[ScoreAgreement]:
    """Each company is judged by nodes 2 and 4 with everything drawn from it left out.

    No filings are read, so a claim that the reviewer rejected for a wrong fact counts as a miss.
    """
    if not rulebook.examples:
        raise InputError(
            f"The rulebook {rulebook.version} has no scored examples to compare with. "
            "Add some under examples/, and import it again."
        )
    engine = engine or local_engine()
    agreements = []
    for language in languages:
        compared: dict[Subject, list[ScorePair]] = {"advantage": [], "link": []}
        for ticker in dict.fromkeys(example.ticker for example in rulebook.examples):
            for subject, comparison in _compare(ticker, rulebook, language, engine, settings):
                compared[subject].append(comparison)
        agreements += [_agreement(s, language, pairs) for s, pairs in compared.items() if pairs]
    return sorted(agreements, key=lambda agreement: agreement.subject)


def _compare(
    ticker: str, rulebook: Rulebook, language: Language, engine: Engine, settings: Settings
) -> Iterator[tuple[Subject, ScorePair]]:
    examples = [example for example in rulebook.examples if example.ticker == ticker]
    others = rulebook.without(ticker)
    ruled = engine.apply_rules(_claims(examples, others, language), others, settings)
    for claim in scored_claims(
        engine.verify_claims(CheckedClaims(**dict(ruled)), others, settings)
    ):
        example, is_link = examples[(claim.id - 1) // 2], isinstance(claim, Link)
        theirs = example.link_score if is_link else example.score
        ours = claim.rule_evaluation.confidence
        comparison = ScorePair(ticker, example.number, claim.claim, theirs or 0, ours)
        yield "link" if is_link else "advantage", comparison


def _claims(
    examples: Sequence[ScoredExample], rulebook: Rulebook, language: Language
) -> ExtractedClaims:
    """One company's examples as node 1 would give them: odd ids for advantages, even for links."""
    claims: list[ExtractedAdvantage | ExtractedLink] = []
    for place, example in enumerate(examples):
        text, number = example.claim.say(language), 2 * place + 1
        advantage = ExtractedAdvantage(
            id=number,
            claim_type="competitive_advantage",
            claim=text,
            source=Source(quote=text[:LONGEST_QUOTE]),
            evidence_from_report=example.support.say(language) if example.support else "",
        )
        claims.append(advantage)
        if example.link and example.link_score:
            text = example.link.say(language)
            link = ExtractedLink(
                id=number + 1,
                claim_type="cagr_connection",
                claim=text,
                source=Source(quote=text[:LONGEST_QUOTE]),
                source_advantage=number,
            )
            claims.append(link)
    now = datetime.now(UTC)
    run = Run(
        id="scores",
        started_at=now,
        language=language,
        as_of=now.date(),
        rulebook_version=rulebook.version,
    )
    ticker = examples[0].ticker
    return ExtractedClaims(
        ticker=ticker,
        company=next((example.company for example in examples if example.company), None),
        report_source=f"examples/{ticker}",
        run=run,
        claims=list(claims),
    )


def _agreement(subject: Subject, language: Language, pairs: list[ScorePair]) -> ScoreAgreement:
    ours = [abs(pair.judge - pair.reviewer) for pair in pairs]
    fifty = [abs(BASELINE - pair.reviewer) for pair in pairs]
    gains = [theirs - own for own, theirs in zip(ours, fifty, strict=True)]
    return ScoreAgreement(
        subject, language, _estimate(ours), _estimate(fifty), _estimate(gains), pairs
    )


def _estimate(values: Sequence[int]) -> Average:
    measure = bootstrap(values)
    return Average(measure.value, measure.low, measure.high)
