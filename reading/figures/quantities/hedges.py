"""The words that loosen a figure: "about", "over" and "under"."""

import re
from dataclasses import replace

from moatcheck.reading.figures.quantities.model import Quantity
from moatcheck.schemas.figures import Hedge

_BEFORE: tuple[tuple[Hedge, str], ...] = (
    ("under", r"\b(?:no more than|not more than|less than|fewer than|under|below|shy of)|<|≤"),
    (
        "over",
        r"\b(?:over|more than|above|at least|in excess of|north of|upwards? of|exceed(?:s|ed|ing)?"
        r"|topp(?:ed|ing)|tops|(?:sur)?passed|crossed|greater than|better than)|>|≥|少なくとも",
    ),
    (
        "about",
        r"\b(?:about|around|roughly|approximately|approx\.?|circa|some|nearly|almost|near"
        r"|close to|approaching|something like|c\.|ca\.|up to|broadly)|~|約|およそ|ほぼ|概ね"
        r"|ざっと",
    ),
)
_AFTER: tuple[tuple[Hedge, str], ...] = (
    ("over", r"\+(?![\d$])|-plus| or more| ?(?:超|以上|強|余り?|あまり|を超|を上回|を突破|台)"),
    ("under", r" or less| ?(?:未満|以下|弱|足らず|を下回|を割)"),
    ("about", r"-?ish| or so|-odd| ?(?:程度|前後|近|ほど|くらい|ぐらい|規模|内外|に迫)"),
)
_HEDGES_BEFORE = [
    (hedge, re.compile(rf"(?:{words}) ?(?:an? )?$", re.I)) for hedge, words in _BEFORE
]
_HEDGES_AFTER = [(hedge, re.compile(words)) for hedge, words in _AFTER]
_SPREAD = re.compile(r"\b(?:spread|scattered|split|amorti[sz]ed|paid) over $")


def hedged(text: str, quantity: Quantity) -> Quantity:
    before = text[max(0, quantity.start - 24) : quantity.start]
    for hedge, pattern in _HEDGES_AFTER:
        if pattern.match(text, quantity.end):
            return replace(quantity, hedge=hedge)
    for hedge, pattern in _HEDGES_BEFORE:
        if pattern.search(before) and not _SPREAD.search(before):
            return replace(quantity, hedge=hedge)
    return quantity
