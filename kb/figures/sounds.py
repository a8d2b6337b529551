"""Match katakana to English by sound, so that no glossary has to know a product's name."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from difflib import SequenceMatcher, get_close_matches
from functools import lru_cache

# Measured on product and segment names: below this, unrelated words begin to match.
LEAST_LIKENESS = 0.6
NEARLY_SAME = 0.8
_SPELLINGS = (
    (r"[^a-z\n]", ""),
    (r"ph", "f"),
    (r"gh|(?<=m)b$|(?<=[^aeiou\n])e$", ""),
    (r"t(?=i[ao]|ure)|c(?=[eiy])|th|sh|t?ch|ts", "s"),
    (r"d?g(?=[ei])|j|z", "s"),
    (r"x+", "ks"),
    (r"c|q", "k"),
    (r"l", "r"),
    (r"v", "b"),
    (r"h", "f"),
    (r"m", "n"),
    (r"y", "i"),
    (r"(.)\1+", r"\1"),
)
_SYLLABLES = {"si": "si", "ti": "si", "tu": "su", "hu": "fu", "di": "si", "du": "su"}


def closest_by_sound(katakana: str, words: Sequence[str]) -> str | None:
    """Of equals, the earlier word wins."""
    heard = _spelt(_romanised(katakana))
    if len(katakana) < 3:
        return None
    index = _by_consonants(tuple(words))
    keys = dict.fromkeys((_consonants(heard), _consonants(heard).replace("g", "s")))
    likeness = {
        word: SequenceMatcher(None, heard, spelt).ratio()
        for key in keys
        for word, spelt in index.get(key, ())
        if heard[:1] == spelt[:1] or not _consonants(heard[:1] + spelt[:1])
    }
    best = max(likeness, key=lambda word: likeness[word], default=None)
    needed = LEAST_LIKENESS if len(_consonants(heard)) > 2 or len(katakana) > 5 else 0.75
    # Among thousands of everyday words, one sounds a little like any rival's name.
    needed = NEARLY_SAME if best and best.islower() else needed
    return best if best and likeness[best] >= needed else None


def closest_by_spelling(word: str, names: tuple[str, ...]) -> str | None:
    """The name that an English word is a mishearing of."""
    by_sound = _by_sound(names)
    return next(map(by_sound.get, get_close_matches(_spelt(word), by_sound, 1, NEARLY_SAME)), None)


@lru_cache(maxsize=8)
def _by_sound(names: tuple[str, ...]) -> dict[str, str]:
    return {_spelt(name): name for name in names if len(name) > 4}


@lru_cache(maxsize=8)
def _by_consonants(words: tuple[str, ...]) -> dict[str, list[tuple[str, str]]]:
    index: dict[str, list[tuple[str, str]]] = defaultdict(list)
    if not words:
        return index
    # All words at once, a line each: one by one this takes a second.
    plain = "\n".join(words).lower()
    # English spelling leaves the sound of "ch" and "tu" open.
    usual, other = _spelt(plain), _spelt(plain.replace("ch", "k").replace("tu", "su"))
    texts = (usual, _consonants(usual), other, _consonants(other))
    columns = (text.split("\n") for text in texts)
    for word, spelt, key, respelt, other_key in zip(words, *columns, strict=True):
        index[key].append((word, spelt))
        if respelt != spelt:
            index[other_key].append((word, respelt))
    return index


def _romanised(katakana: str) -> str:
    sounds = ""
    for character in katakana:
        name = unicodedata.name(character, "").lower().split()
        if name[1:2] != ["letter"] or name[-2:] == ["small", "tu"]:
            continue
        sounds = (
            sounds[:-1] + name[-1]
            if "small" in name
            else sounds + _SYLLABLES.get(name[-1], name[-1])
        )
    # Japanese puts a vowel after every consonant, and English does not.
    return re.sub(r"(?<=[kgszfbpmr])u(?![aiueo])|(?<=[td])o$", "", sounds).replace("g", "G")


def _spelt(word: str) -> str:
    hard = word.replace("G", "gw")
    for pattern, sound in _SPELLINGS:
        hard = re.sub(pattern, sound, hard, flags=re.MULTILINE)
    return hard.replace("gw", "g")


def _consonants(spelt: str) -> str:
    """Without r, which English writes where Japanese hears only a long vowel."""
    return re.sub(r"(.)\1+", r"\1", re.sub(r"[aeiouwr]", "", spelt))
