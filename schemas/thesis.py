"""The thesis over time, what a link assumes, and what was judged to be no claim."""

import datetime
from typing import Literal

from moatcheck.schemas.base import Shape
from moatcheck.schemas.source import Source

EventKind = Literal["first_argued", "reaffirmed", "left_out", "doubted", "dropped"]
Driver = Literal["market", "share", "price", "margin", "buybacks", "revenue", "earnings"]
FiledMetric = Literal["revenue", "eps", "share_count", "operating_margin"]
AsideKind = Literal["risk", "rival", "industry", "result", "remark", "struck"]


class Event(Shape):
    """What one dated entry says of an advantage."""

    kind: EventKind
    date: datetime.date | None
    """Null for the undated opening of a note, which comes first."""
    source: Source


class Call(Shape):
    """The rating or the growth forecast, or both, that the note gave on one date."""

    date: datetime.date | None
    rating: str | None = None
    """As typed, such as `Buy` or `2`."""
    rating_source: Source | None = None
    cagr: str | None = None
    """As typed, such as `+12%` or `10-12%`."""
    cagr_source: Source | None = None


class FiledRate(Shape):
    """What the filings show for an assumption, over the years up to the latest one filed."""

    years: int
    """3, 5 or 10."""
    metric: FiledMetric
    percent: float
    """Compound change a year: 5.1 is +5.1%. A shrinking share count is negative."""
    first_year: int
    last_year: int


class Assumption(Shape):
    """The growth input that a link drives, and the note's number for it."""

    driver: Driver
    """`revenue` and `earnings` stand where the note names nothing narrower."""
    stated: str | None = None
    """The note's number, as typed, such as `+2%`."""
    source: Source | None = None
    """Where that number stands, which may be the note's growth build-up and not the link."""
    filed: list[FiledRate] = []
    """Shortest span first. Empty where no history is loaded."""


class SetAside(Shape):
    """A sentence that reads like an advantage, but was judged to be none."""

    source: Source
    reason: str
    """In the report's language."""
    kind: AsideKind = "remark"
    """`struck` is the reviewer's doing."""
    label: str | None = None
    """The name that it would have as an advantage."""


class ThesisEdit(Shape):
    """What came of one of the reviewer's approved edits."""

    applied: bool
    """False if this report lacks the sentence to add, or the advantage to merge into."""
    reasoning: str
