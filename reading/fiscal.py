"""Fiscal calendars. Periods are matched by their dates, never by a filing's labels."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import date, timedelta
from typing import NamedTuple

QUARTER_DAYS = 365.25 / 4
# A 12-12-12-16 week year ends its third quarter up to 27 days before an even one would.
QUARTER_END_SLACK_DAYS = 28


@dataclass(frozen=True, slots=True)
class Period:
    end: date
    months: int | None
    """0 for a balance at a date; None where the source gives no length."""


class Slot(NamedTuple):
    """A period in a company's own calendar: the `length` quarters that end with `quarter`."""

    year: int
    quarter: int
    length: int
    """0 for a balance at the quarter's end."""

    @property
    def ordinal(self) -> int:
        return self.year * 4 + self.quarter - 1

    def shifted(self, quarters: int) -> "Slot":
        year, quarter = divmod(self.ordinal + quarters, 4)
        return Slot(year, quarter + 1, self.length)

    def lasting(self, length: int) -> "Slot":
        return Slot(self.year, self.quarter, length)


@dataclass(frozen=True, slots=True)
class FiscalCalendar:
    """Fixed by one year: the day that it ends and the number that the company gives it."""

    year_end: date
    year: int

    def nearest(self, day: date, length: int = 0) -> Slot:
        quarters = round((day - self.year_end).days / QUARTER_DAYS)
        return Slot(self.year, 4, length).shifted(quarters)

    def end_of(self, slot: Slot) -> date:
        """Approximate: years of 52 or 53 weeks end on a different day each time."""
        quarters = slot.ordinal - Slot(self.year, 4, 0).ordinal
        return self.year_end + timedelta(days=round(quarters * QUARTER_DAYS))

    def slot(self, period: Period) -> Slot | None:
        """None for a period that is no whole number of this company's quarters."""
        months = period.months or 0
        slot = self.nearest(period.end, round(months / 3))
        aligned = abs((period.end - self.end_of(slot)).days) <= QUARTER_END_SLACK_DAYS
        return slot if aligned and months % 3 == 0 else None


def distinct_slots(slots: Iterable[Slot], but: Collection[Slot] = ()) -> list[Slot]:
    return [slot for slot in dict.fromkeys(slots) if slot not in but]
