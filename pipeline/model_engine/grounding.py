"""What a model says is shown only if its quotes and figures are the source's."""

import re
import unicodedata
from collections.abc import Iterable

from moatcheck.pipeline.model_engine.orders import WITHHELD, gives_orders

# In bytes, so that three Japanese characters weigh as much as two short English words.
SHORTEST_QUOTE = 8
LONGEST_REMARK = 600

_MARKUP = re.compile(r"[\s*]")
_NUMBER = re.compile(r"\d+(?:[.,]\d+)*")
_RULE = re.compile(r"(?:rules?|ルール)[ _]?\d+", re.IGNORECASE)
_QUOTED = re.compile(r"“([^”]+)”|「([^」]+)」|\"([^\"]+)\"")
_ADDRESS = re.compile(r"://|\bwww\.", re.IGNORECASE)


def locate(quote: str, text: str) -> tuple[int, int] | None:
    """Where the quote stands in the text. Only spaces and asterisks may differ."""
    wanted = _MARKUP.sub("", quote)
    if len(wanted.encode(errors="replace")) < SHORTEST_QUOTE:
        return None
    start = _MARKUP.sub("", text).find(wanted)
    if start < 0:
        return None
    places = [place for place, character in enumerate(text) if not _MARKUP.match(character)]
    return places[start], places[start + len(wanted) - 1] + 1


def verbatim(quote: str, sources: Iterable[str]) -> str | None:
    """The quote as its source has it. An order to the model is no evidence."""
    for source in sources:
        if (span := locate(quote, source)) and not gives_orders(source):
            return source[span[0] : span[1]]
    return None


def grounded(remark: str, sources: Iterable[str]) -> str | None:
    """The remark on one line, unless it has a figure, a quotation or an address of its own."""
    remark, known = " ".join(remark.split()), "\n".join(sources)
    quotations = ("".join(found) for found in _QUOTED.findall(remark))
    is_sound = (
        0 < len(remark) <= LONGEST_REMARK
        and remark.isprintable()
        and numbers(_RULE.sub("", remark)) <= numbers(known)
        and all(_folded(words) in _folded(known) for words in quotations)
        and not (_ADDRESS.search(remark) or WITHHELD in remark or gives_orders(remark))
    )
    return remark if is_sound else None


def numbers(text: str) -> set[str]:
    return {n.replace(",", "") for n in _NUMBER.findall(unicodedata.normalize("NFKC", text))}


def _folded(text: str) -> str:
    return _MARKUP.sub("", text).strip(".,。、").casefold()
