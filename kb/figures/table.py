"""One company's fact table."""

import math
from array import array
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Sequence
from datetime import date
from decimal import Decimal
from functools import cached_property
from itertools import chain, product
from threading import Lock
from typing import Any

from cachetools import LRUCache, cached

from moatcheck.kb.figures.lines import Line, Name, Terms
from moatcheck.kb.figures.lookalikes import mark_lookalikes
from moatcheck.kb.figures.naming import Namer
from moatcheck.kb.figures.prose import prose_lines
from moatcheck.kb.figures.prose_figures import Prose, ProseReader
from moatcheck.kb.figures.rows import row_lines
from moatcheck.kb.figures.series import Filed
from moatcheck.kb.figures.vocabulary import Vocabulary
from moatcheck.kb.filings.model import COMPANY_FACTS, Filing
from moatcheck.reading.figures.glossary import glossary
from moatcheck.reading.figures.timeline import Timeline
from moatcheck.reading.fiscal import FiscalCalendar, Slot

REMEMBERED_COMPANIES = 8
_CALENDAR_YEAR = FiscalCalendar(date(2000, 12, 31), 2000)
_NamePlace = tuple[int, int, int]
"""The numbers of a line and of its name, and how many terms that requires."""


class FactTable:
    def __init__(self, ticker: str, filings: Sequence[Filing]) -> None:
        self.filings = sorted(filings, key=_age, reverse=True)
        self.vocabulary = Vocabulary(ticker, self.filings)
        # A release only hints at its fiscal year, where a report's cover states it.
        by_standing = sorted(self.filings, key=lambda filing: not filing.form[0].isdigit())
        calendars = [filing.calendar for filing in by_standing if filing.calendar]
        self.calendar = calendars[0] if calendars else _CALENDAR_YEAR
        self._called: dict[Terms, list[Line]] = {}
        self.memo: dict[Hashable, Any] = {}
        """What has been worked out from it, for later figures and later checks."""

    @cached_property
    def reported(self) -> list[Slot]:
        """The period that each filing reports on, newest first."""
        periods = [filing.period for filing in self.filings if filing.period]
        return [self.calendar.nearest(p.end, 4 if p.months == 12 else 1) for p in periods]

    def timeline(self, today: date) -> Timeline:
        """ "The quarter" is at latest the last one that the filings report."""
        has_a_year = not self.filings or any(each.form[:4] != "10-Q" for each in self.filings)
        return Timeline(
            self.calendar, today, next(iter(self.reported), None), has_a_year=has_a_year
        )

    def covers(self, slot: Slot) -> bool:
        """Whether some loaded statement reports on the period, or it follows by subtraction."""
        if slot not in self.memo:
            lines = [line for line in self.called({"net_income"}) if line.source != "prose"]
            period = slot.lasting(slot.length or (4 if slot.quarter == 4 else 1))
            is_stated = bool(lines and Filed(lines).levels(period))
            self.memo[slot] = is_stated or self.is_documented(slot)
        return bool(self.memo[slot])

    def is_documented(self, slot: Slot, years_back: int = 2) -> bool:
        """Whether a whole document, and not company facts alone, speaks of the period."""
        for filing in self.filings:
            if filing.period and filing.form != COMPANY_FACTS:
                own = self.calendar.nearest(filing.period.end)
                years, quarters = divmod(own.ordinal - slot.ordinal, 4)
                is_annual = filing.period.months == 12 and filing.form != "earnings release"
                lengths = (0, 4) if is_annual else (0, 1, slot.quarter)
                reach = min(years_back, 2 if is_annual else 1)
                if not quarters and 0 <= years <= reach and slot.length in lengths:
                    return True
        return False

    def named(self, terms: Iterable[str]) -> list[tuple[Line, Name]]:
        """Each name that requires one of the terms."""
        return self._names_at(self._listed_under(terms))

    def _listed_under(self, terms: Iterable[str]) -> Iterator[_NamePlace]:
        return chain.from_iterable(self._index.get(term, ()) for term in sorted(terms))

    def _names_at(self, places: Iterable[_NamePlace]) -> list[tuple[Line, Name]]:
        return [(line := self.lines[n], line.names[name]) for n, name, _ in dict.fromkeys(places)]

    def called(self, terms: Collection[str]) -> list[Line]:
        """The lines that go by just these terms."""
        words, key = glossary(), frozenset(terms)
        if key not in self._called:
            said = key - words.light - {"gaap"} or key
            opposed = {words.opposites.get(term) for term in key}
            # The index alone tells which names require nothing else, so few lines are unpacked.
            met = Counter(self._listed_under(key))
            within = (place for place in self._listed_under(said) if met[place] == place[2])
            # Unless it is said, "EPS" is the diluted one before the basic.
            fitting = {
                line: (not line.is_whole, "basic" in name.implied - key)
                for line, name in self._names_at(within)
                if said <= name.required | name.implied - words.metrics
                and opposed.isdisjoint(name.implied)
            }
            self._called[key] = sorted(fitting, key=fitting.__getitem__)
        return self._called[key]

    def beside(self, line: Line) -> list[Line]:
        """The other rows of its tables, in its unit."""
        # In company facts a passage is a whole filing, and no table.
        places = {(e.filing.id, e.passage) for e in line.entries if e.filing.form != COMPANY_FACTS}
        rows = (self.lines[n] for place in sorted(places) for n in self._by_place.get(place, ()))
        return [row for row in dict.fromkeys(rows) if row is not line and row.unit == line.unit]

    def holding(
        self, spans: Iterable[tuple[Decimal, Decimal]], quarters: Collection[int]
    ) -> list[Line]:
        """Those that print a size within one of the spans, in one of the quarters or in none."""
        found: set[int] = set()
        for quarter, (low, high) in product({None, *quarters} & self._by_size.keys(), spans):
            sizes, numbers = self._by_size[quarter]
            found.update(numbers[bisect_left(sizes, float(low)) : bisect_right(sizes, float(high))])
        return [self.lines[number] for number in sorted(found)]

    @cached_property
    def _by_size(self) -> dict[int | None, tuple[Sequence[float], Sequence[int]]]:
        found = defaultdict(set)
        for number, line in enumerate(self.lines):
            for entry in line.entries:
                found[entry.slot and entry.slot.ordinal].add((abs(float(entry.value)), number))
        columns = {quarter: zip(*sorted(each), strict=True) for quarter, each in found.items()}
        return {key: (array("d", sizes), array("L", ns)) for key, (sizes, ns) in columns.items()}

    def lines_at(self, places: Iterable[tuple[str, int]]) -> list[Line]:
        """Those with a figure in any of these passages, each a filing's id and a number."""
        numbers = {number for place in places for number in self._by_place.get(place, ())}
        return [self.lines[number] for number in sorted(numbers)]

    @cached_property
    def _by_place(self) -> dict[tuple[str, int], list[int]]:
        found = defaultdict(list)
        for number, line in enumerate(self.lines):
            for entry in line.entries if line.source != "prose" else ():
                found[entry.filing.id, entry.passage].append(number)
        return found

    def knows(self, term: str) -> bool:
        return term in self._index

    def rarity(self, term: str) -> float:
        """From 0 for a term that every line has, to about 1."""
        return 1 - math.log1p(len(self._index.get(term, ()))) / math.log(len(self.lines) + 10)

    @cached_property
    def lines(self) -> Sequence[Line]:
        """Of a kept table, each is unpacked as it is used, so going through all is slow."""
        return self.read_lines(lambda reader, filing: reader.read(filing, {}))

    def read_lines(self, prose_of: Callable[[ProseReader, Filing], Prose]) -> list[Line]:
        namer = Namer(self.vocabulary, self.filings)
        reader = ProseReader(self.vocabulary.names, self.calendar)
        lines = row_lines(self.filings, namer, self.calendar)
        for filing in self.filings:
            if filing.form != COMPANY_FACTS:
                lines += prose_lines(filing, prose_of(reader, filing), namer)
        mark_lookalikes(lines)
        for line in lines:
            for name in [*map(namer.shortened_name, line.names)]:
                line.add_name(name)
            line.dates = frozenset(entry.slot.ordinal for entry in line.entries if entry.slot)
        return lines

    @cached_property
    def _index(self) -> dict[str, list[_NamePlace]]:
        index = defaultdict(list)
        for number, line in enumerate(self.lines):
            for position, name in enumerate(line.names):
                for term in name.required:
                    index[term].append((number, position, len(name.required)))
        return index


def _age(filing: Filing) -> tuple[date, date, str]:
    return filing.period.end if filing.period else date.min, filing.filed or date.min, filing.id


def table_key(ticker: str, filings: Sequence[Filing]) -> Hashable:
    """A filing's id stands for its content, which would be slow to hash."""
    return ticker, frozenset((each.id, each.name, each.filed, each.url) for each in filings)


table_memory: LRUCache[Hashable, FactTable] = LRUCache(REMEMBERED_COMPANIES)
table_lock = Lock()


@cached(table_memory, key=table_key, lock=table_lock)
def fact_table(ticker: str, filings: Sequence[Filing]) -> FactTable:
    """Nodes 1 and 3, and later checks in the same process, share one."""
    return FactTable(ticker, list({filing.id: filing for filing in filings}.values()))
