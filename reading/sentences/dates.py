"""The dates on which a report, or a part of it, was written."""

import calendar
import re
import unicodedata
from dataclasses import dataclass
from datetime import date

from moatcheck.reading.lines import plain, width
from moatcheck.schemas.base import Language

_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
_MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t(?:ember)?)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)"
)
_YEAR = r"(?:19|20)\d\d"
_SHORT = re.compile(r"(?<![\d/.,$-])(\d{1,2})([/.-])(\d{1,2})\2(\d{4}|\d\d?)(?![\d/%]|[.-]\d)")
_DAYS = tuple(
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"(?<![\d/.])(?P<y>{_YEAR})[/.-](?P<m>\d\d?)[/.-](?P<d>\d\d?)(?![\d/%])",
        rf"(?<!\d)(?P<era>令和 ?)?(?P<y>{_YEAR}|\d\d?) ?年 ?(?P<m>\d\d?) ?月 ?(?P<d>\d\d?) ?日",
        rf"\b(?P<m>{_MONTH})\.? (?P<d>\d\d?)(?:st|nd|rd|th)?,? (?P<y>{_YEAR})\b",
        rf"\b(?P<d>\d\d?)(?:st|nd|rd|th)? (?P<m>{_MONTH})\.?,? (?P<y>{_YEAR})\b",
        rf"\b(?P<d>\d\d?)-(?P<m>{_MONTH})-(?P<y>{_YEAR}|\d\d)\b",
    )
)
_WHOLE_MONTHS = (
    re.compile(rf"(?<!\d)(?P<y>{_YEAR}) ?年 ?(?P<m>\d\d?) ?月(?! ?\d)"),
    re.compile(rf"\b(?P<m>{_MONTH})\.?,? (?P<y>{_YEAR})\b", re.IGNORECASE),
)
_PERIOD_BEFORE = re.compile(
    r"(?:\b(?:end(?:ed|ing|s)?|to|through|until|since|from|by|due|at|FYE?|[1-4]Q|Q[1-4])"
    r"|期末|決算期|期間|[~〜])[ :(]{0,3}$",
    re.IGNORECASE,
)
_PERIOD_AFTER = re.compile(
    r" ?(?:期(?!初)|末|度|に?終了|まで|以降|から|[~〜]|quarter\b|year\b|results\b)", re.IGNORECASE
)
# "|" stands for the date.
_AS_OF = re.compile(r"as (?:of|at) ?\||\| ?(?:現在|時点)", re.IGNORECASE)
NOT_WRITING = re.compile(
    r"\b(?:next|upcoming|catalysts?|calendar|expected|scheduled|timeline|milestones|matur\w+"
    r"|expir\w+|founded|key dates|(?:company|corporate) history|balance sheet)\b"
    r"|予定|次回|カタリスト|沿革|満期|期限|設立|今後の(?:イベント|日程)",
    re.IGNORECASE,
)
"""Beside or under these words, a date is that of an event."""
_LABEL = re.compile(
    r"(?:\b(?:dated?|sent|published|updated?|revised|written|issued|as of)(?: on)?"
    r"|日付|日時|(?:作成|更新|発行|改訂|執筆|報告)日?|追記)[ :|]{0,4}"
    r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]{0,6},? )?$",
    re.IGNORECASE,
)
_APART_BEFORE = re.compile(
    r"(?:^|[|•·/—–(\[【<,-]|  )[ ■◆●]?(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]{0,6},? )?$",
    re.IGNORECASE,
)
_APART_AFTER = re.compile(r"$| ?[|•·/—–:()\[\]】>-]|  |\.$| ?(?:更新|追記|作成|付|現在|時点|改訂)")
_SENTENCE_AFTER = re.compile(r"[。%$]|\w\.$|ドル|^[,にのは]")


@dataclass(frozen=True, slots=True)
class Stamp:
    """A date in a line, and how it stands there."""

    day: date
    exact: bool
    """False where only the month is given; `day` is then its last."""
    opens: bool
    """No more than its label stands before it."""
    apart: bool
    """Set off from any sentence, or labelled as the date of writing."""
    labelled: bool
    """After a word such as "Date" or 更新日."""
    spaced: bool
    """A space follows it, where a sentence about that day would have a comma or particle."""
    alone: bool
    """With no more beside it than a short title."""


