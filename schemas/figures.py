"""How a figure was understood, and what the filings say about it."""

from typing import Literal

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
    role: Literal["decides", "explains", "candidate"] = "decides"
    """`explains` shows where a wrong figure came from; a `candidate` settled nothing."""
    tier: str | None = None
    """The kind of source, where it is not a filing."""


class Diagnosis(Shape):
    slip: Slip
    explanation: str
    """In the report's language, such as "this is FY2023's figure"."""
