"""Choose from a company's list of filings those that a check can use."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from functools import partial
from typing import Any, NamedTuple

from moatcheck.kb.edgar.client import Edgar
from moatcheck.reading.fiscal import QUARTER_END_SLACK_DAYS

ANNUAL_FORMS = frozenset({"10-K", "10-KT", "20-F", "40-F"})
QUARTERLY_FORMS = frozenset({"10-Q", "10-QT"})
# Results of Operations and Financial Condition.
EARNINGS_ITEM = "2.02"
# By these a new holding company declares that it has taken a listed one's place.
SUCCESSION_FORMS = frozenset({"8-K12B", "8-K12G3"})
# A quarter's results are out before the next one ends.
RELEASE_DAYS = 85

FILE_NAME = re.compile(r"\w[\w.-]*\.(?:html?|txt)", re.I | re.ASCII)
"""Of a document that can be read. Anything else is a PDF, a picture or data."""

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
    main_document: str
    """Its file name. Filings from before 2001 have none."""

    @property
    def name(self) -> str:
        kind = "earnings release" if self.is_release else self.form
        return f"{kind} filed {self.filed} ({self.accession})"

    @property
    def is_release(self) -> bool:
        return self.form.startswith("8-K")


class _ListPage(NamedTuple):
    filings: list[ListedFiling]
    older: list[tuple[date, str, str]]
    """Further pages: the last day that each covers, its name and its CIK."""
    successions: list[date]


class Listing:
    """A bank's list runs to dozens of pages, so older ones are read only when they can matter."""

    def __init__(self, edgar: Edgar, ciks: Sequence[str]) -> None:
        self._edgar = edgar
        self._filings: list[ListedFiling] = []
        self._unread: list[tuple[date, str, str]] = []
        self.successions: list[date] = []
        """Days on which it took another registrant's place, as far as the list has been read."""
        for cik in ciks:
            self._read(f"CIK{cik}.json", cik)

    def recent(self, years: int, as_of: date) -> list[ListedFiling]:
        """Newest first: the last `years` annual reports as of a day, and all since the oldest.

        A report on a period that had ended by `as_of` counts, even if it was filed later.
        """
        while True:
            known = _known_by(self._filings, as_of)
            annual = [filing for filing in known if filing.form in ANNUAL_FORMS]
            if not self._turn_back(_start(annual[years - 1]) if len(annual) >= years else date.min):
                break
        if len(annual) >= years:
            start = _start(annual[years - 1])
        else:  # A young company, or one that has only lately begun to file 10-Ks.
            newest = known[0].filed if known else as_of
            reach = timedelta(days=366 * min(years, _MOST_YEARS))
            start = min([newest - reach, *map(_start, annual)])
        return [filing for filing in known if _start(filing) >= start]

    def on_quarter(self, end: date) -> list[ListedFiling]:
        """The report, its amendments and the releases on a quarter that ended about then."""
        slack = timedelta(QUARTER_END_SLACK_DAYS)
        while self._turn_back(end - slack):
            pass
        reports = [
            filing
            for filing in self._filings
            if not filing.is_release and filing.period_end and abs(filing.period_end - end) <= slack
        ]
        end = _start(reports[0]) if reports else end
        releases = (filing for filing in self._filings if filing.is_release)
        return [*reports, *(f for f in releases if 0 < (f.filed - end).days <= RELEASE_DAYS)]

    def last_reported(self, cik: str) -> date | None:
        """The day of the newest report, whose figures company facts should hold."""
        days = (f.filed for f in self._filings if f.cik == cik and not f.is_release)
        return max(days, default=None)

    def first_filed(self) -> date | None:
        """None unless the list has been read to its end."""
        return None if self._unread else min((f.filed for f in self._filings), default=None)

    def _turn_back(self, since: date) -> bool:
        """Read one more page, if any reaches that day."""
        page = max(self._unread, default=None)
        if page is None or page[0] < since:
            return False
        self._read(*page[1:])
        self._unread.remove(page)
        return True

    def _read(self, name: str, cik: str) -> None:
        page = self._edgar.listing(name, partial(_read_page, cik=cik))
        self._filings += page.filings
        self.successions += page.successions
        if name == f"CIK{cik}.json":
            self._unread += page.older


def _start(filing: ListedFiling) -> date:
    return filing.period_end or filing.filed


def _known_by(filings: list[ListedFiling], as_of: date) -> list[ListedFiling]:
    known = {f.accession: f for f in filings if min(f.filed, f.period_end or f.filed) <= as_of}
    return sorted(known.values(), key=lambda f: (f.filed, f.accession), reverse=True)


def _read_page(data: bytes, cik: str) -> _ListPage:
    reply = json.loads(data)
    # Only the first page wraps its columns.
    wrapper = reply.get("filings", {"recent": reply})
    older = [
        (date.fromisoformat(page.get("filingTo", str(date.max))), page["name"], cik)
        for page in wrapper.get("files", [])
    ]
    if not all(_PAGE_NAME.fullmatch(name) for _, name, _ in older):
        raise ValueError("not the name of a page")
    columns = wrapper["recent"]
    successions = [
        date.fromisoformat(filed)
        for form, filed in zip(columns["form"], columns["filingDate"], strict=True)
        if form in SUCCESSION_FORMS
    ]
    return _ListPage(_read_columns(columns, cik), older, successions)


def _read_columns(columns: dict[str, Any], cik: str) -> list[ListedFiling]:
    accessions = columns["accessionNumber"]
    blank = [""] * len(accessions)
    filings = []
    for accession, form, filed, period_end, items, main in zip(
        accessions,
        columns["form"],
        columns["filingDate"],
        columns.get("reportDate", blank),
        columns.get("items", blank),
        columns.get("primaryDocument", blank),
        strict=True,
    ):
        original = str(form).removesuffix("/A")
        is_release = original == "8-K" and EARNINGS_ITEM in str(items).split(",")
        if is_release or original in ANNUAL_FORMS | QUARTERLY_FORMS:
            if not _ACCESSION.fullmatch(accession):
                raise ValueError("not an accession number")
            end = date.fromisoformat(period_end) if period_end else None
            main = main if FILE_NAME.fullmatch(main or "") else ""
            filings.append(ListedFiling(cik, accession, form, date.fromisoformat(filed), end, main))
    return filings
