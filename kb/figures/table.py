"""One company's fact table."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from datetime import date
from decimal import Decimal
from functools import cached_property
from threading import Lock

from cachetools import LRUCache, cached

from moatcheck.kb.figures.lines import Entry, Line, Name
from moatcheck.kb.figures.naming import Namer
from moatcheck.kb.figures.prose import prose_lines
from moatcheck.kb.figures.rows import row_lines
from moatcheck.kb.figures.vocabulary import Vocabulary
from moatcheck.kb.filings.model import Filing
from moatcheck.reading.figures.timeline import Timeline
from moatcheck.reading.fiscal import FiscalCalendar, Slot

REMEMBERED_COMPANIES = 8
_CALENDAR_YEAR = FiscalCalendar(date(2000, 12, 31), 2000)


class FactTable:
    def __init__(self, ticker: str, filings: Sequence[Filing]) -> None:
        self.filings = sorted(filings, key=_age, reverse=True)
        self.vocabulary = Vocabulary(ticker, self.filings)
        calendars = [filing.calendar for filing in self.filings if filing.calendar]
        self.calendar = calendars[0] if calendars else _CALENDAR_YEAR

    @cached_property
    def reported(self) -> list[Slot]:
        """The period that each filing reports on, newest first."""
        periods = [filing.period for filing in self.filings if filing.period]
        return [self.calendar.nearest(p.end, 4 if p.months == 12 else 1) for p in periods]

    def timeline(self, today: date, loaded: bool = True) -> Timeline:
        """With `loaded`, "the quarter" is at latest the last one that the filings report."""
        return Timeline(
            self.calendar, today, self.reported[0] if self.reported and loaded else None
        )

    def covers(self, slot: Slot) -> bool:
        """Whether a loaded filing reports on the period, if only as the year before."""
        for own in self.reported:
            years_back, quarters = divmod(own.ordinal - slot.ordinal, 4)
            if quarters or years_back < 0:
                continue
            if own.length == 4 and slot.length in (0, 4) and years_back <= 2:
                return True
            if own.length == 1 and slot.length in (0, 1, slot.quarter) and years_back <= 1:
                return True
        return False

    def has_results(self, slot: Slot) -> bool:
        """Whether a table gives net income for this very period. A 10-K seldom does for Q4."""
        lines = (line for line, _ in self.named(["net_income"]) if line.source != "prose")
        return any(entry.slot == slot for line in lines for entry in line.entries)

    def named(self, terms: Iterable[str]) -> list[tuple[Line, Name]]:
        """Each name that requires one of the terms."""
        found = {
            id(name): (line, name)
            for term in sorted(terms)
            for line, name in self._index.get(term, ())
        }
        return list(found.values())

    def near(self, size: Decimal, reach: Decimal) -> list[tuple[Line, Entry]]:
        """The figures that lie within `reach` of a size."""
        start = bisect_left(self._by_size, size - reach, key=_size)
        return self._by_size[start : bisect_right(self._by_size, size + reach, key=_size)]

    @cached_property
    def _by_size(self) -> list[tuple[Line, Entry]]:
        return sorted(((line, entry) for line in self.lines for entry in line.entries), key=_size)

    def knows(self, term: str) -> bool:
        return term in self._index

    @cached_property
    def lines(self) -> list[Line]:
        namer = Namer(self.vocabulary)
        lines = row_lines(self.filings, namer, self.calendar)
        for filing in self.filings:
            lines += prose_lines(filing, namer, self.calendar)
        return lines

    @cached_property
    def _index(self) -> dict[str, list[tuple[Line, Name]]]:
        index = defaultdict(list)
        for line in self.lines:
            for name in line.names:
                for term in name.required:
                    index[term].append((line, name))
        return index


def _size(said: tuple[Line, Entry]) -> Decimal:
    return abs(said[1].value)


def _age(filing: Filing) -> tuple[date, date, str]:
    return filing.period.end if filing.period else date.min, filing.filed or date.min, filing.id


def _identity(ticker: str, filings: Sequence[Filing]) -> Hashable:
    """A filing's id stands for its content, which would be slow to hash."""
    return ticker, frozenset((each.id, each.name, each.filed, each.url) for each in filings)


@cached(LRUCache(REMEMBERED_COMPANIES), key=_identity, lock=Lock())
def fact_table(ticker: str, filings: Sequence[Filing]) -> FactTable:
    """Nodes 1 and 3, and later checks in the same process, share one."""
    return FactTable(ticker, list({filing.id: filing for filing in filings}.values()))
