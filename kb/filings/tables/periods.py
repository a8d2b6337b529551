"""Which period a cell stands for."""

import re
from collections import Counter
from dataclasses import dataclass, field
from datetime import date, timedelta
from itertools import pairwise
from typing import NamedTuple

from moatcheck.kb.filings.tables.changes import is_change
from moatcheck.kb.filings.tables.row_periods import (
    AT_OR_FOR,
    CLOSING,
    LEFT_OVER,
    OPENING,
    between_balances,
    is_held,
    is_plainly_held,
    months_of,
    movements,
    moving_columns,
    names_a_flow,
    row_whens,
    spanned,
    totalled,
)
from moatcheck.kb.filings.tables.shape import Band, Column, LineItem
from moatcheck.kb.filings.tables.wording import (
    NEVER,
    YEAR_TO_DATE,
    When,
    is_period_label,
    read_when,
)
from moatcheck.reading.dates import MONTH, MONTH_DAYS, day_of, is_month_end
from moatcheck.reading.fiscal import FiscalCalendar, Period, Slot

_NOT_ACTUAL = re.compile(
    r"\b(?:guidance|outlook|forecast|remainder|remaining (?:in|of|fiscal)|thereafter)\b", re.I
)
# The year that a change is measured from, and a day that may as well be a year.
_NOT_ITS_YEAR = re.compile(
    r"\b(?:from|vs\.?|versus|over|compared (?:to|with)) (?:fiscal |fy ?)?(?:year )?\d{4}", re.I
)
_DAY_OR_YEAR = re.compile(rf"(?:0?[1-9]/|1[0-2]/|{MONTH}-)\d\d", re.I)
_ON_ANOTHER_DAY = re.compile(
    r"acquisition|acquired|purchase price|dispos|vintage|origination", re.I
)
_BY_VINTAGE = re.compile(r"year of origination|vintage", re.I)
_SHARE_OF_TOTAL = re.compile(r"(?:%|percent(?:age)?)(?: (?:of|to) |$)", re.I)
# Balances are given up to the day of filing.
_LATEST_BALANCE_DAYS = 100
# A year of 52 or 53 weeks ends within this many days of its anniversary.
_DRIFT_DAYS = 7


class Dated(NamedTuple):
    period: Period | None
    length_guessed: bool = False
    """The length rests on the title or on custom, so other tables may correct it."""


@dataclass(slots=True)
class Reporting:
    """What the filing as a whole says about time."""

    period: Period | None
    calendar: FiscalCalendar | None
    mentions: Counter[date]
    """How often it names each date."""
    _ends: dict[date, date] = field(default_factory=dict)

    @property
    def is_annual(self) -> bool:
        return self.period is not None and self.period.months == 12

    def end_of(self, slot: Slot) -> date | None:
        if not self.calendar or not self.period:
            return None
        now = self.calendar.nearest(self.period.end)
        if slot.quarter != now.quarter:
            return self.nearest_named(self.calendar.end_of(slot))
        return self.nearest_named(self.period.end + timedelta(365.25 * (slot.year - now.year)))

    def nearest_named(self, estimate: date) -> date:
        """The day within a week that the filing names most, or else a month's end."""
        if estimate not in self._ends:
            near = [estimate + timedelta(days) for days in range(-_DRIFT_DAYS, _DRIFT_DAYS + 1)]
            best = max(near, key=lambda day: self.mentions[day])
            if not self.mentions[best]:
                best = next(filter(is_month_end, near), estimate)
            self._ends[estimate] = best
        return self._ends[estimate]


