"""Choose from a company's list of filings those that a check can use."""

import json
import re
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Any, NamedTuple

from moatcheck.kb.edgar.client import Edgar

ANNUAL_FORMS = frozenset({"10-K", "10-KT"})
QUARTERLY_FORMS = frozenset({"10-Q", "10-QT"})
# Results of Operations and Financial Condition.
EARNINGS_ITEM = "2.02"

# Further back than EDGAR goes. A huge `--years` would otherwise overflow a date.
_MOST_YEARS = 50
_ACCESSION = re.compile(r"\d{10}-\d{2}-\d{6}")
_PAGE_NAME = re.compile(r"[\w-]+\.json")


@dataclass(frozen=True, slots=True)
class ListedFiling:
    cik: str
    accession: str
    form: str
    """As EDGAR names it. An `8-K` here is always an earnings release."""
    filed: date
    period_end: date | None
    """For an 8-K, the day of the announcement."""

    @property
    def name(self) -> str:
        kind = "earnings release" if self.is_release else self.form
        return f"{kind} filed {self.filed} ({self.accession})"

    @property
    def is_release(self) -> bool:
        return self.form.startswith("8-K")


class _Page(NamedTuple):
    filings: list[ListedFiling]
    older: list[tuple[date, str]]
    """Further pages, each with the last day that it covers."""


def recent_filings(edgar: Edgar, cik: str, years: int, as_of: date) -> list[ListedFiling]:
    """Newest first: the last `years` annual reports as of a day, and what came since the oldest.

    A report on a period that had ended by `as_of` counts, even if it was filed later.
    """
    found, older = edgar.listing(f"CIK{cik}.json", lambda data: _read_page(data, cik))
    # A bank's list runs to dozens of pages, so only those that can matter are read.
    for last_day, page in sorted(older, reverse=True):
        annual = _annual_reports(found, as_of)
        if len(annual) >= years and last_day < _start(annual[years - 1]):
            break
        found += edgar.listing(page, lambda data: _read_page(data, cik)).filings
    known = _known_by(found, as_of)
    annual = _annual_reports(found, as_of)
    if len(annual) >= years:
        start = _start(annual[years - 1])
    else:  # A young company, or one that has only lately begun to file 10-Ks.
        newest = known[0].filed if known else as_of
        reach = timedelta(days=366 * min(years, _MOST_YEARS))
        start = min([newest - reach, *map(_start, annual)])
    return [filing for filing in known if (filing.period_end or filing.filed) >= start]


def _start(annual: ListedFiling) -> date:
    return annual.period_end or annual.filed


def _known_by(filings: list[ListedFiling], as_of: date) -> list[ListedFiling]:
    known = {f.accession: f for f in filings if min(f.filed, f.period_end or f.filed) <= as_of}
    return sorted(known.values(), key=lambda f: (f.filed, f.accession), reverse=True)


def _annual_reports(filings: list[ListedFiling], as_of: date) -> list[ListedFiling]:
    return [filing for filing in _known_by(filings, as_of) if filing.form in ANNUAL_FORMS]


def _read_page(data: bytes, cik: str) -> _Page:
    reply = json.loads(data)
    # Only the first page wraps its columns.
    wrapper = reply.get("filings", {"recent": reply})
    older = [
        (date.fromisoformat(page["filingTo"]) if "filingTo" in page else date.max, page["name"])
        for page in wrapper.get("files", [])
    ]
    if not all(_PAGE_NAME.fullmatch(name) for _, name in older):
        raise ValueError("not the name of a page")
    return _Page(_read_columns(wrapper["recent"], cik), older)


def _read_columns(columns: dict[str, Any], cik: str) -> list[ListedFiling]:
    accessions = columns["accessionNumber"]
    blank = [""] * len(accessions)
    filings = []
    for accession, form, filed, period_end, items in zip(
        accessions,
        columns["form"],
        columns["filingDate"],
        columns.get("reportDate", blank),
        columns.get("items", blank),
        strict=True,
    ):
        original = str(form).removesuffix("/A")
        is_release = original == "8-K" and EARNINGS_ITEM in str(items).split(",")
        if is_release or original in ANNUAL_FORMS | QUARTERLY_FORMS:
            if not _ACCESSION.fullmatch(accession):
                raise ValueError("not an accession number")
            end = date.fromisoformat(period_end) if period_end else None
            filings.append(ListedFiling(cik, accession, form, date.fromisoformat(filed), end))
    return filings
