"""Periods as typed: `3Q21`, `FY9/24`, `2025年1月期`, "the year to May", "a year earlier"."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, fields, replace
from functools import cache
from typing import Literal

from moatcheck.reading.dates import month_number
from moatcheck.reading.figures.folding import skipping
from moatcheck.reading.figures.period_patterns import COUNTS, PATTERNS, WORD_END, Fields

Relative = Literal[
    "year_before",
    "half_before",
    "quarter_before",
    "last_quarter",
    "last_year",
    "this_year",
    "next",
    "trailing",
    "to_date",
    "under_way",
    "same",
    "latest",
]


@dataclass(frozen=True, slots=True)
class TypedPeriod:
    """Only what the words say. `timeline` turns it into dates."""

    start: int
    end: int
    year: int | None = None
    """With `month`, a calendar year. Alone, the company's own number for its year."""
    month: int | None = None
    day: int | None = None
    quarter: int | None = None
    """The last fiscal quarter that it covers."""
    length: int | None = None
    """In quarters."""
    names_year_end: bool = False
    """`month` is where the fiscal year ends, as in 2025年1月期."""
    fiscal: bool = False
    calendar: bool = False
    at_end: bool = False
    estimate: bool = False
    relative: Relative | None = None
    years_back: int | None = None
    """For "over the past three years"."""

    @property
    def names_results(self) -> bool:
        """A heading's `3Q21` is the period reviewed. Its `11/20/24` is the day of writing."""
        is_date = bool(self.month) and not (self.length or self.names_year_end or self.at_end)
        return not is_date and not self.years_back

    @property
    def is_earlier(self) -> bool:
        """It is counted back from the period in hand, and so does not replace it."""
        return self.relative in ("year_before", "quarter_before")


_ORDINALS = {"fir": 1, "sec": 2, "thi": 3, "fou": 4, "fin": 4}
_ORDINALS |= {"1st": 1, "2nd": 2, "3rd": 3, "4th": 4}


def _year(text: str) -> int:
    number = int(text)
    return number if number > 99 else number + (1900 if number > 69 else 2000)


def _count(text: str) -> int:
    return COUNTS.get(text.lower()) or int(text)