class PeriodReader:
    """Reads the nearest words first: row, column, groups, corner, title, headings."""

    def __init__(self, lines: list[LineItem], context: list[str], reporting: Reporting) -> None:
        self._reporting = reporting
        self._title_text = context[0] if context else ""
        self._title = read_when(self._title_text)
        for text in context[1:]:
            heading = read_when(text)
            if heading.months == 0 or is_period_label(text) or heading.compares:
                self._title = self._title.filled_from(heading)
        self._rows = row_whens(lines)
        self._between = between_balances(lines, self._rows)
        self._movements, self._months = movements(lines), months_of(lines)
        self._moving = moving_columns(lines)
        self._totalled = totalled(lines, self._rows)
        self._bands: dict[Band, When] = {}
        self._row_years = {year for when in self._rows.values() for year in when.years}
        self._known: dict[tuple[When, Column], Dated] = {}
        self._stand_ins = _stand_ins(lines)

    def of_cell(self, line: LineItem, column: Column) -> Dated:
        if line.row in self._months:
            return Dated(self._month(line, column))
        if whole := self._whole(line, column):
            return Dated(whole)
        dated_by = self._stand_ins.get(column, column)
        row = self._rows[line.row]
        if (row, dated_by) not in self._known:
            self._known[row, dated_by] = self._read(row, dated_by)
        dated = self._known[row, dated_by]
        if line.row in self._between and not _names_year(dated_by):
            dated = Dated(self._between[line.row])
        return self._edge(line, column, dated.period) or self._by_label(line, dated_by, dated)

    def _whole(self, line: LineItem, column: Column) -> Period | None:
        """A total under months or quarters is of them all. A quarter may have four "months"."""
        if not (parts := self._totalled.get(line.row)):
            return None
        whole = spanned({period for part in parts if (period := self.of_cell(part, column).period)})
        is_quarter = self._rows[line.row].months == 3
        return Period(whole.end, 3) if whole and is_quarter else whole

    def _month(self, line: LineItem, column: Column) -> Period | None:
        """The last month of that name, unless a year is given. What is left is so at its end."""
        headers, month, own = (
            " ".join(column.headers),
            self._months[line.row],
            self._reporting.period,
        )
        when = self._rows[line.row].filled_from(read_when(headers))
        if not (year := when.year or (own and own.end.year - (month > own.end.month))):
            return None
        is_last_day = when.day and (when.months == 1 or when.day[1] > 20) and when.day[0] == month
        end = day_of(year, month, when.day[1] if when.day and is_last_day else 31)
        return Period(end, 0 if LEFT_OVER.search(headers) else 1)

    def _edge(self, line: LineItem, column: Column, period: Period | None) -> Dated | None:
        """For an opening or a closing balance, its day."""
        if period is None:
            return None
        headers = " ".join(column.headers)
        if not self._rows[line.row].day and (OPENING.search(line.label) or OPENING.search(headers)):
            months = period.months or (12 if self._reporting.is_annual else 0)
            start = period.end - timedelta(round(months * MONTH_DAYS))
            return Dated(Period(self._reporting.nearest_named(start), 0) if months else None)
        group = "".join(line.groups[-1:])
        if (
            CLOSING.search(line.label)
            or (CLOSING.search(headers) and "ended" not in headers.lower())
            or (
                CLOSING.search(group)
                and not is_period_label(group)
                and not names_a_flow(line.label)
            )
        ):
            return Dated(Period(period.end, 0))
        return None

    def _by_label(self, line: LineItem, column: Column, dated: Dated) -> Dated:
        """Where the headers leave it open, the row tells a balance from a flow."""
        period, is_movement = dated.period, line.row in self._movements or column in self._moving
        if period is None:
            return dated
        if is_movement and not period.months:
            return Dated(Period(period.end, 12 if self._reporting.is_annual else None), True)
        if self._title.months == period.months == 0 and not names_a_flow(line.label):
            return Dated(period)
        if not is_movement and self._is_at_or_for(column) and is_plainly_held(line):
            return Dated(Period(period.end, 0), True)
        unsaid = dated.length_guessed and self._title.months is None
        if unsaid and not is_movement and is_held(line, column, self._title_text):
            return Dated(Period(period.end, 0), True)
        return dated

    def _is_at_or_for(self, column: Column) -> bool:
        return bool(AT_OR_FOR.search(" ".join((*column.headers, *column.band.corner))))

    def row_is_dated(self, line: LineItem) -> bool:
        return bool(
            self._rows[line.row] or OPENING.search(line.label) or CLOSING.search(line.label)
        )

    def _band(self, band: Band) -> When:
        """What all of the headers say together."""
        if band not in self._bands:
            self._bands[band] = read_when(" ; ".join(c.text for row in band.headers for c in row))
        return self._bands[band]

    def _read(self, row: When, column: Column) -> Dated:
        headers = " ".join(column.headers)
        own, band = read_when(headers), self._band(column.band)
        corner = read_when(" ".join(column.band.corner))
        if _NOT_ACTUAL.search(headers) or (not column.band.headers and not row and not self._title):
            return Dated(None)
        if _DAY_OR_YEAR.fullmatch(headers) or (
            len(own.years) == 1 and _NOT_ITS_YEAR.search(headers)
        ):
            return Dated(None)
        if own.year and row.days and row.months is None:
            # A date that names the row, such as a bond's maturity.
            row = NEVER
        if row.year and own.year and row.year != own.year and not row.days:
            return Dated(None)
        if row.day and not row.year and row.months == 0 and own.year:
            return Dated(_balance_before(row.day, own.filled_from(corner)))
        when = row.filled_from(own) if row.days or not own.days else own.filled_from(row)
        if not when.year and self._year_is_open(band, corner):
            return Dated(None)
        when = when.filled_from(corner)
        if when.mixed_lengths and when.months is None:
            return Dated(None)
        guessed = when.months is None and band.months is not None
        latest = max((*band.years, *self._row_years, *corner.years), default=None)
        dated = self._resolve(self._filled_from_other_columns(when, column.band), latest)
        return Dated(dated.period, dated.length_guessed or guessed)

    def _year_is_open(self, band: When, corner: When) -> bool:
        """Where other cells name their years, one that names none is not simply of this year."""
        if corner.year:
            return len(corner.years) > 1 and not corner.compares
        one_date = len(band.days) == len(band.years) == 1 and band.days == self._title.days
        return bool((band.year and not one_date) or self._row_years)

    def _filled_from_other_columns(self, when: When, band: Band) -> When:
        """A header such as "Year ended June 30" often spans fewer columns than it is meant for."""
        others = self._band(band)
        if when.months is None and others.months is not None:
            when = when._replace(months=others.months, quarter=others.quarter)
        elif when.months is None and when.day and self._sets_against_year_end(band):
            when = when._replace(months=0)
        if not when.day and not when.quarter and others.day and not others.days:
            when = when._replace(day=others.day if len(_days_named(band)) == 1 else None)
        return when

    def _sets_against_year_end(self, band: Band) -> bool:
        """A quarter's end beside the last year's end, and nothing else, are balances."""
        calendar = self._reporting.calendar
        if not calendar or len(self._band(band).years) > 2:
            return False
        quarters = {calendar.nearest(day_of(2001, *day)).quarter for day in _days_named(band)}
        return len(quarters) == 2 and 4 in quarters

    def _resolve(self, when: When, latest_year: int | None) -> Dated:
        """Takes what the table leaves unsaid from its title, and then from the filing."""
        title, own = self._title, self._reporting.period
        guessed = when.months is None
        if guessed and not (when.fiscal and title.months != 0 and not when.day and not title.day):
            when = when._replace(months=title.months, quarter=when.quarter or title.quarter)
        if _BY_VINTAGE.search(self._title_text) and not when.days:
            return Dated(None)
        if not when.year and len(title.years) > 1 and not title.compares:
            return Dated(None)
        if not when.year and title.year:
            when = when.filled_from(title._replace(months=when.months))
            latest_year = title.year
        if not when.year:
            if not own or when.day not in (None, (own.end.month, own.end.day)):
                return Dated(None)
            if not when.months and not title.day and _ON_ANOTHER_DAY.search(self._title_text):
                return Dated(None)
            if not when.quarter:
                return Dated(Period(own.end, self._length(when.months, own.end)), guessed)
        end = self._end(when, latest_year)
        if end is None:
            return Dated(None)
        months = when.months
        if months is None:
            months = self._usual_length(when, end)
        ahead = _LATEST_BALANCE_DAYS if when.day and months == 0 else _DRIFT_DAYS
        if own and (end - own.end).days > ahead:
            return Dated(None)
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
        if quarter == 4 and self._reporting.period and (self._reporting.is_annual or when.fiscal):
            return 12
        return 3 if quarter == 1 else None

    def _end(self, when: When, latest_year: int | None) -> date | None:
        calendar, own = self._reporting.calendar, self._reporting.period
        if when.year and when.day and (when.days or not when.fiscal or not calendar):
            return day_of(when.year, *when.day)
        if when.year and not when.quarter and not when.fiscal:
            named = [day for day in self._title.days if day[0] == when.year]
            annual = calendar is not None and self._reporting.is_annual
            if len(named) == 1 and latest_year == self._title.year and not annual:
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
            # The table numbers its years by their last day, where the company's name differs.
            year += now.year - own.end.year
        return self._reporting.end_of(Slot(year, quarter, 0))

    def _quarter(self, when: When, calendar: FiscalCalendar, now: Slot) -> int | None:
        if when.quarter:
            return when.quarter
        annual = self._reporting.is_annual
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


def _names_year(column: Column) -> bool:
    return read_when(" ".join(column.headers)).year is not None


def _days_named(band: Band) -> set[tuple[int, int]]:
    return {day for row in band.headers for cell in row if (day := read_when(cell.text).day)}


def _balance_before(day: tuple[int, int], column: When) -> Period | None:
    """ "Balance at December 31" under "Six months ended June 30, 2025" is of 2024."""
    if not column.year:
        return None
    balance = day_of(column.year, *day)
    if column.day and day > column.day:
        balance = day_of(column.year - 1, *day)
    return Period(balance - timedelta(balance.day == 1), 0)


def _stand_ins(lines: list[LineItem]) -> dict[Column, Column]:
    """An undated "% of sales" takes its period from the dated column that it follows."""
    columns = {value.column: None for line in lines for value in line.values}
    stand_ins = {}
    for before, column in pairwise(sorted(columns, key=lambda c: (id(c.band), c.place))):
        headers = " ".join(column.headers)
        is_share = _SHARE_OF_TOTAL.search(headers)
        dated = read_when(" ".join(before.headers)).year and before.band is column.band
        if dated and is_share and not read_when(headers).year and not is_change(column):
            stand_ins[column] = before
    return stand_ins
