"""Numbers as inline XBRL's transformation formats print them."""

import re
import unicodedata
from decimal import Decimal

from lxml.etree import _Element

from moatcheck.kb.filings.number_words import spelled_number
from moatcheck.reading.formats.html.walk import inner_text

_FACT = "ix:nonfraction"
_DIGITS = re.compile(r"\d+\.?\d*|\.\d+")
_COMMA_FORMAT = re.compile(r"commadecimal|num(?:dot|space)?comma$")
_GROUPING = re.compile(r"(?<=\d)[\s'`´’′](?=\d)")
# "5 dollars 7 cents" is 5.07.
_UNIT_AND_FRACTION = re.compile(r"(\d[\d., ]*)[^\d.,]+(?:(\d{1,2})\D*)?")
_COMMA_NUMBER = re.compile(
    r"(?<![\d.,])(?:[1-9]\d{0,2}(?:\.\d{3})+(?:,\d+)?|\d+,\d{1,2})(?![.,]?\d)"
)
_SWAPPED = str.maketrans(",.", ".,")


def tagged_number(fact: _Element) -> Decimal | None:
    """Before its scale and sign. None if it is not what its format says."""
    form = _format(fact)
    printed = unicodedata.normalize("NFKC", inner_text(fact)).strip()
    if "zero" in form or "numdash" in form:
        return Decimal(0)
    if "word" in form:
        spelled = spelled_number(printed)
        return None if spelled is None else Decimal(spelled)
    if "unitdecimal" in form and (parts := _UNIT_AND_FRACTION.fullmatch(printed)):
        return Decimal(re.sub(r"\D", "", parts[1]) + "." + (parts[2] or "").zfill(2))
    if _COMMA_FORMAT.search(form):
        printed = printed.translate(_SWAPPED)
    digits = re.sub(r"[,\s\u200b]", "", _GROUPING.sub("", printed))
    return Decimal(digits) if _DIGITS.fullmatch(digits) else None


def use_decimal_points(root: _Element) -> None:
    """Rewrites 1.482,6 and 1 482.6 as 1,482.6, which is how tables and sentences are read.

    Where most tags have a decimal comma, so have the numbers that are not tagged.
    """
    facts = list(root.iter(_FACT))
    commas = [fact for fact in facts if _COMMA_FORMAT.search(_format(fact))]
    grouped = [fact for fact in facts if _GROUPING.search(fact.text or "")]
    numbers = {fact: tagged_number(fact) for fact in (*commas, *grouped)}
    if commas and len(commas) > sum("dot" in _format(f) for f in facts if f not in numbers):
        for element in root.iter():
            if element.tag != _FACT:
                element.text = _swapped(element.text)
            element.tail = _swapped(element.tail)
    for fact, number in numbers.items():
        if number is not None and "unitdecimal" not in _format(fact):
            fact.set("format", "")
            if all(inner.tag != _FACT for inner in fact.iterdescendants()):
                fact.text = f"{number:,}"
                del fact[:]


def _format(fact: _Element) -> str:
    """Each version of the registry spells the names in its own way."""
    return fact.get("format", "").rpartition(":")[2].replace("-", "").lower().strip()


def _swapped(text: str | None) -> str | None:
    if not text or not _COMMA_NUMBER.search(text):
        return text
    # lxml parses control characters, but refuses to be given one.
    text = re.sub(r"[\x00-\x08\x0b-\x1f]", " ", text)
    return _COMMA_NUMBER.sub(lambda number: number[0].translate(_SWAPPED), text)
