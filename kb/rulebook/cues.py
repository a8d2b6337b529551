"""Cues: phrases that an analyst can write, matched in any case and character width.

`(a|b|)` is a choice, `*` the rest of a word, `...` a short gap, `{n}` a number, `@` another
company's name, and `^` and `$` the start and end of a sentence. Everything else is literal.
"""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache

from moatcheck.reading.lines import RADICALS

# Stands for each character of a name, in the text that cues with `@` are matched against.
NAME_MARK = "\ue000"
# In characters. Across a longer gap, two words are usually in different clauses.
LONGEST_GAP = 45
# What a `*` inside a word may stand for. Without a bound, a long run of letters would be slow.
LONGEST_WORD = 20

_PARTS = re.compile(r" ?\.\.\. ?|\{n\}|\*[a-z]|.", re.DOTALL)
_SYNTAX = {
    "(": "(?:",
    ")": ")",
    "|": "|",
    "*": "[a-z]*+",  # It gives nothing back, or several would crawl over one long word.
    "{n}": r"\d[\d,.]*",
    "@": f"(?<!{NAME_MARK}){NAME_MARK}+(?!{NAME_MARK})",
    " ": r"[\s-]?",
    "^": r"^\W*",
    "$": r"\W*$",
}
# The parts that may stand for nothing, and what they are otherwise.
_OPTIONAL = {"*": "[a-z]", " ": r"[\s-]"}
_WORD_EDGE = "(?:(?<![a-z])|(?![a-z]))"
_JAPANESE = re.compile("[\u3041-\u30ff\u3400-\u9fff]")


@lru_cache(100)  # Dozens of lists are sought in each sentence.
def has_japanese(text: str) -> bool:
    return bool(_JAPANESE.search(text))


def narrow(text: str) -> str:
    """In one character width, with each character where it was, so that quotes stay verbatim."""
    if text.isascii() or unicodedata.is_normalized("NFKC", text):
        return text.replace("’", "'")
    return "".join(map(_narrow, text))


def fold(text: str) -> str:
    return narrow(text).replace("İ", "I").lower()


@lru_cache(10_000)
def _narrow(character: str) -> str:
    plain = unicodedata.normalize("NFKC", RADICALS.get(character, character)).replace("’", "'")
    return plain if len(plain) == 1 else character


def checked(cue: str) -> str:
    """The cue itself. Raises ValueError if it is malformed."""
    depth = 0
    for character in cue:
        depth += (character == "(") - (character == ")")
        if depth < 0:
            break
    if depth:
        raise ValueError(f"the brackets in the cue {cue!r} do not pair up")
    if not re.search(r"[^\s()|*^$.]", cue):
        raise ValueError(f"the cue {cue!r} would match everything")
    return cue


@lru_cache(10_000)
def _expression(part: str) -> str:
    if "..." in part:
        return f"{_WORD_EDGE}.{{0,{LONGEST_GAP}}}?{_WORD_EDGE}"
    if part.startswith("*") and part != "*":
        return f"[a-z]{{0,{LONGEST_WORD}}}{part[1:]}"
    # Full-width brackets and signs are literal, so fold only after reading the syntax.
    return _SYNTAX.get(part) or re.escape(fold(part))


def _only_japanese(cue: str) -> bool:
    return has_japanese(cue) and not re.search(r"[a-z]", cue.replace("{n}", ""), re.IGNORECASE)


@lru_cache(1_000)
def _compiled(cues: tuple[str, ...], japanese: bool) -> re.Pattern[str]:
    # Japanese notes borrow English terms, but English notes never need the Japanese cues.
    usable = [_PARTS.findall(cue.strip()) for cue in cues if japanese or not _only_japanese(cue)]
    either = "|".join("".join(map(_expression, parts)) for parts in usable) or "(?!)"
    # Most places are ruled out by one character, and then no cue is tried there.
    openings = {part for parts in usable for part in _openings(iter(parts))[0]}
    letters = {part for part in openings if len(part) == 1} - _SYNTAX.keys()
    starts = [_OPTIONAL.get(part) or _expression(part) for part in sorted(openings - letters)]
    starts += [f"[{''.join(map(_expression, sorted(letters)))}]"] if letters else []
    guard = f"(?={'|'.join(starts)})"
    return re.compile(f"{guard}{_WORD_EDGE}(?:{either}){_WORD_EDGE}", re.DOTALL)


def _openings(parts: Iterator[str]) -> tuple[set[str], bool]:
    """The parts with which a choice may start, and whether it may be empty."""
    found, may_be_empty, is_open = set[str](), False, True
    for part in parts:
        if part == ")":
            break
        if part == "|":
            may_be_empty, is_open = may_be_empty or is_open, True
        else:
            first, is_optional = _openings(parts) if part == "(" else ({part}, part in _OPTIONAL)
            found |= first if is_open else set()
            is_open = is_open and is_optional
    return found, may_be_empty or is_open


def find_all(cues: tuple[str, ...], folded: str) -> Iterator[tuple[int, int]]:
    """Where the cues stand in a text that `fold` has prepared."""
    if cues:
        matches = _compiled(cues, has_japanese(folded)).finditer(folded)
        yield from (match.span() for match in matches if match.group().strip())


def find(cues: tuple[str, ...], folded: str) -> tuple[int, int] | None:
    return next(find_all(cues, folded), None)
