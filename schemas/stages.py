"""Each node's output."""

from typing import Annotated, Literal

from pydantic import Field

from moatcheck.schemas.base import Shape
from moatcheck.schemas.claims import (
    Advantage,
    ExtractedAdvantage,
    ExtractedFact,
    ExtractedLink,
    Fact,
    Link,
)
from moatcheck.schemas.inconsistencies import Inconsistency
from moatcheck.schemas.run import Run
from moatcheck.schemas.thesis import Assumption, Call, SetAside, ThesisEdit

BY_TYPE = Field(discriminator="claim_type")


class Stage(Shape):
    schema_version: Literal[1] = 1
    ticker: str
    company: str | None = None
    report_source: str
    run: Run | None = None
    thesis_warnings: list[str] = []
    """Where later reviews have stretched or undercut the initial thesis."""
    calls: list[Call] = []
    """The note's ratings and growth forecasts over time, oldest first."""
    assumptions: list[Assumption] = []
    """The inputs of the note's newest growth build-up, whether or not a link drives them."""
    set_aside: list[SetAside] = []
    """Candidates that were judged to be no claim. They are not in `claims`."""
    thesis_edits: list[ThesisEdit] = []
    """The claims that the reviewer has struck, merged, renamed or added."""
    inconsistencies: list[Inconsistency] = []
    """Where the note disagrees with itself."""

    def __repr__(self) -> str:
        """Short, since the workflow takes it at every step."""
        return f"<{type(self).__name__} of {self.report_source} on {self.ticker}>"


class ExtractedClaims(Stage):
    """Node 1."""

    claims: list[Annotated[ExtractedAdvantage | ExtractedLink | ExtractedFact, BY_TYPE]]


class RuledClaims(Stage):
    """Node 2."""

    claims: list[Annotated[Advantage | Link | ExtractedFact, BY_TYPE]]


class Change(Shape):
    """One correction that node 4 made."""

    claim: int
    kind: Literal["missed_rule", "pattern", "band", "feedback", "arithmetic"]
    reasoning: str
    before: int | None = None
    after: int | None = None


class CheckedClaims(Stage):
    """Nodes 3 and 4, and `claims.json`."""

    claims: list[Annotated[Advantage | Link | Fact, BY_TYPE]]
    changes: list[Change] = []

    @property
    def advantages(self) -> list[Advantage]:
        return [claim for claim in self.claims if isinstance(claim, Advantage)]

    @property
    def links(self) -> list[Link]:
        return [claim for claim in self.claims if isinstance(claim, Link)]

    @property
    def facts(self) -> list[Fact]:
        return [claim for claim in self.claims if isinstance(claim, Fact)]


class WrittenReport(Shape):
    """Node 5."""

    markdown: str = Field(min_length=1)
    html: str = Field(min_length=1)


class Mismatch(Shape):
    claim: int | None
    kind: Literal["missing_claim", "verdict", "score", "tone", "objection", "rule", "pattern"]
    problem: str


class VerifiedReport(WrittenReport):
    """Node 6. Any mismatches are also marked in the text."""

    mismatches: list[Mismatch] = []
