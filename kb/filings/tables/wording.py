"""What a header, label or title says about time."""

import re
from functools import lru_cache
from typing import NamedTuple

from moatcheck.kb.filings.number_words import ONE_TO_NINETY_NINE, spelled_number
from moatcheck.reading.dates import MONTH, YEAR, month_number, months_in

YEAR_TO_DATE = -1

_MONTH = MONTH.lower()
_COUNT = rf"\d{{1,2}}|{ONE_TO_NINETY_NINE}"
_ORDINALS = {
    "first": 1, "second": 2, "third": 3, "fourth": 4, "1st": 1, "2nd": 2, "3rd": 3, "4th": 4,
}  # fmt: skip
_ORDINAL = "|".join(_ORDINALS)
_SPAN = re.compile(
    rf"\b(?:(?P<other>{_COUNT})-?(?: months?)? and (?:the )?)?(?P<count>{_COUNT})[- ]?(?:fiscal )?"
    r"(?P<unit>month|week|quarter)s?(?![a-z]{0,2} (?:or|and) (?:less|more|greater|longer))"
)
_NOT_A_PERIOD = re.compile(r"(?:than|within|beyond|next|over|after|under|to|-|last \d+ to) ?$")
_QUARTER = re.compile(
    rf"\b(?P<word>{_ORDINAL})[- ](?:fiscal )?(?:quarter|qtr)|\bq(?P<after>[1-4])(?!\d(?!\d))"
    rf"|\bquarters? (?P<following>{_ORDINAL})$"
    r"|\b(?P<before>[1-4])q(?![a-eg-z])"
)
_SHORT_YEAR = re.compile(
    r"(?:\bfy ?|\b[1-4]q ?|\bq[1-4] ?|\b[12]h ?|(?<!\w)['’])['’]?(\d\d)(?![\d,.%])"
)
_HALF = re.compile(r"\b(first|second)[- ]half|\bh([12])\b|\b([12])h(?![a-z])")
_ANY_QUARTER = re.compile(
    r"\bquarters?\b(?!.to.date|.over)|\bqtr\b|\bqtd\b|quarter.to.date|quarterly period"
)
_TO_DATE = re.compile(r"\bytd\b|year.to.date")
_ANNUAL = re.compile(
    r"\byears?,? end(?:ed|ing)|\bfull.year|\bfiscal years?\b(?!.end\b)|\bfor the years?\b"
    r"|^(?:total )?years?$|\bannual period|\bttm\b|\bltm\b"
)
_BALANCE = re.compile(
    rf"\bas (?:of|at)\b|\bat,? (?:{_MONTH}\b|(?:the )?(?:fiscal )?(?:end|year.end|period.end))"
    r"|^at$|balance sheets?\b|financial (?:position|condition)$|(?:period|year|quarter).end\b"
)
_DAY = re.compile(
    rf"(?<![a-z])(?P<month>{_MONTH})\.? ?(?P<day>[0-3]?\d)(?!\d)(?:st|nd|rd|th)?"
    rf"(?: ?,? ?(?P<year>{YEAR})(?!\d))?"
    rf"|(?<![a-z])(?P<month_only>{_MONTH})\.?,? (?P<of_year>{YEAR})"
    r"|(?<![\d/])(?P<m>1[0-2]|0?[1-9])/(?P<d>[0-3]?\d)/(?P<y>(?:20|19)?\d\d)(?![\d/])"
    rf"|(?P<iso>{YEAR})-(?P<iso_m>0[1-9]|1[0-2])-(?P<iso_d>[0-3]\d)"
)
_YEAR = re.compile(rf"(?<![\d$,.]){YEAR}(?!\d|,\d{{3}}\b)")
_CALENDAR_YEAR = re.compile(rf"\bcalendar (?:year )?({YEAR})\b(?!.*{YEAR})")
_FISCAL = re.compile(r"\bfiscal\b(?! (?:years?|quarters?|\w+ months) end)|\bfy")
_PERIOD_WORDS = re.compile(
    rf"\b(?:{_MONTH}|fiscal|fy|years?|quarters?|qtr|months?|weeks?|half|first|second|third|fourth"
    rf"|{ONE_TO_NINETY_NINE}|ended|ending|end|ytd|to|date|full"
    r"|through|thru|for|the|of|as|period|total|unaudited|at|and|st|nd|rd|th|q|h)\b|[\W\d]",
    re.I,
)
_COMPARES = re.compile(
    r"\b(?:vs?|versus|compared|over)\b|\d{4} ?/ ?\d{4}|\bfrom (?:fiscal )?\d{4} to\b"
)
# Whatever the patterns here can match holds one of these. Most labels hold none.
_ABOUT_TIME = re.compile(
    r"\d|month|week|quarter|q(?:tr|td)|y(?:ear|td)|half|[tl]tm|period|fiscal|fy|\ba(?:s of|t)\b"
    r"|balance sheet|financial (?:position|condition)"
)
_LONGEST_PERIOD_LABEL = 300
_RANGE = re.compile(r" ?(?:to|through|thru|[-–—]) ?")


