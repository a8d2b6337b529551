"""The filings of any company at hand, as a source."""

import re
import threading
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property, lru_cache
from itertools import takewhile
from urllib.parse import quote

from moatcheck.kb.filings.knowledge import CompanyKnowledge, PassageHit
from moatcheck.kb.filings.model import Filing, Passage
from moatcheck.reading.fiscal import Slot
from moatcheck.research.data import listed
from moatcheck.research.data.presets import aspects
from moatcheck.research.gather.sources.page import (
    FILINGS,
    Page,
    Query,
    Quotable,
    printable,
    quotables_of,
)
from moatcheck.research.subject import Entity, same_company
from moatcheck.research.words import Cues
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
    def subject(self) -> Entity:
        return Entity.company(self.name, self.tickers)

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
        pages: list[Page] = []
        with self._lock:
            for company in named or self._companies:
                # A filing says "we", so the company's own name would only mislead the search.
                words = " ".join([company.subject.removed_from(query.text), *query.also])
                filings = self._of_year(company, query.year)
                found = filings.shortlist(words.strip() or "business", count)
                hits += [(rank, -hit.score, company, hit) for rank, hit in enumerate(found)]
                if query.topic:
                    pages += _own_sections(company, filings.filings, query.topic)
        hits.sort(key=lambda hit: hit[:2])
        pages += (
            _page(company, hit.filing, passage)
            for *_, company, hit in hits[: count * (len(named) or 1)]
            for passage in _with_its_list(hit)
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


def _own_sections(company: Company, filings: Sequence[Filing], topic: str) -> Iterator[Page]:
    """All that the newest filing of each form has in its section on the topic."""
    by_age = sorted(filings, key=lambda filing: filing.period.end if filing.period else date.min)
    for filing in {filing.form: filing for filing in by_age}.values():
        for passage in filing.passages:
            if topic in _topics(filing.form, passage.item, passage.headings):
                yield _page(company, filing, passage)


@lru_cache(5_000)
def _topics(form: str, item: str, headings: tuple[str, ...]) -> frozenset[str]:
    if not (form.startswith("10-K") or item.startswith("Part II")):
        return frozenset()  # A 10-Q's first part has Items of the same numbers, on other things.
    under = {name: a.filed_under[item] for name, a in aspects().items() if item in a.filed_under}
    return frozenset(
        name
        for name, words in under.items()
        if not words or any(map(Cues(listed(words)).found_in, headings))
    )


def _with_its_list(hit: PassageHit) -> Iterator[Passage]:
    """A list's items are passages of their own, and only its lead-in says what they are."""
    yield hit.passage
    if not _is_item(hit.passage) and hit.passage.text.endswith(":"):
        yield from takewhile(_is_item, hit.filing.passages[hit.passage.id + 1 :][:MOST_ITEMS])


def _lead_in(passages: Sequence[Passage], at: int) -> str:
    while at and _is_item(passages[at]):
        at -= 1
    opening = quotables_of(passages[at].text)[-1:]
    return opening[0].text if opening and opening[0].text.endswith(":") else ""


def _is_item(passage: Passage) -> bool:
    return _BULLET.match(passage.text) is not None


def _page(company: Company, filing: Filing, passage: Passage) -> Page:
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
        topics=_topics(filing.form, passage.item, passage.headings),
        opens_heading=passage.headings not in ((), filing.passages[passage.id - 1].headings),
        lead_in=_lead_in(filing.passages, passage.id) if _is_item(passage) else "",
        passage=passage.id,
        page=passage.page,
        owner=company.subject,
        period=_slot(filing),
        published=filing.filed or ends,
    )
