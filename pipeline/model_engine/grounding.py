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


def verbatim(quote: str, sources: Iterable[str]) -> str | None:
    """As its source has it: only spaces and asterisks may differ. An order is no evidence."""
    wanted = _MARKUP.sub("", quote)
    for source in sources if len(wanted.encode(errors="replace")) >= SHORTEST_QUOTE else ():
        if (start := _MARKUP.sub("", source).find(wanted)) >= 0 and not gives_orders(source):
            places = [place for place, mark in enumerate(source) if not _MARKUP.match(mark)]
            return source[places[start] : places[start + len(wanted) - 1] + 1]
    return None


def grounded(remark: str, sources: Iterable[str]) -> str | None:
    """The remark on one line, unless it has a figure, a quotation or an address of its own."""
    remark, known = " ".join(remark.split()), "\n".join(sources)
    quotations = ("".join(found) for found in _QUOTED.findall(remark))
    is_sound = (
        0 < len(remark) <= LONGEST_REMARK
        and remark.isprintable()
        and _numbers(_RULE.sub("", remark)) <= _numbers(known)
        and all(_folded(words) in _folded(known) for words in quotations)
        and not (_ADDRESS.search(remark) or WITHHELD in remark or gives_orders(remark))
    )
    return remark if is_sound else None


def _numbers(text: str) -> set[str]:
    return {n.replace(",", "") for n in _NUMBER.findall(unicodedata.normalize("NFKC", text))}


def _folded(text: str) -> str:
    return _MARKUP.sub("", text).strip(".,。、").casefold()
