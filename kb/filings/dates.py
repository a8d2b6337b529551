"""Dates and lengths of time as filings print them."""

import re
from calendar import monthrange
from datetime import date, timedelta

MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t(?:ember)?)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)"
)
YEAR = r"(?:19[89]\d|20\d\d)"
FULL_DATE = rf"{MONTH}\.?\s*\d{{1,2}}(?:st|nd|rd|th)?\s*,?\s*{YEAR}"
_PARTS = re.compile(rf"({MONTH})\.?\s*(\d{{1,2}})(?:st|nd|rd|th)?\s*,?\s*({YEAR})", re.I)

MONTH_DAYS = 30.44
# Retailers' quarters last from 12 to 17 weeks.
_DAYS_OF_MONTHS = {3: range(80, 121), 6: range(165, 200), 9: range(248, 284), 12: range(357, 374)}


def month_number(name: str) -> int:
    return MONTHS.index(name[:3].lower()) + 1


def day_of(year: int, month: int, day: int) -> date:
    """A day past the month's end, such as 29 February in a common year, is its last."""
    return date(year, month, max(1, min(day, monthrange(year, month)[1])))


def is_month_end(day: date) -> bool:
    return (day + timedelta(1)).day == 1


def full_dates(text: str) -> list[date]:
    return [
        day_of(int(year), month_number(month), int(day))
        for month, day, year in _PARTS.findall(text)
    ]


def months_in(days: int) -> int:
    for months, span in _DAYS_OF_MONTHS.items():
        if days in span:
            return months
    return round(days / MONTH_DAYS)
