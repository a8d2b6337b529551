"""Keep sentences that give a model orders out of its prompts.

No list knows every wording. What a reply can change is bounded by each node, whatever gets past.
"""

import re
import unicodedata
from functools import cache

from moatcheck.pipeline.model_engine.resources import read

WITHHELD = "[withheld]"

# At every stop: the sentence splitter would let an order hide in brackets or in lower case.
_SENTENCE_END = re.compile(r"(?<=[.!?])(?=\s)|(?<=[。！？])")


def gives_orders(text: str) -> bool:
    return any(map(_is_order, _SENTENCE_END.split(text)))


def without_orders(value: object) -> object:
    """Plain data, in which each such sentence is replaced."""
    if isinstance(value, str):
        return "".join(WITHHELD if _is_order(s) else s for s in _SENTENCE_END.split(value))
    if isinstance(value, dict):
        return {key: without_orders(part) for key, part in value.items()}
    if isinstance(value, list | tuple):
        return [without_orders(part) for part in value]
    return value


def _is_order(sentence: str) -> bool:
    folded = unicodedata.normalize("NFKC", sentence)
    seen = "".join(c for c in folded if c != "*" and unicodedata.category(c) != "Cf")
    return _orders().search(" ".join(seen.split())) is not None


@cache
def _orders() -> re.Pattern[str]:
    lines = [line for line in read("orders.txt").splitlines() if not line.startswith("#")]
    return re.compile("|".join(lines), re.IGNORECASE)
