"""A line is one thing that a filing measures: its names, and its value in each period."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from typing import Any, Literal

from moatcheck.kb.filings.model import COMPANY_FACTS, FiledFigure, FiledUnit, Filing
from moatcheck.reading.fiscal import Slot
from moatcheck.schemas.figures import Hedge

Terms = frozenset[str]
NOTHING: Terms = frozenset()
Kind = Literal["level", "growth", "change", "multiple", "cagr"]
CHANGE = "change"
"""The term of a row such as "Increase in inventories", which is not the inventories."""
PERCENT = "percent"
"""The term of a label such as "% of revenue"."""
PART = "part"
"""The term of a figure that is only a part of what it is called, such as a cause of a change."""


@dataclass(frozen=True, slots=True)
class Name:
    required: Terms
    """A claim must say these to mean this line."""
    scope: Terms = frozenset()
    """Those of `required` that name a segment, a product or a place."""
    implied: Terms = frozenset()
    """True of the line, but a claim may leave them out."""
    nearby: Terms = frozenset()
    """From its table's title, its headings or the rest of its paragraph."""
    sentence: Terms = frozenset()
    """For prose, the terms of its own sentence and heading."""


@dataclass(frozen=True, slots=True, eq=False)
class Entry:
    kind: Kind
    slot: Slot | None
    value: Decimal
    step: Decimal
    filing: Filing
    passage: int
    figure: FiledFigure | None = None
    sentence: tuple[int, int] | None = None
    """In prose, where its sentence stands in the passage."""
    quarters_back: int | None = 4
    """For a change, how long before `slot` it starts. None where the filing does not say."""
    sure: bool = True
    """False where the period is only inferred."""
    dated: bool = True
    """False for a sentence that names no period."""
    scale_given: bool = True
    hedge: Hedge | None = None
    signed: bool = True
    """False for a change whose direction the filing does not give."""

    @property
    def scale_known(self) -> bool:
        return self.figure.scale_known if self.figure else self.scale_given

    @property
    def filed(self) -> date:
        filing = self.filing
        day = filing.passages[self.passage].filed or filing.filed
        return day or (filing.period.end if filing.period else date.min)

    @property
    def is_amendment(self) -> bool:
        if self.filing.form == COMPANY_FACTS:
            return "/A " in self.filing.passages[self.passage].title
        return self.filing.form.endswith("/A")

    @property
    def sources(self) -> frozenset[Hashable]:
        """The filings that give it. Within one, all figures stand on one basis."""
        if self.figure and self.filing.form == COMPANY_FACTS:
            return frozenset((self.passage, *self.figure.repeated_in))
        return frozenset((self.filing.id,))


@dataclass(slots=True, eq=False)
class Line:
    source: Literal["tagged", "table", "prose"]
    label: str
    unit: FiledUnit
    names: list[Name] = field(default_factory=list)
    entries: list[Entry] = field(default_factory=list)
    is_rate: bool = False
    """Its percentages are already changes, as comparable sales are."""
    is_whole: bool = False
    """Tagged, with no dimension: it is the whole company's."""
    concept: str = ""
    """Its XBRL concept, without the prefix."""
    is_standard: bool = False
    """Its concept is one that analysts have a name for."""
    currency: str = "USD"
    dates: frozenset[int] = frozenset()
    """The quarters in which its periods end, as ordinals."""
    memo: dict[Hashable, Any] = field(default_factory=dict, repr=False)
    """Values already looked up or worked out, which a check asks for many times."""

    def add_name(self, name: Name) -> None:
        if name.required and name not in self.names:
            self.names.append(name)
