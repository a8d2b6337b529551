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
from moatcheck.research.sources.page import (
    FILINGS,
    Page,
    Query,
    Quotable,
    printable,
    split_sentences,
)
from moatcheck.research.subject import Subject, same_company

MOST_ITEMS = 12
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

    def __init__(self, companies: Sequence[Company]) -> None:
        self._companies = companies
        self._lock = threading.Lock()

    def search(self, query: Query) -> list[Page]:
        """In the filings of the companies that the query names, or else in everyone's."""
        named = [company for company in self._companies if company.subject.named_in(query.text)]
        hits: list[tuple[int, float, Company, PassageHit]] = []
        with self._lock:
            for company in named if named or query.is_name else self._companies:
                # A filing says "we", so the company's own name would only mislead the search.
                words = " ".join([company.subject.removed_from(query.text), *query.also])
                found = company.knowledge.shortlist(words.strip() or "business", query.limit)
                hits += [(rank, -hit.score, company, hit) for rank, hit in enumerate(found)]
        hits.sort(key=lambda hit: hit[:2])
        pages = (
            _page(company, hit.filing, passage, lead_in)
            for *_, company, hit in hits[: query.limit * (len(named) or 1)]
            for passage, lead_in in _with_its_list(hit)
        )
        return list({page.key: page for page in pages}.values())


def _with_its_list(hit: PassageHit) -> Iterator[tuple[Passage, str]]:
    """A list's items are passages of their own, and only its lead-in says what they are."""
    passages = hit.filing.passages
    start = at = hit.passage.id
    while start and _is_item(passages[start]):
        start -= 1
    opening = split_sentences(passages[start].text)[-1:]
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
        head = " / ".join(lines[: len(lines) - body])
        # Two rows may have one label, and differ only in the rows that head them.
        groups = {f.row: f.groups for f in filing.figures if f.passage == passage.id}
        quotables = tuple(
            Quotable(row, number, " / ".join(filter(None, [head, *groups.get(number, ())])))
            for number, row in enumerate(lines[len(lines) - body :], passage.header_rows)
            if re.search(r"\| .*\d", row)
        )
    else:
        quotables = split_sentences(passage.text)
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
        owner=company.name,
        published=filing.filed or ends,
    )
