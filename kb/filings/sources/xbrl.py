"""Inline XBRL: contexts, units and numeric facts.

The tree comes from an HTML parser, so names are lower case and keep their prefixes.
"""

import re
from collections.abc import Iterator
from datetime import date
from decimal import Decimal

from lxml.etree import _Element

from moatcheck.kb.filings.blocks import Tag, tidy
from moatcheck.kb.filings.dates import months_in
from moatcheck.kb.filings.model import FiledUnit
from moatcheck.reading.fiscal import Period

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_WORDS = (
    {"no": 0, "none": 0, "nil": 0}
    | {word: value for value, word in enumerate(_SMALL.split())}
    | {word: 20 + 10 * value for value, word in enumerate(_TENS.split())}
)
_MULTIPLES = {"thousand": 10**3, "million": 10**6, "billion": 10**9, "trillion": 10**12}
_DIGITS = re.compile(r"\d+\.?\d*|\.\d+")
_SCALE = re.compile(r"-?\d{1,2}")
_PROPORTION = re.compile(r"percent|rate(?!d)|yield|margin|volatility", re.I)

Dimensions = tuple[tuple[str, str], ...]


def _local_name(element: _Element) -> str:
    return element.tag.rpartition(":")[2] if isinstance(element.tag, str) else ""


def text_of(element: _Element) -> str:
    return tidy("".join(map(str, element.itertext())))


class Instance:
    """The contexts and units that a document's facts refer to."""

    def __init__(self, roots: list[_Element]) -> None:
        self._contexts: dict[str, tuple[Period | None, Dimensions]] = {}
        self._units: dict[str, tuple[FiledUnit, str]] = {}
        self.cover: dict[str, list[str]] = {}
        self.period: Period | None = None
        self.unreadable = 0
        for root in roots:
            self._read(root)

    def _read(self, root: _Element) -> None:
        for resources in root.iter("ix:resources"):
            for element in resources.iter():
                name = _local_name(element)
                if name == "context":
                    self._contexts[element.get("id", "")] = _context(element)
                elif name == "unit":
                    self._units[element.get("id", "")] = _unit(element)
        for element in root.iter("ix:nonnumeric"):
            prefix, _, name = element.get("name", "").partition(":")
            if prefix == "dei":
                self._declare(name, element)

    def _declare(self, name: str, element: _Element) -> None:
        context = element.get("contextref", "")
        self.cover.setdefault(name, []).append(text_of(element))
        if name == "DocumentType" and context in self._contexts:
            self.period = self._contexts[context][0]

    def tag(self, element: _Element) -> Tag | None:
        """None for a nil or unreadable fact, and for one whose context is in another file."""
        printed = text_of(element)
        context = self._contexts.get(element.get("contextref", ""))
        if context is None or element.get("xsi:nil") == "true" or not printed:
            return None
        number = _number(printed, element.get("format", "").replace("-", "").lower())
        scale = element.get("scale", "0").strip() or "0"
        if number is None or not _SCALE.fullmatch(scale):
            self.unreadable += 1
            return None
        concept, power = element.get("name", ""), int(scale)
        period, dimensions = context
        unit, currency = self._units.get(element.get("unitref", ""), ("unknown", "USD"))
        if unit == "unknown" and (power < 0 or (abs(number) <= 1 and _PROPORTION.search(concept))):
            unit = "points" if power == -4 else "percent"
            power += 2
        step = Decimal(1).scaleb(int(number.as_tuple().exponent) + power)
        value = number * Decimal(10) ** power
        if element.get("sign") == "-" and value:
            value = -value
        anchor = element.get("id", "")
        return Tag(value, step, unit, currency, printed, period, concept, dimensions, anchor)


def _named(element: _Element, *names: str) -> Iterator[_Element]:
    return (child for child in element.iter() if _local_name(child) in names)


def _context(element: _Element) -> tuple[Period | None, Dimensions]:
    dimensions = tuple(
        sorted(
            (member.get("dimension", ""), text_of(member))
            for member in _named(element, "explicitmember", "typedmember")
        )
    )
    try:
        days = [
            date.fromisoformat(text_of(day)[:10])
            for day in _named(element, "startdate", "enddate", "instant")
        ]
    except ValueError:
        days = []
    if not days:
        return None, dimensions
    return Period(max(days), months_in((max(days) - min(days)).days + 1)), dimensions


def _unit(element: _Element) -> tuple[FiledUnit, str]:
    first, *rest = [text_of(measure) for measure in _named(element, "measure")] or ["pure"]
    prefix, _, name = first.rpartition(":")
    if prefix.lower() == "iso4217":
        per_share = bool(rest) and rest[0].lower().endswith("shares")
        return "per_share" if per_share else "money", name.upper()
    if rest or name.lower() == "pure":
        return "unknown", "USD"
    return "shares" if name.lower() == "shares" else "count", "USD"


def _number(printed: str, form: str) -> Decimal | None:
    if "zero" in form or "numdash" in form:
        return Decimal(0)
    if "word" in form:
        return _spelled(printed)
    if "commadecimal" in form or form.endswith(("numdotcomma", "numspacecomma", "numcomma")):
        digits = printed.replace(".", "").replace(",", ".")
    else:
        digits = printed.replace(",", "")
    digits = digits.replace(" ", "")
    return Decimal(digits) if _DIGITS.fullmatch(digits) else None


def _spelled(printed: str) -> Decimal | None:
    total = group = 0
    for word in re.findall(r"[a-z]+", printed.lower()) or [""]:
        if word in _WORDS:
            group += _WORDS[word]
        elif word == "hundred":
            group *= 100
        elif word in _MULTIPLES:
            total, group = total + group * _MULTIPLES[word], 0
        elif word != "and":
            return None
    return Decimal(total + group)
