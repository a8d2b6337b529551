"""Which period a cell stands for."""

import re
from collections import Counter
from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from typing import NamedTuple

from moatcheck.kb.filings.dates import MONTH, day_of
from moatcheck.kb.filings.tables.shape import Band, Column, Line
from moatcheck.kb.filings.tables.wording import NEVER, YEAR_TO_DATE, When, read_when
from moatcheck.reading.fiscal import FiscalCalendar, Period, Slot

_PERIOD_WORDS = re.compile(
    rf"\b(?:{MONTH}|fiscal|fy|years?|quarters?|qtr|months?|weeks?|half|first|second|third|fourth"
    r"|three|six|nine|twelve|thirteen|twenty|thirty|fifty|two|ended|ending|end|ytd|to|date|full"
    r"|through|for|the|of|as|at|period|total|unaudited|st|nd|rd|th|q|h)\b|[\W\d]",
    re.I,
)
_DATED_ROW = re.compile(rf"\b(?:balances?\b|ended\b|as of\b|(?:at|,|-|–|—) ?{MONTH}\b)", re.I)
_NOT_ITS_DATE = re.compile(r"\b(?:due|matur|expir|issued|notes|dated|effective|payable on)", re.I)
_OPENING = re.compile(
    r"\b(?:beginning|start) of (?:the )?(?:fiscal )?(?:year|period|quarter)"
    r"|^(?:beginning|opening)\b"
    r"|\bbalance\W+(?:at )?beginning",
    re.I,
)
_CLOSING = re.compile(
    r"\bend of (?:the )?(?:fiscal )?(?:year|period|quarter)|^(?:ending|closing) "
    r"|(?:period|year|quarter)[- ]end\b|\bbalance\W+(?:at )?end",
    re.I,
)
_NOT_ACTUAL = re.compile(r"\b(?:guidance|outlook|forecast|remainder|remaining|thereafter)\b", re.I)
# A year of 52 or 53 weeks ends within this many days of its anniversary.
_DRIFT_DAYS = 7


class Dated(NamedTuple):
    period: Period | None
    length_guessed: bool = False


@dataclass(slots=True)
class Reporting:
    """What the filing as a whole says about time."""

    period: Period | None
    calendar: FiscalCalendar | None
    mentions: Counter[date]
    """How often it names each date."""
    _ends: dict[date, date] = field(default_factory=dict)

    def end_of(self, slot: Slot) -> date | None:
        if not self.calendar or not self.period:
            return None
        now = self.calendar.nearest(self.period.end)
        if slot.quarter != now.quarter:
            return self.nearest_named(self.calendar.end_of(slot))
        return self.nearest_named(self.period.end + timedelta(365.25 * (slot.year - now.year)))

    def nearest_named(self, estimate: date) -> date:
        if estimate not in self._ends:
            near = [estimate + timedelta(days) for days in range(-_DRIFT_DAYS, _DRIFT_DAYS + 1)]
            best = max(near, key=lambda day: self.mentions[day])
            if not self.mentions[best]:
                best = next((day for day in near if (day + timedelta(1)).day == 1), estimate)
            self._ends[estimate] = best
        return self._ends[estimate]


def is_period_label(text: str) -> bool:
    """Whether the text names a period and nothing else."""
    words = re.sub(r"\d+", " ", text)
    return bool(read_when(text)) and not _PERIOD_WORDS.sub("", words)


