"""The glossary: phrases in English and Japanese, and the terms or cues that they stand for."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from threading import Lock
from typing import Any, NamedTuple

import Stemmer

from moatcheck.reading.phrases import load_phrases

# A run of Latin letters and digits is one piece. Any other character is a piece of its own.
PIECE = re.compile(r"->|[A-Za-z0-9_]+(?:(?:&|\.(?=[A-Z]\b))[A-Za-z]+)*|[^\s\-'\"]")
_PLURALS = (("", ""), ("", "s"), ("", "es"), ("y", "ies"))
_STEMMER, _STEMMING = Stemmer.Stemmer("english"), Lock()


class Sense(NamedTuple):
    """What a phrase, or one part of it, is read as."""

    is_cue: bool
    value: str


Senses = tuple[Sense, ...]


@lru_cache(maxsize=65536)
def stem(word: str) -> str:
    with _STEMMING:
        return word if "_" in word else str(_STEMMER.stemWord(word.lower()))


@lru_cache(maxsize=65536)
def _forms(piece: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys((piece, piece.lower())))


class Phrases:
    """Finds the longest known phrase at a place in a list of pieces."""

    def __init__(self) -> None:
        self._root: dict[str | None, Any] = {}
        self._plurals: set[int] = set()

    def add(self, phrase: str, senses: Senses, plurals: bool) -> None:
        """An earlier sense of the same phrase stays, unless it was only another's plural."""
        pieces = [p if _is_capitals(p) else p.lower() for p in PIECE.findall(phrase)]
        inflects = plurals and pieces[-1].isascii() and pieces[-1].isalpha()
        for ending, plural in _PLURALS if inflects else _PLURALS[:1]:
            if pieces[-1].endswith(ending):
                node = self._root
                for piece in (*pieces[:-1], pieces[-1].removesuffix(ending) + plural):
                    node = node.setdefault(piece, {})
                if None not in node or (not plural and id(node) in self._plurals):
                    node[None] = senses
                    (self._plurals.add if plural else self._plurals.discard)(id(node))

    def longest(self, pieces: list[str], start: int) -> tuple[int, Senses]:
        """The number of pieces matched, and their senses."""
        best: tuple[int, Senses] = (0, ())
        nodes = [self._root]
        for position in range(start, len(pieces)):
            piece, following = pieces[position], []
            forms = ("and", "&") if piece == "&" and position > start else _forms(piece)
            for node in nodes:
                for form in forms:
                    if form in node:
                        following.append(node[form])
            if not following:
                # "Selling, general and administrative" is listed without its commas.
                if piece == "," and position > start:
                    continue
                break
            nodes = following
            for node in nodes:
                if None in node:
                    best = (position - start + 1, node[None])
                    break
        return best

    def read(self, phrase: str) -> Senses:
        pieces, position = PIECE.findall(phrase), 0
        senses: list[Sense] = []
        while position < len(pieces):
            count, found = self.longest(pieces, position)
            senses += found or [Sense(False, stem(pieces[position]))]
            position += count or 1
        return tuple(senses)


@dataclass(frozen=True)
class Glossary:
    phrases: Phrases
    metrics: frozenset[str]
    places: frozenset[str]
    bases: frozenset[str]
    light: frozenset[str]
    opposites: Mapping[str, str]
    signed: frozenset[str]
    adjustable: frozenset[str]
    company_wide: frozenset[str]
    drivers: frozenset[str]
    lower_is_better: frozenset[str]
    rates: frozenset[str]
    qualifiers: frozenset[str]
    narrowing: frozenset[str]
    outsiders: frozenset[str]
    entities: frozenset[str]
    holdings: frozenset[str]
    actions: frozenset[str]
    alike: Mapping[str, frozenset[str]]
    otherwise: Mapping[str, frozenset[str]]
    confused: tuple[frozenset[str], ...]
    known: frozenset[str]
    """Every term that some phrase stands for."""

    def terms(self, phrase: str) -> frozenset[str]:
        return frozenset(sense.value for sense in self.phrases.read(phrase) if not sense.is_cue)


def _is_capitals(piece: str) -> bool:
    return piece.isupper() and len(piece) > 1


def load(name: str) -> dict[str, Any]:
    return load_phrases(__file__, f"{name}.yaml")


def _listed(phrases: str) -> Iterator[str]:
    return (phrase.strip() for phrase in phrases.split(", "))


@cache
def glossary() -> Glossary:
    phrases = Phrases()
    classes = {name: load(name) for name in ("metrics", "places", "bases")}
    for name, entries in classes.items():
        for term, listed in entries.items():
            for phrase in _listed(listed):
                phrases.add(phrase, (Sense(False, term),), plurals=name != "bases")
    for cues, listed in load("cues").items():
        for phrase in _listed(listed):
            phrases.add(phrase, tuple(Sense(True, cue) for cue in cues.split()), plurals=False)
    translated = [*load("words").items(), *load("industries").items()]
    words = [(phrases.read(english), listed) for english, listed in translated]
    for senses, listed in words:
        for phrase in _listed(listed):
            phrases.add(phrase, senses, plurals=True)
    for cue, listed in load("filler").items():
        for phrase in _listed(listed):
            phrases.add(phrase, (Sense(True, cue),), plurals=False)
    weights = load("weights")
    for word in _listed(weights["light"]):
        if not word.isascii():
            phrases.add(word, (Sense(False, word),), plurals=False)

    def terms(listed: str) -> frozenset[str]:
        senses = (sense for phrase in _listed(listed) for sense in phrases.read(phrase))
        return frozenset(sense.value for sense in senses if not sense.is_cue)

    pairs = [(stem(one), stem(other)) for one, other in weights["opposites"]]
    alike: dict[str, frozenset[str]] = {}
    for listed in weights["alike"]:
        group = frozenset(
            sense.value for phrase in _listed(listed) for sense in phrases.read(phrase)
        )
        alike |= {term: alike.get(term, frozenset()) | group - {term} for term in group}
    return Glossary(
        alike=alike,
        otherwise={
            min(terms(term)): terms(meaning) for term, meaning in weights["otherwise"].items()
        },
        phrases=phrases,
        metrics=frozenset(classes["metrics"]),
        places=frozenset(classes["places"]),
        bases=frozenset(classes["bases"]),
        light=terms(weights["light"]),
        opposites=dict(pairs) | {other: one for one, other in pairs},
        signed=terms(weights["signed"]),
        adjustable=terms(weights["adjustable"]),
        company_wide=terms(weights["company_wide"]),
        drivers=terms(weights["drivers"]),
        lower_is_better=terms(weights["lower_is_better"]),
        confused=tuple(map(terms, weights["confused"])),
        rates=terms(weights["rates"]),
        qualifiers=terms(weights["qualifiers"]),
        narrowing=terms(weights["narrowing"]),
        outsiders=terms(weights["outsiders"]),
        entities=terms(weights["entities"]),
        holdings=terms(weights["holdings"]),
        actions=terms(weights["actions"]),
        known=frozenset(s.value for senses, _ in words for s in senses if not s.is_cue).union(
            *classes.values()
        ),
    )
