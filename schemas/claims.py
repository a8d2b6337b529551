"""The three claim types, as they grow from node to node."""

from typing import Literal

from pydantic import Field

from moatcheck.schemas.base import Shape
from moatcheck.schemas.figures import (
    Diagnosis,
    Evidence,
    FiledPoint,
    Reading,
    Status,
    UnverifiableReason,
    Weighed,
)
from moatcheck.schemas.scores import RuleEvaluation
from moatcheck.schemas.source import LONGEST_QUOTE as LONGEST_QUOTE
from moatcheck.schemas.source import Source as Source
from moatcheck.schemas.thesis import Assumption, Event


class Claim(Shape):
    id: int = Field(ge=1)
    claim: str
    descriptive_label: str | None = None
    source: Source | None = None

    @property
    def quote(self) -> str:
        """The report's own words."""
        return self.source.quote if self.source else self.claim


class ExtractedAdvantage(Claim):
    claim_type: Literal["competitive_advantage"]
    evidence_from_report: str = ""
    """The report's sentences that argue for it."""
    supported_by_facts: list[int] = []
    cagr_connections: list[int] = []
    filing_context: list[Evidence] = []
    """What the filings say on the same subject, neither for it nor against it."""
    filing_for: list[Evidence] = []
    """Where the company's own filing claims the same strength."""
    filing_against: list[Evidence] = []
    """Where the company's own filing warns of a threat to it."""
    mentions: list[Source] = []
    """Every place that argues it, in reading order. `source` is the one that states it best."""
    history: list[Event] = []
    """Oldest first, at most one event for each date. Empty if the note has no dated entries."""


class ExtractedLink(Claim):
    claim_type: Literal["cagr_connection"]
    source_advantage: int | None = None
    assumption: Assumption | None = None
    """The growth input that it drives, if it names one."""
    supported_by_facts: list[int] = []


class ExtractedFact(Claim):
    claim_type: Literal["factual_claim"]
    stated: str | None = None
    """The one figure, as typed. Null for a fact without a figure."""
    stated_at: int | None = None
    """Where the figure starts in the quote."""
    reading: Reading | None = None
    affected_claims: list[int] = []


class Advantage(ExtractedAdvantage):
    rule_evaluation: RuleEvaluation
    category: str | None = None
    """A category that the reviewer has confirmed from feedback."""


class Link(ExtractedLink):
    rule_evaluation: RuleEvaluation


class Fact(ExtractedFact):
    verification_status: Status
    verification_attempted: list[str]
    what_would_verify: str | None
    confidence_impact: Literal["none", "moderate", "critical"]
    evidence: list[Evidence] = []
    filed_value: str | None = None
    """The right value, if contradicted."""
    diagnosis: Diagnosis | None = None
    near_miss: bool = False
    """Contradicted, but within 1% of the filed value."""
    unverifiable_reason: UnverifiableReason | None = None
    notes: list[str] = []
    """What the reader should know about the verdict, such as a later restatement."""
    decided_by: str | None = None
    """The name of the rule, or the probability, that gave the verdict."""
    weighed: list[Weighed] = []
    """The likeliest readings, and those that a rule kept from deciding."""
    history: list[FiledPoint] = []
    """The filed series behind a decided figure or a forecast, oldest first."""
    overtaken_by: FiledPoint | None = None
    """For a figure given as the latest, the value in a newer filing."""
    missed: bool = False
    """For a forecast whose period is now filed: the result fell short of it."""
