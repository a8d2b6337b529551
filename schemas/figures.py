"""How a figure was understood, and what the filings say about it."""

from datetime import date
from decimal import Decimal
from typing import Literal

from pydantic import ConfigDict, Field

from moatcheck.schemas.base import Shape

Status = Literal["verified", "contradicted", "unverifiable"]
UnverifiableReason = Literal[
    "not_disclosed", "other_company", "period_not_covered", "forecast", "ambiguous", "source_failed"
]
Slip = Literal[
    "wrong_period",
    "wrong_metric",
    "wrong_segment",
    "wrong_scale",
    "wrong_direction",
    "transposed_digits",
    "wrong_arithmetic",
    "wrong_value",
]


Unit = Literal["money", "percent", "points", "multiple", "count", "years", "plain"]
Hedge = Literal["about", "over", "under", "just_over", "just_under"]
Measure = Literal[
    "level", "growth", "change", "points", "multiple", "share", "cagr", "direction", "rank", "text"
]
Origin = Literal[
    "stated", "sentence", "carried", "heading", "earlier", "entry_date", "title", "unknown"
]
Part = Literal["metric", "period", "scope", "basis", "company", "outlook"]
Caution = Literal["scan", "column", "outlook", "company", "basis", "scope", "part"]


class FiscalPeriod(Shape):
    """The `length` quarters that end with `quarter` of the company's fiscal `year`."""

    year: int
    quarter: int = Field(ge=1, le=4)
    length: int = Field(ge=0, le=4)
    """0 for a balance at the quarter's end."""


class Frame(Shape):
    """What a figure is about. Terms are the glossary's, or stems of other words."""

    # It is internal, and stored checks keep whatever fields their release wrote.
    model_config = ConfigDict(extra="allow")

    measure: Measure
    terms: list[str] = []
    """Its own words."""
    modifiers: list[str] = []
    """Those of `terms` that qualify the metric, as "web" does in "web sales"."""
    left_out: list[str] = []
    """What it is said to exclude."""
    names: list[str] = []
    """The proper names among `terms`."""
    parts: list[list[str]] = []
    """`terms`, split where the author wrote "and"."""
    over: list[str] | None = None
    """What a share, a multiple or a per-unit figure is measured against."""
    implied: list[list[str]] = []
    """Metrics that the author may have left unsaid, likeliest first."""
    scopes: list[list[str]] = []
    """The segments in hand, nearest first."""
    bases: list[str] = []
    """The basis in hand."""
    sentence: list[str] = []
    """The other terms of its sentence."""
    context: list[str] = []
    """Those of its headings and of the sentences just before."""
    periods: list[FiscalPeriod] = []
    """Each reasonable reading, likeliest first."""
    period_origins: list[Origin] = []
    """Where each of `periods` comes from."""
    sentence_periods: list[FiscalPeriod] = []
    """Those that its sentence gives to other figures, or to none."""
    base: FiscalPeriod | None = None
    """What a change is measured from, if stated."""
    quarters_back: int | None = None
    """The same, as a distance: 4 for year on year."""
    value: Decimal | None = None
    high: Decimal | None = None
    """The far end of a range."""
    step: Decimal = Decimal(1)
    """What the last typed digit is worth."""
    unit: Unit = "plain"
    scale_stated: bool = True
    """False for a bare number."""
    currency: str = "USD"
    hedge: Hedge | None = None
    in_words: bool = False
    direction: Literal["up", "down", "better", "worse", "flat", "either"] | None = None
    """For a level, `down` is a minus sign or a loss, and `either` is a figure in brackets."""
    streak: int = 1
    """For a direction, the number of periods in a row."""
    undated: bool = False
    """The text has no date, so its "Q1" may be older than the newest that is loaded."""
    forecast: bool = False
    surely_rival: bool = False
    """The words give it to another company, so agreement with this one's figure is chance."""
    cautions: list[Caution] = []
    """What is too much in doubt for the figure to be contradicted."""
    cues: list[str] = []
    """How it is put, and what stands around it. The fitted model weighs these."""

    @property
    def size(self) -> Decimal:
        return abs(self.value or Decimal(0))

    @property
    def is_ruled(self) -> bool:
        """No filed line can be meant."""
        return self.forecast or self.surely_rival or not self.periods

    @property
    def is_dated(self) -> bool:
        """Its own sentence gives its period."""
        return self.period_origins[0] in ("stated", "sentence")


class Reading(Shape):
    """How the tool understood a figure."""

    metric: str | None = None
    period: str | None = None
    scope: str | None = None
    """A segment, product or region. Null for the whole company."""
    basis: str | None = None
    """`adjusted`, `constant_currency` and the like. Null for GAAP, as reported."""
    value: str | None = None
    """A decimal number in whole units: `$4.2bn` is 4200000000, and `7%` is 7."""
    unit: str | None = None
    subject: str | None = None
    """The other company whose figure this is. Null for the report's own."""
    origins: dict[Part, Origin] = {}
    """Where each part of the reading comes from. `outlook` is results or forecast."""
    question: Frame | None = None
    """Internal: what the fact check was asked. Its fields may change between releases."""


class Evidence(Shape):
    """A row or sentence of a source, or arithmetic over several."""

    filing: str
    """The source's name: a file name or a title."""
    filing_id: str | None = None
    section: str = ""
    quote: str
    """Verbatim: a sentence, or a table row with its cells joined by ` | `."""
    title: str | None = None
    """The table's title."""
    headers: str | None = None
    """The headers above the cell."""
    unit: str | None = None
    """The table's unit caption."""
    period: str | None = None
    value: str | None = None
    """The figure with its unit, such as `$159,514 million`."""
    link: str | None = None
    page: int | None = None
    passage: int | None = None
    """With `row` and `cell`, the place in the parsed filing, for highlighting."""
    row: int | None = None
    cell: int | None = None
    formula: str | None = None
    """The arithmetic with its numbers, if the value is derived."""
    inputs: list["Evidence"] = []
    role: Literal["decides", "explains", "candidate", "outcome"] = "decides"
    """`explains` shows where a wrong figure came from; a `candidate` settled nothing; an
    `outcome` is what a forecast came to."""
    tier: str | None = None
    """The kind of source, where it is not a filing."""


class FiledPoint(Shape):
    """One period of a filed series."""

    period: str
    end: date
    value: str
    """A decimal number in whole units, as in `Reading`."""


class Weighed(Shape):
    """One thing that a figure may have meant."""

    meaning: str
    """A filed line or formula, or why the filings would not say, as in `unverifiable_reason`."""
    period: str | None = None
    value: str | None = None
    match: Literal["agrees", "close", "conflicts"] | None = None
    """Null where nothing is filed."""
    by_words: float
    """Its probability before the value is looked at."""
    probability: float
    rule: str | None = None
    """The rule that kept it from deciding."""


class Diagnosis(Shape):
    slip: Slip
    explanation: str
    """In the report's language, such as "this is FY2023's figure"."""
