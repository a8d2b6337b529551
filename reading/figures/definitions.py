"""The abbreviations that a report defines for itself, as in "UC = unit cases"."""

import re

from moatcheck.reading.figures.folding import fold
from moatcheck.reading.figures.glossary import glossary

_SHORT = r"(?<![A-Za-z\d/&])(?P<short>[A-Z][A-Z/&]{1,5})"
_JAPANESE = r"[ァ-ヺー一-鿿・]{2,20}"
_DEFINITIONS = tuple(
    re.compile(pattern)
    for pattern in (
        rf"{_SHORT} ?= ?(?P<long>{_JAPANESE}|[A-Za-z][A-Za-z &/-]{{4,40}})(?= ?(?:[,;、。.)]|$))",
        rf"(?P<long>{_JAPANESE}) ?\((?:以下、? ?)?{_SHORT}\)",
    )
)
_SPELT_OUT = re.compile(rf"(?P<long>(?:[A-Za-z&-]{{1,20}} ){{2,6}})\(\"?{_SHORT}\"?\)")
_UNSPELT = ("and", "of", "the", "per", "for")
# In words: six initials, and the small words between them.
LONGEST_SPELLING = 9


def find_definitions(text: str) -> dict[str, str]:
    """The first meaning given to each. An abbreviation that the glossary has keeps that one."""
    found: dict[str, str] = {}
    for line in map(fold, text.splitlines()):
        for pattern in _DEFINITIONS:
            for match in pattern.finditer(line):
                found.setdefault(match["short"], match["long"].strip())
        for match in _SPELT_OUT.finditer(line) if "(" in line else ():
            if long := spelt_by(match["short"], match["long"]):
                found.setdefault(match["short"], long)
    words = glossary()
    return {
        short: long
        for short, long in found.items()
        if not words.terms(short) <= words.known and words.terms(long)
    }


def spelt_by(short: str, before: str) -> str:
    """The last words of `before`, if their first one to three letters spell the abbreviation."""
    words, letters = before.split()[-LONGEST_SPELLING:], re.sub("[^a-z]", "", short.lower())
    for start in reversed(range(len(words))):
        chosen = re.findall("[a-z]+", " ".join(words[start:]).lower())
        telling = [word for word in chosen if word not in _UNSPELT]
        if len(telling) < 2 or chosen[0] in _UNSPELT:
            continue
        beginnings = (word[0] + re.sub(".", r"\g<0>?", word[1:3]) for word in telling)
        if re.fullmatch("".join(beginnings), letters):
            return " ".join(words[start:])
    return ""
