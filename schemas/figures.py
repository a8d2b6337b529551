"""How a figure was understood, and what the filings say about it."""

from datetime import date
from decimal import Decimal
from typing import Literal

from pydantic import Field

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
Hedge = Literal["about", "over", "under"]
Measure = Literal[
    "level", "growth", "change", "points", "multiple", "share", "cagr", "direction", "rank", "text"
]
Doubt = Literal[
    "forecast", "rival", "part", "basis", "period", "metric", "grammar", "scan", "column"
]
Narrowing = Literal["attributable", "cash_only"]
# A digit read by OCR, or a cell that has lost its header, may not be what the author wrote.
DOUBTS_OF_THE_FILE = frozenset({"scan", "column"})


class FiscalPeriod(Shape):
    """The `length` quarters that end with `quarter` of the company's fiscal `year`."""

    year: int
    quarter: int = Field(ge=1, le=4)
    length: int = Field(ge=0, le=4)
    """0 for a balance at the quarter's end."""


class Question(Shape):
    """What node 3 asks of the filings. Terms are the glossary's, or stems of other words."""

    measure: Measure
    terms: list[str] = []
    implied: list[list[str]] = []
    """Metrics that the author may have left unsaid, likeliest first."""
    context: list[str] = []
    """Terms nearby. A filed row may need them, and need not have them."""
    sentence: list[str] = []
    """The other terms of its sentence."""
    names: list[str] = []
    """Proper names among `terms`, or that a pronoun stands for."""
    parts: list[list[str]] = []
    """`terms`, split where the author wrote "and"."""
    over: list[str] | None = None
    """What a share, a multiple or a per-unit figure is measured against."""
    periods: list[FiscalPeriod] = []
    """Each reasonable reading, likeliest first."""
    period_stated: bool = False
    year_stated: bool = False
    """The words name the year too, so that no other can be meant."""
    other_periods: list[FiscalPeriod] = []
    """Unlikely readings. Agreement with one is no verdict, but it rules out a contradiction."""
    spare_periods: list[FiscalPeriod] = []
    """For a line that has nothing in `periods`, as a yearly disclosure has nothing in a quarter."""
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
    """False for a bare number in a table that names no unit."""
    currency: str = "USD"
    hedge: Hedge | None = None
    in_words: bool = False
    direction: Literal["up", "down", "better", "worse", "flat", "either"] | None = None
    """For a level, `down` is a minus sign or a loss, and `either` is a figure in brackets."""
    streak: int = 1
    """For a direction, the number of periods in a row."""
    forecast: bool = False
    surely_rival: bool = False
    """The words give it to another company, so agreement with this one's figure is chance."""
    doubts: list[Doubt] = []
    """Why this reading may be wrong. A doubted figure is contradicted only by a plain slip."""
    narrowed: list[Narrowing] = []
    """Words that rule out a wider line of the same name."""

    @property
    def is_dated_by_heading(self) -> bool:
        return bool(self.spare_periods) and not self.other_periods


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
    question: Question | None = None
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
