"""Periods as typed: `3Q21`, `FY9/24`, `2025年1月期`, "the year to May", "a year earlier"."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, fields, replace
from typing import Any, Literal

Relative = Literal[
    "year_before",
    "half_before",
    "quarter_before",
    "last_year",
    "this_year",
    "next",
    "trailing",
    "to_date",
    "same",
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


_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
_MONTH = (
    r"(?-i:(?:Jan(?:uary)?|Feb(?:ruary)?|Mar(?:ch)?|Apr(?:il)?|May|June?|July?|Aug(?:ust)?"
    r"|Sep(?:t(?:ember)?)?|Oct(?:ober)?|Nov(?:ember)?|Dec(?:ember)?))\.?"
)
_COUNTS = {"two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "nine": 9, "ten": 10, "twelve": 12}
_COUNTS |= {"thirteen": 13, "twenty-six": 26, "thirty-nine": 39, "fifty-two": 52, "fifty-three": 53}
_COUNT = rf"\d{{1,2}}|{'|'.join(sorted(_COUNTS, key=len, reverse=True))}"
_ORDINALS = {
    "fir": 1,
    "1st": 1,
    "sec": 2,
    "2nd": 2,
    "thi": 3,
    "3rd": 3,
    "fou": 4,
    "4th": 4,
    "fin": 4,
}
_YEAR = r"(?:19[5-9]\d|20[0-6]\d)"
_ANY_YEAR = rf"(?:{_YEAR}|\d\d)"
_NOT_A_FIGURE = (
    r"(?![\d%]|[.,]\d| ?(?:億|万|ドル|倍|bn\b|bps?\b|m\b|million|billion|店|人|社|件|機|台))"
)
_M = r"(?:1[0-2]|0?[1-9])"
_TAIL = r"(?P<tail>(?-i:[AEFPef])(?![A-Za-z])|\(?(?:予想?|計画|見込み?)\)?)?"
_END = r"(?![A-Za-z\d])"

_WORD_END = r"(?:(?<![A-Za-z])|(?![A-Za-z])|(?=FY|CY))"

Fields = dict[str, Any]


def _year(text: str) -> int:
    number = int(text)
    return number if number > 99 else number + (1900 if number > 69 else 2000)


def _count(text: str) -> int:
    return _COUNTS.get(text.lower()) or int(text)


def _part(text: str) -> Fields:
    """From `Q3`, `3Q`, `H1`, `1H` or `9M`."""
    number = int(re.sub(r"\D", "", text))
    if "M" in text.upper():
        return {"quarter": number // 3, "length": number // 3}
    length = 2 if "H" in text.upper() else 1
    return {"quarter": number * length, "length": length}


def _from_groups(match: re.Match[str]) -> Fields:
    found = {name: text for name, text in match.groupdict().items() if text}
    readers: dict[str, Callable[[str], Fields]] = {
        "year": lambda text: {"year": _year(text)},
        "month": lambda text: {"month": int(text)},
        "name": lambda text: {"month": _MONTHS.index(text[:3].lower()) + 1},
        "day": lambda text: {"day": int(text)},
        "part": _part,
        "quarter": lambda text: {"quarter": _ORDINALS.get(text[:3].lower()) or int(text)},
        "half": lambda text: {"quarter": 2 if text.lower()[:3] in ("fir", "1st", "上") else 4},
        "months": lambda text: {"length": max(1, round(_count(text) / 3))},
        "weeks": lambda text: {"length": max(1, round(_count(text) / 13))},
        "back": lambda text: {"years_back": _count(text)},
        "tail": lambda text: {"estimate": text != "A"},
    }
    result: Fields = {}
    for name, text in found.items():
        result |= readers[name](text) if name in readers else {}
    if "first" in found:
        result["length"] = max(1, round(((result["month"] - int(found["first"])) % 12 + 1) / 3))
    return result


_PART = r"(?P<part>Q[1-4]|[1-4]Q|H[12]|[12]H|[69]M)"
_YEAR_END = {"names_year_end": True, "fiscal": True}
# The first pattern to match at a place wins.
_PATTERNS: tuple[tuple[str, Fields], ...] = (
    (rf"(?P<year>{_YEAR})[/.-](?P<month>{_M})[/.-](?P<day>[0-3]?\d)(?!\d)", {}),
    (rf"(?P<month>{_M})/(?P<day>[0-3]?\d)/(?P<year>{_ANY_YEAR})(?!\d)", {}),
    (rf"(?P<year>\d\d)/(?P<month>{_M})/(?P<day>[0-3]?\d)(?![\dQ])", {}),
    (rf"FY ?(?P<month>{_M})/(?P<year>{_ANY_YEAR})(?![\dQ]){_TAIL}", _YEAR_END),
    (rf"FY ?(?P<year>{_ANY_YEAR})[/.](?P<month>{_M})(?![\dQH])期?{_TAIL}", _YEAR_END),
    (rf"(?P<year>{_ANY_YEAR}) ?(?:年 ?|[/.])(?P<month>{_M}) ?月?期(?!中){_TAIL}", _YEAR_END),
    (rf"(?:(?P<year>{_ANY_YEAR}) ?年 ?)?(?P<first>{_M})月? ?[-~] ?(?P<month>{_M}) ?月期?", {}),
    (
        rf"(?:(?P<year>{_ANY_YEAR}) ?年 ?)?(?P<month>{_M}) ?月(?!間)"
        rf"(?: ?(?P<day>[0-3]?\d) ?日)?期?",
        {},
    ),
    (rf"(?P<year>{_YEAR})/(?P<month>{_M})(?![\dQH]){_TAIL}", {}),
    (rf"(?P<year>[12]\d)/(?P<month>{_M})(?=末)", {}),
    (
        rf"(?P<year>1[3-9]|[23]\d)/(?P<month>{_M})(?= ?(?:$|\(?[実予計]|[AEF]{_END})) ?{_TAIL}",
        _YEAR_END,
    ),
    (rf"(?<=\()(?P<month>{_M})/(?P<day>[0-3]?\d)(?=\)| ?(?:発表|決算|公表))", {}),
    (rf"(?:FY ?)?(?P<year>{_ANY_YEAR})[/.\-]?{_PART}{_TAIL}{_END}", {}),
    (
        rf"F?(?-i:{_PART}) ?[/'\-]?(?:F[Y]? ?'?)?(?P<year>{_ANY_YEAR})"
        rf"{_NOT_A_FIGURE}(?!/\d){_TAIL}{_END}",
        {},
    ),
    (rf"F?(?-i:{_PART}){_TAIL}(?:(?=FY|CY)|{_END})", {}),
    (
        rf"(?:FY|fiscal(?: year)?|financial year|F(?=\d\d{_END})) ?'?(?P<year>{_ANY_YEAR})"
        rf"(?!\d){_TAIL}",
        {"fiscal": True},
    ),
    (
        rf"(?:CY|calendar(?: year)?|暦年) ?'?(?P<year>{_ANY_YEAR})(?!\d)年?{_TAIL}",
        {"calendar": True},
    ),
    (rf"(?:(?<=FY\d\d[→~\-])|(?<=20\d\d[→~]))(?P<year>\d\d){_NOT_A_FIGURE}(?:年度?)?{_TAIL}", {}),
    (rf"YE ?'?(?P<year>{_ANY_YEAR})(?!\d)", {"at_end": True}),
    (rf"(?P<year>{_ANY_YEAR}) ?(?:会計)?年度{_TAIL}", {"fiscal": True}),
    (rf"(?P<day>[0-3]?\d)(?:st|nd|rd|th)? (?P<name>{_MONTH})(?:,? (?P<year>{_YEAR}))?{_END}", {}),
    (
        rf"(?:the )?(?P<name>{_MONTH})[ -]?(?:Q|quarter|qtr)"
        rf"(?: ?'?(?P<year>{_ANY_YEAR}){_NOT_A_FIGURE})?{_END}",
        {"length": 1},
    ),
    (rf"(?P<name>{_MONTH}) (?P<year>{_YEAR}) (?:quarter|qtr)", {"length": 1}),
    (rf"(?P<name>{_MONTH})(?:-|')(?P<year>\d\d){_END}", {}),
    (
        rf"(?P<name>{_MONTH})"
        rf"(?: (?P<day>[0-3]?\d)"
        rf"(?:st|nd|rd|th)?{_NOT_A_FIGURE})?(?:,? (?:of )?(?P<year>{_YEAR}))?{_END}",
        {},
    ),
    (
        r"(?:過去|直近|この)(?P<back>\d{1,2}) ?年間?|(?=\d{1,2} ?年間?(?:で|前|の?CAGR|平均))"
        r"(?P<back2>\d{1,2}) ?年間?前?",
        {},
    ),
    (
        rf"(?:(?:past|last|prior|preceding|over|in) (?P<back>{_COUNT})[ -](?:fiscal )?y(?:ea)?rs)",
        {},
    ),
    (
        rf"(?P<back>{_COUNT})(?:[ -]?y(?:ea)?r?s?(?= (?:\w+ )?(?:CAGR|compound))"
        rf"| years (?:ago|earlier|before))",
        {},
    ),
    (
        rf"(?<![$¥€£+\-▲]\ )(?<![$¥€£+▲])(?P<year>{_YEAR}){_NOT_A_FIGURE}(?:s\b"
        rf"| ?年(?!間|連続))?{_TAIL}{_END}",
        {},
    ),
    (r"(?P<year>[12]\d) ?年(?!間|連続|以上|超|近く|ぶり|目|にわた|余|の歴史|契約|分)", {}),
    (r"'(?P<year>\d\d)(?![\d%])", {}),
    (
        r"(?P<quarter>first|second|third|fourth|final|1st|2nd|3rd|4th)[ -](?:fiscal )?(?:quarter"
        r"|qtr)s?",
        {"length": 1},
    ),
    (r"(?<=in the )(?P<quarter>first|second|third|fourth)(?=[,.;]| and )", {"length": 1}),
    (r"第 ?(?P<quarter>[1-4]) ?四半期", {"length": 1}),
    (r"(?P<half>first|second|1st|2nd|back)[ -]half", {"length": 2}),
    (r"(?P<half>[上下])半?期", {"length": 2}),
    (r"半年(?:間?で|前)|in six months", {"relative": "half_before"}),
    (r"(?P<weeks>13|14|26|27|39|40|52|53) ?週間?(?!目)", {}),
    (r"中間期", {"quarter": 2, "length": 2}),
    (
        r"LTM|TTM|(?:trailing|last|past)[ -](?:twelve|12)[ -]months?"
        r"|(?:trailing|last|past) four quarters|(?:直近|過去) ?(?:12 ?[カかヶヵ]月|4四半期|1年)間?",
        {"relative": "trailing"},
    ),
    (r"YTD|year[ -]to[ -]date|so far this year|年初来|期初来|累計(?!額)", {"relative": "to_date"}),
    (
        r"(?:first )?(?P<months>3|6|9|12|three|six|nine|twelve)[ -]months?(?: periods?)?"
        r"|(?P<months2>[369]|12) ?[カかヶヵ]月間?",
        {},
    ),
    (
        r"(?P<weeks>1[2-7]|2[4-7]|3[69]|40|5[23]|thirteen|twenty-six|thirty-nine|fifty-two"
        r"|fifty-three)[ -]weeks?(?: (?:fiscal )?(?:period|quarter|year))?",
        {},
    ),
    (
        r"(?:prior|previous|preceding)[ -]quarter|quarter before|前四半期(?!比)|前Q(?!比)",
        {"relative": "quarter_before"},
    ),
    (
        r"(?:a )?year[ -](?:earlier|ago|before)(?: (?:quarter|period))?"
        r"|(?:prior|previous|preceding)[ -](?:fiscal )?year(?:'s)?(?: (?:quarter|period))?"
        r"|(?:same|comparable|corresponding) (?:period|quarter) (?:of |in )?(?:last year"
        r"|a year ago|the prior year)|(?:comparable|corresponding) (?:period|quarter)"
        r"|last (?:spring|summer|fall|autumn|winter)|(?-i:\b[LP]Y\b)|前年同(?:期|四半期)(?!比|差)"
        r"|前年の同じ[時四半]*期|前の[期年]|1年前",
        {"relative": "year_before"},
    ),
    (
        r"last (?:fiscal )?year(?:'s)?|(?:前期|前年度?|昨年度?|前会計年度|昨期|去年)"
        r"(?!比|差|度|同|並|対)",
        {"relative": "last_year"},
    ),
    (
        r"this (?:fiscal )?year(?:'s)?|current (?:fiscal )?year|今期|今年度?|本年度?",
        {"relative": "this_year"},
    ),
    (
        r"next (?:fiscal )?(?:year|quarter)|next (?:\w+ )years|coming years|NTM|来期|来年度?|次期"
        r"|翌期|再来期",
        {"relative": "next"},
    ),
    (
        r"(?:that|same) (?:date|period|point|time)|same quarter|those months|同時点|同期間?(?!比)",
        {"relative": "same"},
    ),
    (
        r"(?:the|this|that|last|latest|recent|current) (?:quarter|qtr|Q)"
        r"(?:'s)?(?![ -](?:on|over)[ -]q)|quarterly|[当同今本]四半期|この四半期|直近の?四半期"
        r"|四半期(?=[のはで末]|ベース|配当)",
        {"length": 1},
    ),
    (
        r"(?<!on )(?:the|that|same|latest) (?:fiscal )?year(?:'s)?(?![ -](?:(?:on|over)[ -]y"
        r"|to[ -]date|before|earlier|ago))|(?:full|fiscal)[ -]year|years? ended|FY(?![A-Za-z\d])"
        r"|通期|通年|当期(?!純|利益)|当年度?|同年度?",
        {"length": 4},
    ),
    (r"the half(?:[ -]year)?|half[ -]year|(?<!四)半期", {"length": 2}),
    (r"year[ -]end|年度?末", {"at_end": True, "quarter": 4}),
    (
        r"(?:quarter|period)[ -]end|end(?:[ -]of)?(?=[ -](?:the |fiscal|FY|Q|\d|[A-Z][a-z][a-z]))"
        r"|(?<![端週粉])期?末(?:時点|現在|日)?",
        {"at_end": True},
    ),
)


def _compile() -> tuple[re.Pattern[str], list[tuple[re.Pattern[str], Fields]]]:
    each = [
        (re.compile(f"(?:{pattern}){_WORD_END}", re.IGNORECASE), given)
        for pattern, given in _PATTERNS
    ]
    unnamed = "|".join(f"(?:{re.sub(r'[(][?]P<[a-z0-9]+>', '(?:', p)})" for p, _ in _PATTERNS)
    start = r"(?:(?<![A-Za-z\d.,$])|(?<=[.,])(?<!\d[.,])|(?=[^\x00-\x7f])|(?=[FC]Y)|(?<=FY\d\d))"
    return re.compile(f"{start}(?:{unnamed}){_WORD_END}", re.IGNORECASE), each


_ANY, _EACH = _compile()
_JOINERS = re.compile(
    r"[ ,\-の・/(]*(?:(?:of|for|in|to|through|ended|ending|that ended|which ended|as of|at|on|the"
    r"|に終了した|までの)[ ,]*){0,3}",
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
    return found


def _pieces(text: str) -> Iterator[TypedPeriod]:
    for found in _ANY.finditer(text):
        for pattern, given in _EACH:
            match = pattern.match(text, found.start())
            if match and match.end() == found.end():
                extra = match.groupdict()
                said = _from_groups(match) | given
                if extra.get("back2"):
                    said["years_back"] = int(extra["back2"])
                if said.get("years_back") and match[0].endswith(("前", "ago", "earlier", "before")):
                    said["relative"] = "year_before"
                if extra.get("months2"):
                    said["length"] = int(extra["months2"]) // 3
                # Alone, "May" is as often a verb, and "end" anything at all.
                if match[0] != "May" or found.start():
                    yield TypedPeriod(*found.span(), **said)
                break


def _join(first: TypedPeriod, second: TypedPeriod, gap: str) -> TypedPeriod | None:
    if first.years_back or second.years_back:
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
        if not (first.quarter or second.quarter):
            return None
        length = first.length if first.quarter else second.length
        first, second = replace(first, length=length), replace(second, length=length)
    merged: Fields = {
        field.name: getattr(first, field.name) or getattr(second, field.name)
        for field in fields(TypedPeriod)
    }
    return replace(TypedPeriod(**merged), start=first.start, end=second.end)
