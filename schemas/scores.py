"""How an advantage or a link was scored."""

from typing import Annotated, Literal

from pydantic import Field

from moatcheck.schemas.base import Shape

Score = Annotated[int, Field(ge=10, le=90)]


class RuleResult(Shape):
    rule: str
    """Such as `rule_6`."""
    verdict: str
    """The local judge says `pass`, `fail` or `unknown`."""
    reasoning: str
    title: str | None = None
    """The rule's name, in the report's language."""
    quote: str | None = None
    """The report's words that caused the verdict."""


class PatternMatch(Shape):
    pattern: str
    """Such as `A` or `IV`."""
    title: str
    band: tuple[Score, Score]
    reasoning: str
    quote: str | None = None


class Precedent(Shape):
    """A claim that the reviewer scored, and that resembles this one."""

    source: str
    claim: str
    score: Score
    similarity: float
    comment: str | None = None
    """Why the reviewer gave that score."""


class Adjustment(Shape):
    source: Literal["contradicted", "unverifiable", "pattern", "feedback"]
    delta: int
    """The signed change really applied."""
    reasoning: str
    facts: list[int] = []
    """The facts that caused it."""


class RuleEvaluation(Shape):
    applied_rules: list[str]
    results: list[RuleResult]
    confidence: Score
    """The score after every adjustment."""
    confidence_adjustments: list[Adjustment]
    """In order: patterns, feedback, the unverifiable deduction, rule 9."""
    overall_reasoning: str
    confidence_before_facts: Score | None = None
    """The score before the unverifiable deduction and rule 9."""
    objections: list[str] = []
    would_raise: list[str] = []
    """What evidence would raise the score."""
    patterns: list[PatternMatch] = []
    brand_types: list[str] = []
    precedents: list[Precedent] = []
    """The nearest scored examples, nearest first."""
    judge: str | None = None
