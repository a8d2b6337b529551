"""One figure as it is read: a mention within its sentence, and then a figure within its text."""

from dataclasses import dataclass, field
from typing import Literal

from moatcheck.reading.figures.clauses import Clause
from moatcheck.reading.figures.periods import TypedPeriod
from moatcheck.reading.figures.quantities import Quantity
from moatcheck.reading.figures.tokens import Token, has_cue
from moatcheck.reading.fiscal import Slot
from moatcheck.schemas.figures import Caution, Measure, Origin, Part

Direction = Literal["up", "down", "better", "worse", "flat"]
Doubt = Literal[
    "forecast", "part", "basis", "period", "metric", "grammar", "denied", "spoken_of", "listed"
]

LARGEST_BARE_RATE = 200


@dataclass(slots=True)
class Mention:
    clause: Clause
    quantity: Quantity
    cues: set[str]
    terms: list[Token] = field(default_factory=list)
    over: list[Token] | None = None
    """What it is a share of, or per. Empty for "of it", whose whole was named earlier."""
    measure: Measure = "level"
    direction: Direction | None = None
    period: TypedPeriod | None = None
    base: TypedPeriod | None = None
    """What a change is measured from."""
    passed_on: TypedPeriod | None = None
    """A period among its words that is the next figure's."""
    quarters_back: int | None = None
    compared: bool = False
    """It is what another figure is compared with: "up from 70.8", "vs 7%"."""
    implied: list[list[str]] = field(default_factory=list)
    """Metrics that may have gone unsaid, likeliest first."""
    parts: list[list[str]] = field(default_factory=list)
    """`terms`, split where the author wrote "and"."""
    doubts: set[Doubt] = field(default_factory=set)
    forecast: bool = False
    is_past: bool = False
    """A verb in the past tense stands before it, and no word of the future."""

    @property
    def after(self) -> list[Token]:
        """The rest of its clause."""
        return [token for token in self.clause.tokens if token.start > self.quantity.start]

    @property
    def is_of_it(self) -> bool:
        """As in "$8bn, $3bn of it in Q4"."""
        return has_cue(self.after[:1], "of") and has_cue(self.after[1:2], "pronoun")

    def has_unit_of(self, other: "Mention") -> bool:
        """A bare number may have lost any sign, but "5 million" is no rate."""
        plain, named = sorted((self.quantity, other.quantity), key=lambda q: q.unit != "plain")
        may_be = named.unit in ("money", "count") or not plain.scaled
        may_be = may_be and (named.unit != "percent" or abs(plain.value) < LARGEST_BARE_RATE)
        return plain.unit == named.unit or (plain.unit == "plain" and may_be)


@dataclass(slots=True, eq=False)
class Figure:
    """A mention with all that its surroundings add. `schemas.Frame` explains the fields."""

    mention: Mention
    sentence_terms: frozenset[str]
    context: set[str]
    periods: list[Slot] = field(default_factory=list)
    other_periods: dict[Slot, Origin] = field(default_factory=dict)
    """Less likely readings, from further off."""
    sentence_periods: list[Slot] = field(default_factory=list)
    base: Slot | None = None
    scopes: list[tuple[Token, ...]] = field(default_factory=list)
    bases: set[str] = field(default_factory=set)
    rival: str | None = None
    """The name, as written, of another company whose figure this may be."""
    surely_rival: bool = False
    origins: dict[Part, Origin] = field(default_factory=dict)
    cautions: set[Caution] = field(default_factory=set)
    cues: set[str] = field(default_factory=set)
    streak: int = 1
    undated: bool = False

    @property
    def period_stated(self) -> bool:
        return self.origins.get("period") in ("stated", "sentence")
