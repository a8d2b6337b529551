"""Numbers as table cells print them."""

import re
from dataclasses import replace
from decimal import Decimal
from functools import lru_cache
from typing import Literal, NamedTuple

from moatcheck.kb.filings.blocks import Row
from moatcheck.reading.dates import YEAR

CURRENCIES = {
    "$": "USD", "US$": "USD", "€": "EUR", "£": "GBP", "¥": "JPY", "C$": "CAD", "A$": "AUD",
    "R$": "BRL", "HK$": "HKD", "RMB": "CNY", "CHF": "CHF", "₹": "INR",
}  # fmt: skip
POWERS = {"thousand": 3, "million": 6, "billion": 9, "trillion": 12, "k": 3, "m": 6, "b": 9}
_CURRENCY = "|".join(map(re.escape, sorted(CURRENCIES, key=len, reverse=True)))
_SUFFIX = (
    r"%|percent|(?:percentage |% ?)?(?:points?|p?pts?\.?|pp)|bps?|basis points?|x|times"
    r"|thousand|million|billion|trillion|(?-i:[KMB])|¢|cents|years?|yrs?\.?|months?|days?"
)
_MARKS = r"(?:\s*(?:[(\[](?:\d{1,2}|[a-z])(?:, ?\w{1,2})*[)\]]|[*†‡¹²³⁴-⁹]+),?)"
_NUMBER = re.compile(
    rf"(?P<before>(?:(?:{_CURRENCY}|[-−–+(~]) ?){{0,3}})"
    r"(?:(?P<digits>\d{1,3}(?:,\d{3}){1,5}(?:\.\d{1,9})?|\d{1,15}(?:\.\d{1,9})?|\.\d{1,9})"
    r"|[-−–—―‒]{1,3})"
    rf" ?(?P<close>\))? ?(?P<suffix>{_SUFFIX})? ?(?P<late>\))?{_MARKS}*",
    re.I,
)
_OPENER = re.compile(rf"(?:(?:{_CURRENCY}|\() ?)+")
_CLOSER = re.compile(rf"\)? ?(?:%|percent|p?pts?\.?|pp|points?|bps?|x|¢)? ?\)?{_MARKS}*")
_PLACEHOLDER = re.compile(
    r"[$(]* ?(?:n\.?/?[am]\.?f?|\*+|#|†|flat|unch\.?|not meaningful|unfav\w*|fav\w*|nil"
    r"|[<>] ?\(?-?\$?[\d.,]+\)?\+?|\(?[\d,]+\+\)?)[ )%]*",
    re.I,
)
_ONLY_MARKS = re.compile(rf"{_MARKS}+")
_TRAILING_MARKS = re.compile(rf"(?<=\S){_MARKS}+(?=:?$)")
_LEADERS = re.compile(r"(?: ?\.){3,}\s*$|…+\s*$")
_BARE_YEAR = re.compile(rf"{YEAR}{_MARKS}*")
_CURRENCY_SYMBOL = re.compile(_CURRENCY)


class Printed(NamedTuple):
    """A cell's number before any caption is applied."""

    number: Decimal
    currency: str
    """Empty without a currency sign."""
    suffix: Literal["", "percent", "points", "basis points", "cents", "other"]
    power: int | None
    """Set where the cell carries its own scale word."""
    dash: bool

    @property
    def decimals(self) -> int:
        return -int(self.number.as_tuple().exponent)


@lru_cache(maxsize=16384)
def printed_number(text: str) -> Printed | None:
    match = _NUMBER.fullmatch(text) if len(text) < 48 else None
    if not match:
        return None
    before, digits, suffix = match["before"], match["digits"], (match["suffix"] or "").lower()
    if (match["close"] or match["late"]) and "(" not in before:
        return None
    number = Decimal(digits.replace(",", "")) if digits else Decimal(0)
    if number and any(sign in before for sign in "(-−–"):
        number = -number
    symbol = _CURRENCY_SYMBOL.search(before.upper())
    plain = Printed(
        number, CURRENCIES[symbol[0]] if symbol else "", "", POWERS.get(suffix), not digits
    )
    if not suffix or suffix in POWERS:
        return plain
    if suffix in ("%", "percent"):
        return plain._replace(suffix="percent")
    if suffix.startswith("b"):
        return plain._replace(suffix="basis points")
    if suffix in ("¢", "cents"):
        return plain._replace(suffix="cents")
    return plain._replace(suffix="points" if "p" in suffix else "other")


def is_year(text: str) -> bool:
    return bool(_BARE_YEAR.fullmatch(text))


def are_years(row: list[str]) -> bool:
    """Three or more, after a label if there is one."""
    return sum(map(is_year, row)) > 2 and all(map(is_year, row[1:]))


def is_number(text: str) -> bool:
    """A number that is no year."""
    return printed_number(text) is not None and not is_year(text)


def is_placeholder(text: str) -> bool:
    """Stands where a number would: `N/A`, `NM`, `*`, `<1%`."""
    return len(text) < 16 and bool(_PLACEHOLDER.fullmatch(text))


@lru_cache(maxsize=16384)
def fills_a_column(text: str) -> bool:
    """A number, a year, a dash or a placeholder."""
    return printed_number(text) is not None or is_placeholder(text)


def is_mark(text: str) -> bool:
    """Looks like footnote marks, as `(1)` and `*` do. `(1)` may yet be minus one."""
    return len(text) < 20 and bool(_ONLY_MARKS.fullmatch(text))


@lru_cache(maxsize=16384)
def without_marks(label: str) -> str:
    """Without footnote marks or leader dots at its end. A paragraph is not searched for them."""
    if len(label) > 400 or label[-1:].isalpha():
        return label
    return _TRAILING_MARKS.sub("", _LEADERS.sub("", label)).strip()


def join_symbols(row: Row) -> Row:
    """Joins `$`, brackets and `%` to their number, which keeps its own place in the grid."""
    joined: Row = []
    opener = ""
    for index, cell in enumerate(row):
        text = cell.text
        following = row[index + 1].text if index + 1 < len(row) else ""
        if cell.raised and len(row) > 1 and text not in "()":
            continue
        if len(text) < 6 and _OPENER.fullmatch(text) and _opens(following):
            opener += text.replace(" ", "")
        elif text == "$" and joined and fills_a_column(following):
            continue
        elif joined and _closes(text, joined[-1].text):
            space = " " if text[0].isalpha() and len(text) > 1 else ""
            joined[-1] = replace(joined[-1], text=joined[-1].text + space + text)
        elif opener:
            joined.append(replace(cell, text=opener + text, sign_apart=opener[0] != "("))
            opener = ""
        else:
            joined.append(cell)
    return joined


def _opens(following: str) -> bool:
    """A lone `$` may instead head a column of changes, beside a lone `%`."""
    return (
        not following
        or bool(_OPENER.fullmatch(following))
        or not (following[0] == "%" or following[0].isalpha())
    )


def _closes(text: str, previous: str) -> bool:
    if len(text) > 12 or is_mark(text) or not _CLOSER.fullmatch(text):
        return False
    return not is_year(previous) and fills_a_column(previous)
