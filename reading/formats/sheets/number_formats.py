"""A cell's value as its number format shows it. Its digits say how exact the author meant to be."""

import re
from datetime import date, datetime, time
from decimal import ROUND_HALF_UP, Context, Decimal
from functools import lru_cache
from operator import eq, ge, gt, le, lt, ne

from moatcheck.reading.dates import MONTH_NAMES

_TOKEN = re.compile(
    r'"[^"]*"|\[[^\]]*\]|[\\_*].|General|\.?[0#?][0#?,.]*|y+|m+|.', re.IGNORECASE | re.DOTALL
)
_DIGITS = re.compile(r"\.?[0#?]|General", re.IGNORECASE)
_CONDITION = re.compile(r"\[([<>]=?|<>|=)(-?\d+\.?\d*)\]")
_COMPARISONS = {"<": lt, "<=": le, ">": gt, ">=": ge, "=": eq, "<>": ne}
# Wide enough for any number that a cell can hold.
_EXCEL = Context(prec=700, rounding=ROUND_HALF_UP)


def shown(value: object, code: str) -> str:
    """A whole date comes out as 2025-03-04, since 03/04/25 could be two days."""
    if isinstance(value, datetime):
        return _date(value, _sections(code)[0])
    if isinstance(value, int | float) and not isinstance(value, bool):
        # Excel keeps 15 digits, so 2.675 is not the 2.67499… that is stored.
        return _number(Decimal(f"{value:.15g}"), _sections(code))
    return "" if value is None else str(value).strip()


@lru_cache(maxsize=256)
def _sections(code: str) -> list[list[str]]:
    sections: list[list[str]] = [[]]
    for token in _TOKEN.findall(code[:255]):
        if token == ";":
            sections.append([])
        else:
            sections[-1].append(token)
    return sections


def _literal(token: str) -> str:
    if token.startswith("[$"):
        return token[2:-1].partition("-")[0]
    return "" if token[0] in "[_*" else token.removeprefix("\\").strip('"')


def _date(value: datetime, tokens: list[str]) -> str:
    if not any(token[0] in "yY" for token in tokens) or {"d", "D", "h"} & set(tokens):
        return date.isoformat(value) if value.time() == time() else value.isoformat(" ")
    parts = {"yy": f"{value:%y}", "m": str(value.month), "mm": f"{value:%m}"}
    rest = {"y": str(value.year), "m": MONTH_NAMES[value.month - 1][:3]}
    return "".join(parts.get(t.lower()) or rest.get(t[0].lower()) or _literal(t) for t in tokens)


def _number(value: Decimal, sections: list[list[str]]) -> str:
    tokens = _section_for(value, sections[:3])
    places = [token for token in tokens if _DIGITS.match(token)]
    # Powers of ten, fractions and telephone numbers are given as plain numbers.
    if len(places) > 1 or "@" in tokens or not value.is_finite():
        tokens = places = ["General"]
    size = abs(value).scaleb(2 * tokens.count("%"))
    text = "".join(_digits(size, t) if t in places else _literal(t) for t in tokens).strip()
    # A section for negative numbers may mark them only by its colour.
    unsigned = value < 0 and re.search("[1-9]", text) and not re.search("[-−–(▲△▼]", text)
    return "-" + text if unsigned else text


def _section_for(value: Decimal, sections: list[list[str]]) -> list[str]:
    conditions = [next(filter(None, map(_CONDITION.match, tokens)), None) for tokens in sections]
    if not any(conditions):
        place = 1 if value < 0 else 2 if value == 0 else 0
        return sections[place if place < len(sections) else 0]
    for tokens, condition in zip(sections, conditions, strict=True):
        if not condition or _COMPARISONS[condition[1]](value, Decimal(condition[2])):
            return tokens
    return ["General"]


def _digits(size: Decimal, pattern: str) -> str:
    if pattern.isalpha():
        return f"{size if size >= 10**10 else Decimal(f'{size:.10g}').normalize():f}"
    digits = pattern.rstrip(",")
    whole, _, fraction = digits.partition(".")
    # Each comma after the last digit divides by a thousand.
    thousands = len(pattern) - len(digits) + len(whole) - len(whole.rstrip(","))
    size = size.scaleb(-3 * thousands).quantize(Decimal(1).scaleb(-len(fraction)), context=_EXCEL)
    if not size and "0" not in digits:
        return ""
    before, _, after = format(size, ",f" if "," in whole.rstrip(",") else "f").partition(".")
    after = after.rstrip("0").ljust(fraction.count("0"), "0")
    return f"{before}.{after}" if after else before
