"""Cues and keywords, on the tokenizer that every search shares."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache, lru_cache

from moatcheck.kb.search.lexical import tokenize
from moatcheck.research.data import listed, load

KANJI, KATAKANA, LATIN = "\u3005\u3400-\u9fff", "\u30a1-\u30fa\u30fc", "A-Za-z\u00c0-\u024f"
# 3M, AT&T and GLP-1 are one word each.
_WORD = re.compile(rf"[{LATIN}\d]+(?:[&.-][{LATIN}\d]+)*|[{KANJI}]+|[{KATAKANA}]{{2,}}")


@lru_cache(20_000)
def plain(text: str) -> str:
    """One width, one apostrophe and single spaces."""
    return " ".join(unicodedata.normalize("NFKC", text).replace("’", "'").split())


@lru_cache(20_000)
def stems(text: str) -> frozenset[str]:
    """Word stems, numbers and Japanese bigrams."""
    return frozenset(token for token in tokenize(text) if " " not in token)


def bounded(phrase: str) -> str:
    """A pattern for the phrase that cannot start or end inside a Latin word."""
    edge = rf"[{LATIN}\d]"
    before = f"(?<!{edge})" if re.match(edge, phrase[0]) else ""
    after = f"(?!{edge})" if re.match(edge, phrase[-1]) else ""
    return before + re.escape(phrase) + after


class Cues:
    """English words and phrases in any inflection; signs and Japanese as they are written."""

    def __init__(self, cues: Iterable[str]) -> None:
        self._cues = {
            _stemmed(cue) if re.fullmatch(r"[\w -]+", cue, re.ASCII) else plain(cue).lower()
            for cue in cues
            if cue.strip()
        }

    def count(self, text: str) -> int:
        both = _stemmed(text) + plain(text).lower()
        return sum(cue in both for cue in self._cues)

    def found_in(self, text: str) -> bool:
        return self.count(text) > 0


@lru_cache(20_000)
def _stemmed(text: str) -> str:
    words = re.findall(r"[a-z]+|\d+", plain(text).lower())
    return f" {' '.join(min(stems(word), default=word) for word in words)} "


@cache
def word_list(name: str) -> Cues:
    return Cues(listed(load("words")[name]))


@cache
def exact_list(name: str) -> frozenset[str]:
    return frozenset(word.casefold() for word in listed(load("words")[name]))


def content_words(text: str) -> list[str]:
    """In order, once each, without fillers."""
    found: dict[frozenset[str], str] = {}
    for word in _WORD.findall(plain(text)):
        if len(word) > 1 and stems(word) and word.casefold() not in exact_list("filler"):
            found.setdefault(stems(word), word)
    return list(found.values())
