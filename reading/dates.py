"""The one parser of dates, for reports, filings, research sources and options."""

import re
import unicodedata
from calendar import monthrange
from collections.abc import Sequence
from datetime import date, timedelta

MONTH_NAMES = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)
MONTH = "(?:{})".format(
    "|".join(f"{name[:3]}(?:{name[3:]})?" for name in MONTH_NAMES).replace("tember", "t(?:ember)?")
)
"""A month's name or its short form, capitalised. Match with `re.IGNORECASE` to take any case."""
YEAR = r"(?:19[89]\d|20\d\d)"
"""A year that a filing may report on."""
FULL_DATE = rf"{MONTH}\.?\s*\d\d?(?:st|nd|rd|th)?\s*,?\s*{YEAR}"
"""As filings print it, where a cell's edge may have swallowed a space."""
MONTH_DAYS = 30.44
ORDERS = ("mdy", "dmy", "ymd")
"""What the parts of 11/10/24 may stand for."""

Found = tuple[re.Match[str], date | None]
"""Where a date is written, and the day: None if the calendar has no such day."""

_NUMBERS = {name[:3].lower(): number for number, name in enumerate(MONTH_NAMES, 1)}
_BEFORE_YEAR = re.compile(rf"({MONTH})\.?\s*(\d\d?)(?:st|nd|rd|th)?\s*,?\s*$", re.I)
_YEAR_START = re.compile(r"1(?=9[89]\d)|2(?=0\d\d)")
_LONGEST_DAY = len("September. 30th , ")
_ANY_YEAR = r"(?:19|20)\d\d"
_IN_DIGITS = re.compile(r"(?<![\d/.,$-])(\d{1,2})([/.-])(\d{1,2})\2(\d{4}|\d\d?)(?![\d/%]|[.-]\d)")
_DAYS = tuple(
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"(?<![\d/.])(?P<y>{_ANY_YEAR})[/.-](?P<m>\d\d?)[/.-](?P<d>\d\d?)(?![\d/%])",
        rf"(?<!\d)(?P<era>令和 ?)?(?P<y>{_ANY_YEAR}|\d\d?) ?年 ?(?P<m>\d\d?) ?月 ?(?P<d>\d\d?) ?日",
        rf"\b(?P<m>{MONTH})\.? (?P<d>\d\d?)(?:st|nd|rd|th)?,? (?P<y>{_ANY_YEAR})\b",
        rf"\b(?P<d>\d\d?)(?:st|nd|rd|th)? (?P<m>{MONTH})\.?,? (?P<y>{_ANY_YEAR})\b",
        rf"\b(?P<d>\d\d?)-(?P<m>{MONTH})-(?P<y>{_ANY_YEAR}|\d\d)\b",
    )
)
_WHOLE_MONTHS = (
    re.compile(rf"(?<!\d)(?P<y>{_ANY_YEAR}) ?年 ?(?P<m>\d\d?) ?月(?! ?\d)"),
    re.compile(rf"\b(?P<m>{MONTH})\.?,? (?P<y>{_ANY_YEAR})\b", re.IGNORECASE),
)
_TIME_OF_DAY = re.compile(r"[ T]\d\d?:\d\d(?::\d\d)?(?: ?[AP]M)?$")
# Retailers' quarters last from 12 to 17 weeks.
_DAYS_OF_MONTHS = {3: range(80, 121), 6: range(165, 200), 9: range(248, 284), 12: range(357, 374)}


def find_dates(text: str, order: str = "mdy") -> list[Found]:
    """Every day written in the text, in any spelling. Fold full-width digits first."""
    found = [(m, _in_order(order, m[1], m[3], m[4])) for m in _IN_DIGITS.finditer(text)]
    return found + [(m, _named(m)) for pattern in _DAYS for m in pattern.finditer(text)]


def find_months(text: str) -> list[Found]:
    """Every month written with its year, as its last day."""
    return [(m, _named(m)) for pattern in _WHOLE_MONTHS for m in pattern.finditer(text)]


def full_dates(text: str) -> list[date]:
    """Those that `FULL_DATE` matches. In a filing, 3/1/25 is as often a ratio or a reference."""
    # Years are found many times faster than months' names, and a filing is long.
    found = (
        _BEFORE_YEAR.search(text, max(0, year.start() - _LONGEST_DAY), year.start())
        for year in _YEAR_START.finditer(text)
    )
    return [
        day_of(int(text[day.end() : day.end() + 4]), month_number(day[1]), int(day[2]))
        for day in found
        if day
    ]


def possible_days(typed: str) -> set[date]:
    """The days that a date typed by itself may mean: two for 03/04/2025, none for no date."""
    text = _TIME_OF_DAY.sub("", unicodedata.normalize("NFKC", typed).strip())
    text = re.sub(r"^(\d{4})(\d\d)(\d\d)$", r"\1-\2-\3", text)
    parts = re.findall(r"\d+(?:st|nd|rd|th)?|[^\W\d]+", text)
    spellings = (text, *(mark.join(parts) for mark in "- "))
    return {
        day
        for spelling in spellings
        for order in ORDERS
        for found, day in find_dates(spelling, order)
        if day and found[0] == spelling
    }


def usual_order(text: str, preferred: Sequence[str] = ORDERS) -> str:
    """The order in which the most of a text's dates such as 11/10/24 are real days."""
    # 23.9.4 may be a section's number, so only longer dates say which order is in use.
    found = [d for d in _IN_DIGITS.findall(unicodedata.normalize("NFKC", text)) if len(d[3]) > 1]
    if preferred == ORDERS and found and all(mark == "." for _, mark, _, _ in found):
        preferred = ("dmy", *preferred)
    return max(preferred, key=lambda o: sum(bool(_in_order(o, a, b, c)) for a, _, b, c in found))


def month_number(name: str) -> int:
    return _NUMBERS[name[:3].casefold()]


def day_of(year: int, month: int, day: int) -> date:
    """A day past the month's end, such as 29 February in a common year, is its last."""
    return date(year, month, max(1, min(day, monthrange(year, month)[1])))


def is_month_end(day: date) -> bool:
    return (day + timedelta(1)).day == 1


def months_in(days: int) -> int:
    for months, span in _DAYS_OF_MONTHS.items():
        if days in span:
            return months
    return round(days / MONTH_DAYS)


def _valid(year: int, month: int, day: int | None) -> date | None:
    if year < 100:
        year += 2000 if year < 70 else 1900
    try:
        found = date(year, month, monthrange(year, month)[1] if day is None else day)
    except ValueError:
        return None
    return found if 1970 <= year < 2070 else None


def _in_order(order: str, *parts: str) -> date | None:
    named = dict(zip(order, parts, strict=True))
    if len(named["y"]) < 2:
        return None
    return _valid(int(named["y"]), int(named["m"]), int(named["d"]))


def _named(found: re.Match[str]) -> date | None:
    parts = found.groupdict()
    month = (
        int(parts["m"]) if parts["m"].isdecimal() else _NUMBERS.get(parts["m"][:3].casefold(), 0)
    )
    # 令和1年 is 2019.
    year = int(parts["y"]) + (2018 if parts.get("era") else 0)
    return _valid(year, month, int(parts["d"]) if "d" in parts else None)