def _part(text: str) -> Fields:
    """From `Q3`, `3Q`, `H1`, `1H` or `9M`."""
    number = int(re.sub(r"\D", "", text))
    if "M" in text.upper():
        return {"quarter": number // 3, "length": number // 3}
    length = 2 if "H" in text.upper() else 1
    return {"quarter": number * length, "length": length}


_GROUP_READERS: dict[str, Callable[[str], Fields]] = {
    "year": lambda text: {"year": _year(text)},
    "month": lambda text: {"month": int(text)},
    "name": lambda text: {"month": month_number(text)},
    "day": lambda text: {"day": int(text)},
    "part": _part,
    "quarter": lambda text: {"quarter": _ORDINALS.get(text[:3].lower()) or int(text)},
    "half": lambda text: {"quarter": 2 if text.lower()[:3] in ("fir", "1st", "上") else 4},
    "months": lambda text: {"length": max(1, round(_count(text) / 3))},
    "weeks": lambda text: {"length": max(1, round(_count(text) / 13))},
    "back": lambda text: {"years_back": _count(text)},
    "tail": lambda text: {"estimate": text != "A"},
}


def _from_groups(match: re.Match[str]) -> Fields:
    # A pattern may not use a name twice, so its second `back` is `back2`.
    found = {name.removesuffix("2"): text for name, text in match.groupdict().items() if text}
    first_month = found.pop("first", None)
    said: Fields = {}
    for name, text in found.items():
        said |= _GROUP_READERS[name](text)
    if first_month:
        said["length"] = max(1, round(((said["month"] - int(first_month)) % 12 + 1) / 3))
    if said.get("years_back") and match[0].endswith(("前", "ago", "earlier", "before")):
        said["relative"] = "year_before"
    return said


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(f"(?:{pattern}){WORD_END}", re.IGNORECASE)


def _any_period() -> re.Pattern[str]:
    """Its last group has the number of the pattern that matched."""
    plain = (re.sub(r"[(][?]P<[a-z0-9]+>", "(?:", pattern) for pattern, _ in PATTERNS)
    unnamed = "|".join(f"(?:{pattern})(?P<_{n}>)" for n, pattern in enumerate(plain))
    # No period opens with a space or a stop.
    start = r"(?:(?<![A-Za-z\d.,$])|(?<=[.,])(?<!\d[.,])|(?=[^\x00-\x7f])|(?=[FC]Y)|(?<=FY\d\d))"
    return re.compile(skipping(f"(?![ ,.]){start}(?:{unnamed}){WORD_END}"), re.IGNORECASE)


_ANY = _any_period()
_JOINERS = re.compile(
    r"[ ,\-の・/(]{0,3}(?:(?:of|for|in|to|through|ending|(?:that |which )?ended(?: this| last)?"
    r"|as of|at|on|the|に終了した|までの)[ ,]*){0,3}",
    re.IGNORECASE,
)


def find_periods(text: str) -> list[TypedPeriod]:
    """In reading order, with neighbours joined: "second quarter of" and "fiscal 2026" are one."""
    found: list[TypedPeriod] = []
    for period in _pieces(text):
        gap = text[found[-1].end : period.start] if found else None
        joined = gap is not None and _JOINERS.fullmatch(gap) and _join(found[-1], period, gap)
        if joined:
            closes = "(" in (gap or "") and text[joined.end : joined.end + 1] == ")"
            found[-1] = replace(joined, end=joined.end + closes)
        else:
            found.append(period)
    return [*found[:1], *map(_in_full, found[1:], found)]


def _in_full(period: TypedPeriod, before: TypedPeriod) -> TypedPeriod:
    """ "The same period in 2023" is the one just named, in another year."""
    is_bare = period.relative == "same" and period.year and not (period.month or period.quarter)
    is_named = before.year and (before.quarter or (before.month and not period.fiscal))
    if not (is_bare and is_named):
        return period
    return replace(before, start=period.start, end=period.end, year=period.year)


def _pieces(text: str) -> Iterator[TypedPeriod]:
    """One pass of all the patterns together finds the places, which is far quicker."""
    for found in _ANY.finditer(text):
        # A sentence that opens with "May" asks a question.
        if found[0] == "May" and not found.start():
            continue
        pattern, given = PATTERNS[int(str(found.lastgroup)[1:])]
        if match := _compiled(pattern).match(text, found.start()):
            yield TypedPeriod(*found.span(), **(_from_groups(match) | given))


def _join(first: TypedPeriod, second: TypedPeriod, gap: str) -> TypedPeriod | None:
    if first.years_back or second.years_back or (first.year and first.month and " to " in gap):
        return None
    if first.year and second.year:
        # "FY25 (25/1期)" and "fiscal 2024, ended February 2, 2025" name one period twice.
        twice = second.month and not first.month and ("(" in gap or "end" in gap)
        return replace(first, end=second.end) if twice else None
    if (first.relative and second.relative) or (first.month and second.month):
        return None
    if first.quarter and second.month and "(" in gap and not second.names_year_end:
        # "3Q24 (Oct 21)" gives the day of the release.
        return replace(first, end=second.end)
    if first.quarter and second.quarter and not (first.at_end or second.at_end):
        return None
    if "year_before" in (first.relative, second.relative) and "," in gap:
        return None
    if first.length and second.length and first.length != second.length:
        if not (first.quarter or second.quarter) or ({*",/"} & {*gap} and not second.year):
            return None
        length = first.length if first.quarter else second.length
        first, second = replace(first, length=length), replace(second, length=length)
    merged: Fields = {
        field.name: getattr(first, field.name) or getattr(second, field.name)
        for field in fields(TypedPeriod)
    }
    return replace(TypedPeriod(**merged), start=first.start, end=second.end)
