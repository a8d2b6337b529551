"""A sentence or a row that may become a finding."""

from dataclasses import dataclass, field

from moatcheck.research.gather.sources.page import Page, Quotable
from moatcheck.research.subject import Entity

Key = tuple[str, str]
"""An address and a quote. Candidates are made anew at each step, and this stays the same."""


@dataclass(eq=False, slots=True)
class RankedQuote:
    page: Page
    quotable: Quotable
    about: str
    section: str = ""
    relevance: float = 0
    """Puts a section's candidates in order: 1 for the best."""
    is_direct: bool = False
    """It reads as an answer, and is not merely on the topic."""
    admits_gap: bool = False
    lead: "Lead | None" = None
    repeats: list[Page] = field(default_factory=list)

    @property
    def quote(self) -> str:
        return self.quotable.text

    @property
    def key(self) -> Key:
        return self.page.url, self.quote

    @property
    def has_figure(self) -> bool:
        return any(map(str.isdigit, self.quote))

    @property
    def in_context(self) -> str:
        """With the heading, the list's lead-in and the table's head that it is read under."""
        heading = self.page.section.rpartition("› ")[2]
        parts = (heading, self.page.lead_in, self.quote, self.quotable.table_head[-200:])
        return " ".join(filter(None, parts))


@dataclass(frozen=True, slots=True)
class Lead:
    """A name that a finding brought up, and that is worth a search of its own."""

    subject: Entity
    origin: RankedQuote
    depth: int
