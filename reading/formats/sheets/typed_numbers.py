"""Numbers that a sheet holds as text, in the notation of whatever program or country saved it."""

import re
from collections.abc import Iterable
from decimal import Decimal

from moatcheck.reading.formats.sheets.layout import is_value

_GROUPING = re.compile(r"(?<=\d)[\s'’](?=\d{3})")
_DECIMAL_COMMA = re.compile(r"\d,(?:\d{1,2}|\d{4,})(?![\d,])|\.\d{3},\d|(?<!\d)0,\d|\.\d{3}\.")
_DECIMAL_POINT = re.compile(r"\d\.(?:\d{1,2}|\d{4,})(?![\d.])|,\d{3}\.\d|(?<!\d)0\.\d|,\d{3},")
_EXPONENT = re.compile(r"-?\d(?:[.,]\d{1,15})?[eE][-+]\d\d")
_LAST_MINUS = re.compile(r"^([\d,.]+)-$")
_SWAPPED = str.maketrans(",.", ".,")


def decimal_mark(texts: Iterable[str]) -> str:
    """A point or a comma, or nothing if no number shows which."""
    values = list(filter(is_value, texts))
    if any(map(_DECIMAL_POINT.search, values)):
        return "."
    return "," if any(map(_DECIMAL_COMMA.search, values)) else ""


def usual_notation(text: str, mark: str) -> str:
    """1.482,6- becomes -1,482.6. Anything but a number stays as it is."""
    if _EXPONENT.fullmatch(text):
        number = Decimal(text.replace(",", "."))
        # Excel saves twelve digits as 3.91035E+11. Zeros would claim the digits that it lost.
        return f"{number.scaleb(-9):f} billion" if abs(number) >= 10**11 else f"{number:f}"
    if not is_value(text):
        return text
    text = _GROUPING.sub(",", text.translate(_SWAPPED) if mark == "," else text)
    return _LAST_MINUS.sub(r"-\1", text)
