"""The period that a filing reports on, and the company's own calendar."""

import re
from collections import Counter
from datetime import date, timedelta

from moatcheck.kb.filings.blocks import FilingBlocks
from moatcheck.kb.filings.model import is_annual, is_report
from moatcheck.kb.filings.tables.wording import read_when
from moatcheck.reading.dates import FULL_DATE, YEAR, day_of, full_dates, is_month_end
from moatcheck.reading.fiscal import QUARTER_DAYS, QUARTER_END_SLACK_DAYS, FiscalCalendar, Period

_COVER_PERIOD = re.compile(
    r"act of 1934.{0,30}?for the (?:fiscal |quarterly )*(?:year|period"
    rf"|quarter)(?:ly period)? ended:? ?(?P<end>{FULL_DATE})",
    re.I,
)
_ENDED = re.compile(rf"ended:?,? (?:on )?({FULL_DATE})", re.I)
_AND_YEAR = re.compile(rf", {YEAR},? and ({YEAR})\b")
_FISCAL_YEAR = re.compile(rf"(?:fiscal(?: year)? |fy ?)({YEAR})")
# The cover, or a release's headline and first paragraphs.
_OPENING_CHARS = 12_000
# Enough for "the twenty-six weeks" before "ended".
_LOOK_BACK = 40


def own_period(
    source: FilingBlocks, text: str, form: str, mentions: Counter[date]
) -> Period | None:
    """From the cover's tags, else its words, else the dates that the text keeps naming."""
    report_months = 12 if is_annual(form) else 3
    if is_report(form) and source.period:
        return Period(source.period.end, report_months)
    if is_report(form) and (cover := _COVER_PERIOD.search(text[:_OPENING_CHARS])):
        return Period(full_dates(cover["end"])[0], report_months)
    endings = _endings(text)
    end = _latest_reported(Counter(day for day, _ in endings), mentions)
    if end is None:
        return None
    if is_report(form):
        return Period(end, report_months)
    lengths = Counter(months for day, months in endings if day == end)
    interim = lengths[3] + lengths[6] + lengths[9]
    if form == "earnings release":
        return Period(end, 3 if interim or "quarter" in text[:_OPENING_CHARS].lower() else 12)
    return Period(end, 3 if interim > lengths[12] else 12 if lengths[12] else None)


def _latest_reported(ended: Counter[date], mentions: Counter[date]) -> date | None:
    """Comparatives are named about as often as the period itself; later events much less."""
    most, most_ended = (max(counts.values(), default=0) for counts in (mentions, ended))

    def is_reported(day: date) -> bool:
        named = mentions[day]
        if ended[day] and (5 * ended[day] >= most_ended or 4 * named >= most):
            return True
        return named > 1 and 2 * named >= most and (not ended or is_month_end(day))

    return max(filter(is_reported, mentions), default=None)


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
    source: FilingBlocks, text: str, form: str, period: Period | None, mentions: Counter[date]
) -> FiscalCalendar | None:
    if period is None or period.months is None:
        return None
    quarter = 4 if period.months == 12 else _quarter(source, text, form, period.end, mentions)
    if quarter is None:
        return None
    year_end = period.end if quarter == 4 else _next_year_end(period.end, quarter, mentions)
    return FiscalCalendar(year_end, _year_number(source, text, year_end))


def _next_year_end(end: date, quarter: int, mentions: Counter[date]) -> date:
    """A year on from the last year end, which a quarterly report names in its balance sheet."""
    estimate = end - timedelta(round(quarter * QUARTER_DAYS))
    near = [day for day in mentions if abs((day - estimate).days) <= QUARTER_END_SLACK_DAYS]
    last = max(near, key=lambda day: mentions[day], default=estimate)
    # A year of whole weeks ends each quarter on the same day of the week.
    if is_month_end(last) and (is_month_end(end) or end.weekday() != last.weekday()):
        return day_of(last.year + 1, last.month, 31)
    return last + timedelta(weeks=52)


def _quarter(
    source: FilingBlocks, text: str, form: str, end: date, mentions: Counter[date]
) -> int | None:
    """Which quarter of its year ends on `end`. The surest evidence is tried first."""
    if source.period and source.period.months in (6, 9):
        return source.period.months // 3
    focus = source.declared("DocumentFiscalPeriodFocus").upper()
    if focus in ("Q1", "Q2", "Q3", "Q4"):
        return int(focus[1])
    # A release saved from the web opens with links to other quarters' news.
    named = re.findall(
        r"(?:first|second|third|fourth)[- ](?:fiscal )?quarter|\bQ[1-4]\b", text, re.I
    )
    if named and form == "earnings release":
        return Counter(read_when(each).quarter for each in named).most_common(1)[0][0]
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


def _year_number(source: FilingBlocks, text: str, year_end: date) -> int:
    """Some companies name a year for its start, and some tag it otherwise than they write it."""
    late, early = year_end.year, year_end.year - 1
    if year_end.month == 1 and year_end.day <= 7:  # A calendar year in whole weeks.
        return early
    if year_end.month > 6:
        return late
    focus = source.declared("DocumentFiscalYearFocus")
    tagged = int(focus) if focus in (str(late), str(early)) else None
    # A filing speaks of this year and the last far more than of the next or the one before.
    # Both numberings name `early`, so only the years on either side of it tell them apart.
    named = Counter(map(int, _FISCAL_YEAR.findall(text.lower())))
    for_late, for_early = named[late], named[early - 1]

    def outweighs(count: int, other: int) -> bool:
        """It takes a clear majority to overrule a tag."""
        return count > (2 * other + 2 if tagged else other)

    if outweighs(for_late, for_early):
        return late
    if outweighs(for_early, for_late):
        return early
    return tagged or (early if named[early] > 2 * for_late + 1 and year_end.month < 4 else late)
