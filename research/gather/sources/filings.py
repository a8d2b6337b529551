"""The filings of any company at hand, as a source."""

import re
import threading
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile
from urllib.parse import quote

from moatcheck.kb.filings.knowledge import CompanyKnowledge, PassageHit
from moatcheck.kb.filings.model import Filing, Passage
from moatcheck.reading.fiscal import Slot
from moatcheck.research.gather.sources.page import (
    FILINGS,
    Page,
    Query,
    Quotable,
    printable,
    quotables_of,
)
from moatcheck.research.subject import Subject, same_company
from moatcheck.settings import Settings

MOST_ITEMS = 12
# A result from a filing is one paragraph, where one from the web is a whole page.
PASSAGES_PER_RESULT = 3
_BULLET = re.compile(r"[•●▪◦■·–-]")


@dataclass(frozen=True)
class Company:
    name: str
    tickers: tuple[str, ...]
    load: Callable[[], CompanyKnowledge]
    """Called at most once, and only if its filings are needed."""

    @cached_property
    def knowledge(self) -> CompanyKnowledge:
        return self.load()

    @cached_property
    def subject(self) -> Subject:
        return Subject.company(self.name, self.tickers)

    def is_called(self, written: str) -> bool:
        return same_company(written, self.name, self.tickers)


class Filings:
    name = FILINGS
    outside = False

    def __init__(self, companies: Sequence[Company], settings: Settings) -> None:
        self._companies, self._settings = companies, settings
        self._lock = threading.Lock()

    def search(self, query: Query) -> list[Page]:
        """In the filings of the companies that the query is about, or else in everyone's."""
        named = [c for c in self._companies if any(map(c.subject.is_same, query.subjects))]
        count = PASSAGES_PER_RESULT * query.limit
        hits: list[tuple[int, float, Company, PassageHit]] = []
        with self._lock:
            for company in named or self._companies:
                # A filing says "we", so the company's own name would only mislead the search.
                words = " ".join([company.subject.removed_from(query.text), *query.also])
                filings = self._of_year(company, query.year)
                found = filings.shortlist(words.strip() or "business", count)
                hits += [(rank, -hit.score, company, hit) for rank, hit in enumerate(found)]
        hits.sort(key=lambda hit: hit[:2])
        pages = (
            _page(company, hit.filing, passage, lead_in)
            for *_, company, hit in hits[: count * (len(named) or 1)]
            for passage, lead_in in _with_its_list(hit)
        )
        return list({page.key: page for page in pages}.values())

    def _of_year(self, company: Company, year: int | None) -> CompanyKnowledge:
        """Otherwise, later filings that say the same would crowd that year's out."""
        known = company.knowledge
        filings = [f for f in known.filings if (slot := _slot(f)) and slot.year == year]
        return CompanyKnowledge(known.ticker, filings, self._settings) if filings else known


def _slot(filing: Filing) -> Slot | None:
    period, calendar = filing.period, filing.calendar
    return calendar.nearest(period.end, 1) if period and calendar else None


def _with_its_list(hit: PassageHit) -> Iterator[tuple[Passage, str]]:
    """A list's items are passages of their own, and only its lead-in says what they are."""
    passages = hit.filing.passages
    start = at = hit.passage.id
    while start and _is_item(passages[start]):
        start -= 1
    opening = quotables_of(passages[start].text)[-1:]
    lead_in = opening[0].text if opening and opening[0].text.endswith(":") else ""
    yield hit.passage, lead_in if start < at else ""
    if lead_in and start == at:
        following = passages[at + 1 : at + 1 + MOST_ITEMS]
        yield from ((item, lead_in) for item in takewhile(_is_item, following))


def _is_item(passage: Passage) -> bool:
    return _BULLET.match(passage.text) is not None


def _page(company: Company, filing: Filing, passage: Passage, lead_in: str) -> Page:
    if passage.rows:
        lines = printable(passage.text).splitlines()
        body = len(passage.rows) - passage.header_rows
        headers = " / ".join(lines[: len(lines) - body])
        # Two rows may have one label, and differ only in the rows that head them.
        groups = {f.row: f.groups for f in filing.figures if f.passage == passage.id}
        quotables = tuple(
            Quotable(row, number, " / ".join(filter(None, [headers, *groups.get(number, ())])))
            for number, row in enumerate(lines[len(lines) - body :], passage.header_rows)
            if re.search(r"\| .*\d", row)
        )
    else:
        quotables = quotables_of(passage.text)
    ends = filing.period.end if filing.period else None
    return Page(
        url=filing.url or f"filing:{quote(company.knowledge.ticker)}/{quote(filing.name)}",
        title=f"{company.name} {filing.form} {ends or ''}".strip(),
        provider=Filings.name,
        tier="primary",
        quotables=quotables,
        section=passage.section,
        lead_in=lead_in,
        passage=passage.id,
        page=passage.page,
        owner=company.subject,
        period=_slot(filing),
        published=filing.filed or ends,
    )
