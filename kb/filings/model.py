"""A parsed filing."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import Literal

from moatcheck.reading.fiscal import FiscalCalendar, Period

FiledUnit = Literal["money", "per_share", "percent", "points", "shares", "count", "unknown"]

COMPANY_FACTS = "company facts"
"""The form of the one filing that holds all of a company's tagged, company-wide figures."""
FOREIGN_FORMS = ("20-F", "40-F")


def is_annual(form: str) -> bool:
    return form.startswith(("10-K", *FOREIGN_FORMS))


def is_report(form: str) -> bool:
    return is_annual(form) or form.startswith("10-Q")


@dataclass(frozen=True, slots=True)
class Passage:
    """A paragraph, or a whole table with its title, unit and headers."""

    id: int
    """Its index in the filing's passages."""
    text: str
    """For a table: title, unit caption and rows, one to a line, cells joined by ` | `."""
    item: str = ""
    """Such as `Item 7`. Statements printed after the last Item are still `Item 8`."""
    headings: tuple[str, ...] = ()
    """The headings above it inside the Item, outermost first."""
    page: int | None = None
    title: str = ""
    """A table's caption or introducing sentence."""
    unit: str = ""
    """A table's unit caption, as printed."""
    rows: tuple[tuple[str, ...], ...] = ()
    """A table's cells, with `$`, `%` and brackets joined to their numbers. Empty for prose."""
    header_rows: int = 0
    filed: date | None = None
    """In company facts a passage stands for one accession, oldest first: the day it was filed."""
    url: str = ""
    """That accession's page on EDGAR."""

    @property
    def section(self) -> str:
        """For a citation: the Item, the outermost heading (such as a note) and the nearest two."""
        names = dict.fromkeys((self.item, *self.headings[:1], *self.headings[-2:]))
        return " › ".join(filter(None, names))


@dataclass(frozen=True, slots=True)
class FiledFigure:
    """A table cell that holds a number, or a tagged fact in prose."""

    value: Decimal
    """In whole units; 33.4% is 33.4, and 190 basis points are 1.9. Tagged: XBRL's sign."""
    step: Decimal
    """What the last printed digit is worth."""
    unit: FiledUnit
    printed: str
    period: Period | None
    passage: int
    row: int | None = None
    cell: int | None = None
    offset: int | None = None
    """In prose, where `printed` starts in the passage's text."""
    label: str = ""
    """The row's label, without footnote marks. Empty for an unlabelled total."""
    groups: tuple[str, ...] = ()
    """The rows that head this one, such as `Revenues:` or a segment, outermost first."""
    columns: tuple[str, ...] = ()
    """The headers above the cell, top first."""
    change: Literal["", "percent", "amount"] = ""
    """Set where the column or row gives a change; `period` is then the later period."""
    scale_known: bool = True
    """False where neither a tag nor a caption says whether it is in thousands or millions."""
    currency: str = "USD"
    concept: str = ""
    """Such as `us-gaap:Revenues`. Empty if untagged."""
    dimensions: tuple[tuple[str, str], ...] = ()
    """Axis and member, as qualified names."""
    anchor: str = ""
    """The tag's id in the original HTML."""
    base: Period | None = None
    """For a change, the earlier period, where the table's arithmetic or headers show it."""
    repeated_in: tuple[int, ...] = ()
    """In company facts, `passage` first filed the value, and these later ones repeat it."""


@dataclass(frozen=True, slots=True)
class Filing:
    id: str
    """The SHA-256 of the original bytes."""
    name: str
    form: str
    """`10-K`, `10-Q`, `20-F` or `40-F`, each also with `/A`; `earnings release`, `exhibit`,
    `company facts` or `other`."""
    passages: Sequence[Passage]
    figures: Sequence[FiledFigure]
    company: str = ""
    tickers: tuple[str, ...] = ()
    """Common stock first."""
    cik: str = ""
    period: Period | None = None
    """What it reports on: 12 months for a 10-K, 3 for a 10-Q."""
    calendar: FiscalCalendar | None = None
    filed: date | None = None
    url: str = ""
    warnings: tuple[str, ...] = ()
