"""The period that a filing reports on, and the company's own calendar."""

import re
from collections import Counter
from datetime import date, timedelta

from moatcheck.kb.filings.blocks import Source
from moatcheck.kb.filings.dates import FULL_DATE, YEAR, day_of, full_dates
from moatcheck.kb.filings.tables.wording import read_when
from moatcheck.reading.fiscal import QUARTER_DAYS, FiscalCalendar, Period

_COVER_PERIOD = re.compile(
    r"act of 1934.{0,30}?for the (?:fiscal |quarterly )*(?:year|period"
    rf"|quarter)(?:ly period)? ended:? ?(?P<end>{FULL_DATE})",
    re.I,
)
_ENDED = re.compile(rf"ended:?,? (?:on )?({FULL_DATE})", re.I)
_AND_YEAR = re.compile(rf", {YEAR},? and ({YEAR})\b")
_FISCAL_YEAR = re.compile(rf"(?:fiscal(?: year)? |fy ?)({YEAR})")
_OPENING_CHARS = 12_000
_LOOK_BACK = 40


def own_period(source: Source, text: str, form: str, mentions: Counter[date]) -> Period | None:
    annual = form.startswith("10-K")
    if form.startswith("10-"):
        if source.period:
            return Period(source.period.end, 12 if annual else 3)
        if cover := _COVER_PERIOD.search(text[:_OPENING_CHARS]):
            return Period(full_dates(cover["end"])[0], 12 if annual else 3)
    endings = _endings(text)
    ended = Counter(day for day, _ in endings)
    # Comparatives are named about as often as the period itself; later events much less.
    most, most_ended = (max(counts.values(), default=0) for counts in (mentions, ended))
    candidates = [
        day
        for day, count in mentions.items()
        if (ended[day] and (5 * ended[day] >= most_ended or 4 * count >= most))
        or (count > 1 and 2 * count >= most and (not ended or _is_month_end(day)))
    ]
    if not candidates:
        return None
    end = max(candidates)
    lengths = Counter(months for day, months in endings if day == end)
    if form.startswith("10-"):
        return Period(end, 12 if annual else 3)
    interim = lengths[3] + lengths[6] + lengths[9]
    if form == "earnings release":
        return Period(end, 3 if interim or "quarter" in text[:_OPENING_CHARS].lower() else 12)
    return Period(end, 3 if interim > lengths[12] else 12 if lengths[12] else None)


def dates_named(text: str) -> Counter[date]:
    """Counts both dates of "March 31, 2023 and 2024"."""
    named = Counter(full_dates(text))
    for match in _AND_YEAR.finditer(text):
        for day in full_dates(text[max(0, match.start() - 16) : match.end()])[-1:]:
            named[day_of(int(match[1]), day.month, day.day)] += 1
    return named


def _endings(text: str) -> list[tuple[date, int | None]]:
    """Each "six months ended June 30, 2025", as its date and length."""
    return [
        (day, read_when(text[max(0, match.start() - _LOOK_BACK) : match.start() + 5]).months)
        for match in _ENDED.finditer(text)
        for day in full_dates(match[1])
    ]


def own_calendar(
    source: Source, text: str, form: str, period: Period | None, mentions: Counter[date]
) -> FiscalCalendar | None:
    if period is None or period.months is None:
        return None
    quarter = 4 if period.months == 12 else _quarter(source, text, form, period.end, mentions)
    if quarter is None:
        return None
    year_end = period.end
    if quarter < 4:
        estimate = period.end - timedelta(round(quarter * QUARTER_DAYS))
        near = [day for day in mentions if abs((day - estimate).days) <= 28]
        opening = max(near, key=lambda day: mentions[day], default=estimate)
        year_end = opening + timedelta(364)
        if _is_month_end(opening) and _is_month_end(period.end):
            year_end = (opening + timedelta(370)).replace(day=1) - timedelta(1)
    return FiscalCalendar(year_end, _year_number(source, text, year_end))


def _is_month_end(day: date) -> bool:
    return (day + timedelta(1)).day == 1


def _quarter(
    source: Source, text: str, form: str, end: date, mentions: Counter[date]
) -> int | None:
    if source.period and source.period.months in (6, 9):
        return source.period.months // 3
    focus = source.cover.get("DocumentFiscalPeriodFocus", [""])[0].upper()
    if focus in ("Q1", "Q2", "Q3", "Q4"):
        return int(focus[1])
    headline = re.search(
        r"(?:first|second|third|fourth)[- ](?:fiscal )?quarter|\bQ[1-4]\b", text[:600], re.I
    )
    if headline and form == "earnings release":
        return read_when(headline[0]).quarter
    endings = _endings(text)
    lengths = Counter(months for day, months in endings if day == end and months in (6, 9))
    if lengths:
        return (lengths.most_common(1)[0][0] or 0) // 3
    year_ends = Counter(
        day for day, months in endings if months == 12 and 70 < (end - day).days < 300
    )
    if year_ends:
        return round((end - year_ends.most_common(1)[0][0]).days / QUARTER_DAYS)
    if (end, 12) in endings:
        return 4
    # The balance sheet's other column is the last year end.
    earlier = Counter({day: n for day, n in mentions.items() if 70 < (end - day).days < 290})
    return round((end - earlier.most_common(1)[0][0]).days / QUARTER_DAYS) if earlier else None


def _year_number(source: Source, text: str, year_end: date) -> int:
    """Some companies name a year for its start, and some tag it otherwise than they write it."""
    late = year_end.year
    if year_end.month == 1 and year_end.day <= 7:
        return late - 1
    focus = source.cover.get("DocumentFiscalYearFocus", [""])[0]
    tagged = int(focus) if focus in (str(late), str(late - 1)) else None
    if year_end.month > 6:
        return late
    # A filing speaks of this year and the last far more than of the next or the one before.
    named = Counter(map(int, _FISCAL_YEAR.findall(text.lower())))
    for_late, for_early = named[late], named[late - 2]
    margin = 2 if tagged else 1
    if for_late > margin * for_early + 2 * (margin - 1):
        return late
    if for_early > margin * for_late + 2 * (margin - 1):
        return late - 1
    return tagged or (
        late - 1 if named[late - 1] > 2 * for_late + 1 and year_end.month < 4 else late
    )