class When(NamedTuple):
    """Whatever parts of a period a text gives."""

    months: int | None = None
    """0 for a balance, or YEAR_TO_DATE."""
    quarter: int | None = None
    day: tuple[int, int] | None = None
    """Month and day of the end."""
    year: int | None = None
    fiscal: bool = False
    mixed_lengths: bool = False
    """It names several, as in "the three and six months ended"."""
    compares: bool = False
    """As in "2024 versus 2023"."""
    days: tuple[tuple[int, int, int], ...] = ()
    """Every full date named, latest first."""
    years: tuple[int, ...] = ()
    """Every year named, latest first."""

    def __bool__(self) -> bool:
        return self != NEVER

    def filled_from(self, other: "When") -> "When":
        if not other:
            return self
        return When(
            other.months if self.months is None and not self.mixed_lengths else self.months,
            self.quarter or other.quarter,
            self.day or other.day,
            self.year or other.year,
            self.fiscal or (other.fiscal and not self.days),
            self.mixed_lengths or other.mixed_lengths,
            self.compares or other.compares,
            self.days or (() if self.year or self.day else other.days),
            self.years or other.years,
        )


NEVER = When()


@lru_cache(maxsize=16384)
def read_when(text: str) -> When:
    text = text.lower().replace("‑", "-")
    if not _ABOUT_TIME.search(text):
        return NEVER
    quarters = {
        _ORDINALS.get(match["word"] or match["following"]) or int(match["after"] or match["before"])
        for match in _QUARTER.finditer(text)
    }
    lengths = _lengths(text, bool(quarters))
    if half := _HALF.search(text):
        lengths.add(6)
        quarters = quarters or {2 if (half[1] or half[2] or half[3]) in ("first", "1") else 4}
    days = _days(text)
    if not days and lengths <= {12} and (calendar := _CALENDAR_YEAR.search(text)):
        lengths, days = {12}, [(int(calendar[1]), 12, 31)]
    years = {int(year) for year in _YEAR.findall(text)} | {year for year, _, _ in days if year}
    short = {2000 + int(year) for year in _SHORT_YEAR.findall(text)}
    dated = sorted((day for day in days if day[0]), reverse=True)
    year = max(years | short, default=None)
    day = next((d[1:] for d in dated if d[0] == year), days[0][1:] if days else None)
    if len(days) == 2 and not lengths and (span := _range_months(text, days)):
        lengths, day = {span}, days[1][1:]
    return When(
        months=next(iter(lengths)) if len(lengths) == 1 else None,
        quarter=max(quarters) if len(quarters) == 1 else None,
        day=day,
        year=year,
        fiscal=bool(_FISCAL.search(text) or short),
        mixed_lengths=len(lengths) > 1,
        compares=len(years | short) > 1 and _compares(text),
        days=tuple(dated),
        years=tuple(sorted(years | short, reverse=True)),
    )


@lru_cache(maxsize=16384)
def is_period_label(text: str) -> bool:
    """Whether the text names a period and nothing else."""
    if len(text) > _LONGEST_PERIOD_LABEL:
        return False
    return bool(read_when(text)) and not _PERIOD_WORDS.sub("", re.sub(r"\d+", " ", text))


def _compares(text: str) -> bool:
    """ "2024 - 2023" is a difference, and "2023 - 2024" a stretch of time."""
    difference = re.search(rf"({YEAR}) ?[-–] ?({YEAR})", text)
    return bool(_COMPARES.search(text) or (difference and difference[1] > difference[2]))


def _count(word: str) -> int:
    return spelled_number(word) or int(word)


def _lengths(text: str, names_quarter: bool) -> set[int]:
    """Each length named, in months."""
    lengths = set()
    for match in _SPAN.finditer(text):
        if _NOT_A_PERIOD.search(text[max(0, match.start() - 12) : match.start()]):
            continue
        for count in map(_count, filter(None, (match["other"], match["count"]))):
            months = {"month": count, "week": months_in(count * 7), "quarter": count * 3}
            lengths.add(months[match["unit"]])
    if _TO_DATE.search(text) and not lengths - {3}:
        lengths.add(YEAR_TO_DATE)
        if not re.search(r"\band\b", text):
            return {YEAR_TO_DATE}
    quarterly = names_quarter or _ANY_QUARTER.search(_SPAN.sub("", text))
    if quarterly and (not lengths or re.search(r"\band\b", text)):
        lengths.add(3)
    if _ANNUAL.search(text) and (not lengths or re.search(r"years? ended", text)):
        lengths.add(12)
    if _BALANCE.search(text) and (not lengths or re.search(r"quarter.end\b", text)):
        return {0}
    return lengths - {0} if len(lengths) > 1 else lengths


def _days(text: str) -> list[tuple[int, int, int]]:
    """The year is 0 where the text gives none."""
    days = []
    for match in _DAY.finditer(text):
        if match["month"]:
            days.append((int(match["year"] or 0), month_number(match["month"]), int(match["day"])))
        elif match["month_only"]:
            days.append((int(match["of_year"]), month_number(match["month_only"]), 31))
        elif match["m"]:
            year = int(match["y"])
            days.append((year + 2000 if year < 100 else year, int(match["m"]), int(match["d"])))
        else:
            days.append((int(match["iso"]), int(match["iso_m"]), int(match["iso_d"])))
    return days


def _range_months(text: str, days: list[tuple[int, int, int]]) -> int | None:
    """The length of "April 1, 2025 to April 30, 2025"."""
    first, second = list(_DAY.finditer(text))[:2]
    if not _RANGE.fullmatch(text[first.end() : second.start()]):
        return None
    (y1, m1, d1), (y2, m2, d2) = days
    months = (y2 - y1) * 12 + m2 - m1 if y1 and y2 else (m2 - m1) % 12
    return max(1, round(months + (d2 - d1) / 30))
