"""A sentence as stems, each with the side that it takes."""

import re
import tomllib
from functools import cache, lru_cache
from importlib.resources import files
from typing import NamedTuple

from moatcheck.kb.search.lexical import tokenize

# A negation surely covers this many stems. It may cover the rest of its sentence.
NEGATION_REACH = 3
# The axis of rising and falling, which is the first contrast in words.toml.
DIRECTION = "contrast 0"

_PIECE = re.compile(r"[^\W\d_]+|\d[\d,]*\.\d+|\d+(?:,\d{3})+|\d+(?= ?%| [mb]illion)|[,;:](?= )")
_NEW_CLAUSE = re.compile(
    r"[;:]|but|while|despite|although|whereas|yet|because|which|due|driven|offset"
)
_OPENS_CLAUSE = re.compile(r" (?:an?|and|also|with|primarily|largely|mainly|\w+ing)\b")
_ENDS_PREDICATE = re.compile(
    r" ?[,.;$\d]| (?:by|to|from|than|due|compared|as|for|during|\w+ly|in (?:\d|fiscal|q\d))"
)
_PREFIXED = re.compile(r"(?:non|un(?!der|i[fotqv]))([a-z]{5,})")
_NO_NEGATION = re.compile(
    r"not (?:only|limited)|without limit|no (?:assurance|later|less|more)|no\."
)


class Word(NamedTuple):
    stem: str
    start: int
    clause: int
    axis: str
    """Shared with its synonyms and opposites. For most words, the stem."""
    side: bool
    """Which side of the axis it stands on, before any negation."""
    negated: bool | None
    """None where a negation stands too far before it to say."""
    is_absolute: bool
    looks_back: bool
    """What it speaks of comes before it: "sales increased by", against "an increase in sales"."""


class _Lists(NamedTuple):
    negations: frozenset[str]
    absolutes: frozenset[str]
    sides: dict[str, tuple[str, bool]]


def words_of(text: str) -> list[Word]:
    """Amounts are words too, since they tie a claim to its sentence. Years and days are not."""
    lists, text = _lists(), text.lower()
    words: list[Word] = []
    clause, reach, denies = 0, 0, False
    for piece in _PIECE.finditer(text):
        stem = _stem(piece[0])
        if piece[0] in (",", "and"):
            reach = 0
            clause += bool(_OPENS_CLAUSE.match(text, piece.end()))
        elif _NEW_CLAUSE.fullmatch(piece[0]):
            clause, reach, denies = clause + 1, 0, False
        elif stem in lists.negations:
            if not _NO_NEGATION.match(text, piece.start()):
                reach, denies = NEGATION_REACH, True
                # "Pays no dividends" is "does not pay dividends".
                if stem == "no" and words and words[-1].clause == clause:
                    words[-1] = words[-1]._replace(negated=None)
        elif stem and stem != "non":
            negated = True if reach > 0 else None if denies else False
            axis, side = _stance(piece[0], text.endswith(("non-", "non "), 0, piece.start()))
            looks_back = bool(_ENDS_PREDICATE.match(text, piece.end()))
            is_absolute = piece[0] in lists.absolutes
            words.append(
                Word(stem, piece.start(), clause, axis, side, negated, is_absolute, looks_back)
            )
            reach -= 1
    return words


def _stance(word: str, after_non: bool) -> tuple[str, bool]:
    """Its axis and side. "Unprofitable" is listed; "unsecured" is the other side of "secured"."""
    stem, sides = _stem(word), _lists().sides
    axis, side = sides.get(stem, (stem, True))
    if after_non:
        return axis, not side
    if stem not in sides and (prefixed := _PREFIXED.fullmatch(word)):
        return _stem(prefixed[1]) or stem, False
    return axis, side


def is_amount(word: Word) -> bool:
    return word.stem[0].isdigit()


def has_opposite(word: Word) -> bool:
    return word.axis != word.stem or not word.side


@lru_cache(50_000)
def _stem(word: str) -> str:
    """Empty for a stop word."""
    return next(iter(tokenize(word)), "")


@cache
def _lists() -> _Lists:
    data = tomllib.loads(files(__package__).joinpath("words.toml").read_text("utf-8"))

    def stems(words: str) -> frozenset[str]:
        return frozenset(map(_stem, words.split()))

    sides = {
        stem: (f"contrast {number}", side)
        for number, pair in enumerate(data["opposites"])
        for side, words in zip((True, False), pair, strict=True)
        for stem in stems(words)
    }
    return _Lists(stems(data["negations"]), frozenset(data["absolutes"].split()), sides)