class PeriodReader:
    """Reads the nearest words first: row, column, groups, corner, title, headings."""

    def __init__(self, lines: list[Line], context: list[str], reporting: Reporting) -> None:
        self._reporting = reporting
        self._title = read_when(context[0]) if context else NEVER
        for heading in map(read_when, context[1:]):
            if heading.months is not None or heading.day:
                self._title = self._title.filled_from(heading)
        self._rows = {line.row: _row_when(line) for line in lines}
        self._between = _between_balances(lines, self._rows)
        self._bands: dict[Band, When] = {}
        self._row_years = {year for when in self._rows.values() for year in when.years}
        self._known: dict[tuple[When, Column], Dated] = {}

    def of_cell(self, line: Line, column: Column) -> Dated:
        row = self._rows[line.row]
        key = (row, column)
        if key not in self._known:
            self._known[key] = self._read(row, column)
        dated = self._known[key]
        if line.row in self._between and not self.dates(column):
            dated = Dated(self._between[line.row])
        period = dated.period
        if period and _OPENING.search(line.label) and not row.days:
            return Dated(
                self._opening(period) if not dated.length_guessed or period.months else None
            )
        if period and _CLOSING.search(line.label):
            return Dated(Period(period.end, 0))
        return dated

    def dates(self, column: Column) -> bool:
        """Whether the column's own headers name a year."""
        return read_when(" ".join(column.headers)).year is not None

    def row_is_dated(self, line: Line) -> bool:
        return bool(
            self._rows[line.row] or _OPENING.search(line.label) or _CLOSING.search(line.label)
        )

    def _opening(self, period: Period) -> Period | None:
        if not period.months:
            return None
        start = period.end - timedelta(round(period.months * 30.44))
        return Period(self._reporting.nearest_named(start), 0)

    def _band(self, band: Band) -> When:
        if band not in self._bands:
            self._bands[band] = read_when(" ; ".join(c.text for row in band.headers for c in row))
        return self._bands[band]

    def _read(self, row: When, column: Column) -> Dated:
        headers = " ".join(column.headers)
        own, band = read_when(headers), self._band(column.band)
        if row.year and own.year and row.year != own.year and not row.days:
            return Dated(None)
        if row.day and not row.year and row.day == (1, 1) and own.year:
            return Dated(Period(date(own.year - 1, 12, 31), 0))
        corner = read_when(" ".join(column.band.corner))
        when = row.filled_from(own) if row.days or not own.days else own.filled_from(row)
        if not when.year and (band.year or self._row_years) and not corner.year:
            return Dated(None)
        if not when.year and len(corner.years) > 1 and not _compares(column.band.corner):
            return Dated(None)
        when = when.filled_from(corner)
        if when.mixed_lengths and when.months is None:
            return Dated(None)
        guessed = False
        if when.months is None and band.months is not None:
            when, guessed = replace(when, months=band.months, quarter=band.quarter), True
        if not when.day and not when.quarter and band.day and not band.days:
            days = {read_when(c.text).day for cells in column.band.headers for c in cells} - {None}
            when = replace(when, day=band.day if len(days) == 1 else None)
        latest = max((*band.years, *self._row_years, *corner.years), default=None)
        dated = self._resolve(when, latest)
        if _NOT_ACTUAL.search(headers):
            return Dated(None)
        return Dated(dated.period, dated.length_guessed or guessed)

    def _resolve(self, when: When, latest_year: int | None) -> Dated:
        title, own = self._title, self._reporting.period
        guessed = when.months is None
        if guessed and not (when.fiscal and title.months != 0 and not when.day and not title.day):
            when = replace(when, months=title.months, quarter=when.quarter or title.quarter)
        if not when.year and len(title.years) > 1 and not title.compares:
            return Dated(None)
        if not when.year and title.year:
            when = when.filled_from(replace(title, months=when.months))
            latest_year = title.year
        if not when.year:
            if not own or when.day not in (None, (own.end.month, own.end.day)):
                return Dated(None)
            if not when.quarter:
                return Dated(Period(own.end, self._length(when.months, own.end)), guessed)
        end = self._end(when, latest_year)
        if end is None or (own and not when.day and end > own.end + timedelta(_DRIFT_DAYS)):
            return Dated(None)
        months = when.months
        if months is None:
            months = self._usual_length(when, end)
        return Dated(Period(end, self._length(months, end)), guessed)

    def _length(self, months: int | None, end: date) -> int | None:
        calendar = self._reporting.calendar
        if months == YEAR_TO_DATE:
            return calendar.nearest(end).quarter * 3 if calendar else None
        return months

    def _usual_length(self, when: When, end: date) -> int | None:
        calendar = self._reporting.calendar
        if when.day:
            return None if self._title.mixed_lengths else 0
        quarter = calendar.nearest(end).quarter if calendar else None
        own = self._reporting.period
        if quarter == 4 and own and (own.months == 12 or when.fiscal):
            return 12
        return 3 if quarter == 1 else None

    def _end(self, when: When, latest_year: int | None) -> date | None:
        calendar, own = self._reporting.calendar, self._reporting.period
        if when.year and when.day and (when.days or not when.fiscal or not calendar):
            return day_of(when.year, *when.day)
        if when.year and not when.quarter and not when.fiscal:
            named = [day for day in self._title.days if day[0] == when.year]
            if len(named) == 1 and latest_year == self._title.year:
                return day_of(*named[0])
            if self._title.day and not calendar:
                return day_of(when.year, *self._title.day)
        if not calendar or not own:
            return None
        now = calendar.nearest(own.end)
        quarter = self._quarter(when, calendar, now)
        if quarter is None:
            return None
        year = when.year or now.year
        if not when.fiscal and latest_year == own.end.year != now.year and quarter == now.quarter:
            year += now.year - own.end.year
        return self._reporting.end_of(Slot(year, quarter, 0))

    def _quarter(self, when: When, calendar: FiscalCalendar, now: Slot) -> int | None:
        if when.quarter:
            return when.quarter
        own = self._reporting.period
        annual = own is not None and own.months == 12
        if when.months == 12 and not when.day:
            return 4
        if day := when.day or (None if annual else self._title.day):
            slot = calendar.slot(Period(day_of(calendar.year_end.year, *day), 0))
            return slot.quarter if slot else None
        if when.months in (6, 9):
            return when.months // 3
        if annual:
            return 4 if when.months in (None, 0, YEAR_TO_DATE) else None
        if when.months in (3, YEAR_TO_DATE):
            return self._title.quarter or now.quarter
        if when.months is None:
            return 4 if when.fiscal and now.quarter == 4 else now.quarter
        return now.quarter if when.months == 0 and now.quarter == 4 else None


def _compares(texts: tuple[str, ...]) -> bool:
    return read_when(" ".join(texts)).compares


def _row_when(line: Line) -> When:
    when = _label_when(line.label)
    for group in reversed(line.groups):
        when = when.filled_from(_label_when(group))
    return when


def _label_when(label: str) -> When:
    when = read_when(label)
    if not when or is_period_label(label):
        return when
    if re.search(r"balance sheet (?:data|information)", label, re.I):
        return When(months=0)
    if (when.day or when.year) and _DATED_ROW.search(label) and not _NOT_ITS_DATE.search(label):
        if len(when.years) > 1 and not when.compares:
            return NEVER
        return when if when.months is not None else replace(when, months=0)
    return NEVER


def _between_balances(lines: list[Line], rows: dict[int, When]) -> dict[int, Period]:
    """In a roll-forward, the rows between two dated balances cover the time between them."""
    periods: dict[int, Period] = {}
    opened: date | None = None
    waiting: list[int] = []
    for line in lines:
        when = rows[line.row]
        if not when.days or when.months != 0:
            waiting += [] if when else [line.row]
            continue
        closed = day_of(*when.days[0])
        if opened and closed > opened:
            months = round((closed - opened).days / 30.44)
            periods |= dict.fromkeys(waiting, Period(closed, months))
        opened, waiting = closed, []
    return periods
