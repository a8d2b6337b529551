"""Numbers that a filing spells out."""

import re

_SMALL = re.findall(
    r"\w+",
    """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen""",
)
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_VALUES = (
    {"no": 0, "none": 0, "nil": 0}
    | {word: value for value, word in enumerate(_SMALL)}
    | {word: 20 + 10 * value for value, word in enumerate(_TENS)}
)
_MULTIPLES = {"thousand": 10**3, "million": 10**6, "billion": 10**9, "trillion": 10**12}

ONE_TO_NINETY_NINE = (
    rf"(?:{'|'.join(_TENS)})(?:[- ](?:{'|'.join(_SMALL[1:10])}))?|{'|'.join(_SMALL[:0:-1])}"
)
"""A pattern, with each longer word before the one that it starts with."""


def spelled_number(text: str) -> int | None:
    """None unless every word is part of a number."""
    total = group = 0
    for word in re.findall(r"[a-z]+", text.lower()) or [""]:
        if word in _VALUES:
            group += _VALUES[word]
        elif word == "hundred":
            group *= 100
        elif word in _MULTIPLES:
            total, group = total + group * _MULTIPLES[word], 0
        elif word != "and":
            return None
    return total + group
