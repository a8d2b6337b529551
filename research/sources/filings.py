"""The filings of any company at hand, as a source."""

import re
import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from urllib.parse import quote

from moatcheck.kb.filings.knowledge import CompanyKnowledge, PassageHit
from moatcheck.research.sources.page import Page, Query, Quotable, printable, split_sentences
from moatcheck.research.subject import Subject, same_company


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
    name = "filings"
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
        return [_page(company, hit) for *_, company, hit in hits[: query.limit * (len(named) or 1)]]


def _page(company: Company, hit: PassageHit) -> Page:
    filing, passage = hit.filing, hit.passage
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
        section=" › ".join(filter(None, (passage.item, *passage.headings[-1:]))),
        passage=passage.id,
        page=passage.page,
        owner=company.name,
        published=filing.filed or ends,
    )
