"""Inline XBRL: contexts, units and numeric facts.

The tree comes from an HTML parser, so names are lower case and keep their prefixes.
"""

import re
from collections.abc import Iterator
from datetime import date
from decimal import Decimal
from typing import NamedTuple

from lxml.etree import _Element

from moatcheck.kb.filings.blocks import Tag
from moatcheck.kb.filings.model import FiledUnit
from moatcheck.kb.filings.xbrl.numbers import tagged_number
from moatcheck.reading.dates import months_in
from moatcheck.reading.fiscal import Period
from moatcheck.reading.formats.html.walk import inner_text
from moatcheck.reading.lines import tidy

_SCALE = re.compile(r"-?\d{1,2}")
# Words of a concept's name, which is in CamelCase.
PROPORTION = re.compile(
    r"Percent|(?<!Exchange)(?<!Conversion)Rates?(?![a-z])|Yield|Margin|Volatility"
)
_PURE_UNITS = ("pure", "rate", "percent")

_ENTITY_AXIS = "dei:LegalEntityAxis"


class _Context(NamedTuple):
    period: Period | None
    dimensions: tuple[tuple[str, str], ...]


def _local_name(element: _Element) -> str:
    return element.tag.rpartition(":")[2] if isinstance(element.tag, str) else ""


def text_of(element: _Element) -> str:
    return tidy(inner_text(element))


class Instance:
    """The contexts and units that a document's facts refer to."""

    def __init__(self, roots: list[_Element]) -> None:
        self._contexts: dict[str, _Context] = {}
        self._units: dict[str, tuple[FiledUnit, str]] = {}
        self.cover: dict[str, list[str]] = {}
        self.period: Period | None = None
        self.unreadable = 0
        for root in roots:
            self._read_resources(root)
        facts = (element for root in roots for element in root.iter("ix:nonnumeric"))
        declared = [element for element in facts if element.get("name", "").startswith("dei:")]
        # A utility or a REIT files one report with its subsidiaries, whose names may come first.
        for element in sorted(declared, key=self._is_subsidiarys):
            self._declare(element)

    def _read_resources(self, root: _Element) -> None:
        for resources in root.iter("ix:resources"):
            for element in resources.iter():
                name = _local_name(element)
                if name == "context":
                    self._contexts[element.get("id", "")] = _context(element)
                elif name == "unit":
                    self._units[element.get("id", "")] = _unit(element)

    def _context_of(self, element: _Element) -> _Context | None:
        return self._contexts.get(element.get("contextref", ""))

    def _is_subsidiarys(self, element: _Element) -> bool:
        context = self._context_of(element)
        return context is not None and _ENTITY_AXIS in dict(context.dimensions)

    def _declare(self, element: _Element) -> None:
        name = element.get("name", "").removeprefix("dei:")
        self.cover.setdefault(name, []).append(text_of(element))
        if name == "DocumentType" and (context := self._context_of(element)):
            self.period = context.period

    def tag(self, element: _Element) -> Tag | None:
        """None for a nil or unreadable fact, and for one whose context is in another file."""
        printed = text_of(element)
        context = self._context_of(element)
        if context is None or element.get("xsi:nil") == "true" or not printed:
            return None
        number = tagged_number(element)
        scale = element.get("scale", "0").strip() or "0"
        if number is None or not _SCALE.fullmatch(scale):
            self.unreadable += 1
            return None
        concept, power = element.get("name", ""), int(scale)
        period, dimensions = context
        unit, currency = self._units.get(element.get("unitref", ""), ("unknown", "USD"))
        # XBRL holds 33.4% as 0.334, which is printed with a scale of -2; basis points have -4.
        if unit == "unknown" and (power < 0 or (abs(number) <= 1 and PROPORTION.search(concept))):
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


def _context(element: _Element) -> _Context:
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
        return _Context(None, dimensions)
    return _Context(Period(max(days), months_in((max(days) - min(days)).days + 1)), dimensions)


def _unit(element: _Element) -> tuple[FiledUnit, str]:
    first, *rest = [text_of(measure) for measure in _named(element, "measure")] or ["pure"]
    prefix, _, name = first.rpartition(":")
    if prefix.lower() == "iso4217":
        per_share = bool(rest) and rest[0].lower().endswith("shares")
        return "per_share" if per_share else "money", name.upper()
    if rest or name.lower() in _PURE_UNITS:
        return "unknown", "USD"
    return "shares" if name.lower() == "shares" else "count", "USD"
