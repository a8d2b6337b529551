"""A check in a few numbers, kept with its job so that a comparison reads no claims."""

from collections import Counter
from datetime import date

from moatcheck.schemas.base import Shape
from moatcheck.schemas.stages import CheckedClaims


class CheckSummary(Shape):
    ticker: str
    company: str | None
    as_of: date | None
    verified: int
    contradicted: int
    unverifiable: int
    advantages: int
    felled: int
    """Advantages that rest on a contradicted figure."""
    mean_score: int | None
    best_score: int | None
    best_advantage: str | None
    warnings: list[str]
    filings: list[str]
    """The ids of the filings that it was checked against."""
    rulebook_version: str
    source_failed: bool
    """A filing could not be fetched or read, so another try may decide more."""
    model_failed: bool = False
    """The language model left questions unanswered, which another try may answer."""


def summarize(claims: CheckedClaims) -> CheckSummary:
    run = claims.run
    verdicts = Counter(fact.verification_status for fact in claims.facts)
    scores = [advantage.rule_evaluation.confidence for advantage in claims.advantages]
    best = claims.advantages[scores.index(max(scores))] if scores else None
    return CheckSummary(
        ticker=claims.ticker,
        company=claims.company,
        as_of=run.as_of if run else None,
        verified=verdicts["verified"],
        contradicted=verdicts["contradicted"],
        unverifiable=verdicts["unverifiable"],
        advantages=len(scores),
        felled=sum(
            any(
                a.source == "contradicted" for a in advantage.rule_evaluation.confidence_adjustments
            )
            for advantage in claims.advantages
        ),
        mean_score=round(sum(scores) / len(scores)) if scores else None,
        best_score=max(scores, default=None),
        best_advantage=(best.descriptive_label or best.claim) if best else None,
        warnings=run.warnings if run else [],
        filings=sorted(filing.id for filing in run.filings) if run else [],
        rulebook_version=run.rulebook_version if run else "",
        source_failed=any(fact.unverifiable_reason == "source_failed" for fact in claims.facts),
        model_failed=any(node.llm and node.llm.failed for node in run.nodes) if run else False,
    )