class DateReader:
    """Reads 11/10/24 in the one order that fits the most such dates in the document."""

    def __init__(self, text: str, language: Language) -> None:
        # 23.9.4 may be a section's number, so only longer dates say which order is in use.
        found = [d for d in _SHORT.findall(unicodedata.normalize("NFKC", text)) if len(d[3]) > 1]
        orders = ["mdy", "ymd", "dmy"] if language == "ja" else ["mdy", "dmy", "ymd"]
        if language == "en" and found and all(mark == "." for _, mark, _, _ in found):
            orders.insert(0, "dmy")
        self._order = max(
            orders, key=lambda order: sum(bool(_short(order, a, b, c)) for a, _, b, c in found)
        )

    def stamp(self, line: str) -> Stamp | None:
        """The latest date near the start of the line that is no period end or coming event."""
        if not re.search(r"\d", line[:200]):
            return None
        # A tab or an ideographic space sets a date apart, as two ordinary spaces do.
        text = unicodedata.normalize("NFKC", re.sub("[\t\u3000]", "  ", plain(line[:200])))
        days = [(m, _short(self._order, m[1], m[3], m[4])) for m in _SHORT.finditer(text)]
        days += [(m, _named(m)) for pattern in _DAYS for m in pattern.finditer(text)]
        exact = bool(days)
        days = days or [(m, _named(m)) for pattern in _WHOLE_MONTHS for m in pattern.finditer(text)]
        stamps = [
            _stamp(day, exact, text[: found.start()], text[found.end() :])
            for found, day in days
            if day and _may_date_writing(day, text[: found.start()], text[found.end() :])
        ]
        return max(stamps, key=lambda stamp: (stamp.apart, stamp.day), default=None)


def _may_date_writing(day: date, before: str, after: str) -> bool:
    if _PERIOD_BEFORE.search(before) or _PERIOD_AFTER.match(after):
        return False
    if NOT_WRITING.search(before[-30:] + " " + after[:12]):
        return False
    # Figures are "as of" a quarter's end, or late in a sentence; a report is seldom dated so.
    quarter_end = day.month % 3 == 0 and day.day > 24
    return not (_AS_OF.search(before[-8:] + "|" + after[:4]) and (quarter_end or len(before) > 24))


def _stamp(day: date, exact: bool, before: str, after: str) -> Stamp:
    label = _LABEL.search(before)
    lead = before[: label.start()] if label else before
    opens = not lead.strip(" ([【<■◆●") or lead.strip().lower() in ("last", "最終")
    apart = bool(_APART_BEFORE.search(before) and _APART_AFTER.match(after))
    return Stamp(
        day,
        exact,
        opens,
        apart=apart or bool(label and (opens or _APART_BEFORE.search(lead))),
        labelled=bool(label),
        spaced=after.startswith(" "),
        alone=opens and width(after) <= 40 and not _SENTENCE_AFTER.search(after),
    )


def _valid(year: int, month: int, day: int | None) -> date | None:
    if year < 100:
        year += 2000 if year < 70 else 1900
    try:
        found = date(year, month, calendar.monthrange(year, month)[1] if day is None else day)
    except ValueError:
        return None
    return found if 1970 <= year < 2070 else None


def _short(order: str, *parts: str) -> date | None:
    named = dict(zip(order, parts, strict=True))
    if len(named["y"]) < 2:
        return None
    return _valid(int(named["y"]), int(named["m"]), int(named["d"]))


def _named(found: re.Match[str]) -> date | None:
    parts = found.groupdict()
    name = parts["m"][:3].casefold()
    if not name.isdecimal() and name not in _MONTHS:
        return None
    month = int(name) if name.isdecimal() else _MONTHS.index(name) + 1
    # 令和1年 is 2019.
    year = int(parts["y"]) + (2018 if parts.get("era") else 0)
    return _valid(year, month, int(parts["d"]) if "d" in parts else None)
