"""The dates on which a report, or a part of it, was written."""

import re
import unicodedata
from dataclasses import dataclass
from datetime import date
from functools import cached_property

from moatcheck.reading.dates import ORDERS, find_dates, find_months, usual_order
from moatcheck.reading.lines import plain, width
from moatcheck.schemas.base import Language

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
    r"(?:^|[|•·/—–(\[【】<,-]|  )[ ■◆●]?(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]{0,6},? )?$",
    re.IGNORECASE,
)
_APART_AFTER = re.compile(r"$| ?[|•·/—–:()\[\]】>-]|  |\.$| ?(?:更新|追記|作成|付|現在|時点|改訂)")
_BULLET = re.compile(r"^[nlu²・•●-] ")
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
        self._order = usual_order(text, ("mdy", "ymd", "dmy") if language == "ja" else ORDERS)
        self._text = text

    @cached_property
    def runs_newest_first(self) -> bool:
        """Whether the document is a log: several lines are dates, and the first is the latest."""
        short = (line for line in self._text.splitlines() if len(line) < 40)
        stamps = (self.stamp(_BULLET.sub("", line)) for line in short)
        days = [stamp.day for stamp in stamps if stamp and stamp.alone and not stamp.labelled]
        return len(days) > 3 and days[0] == max(days) and days[1] > days[-1]

    def stamp(self, line: str) -> Stamp | None:
        """The latest date near the start of the line that is no period end or coming event."""
        if not re.search(r"\d", line[:200]):
            return None
        # A tab or an ideographic space sets a date apart, as two ordinary spaces do.
        text = unicodedata.normalize("NFKC", re.sub("[\t\u3000]", "  ", plain(line[:200])))
        text = re.sub(r"^(?:20)?([12]\d)([01]\d)([0-3]\d)(?= |$)", r"20\1/\2/\3", text)
        days = find_dates(text, self._order)
        exact = bool(days)
        days = days or find_months(text)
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
