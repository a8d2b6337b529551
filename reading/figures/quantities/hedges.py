"""The words that loosen a figure: "about", "over", "just under", 台後半."""

import re
from dataclasses import replace
from decimal import Decimal

from moatcheck.reading.figures.quantities.model import Quantity
from moatcheck.schemas.figures import Hedge

_BEFORE: tuple[tuple[Hedge, str], ...] = (
    (
        "just_over",
        r"\b(?:just|slightly|a little|a bit|a touch|a shade|barely|marginally|narrowly)"
        r" (?:over|above|more than|north of|exceed(?:s|ed|ing)|topp(?:ed|ing))",
    ),
    (
        "just_under",
        r"\b(?:just|slightly|a little|a bit|a touch|a shade|marginally|narrowly)"
        r" (?:under|below|less than|fewer than|short of|shy of)",
    ),
    ("under", r"\b(?:no more than|not more than|less than|fewer than|under|below|shy of)|<|≤"),
    (
        "over",
        r"\b(?:over|more than|above|at least|in excess of|north of|upwards? of|exceed(?:s|ed|ing)?"
        r"|topp(?:ed|ing)|tops|(?:sur)?passed|crossed|greater than|better than)|>|≥|少なくとも",
    ),
    (
        "about",
        r"\b(?:about|around|roughly|approximate(?:ly)?|approx\.?|circa|some|nearly|almost|near"
        r"|close to|approach(?:ing|ed)|something like|c\.|ca\.|up to|broadly)|~|約|およそ|ほぼ|概ね"
        r"|ざっと",
    ),
)
_AFTER: tuple[tuple[Hedge, str], ...] = (
    ("just_over", r" ?(?:強(?![いくみ気化])|余り?|あまり|を[わ僅](?:ずか|か)に(?:超|上回))"),
    ("just_under", r" ?(?:弱(?![いくみ気])|足らず|を[わ僅](?:ずか|か)に下回)"),
    (
        "over",
        r"\+(?! ?[\d$]|[一-鿿ァ-ヺ]{2})|[ -]plus\b(?! [\d$])| or more"
        r"| ?(?:超|以上|を超|を上回|を突破|(?:の大台)?に?乗[せっり])",
    ),
    ("under", r" or less| ?(?:未満|以下|を下回|を割)"),
    ("about", r"-?ish| or so|-odd| ?(?:程度|前後|近|ほど|くらい|ぐらい|規模|内外|に迫)"),
)
_HEDGES_BEFORE = [
    (hedge, re.compile(rf"(?:{words}) ?(?:an? )?$", re.I)) for hedge, words in _BEFORE
]
_HEDGES_AFTER = [(hedge, re.compile(words)) for hedge, words in _AFTER]
# 「前年の40%を上回った」 gives last year's figure, and no bound. A period comes here blanked.
_OF_A_PERIOD = re.compile(r"\0 *の ?$")
_SPREAD = re.compile(r"\b(?:spread|scattered|split|amorti[sz]ed|paid) over $")


# 「20%台後半」 is a band. Each gives its first and last tenth.
_BAND = re.compile(r" ?台の?(前半|半ば|後半)?")
_TENTHS = {None: (0, 9), "前半": (0, 4), "半ば": (3, 6), "後半": (5, 9)}


def hedged(text: str, quantity: Quantity) -> Quantity:
    if quantity.value and quantity.high is None and (band := _BAND.match(text, quantity.end)):
        exponent = quantity.value.normalize().as_tuple().exponent
        tenth = max(quantity.step, Decimal(1).scaleb(int(exponent))) / 10
        low, high = (abs(quantity.value) + n * tenth for n in _TENTHS[band[1]])
        low, high = low.copy_sign(quantity.value), high.copy_sign(quantity.value)
        return replace(quantity, value=low, high=high, step=tenth)
    before = text[max(0, quantity.start - 24) : quantity.start]
    if _OF_A_PERIOD.search(before) and text.startswith("を", quantity.end):
        return quantity
    for hedge, pattern in _HEDGES_AFTER:
        if pattern.match(text, quantity.end):
            return replace(quantity, hedge=hedge)
    for hedge, pattern in _HEDGES_BEFORE:
        if pattern.search(before) and not _SPREAD.search(before):
            return replace(quantity, hedge=hedge)
    return quantity
