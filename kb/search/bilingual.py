"""The glossary's English for a text, so that words can match across languages and shorthands."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from moatcheck.kb.figures.sounds import closest_by_sound
from moatcheck.reading.figures.glossary import glossary

_KATAKANA = re.compile("[\u30a1-\u30fa\u30fc]{3,}")


@lru_cache(20_000)
def in_english(text: str) -> tuple[str, ...]:
    """Its terms, stemmed: 設備投資 and "capital expenditures" both give `capex`."""
    senses = glossary().phrases.read(unicodedata.normalize("NFKC", text))
    terms = [sense.value for sense in senses if not sense.is_cue]
    return tuple(t.replace("_", " ") for t in terms if t.isascii() and t[0].isalnum())


def is_translated(word: str) -> bool:
    """Whether the glossary knows all of a Japanese word, which is then no name."""
    return all(sense.is_cue or sense.value.isascii() for sense in glossary().phrases.read(word))


def is_loanword(word: str) -> bool:
    """Katakana that the glossary does not know."""
    return _KATAKANA.fullmatch(word) is not None and not is_translated(word)


def heard_in(text: str, sources: Sequence[str]) -> list[str]:
    """The words of English sources that the text's unknown katakana sound like."""
    unknown = list(filter(is_loanword, _KATAKANA.findall(text)))
    words = sorted(set(re.findall("[A-Za-z]{4,}", " ".join(sources)))) if unknown else []
    return [heard for word in unknown if (heard := closest_by_sound(word, words))]
