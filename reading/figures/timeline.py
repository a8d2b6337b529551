"""From a typed period to the quarters of one company's calendar."""

from calendar import monthrange
from dataclasses import dataclass, replace
from datetime import date, timedelta

from moatcheck.reading.figures.periods import TypedPeriod
from moatcheck.reading.fiscal import FiscalCalendar, Slot

# No company reports sooner after a quarter ends.
REPORTING_LAG = timedelta(days=10)
# Years of 52 or 53 weeks end up to this far from the month that names them.
MONTH_SLACK = timedelta(days=25)


@dataclass(frozen=True, slots=True)
class Timeline:
    calendar: FiscalCalendar
    today: date
    """The day on which the words were written."""
    newest: Slot | None = None
    """The last quarter that the writer is taken to know, if earlier than `today` allows."""
    is_dated: bool = False
    """The writer gave `today`, so "last year" is counted from it, whatever filings are loaded."""
    is_entry: bool = False
    """`today` heads one entry of a running note, which reports the quarter just ended."""
    has_a_year: bool = True
    """False where only interim reports are loaded."""

    @property
    def last_reported(self) -> Slot:
        """The last quarter whose results could have been out."""
        day = self.today - REPORTING_LAG
        slot = self.calendar.nearest(day, 1)
        return slot.shifted(-1) if self.calendar.end_of(slot) > day else slot

    @property
    def quarter(self) -> Slot:
        last = self.last_reported
        return (
            self.newest.lasting(1) if self.newest and self.newest.ordinal < last.ordinal else last
        )

    @property
    def year(self) -> Slot:
        quarter = self.quarter
        return Slot(quarter.year - (quarter.quarter < 4), 4, 4)

    def is_future(self, slot: Slot) -> bool:
        return self.calendar.end_of(slot) > self.today + REPORTING_LAG

    def resolve(self, typed: TypedPeriod, recent: list[Slot], compared: bool = False) -> list[Slot]:
        """Each reasonable reading, likeliest first. `recent` are the periods last spoken of."""
        anchor = recent[0] if recent else None
        if typed.years_back:
            return [(anchor or self.year).shifted(-4 * typed.years_back)]
        if typed.relative and not (typed.year or typed.month):
            slots = self._relative(typed, anchor, compared)
        else:
            slots = self._absolute(typed, recent, compared)
        if typed.relative in ("to_date", "trailing") and (
            typed.year or typed.month or typed.quarter
        ):
            trailing = typed.relative == "trailing"
            if typed.quarter or typed.month:
                slots = [slot.lasting(4 if trailing else slot.quarter) for slot in slots]
            elif slots[0].year == self.quarter.year:
                slots = [self.quarter.lasting(4 if trailing else self.quarter.quarter)]
        return list(dict.fromkeys(slot.lasting(0) if typed.at_end else slot for slot in slots))

    def _relative(self, typed: TypedPeriod, anchor: Slot | None, compared: bool) -> list[Slot]:
        anchors = [anchor] if anchor else [self.year, self.quarter]
        if typed.quarter and typed.relative in ("last_year", "this_year", "year_before"):
            now = (
                (anchor or self.quarter)
                if typed.relative == "year_before" or (compared and typed.relative == "last_year")
                else self.quarter
            )
            year = now.year - (typed.relative != "this_year")
            if typed.at_end and typed.relative == "last_year" and not anchor:
                year = self.year.year
            return [Slot(year, typed.quarter, typed.length or 0)]
        match typed.relative:
            case "year_before":
                return [slot.shifted(-4) for slot in anchors]
            case "same" if compared:
                return [slot.shifted(-4) for slot in anchors]
            case "half_before":
                return [(anchor or self.quarter).shifted(-2)]
            case "last_year" | "year_before" if typed.length == 4:
                return [self.year.shifted(-4 if anchor == self.year and compared else 0)]
            case "last_quarter" if not compared:
                # To an analyst it is the one just reported. A company means the one before.
                return [self.quarter, self.quarter.shifted(-1)]
            case "quarter_before" | "last_quarter":
                return [(anchor or self.quarter).lasting(1).shifted(-1)]
            case "last_year" if typed.at_end and anchor:
                just_ended = [self.year.lasting(0)] if anchor.ordinal == self.year.ordinal else []
                return [Slot(anchor.year - 1, 4, 0), *([] if compared else just_ended)]
            case "last_year" if compared:
                in_a_year = [self.year] if anchor and 0 < anchor.length < 4 else []
                return [*(slot.shifted(-4) for slot in anchors), *in_a_year]
            case "last_year":
                last = replace(self, newest=None).year if self.is_dated else self.year
                # In a review of the year just ended, it may as well be the one before.
                return [last, last.shifted(-4)] if anchor == last else [last]
            case "this_year":
                quarter, years = self.quarter, [self.year, self.year.shifted(4)]
                so_far = [Slot(quarter.year, 4, 4), quarter.lasting(quarter.quarter), self.year]
                years = so_far if quarter.quarter < 4 else years[::-1] if self.is_entry else years
                # In a quarter's review, "32% this year against 33% last" are the quarter's.
                return [*years, *([quarter] if anchor == quarter else [])]
            case "latest":
                return [self._latest(typed.quarter, 1) if typed.quarter else self.quarter]
            case "next":
                return [self.year.shifted(8)]
            case "trailing":
                return [(anchor if anchor and anchor.length < 4 else self.quarter).lasting(4)]
            case "under_way":
                last = self.quarter if self.quarter.quarter < 4 else self.quarter.shifted(1)
                return [last.lasting(last.quarter)]
            case "to_date" if typed.length in (2, 3) and not typed.quarter:
                return self._absolute(replace(typed, relative=None), anchors, compared)
            case "to_date":
                quarter = (
                    self._latest(typed.quarter, 1) if typed.quarter else anchor or self.quarter
                )
                return [quarter.lasting(quarter.quarter)]
            case _:
                return anchors

    def _absolute(self, typed: TypedPeriod, recent: list[Slot], compared: bool) -> list[Slot]:
        if typed.month:
            return self._dated(typed, typed.month)
        length = typed.length or 0
        if typed.year:
            return self._numbered(typed, typed.year, recent if compared else [])
        if typed.quarter:
            latest = self._latest(typed.quarter, length)
            years = [Slot(slot.year, typed.quarter, length) for slot in recent[:1]]
            named = [slot for slot in years if not self.is_future(slot)]
            return [*named, latest] if recent and recent[0].length < 4 else [latest, *named]
        if typed.at_end and not length:
            return recent[:1] or [self.quarter, self.year]
        same_length = [slot for slot in recent if slot.length == length]
        if same_length:
            return same_length[:1]
        if length == 4:
            # Beside an entry or a quarter in mid-year, the "full year" is the one under way.
            is_under_way = (self.is_entry or not self.has_a_year) and self.quarter.quarter < 4
            return [self.year.shifted(4), self.year] if is_under_way else [self.year]
        return [self.quarter] if length == 1 else [self._latest(length, length)]

    def _numbered(self, typed: TypedPeriod, year: int, anchors: list[Slot]) -> list[Slot]:
        length = typed.length or (0 if typed.quarter else 4)
        quarter = typed.quarter or (length if length in (2, 3) else 4)
        if length == 1 and not typed.quarter:
            quarter = self.quarter.quarter
        fiscal = Slot(year, quarter, length)
        by_date = self.calendar.nearest(date(year, quarter * 3, 28), length)
        if typed.calendar:
            return [by_date]
        # In "Q2 was 110, against 100 in 2024" the year stands for the same quarter.
        alike = [self._same_part_of(year, slot) for slot in anchors[:1] if slot.quarter < 4]
        if alike and not (typed.quarter or typed.length or typed.at_end or typed.fiscal):
            return alike if typed.relative == "same" else [*alike, fiscal]
        if (
            typed.quarter
            and not typed.fiscal
            and self.is_future(fiscal)
            and not self.is_future(by_date)
        ):
            return [by_date]
        # Beside one 10-Q for the months to December 2023, "Q4 2023" may be just those.
        is_loaded = not (self.has_a_year or typed.fiscal) and by_date == self.quarter
        return [fiscal, by_date] if is_loaded else [fiscal]

    def _same_part_of(self, year: int, slot: Slot) -> Slot:
        """Beside the quarter to December 2023, "2022" is a year back, whatever the fiscal year."""
        is_by_date = self.calendar.end_of(slot).year == year + 1
        return slot.shifted(-4) if is_by_date else slot._replace(year=year)

    def _dated(self, typed: TypedPeriod, month: int) -> list[Slot]:
        now = min(self.today, self.calendar.end_of(self.quarter.shifted(1)))
        year = typed.year or now.year - (month > now.month)
        if not typed.year and typed.relative in ("last_year", "year_before"):
            year = self.calendar.end_of(self.quarter).year - (
                self.quarter.quarter < 4 or (month < 12 and now.month > 3)
            )
        last_day = monthrange(year, month)[1]
        day = date(year, month, min(max(typed.day or last_day, 1), last_day))
        slot = self.calendar.nearest(day, typed.length or 0)
        if typed.names_year_end and slot.quarter == 4:
            length = typed.length or (0 if typed.quarter else 4)
            return [Slot(slot.year, typed.quarter or (length if length in (2, 3) else 4), length)]
        if typed.names_year_end:
            return [slot.lasting(typed.length or 1)]
        if not typed.length and day - self.calendar.end_of(slot) > MONTH_SLACK + timedelta(days=10):
            return [slot.shifted(1)]
        return [slot]

    def _latest(self, quarter: int, length: int) -> Slot:
        last = self.quarter
        return Slot(last.year - (quarter > last.quarter), quarter, length)
