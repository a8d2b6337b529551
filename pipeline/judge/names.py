"""Where a sentence names another company."""

import re
from collections.abc import Iterable, Set
from functools import cache

from moatcheck.kb.rulebook import starter_rulebook
from moatcheck.kb.rulebook.cues import NAME_MARK, fold, narrow
from moatcheck.reading.phrases import load_phrases

_WORD = r"(?:[a-z]?[A-Z][A-Za-zÀ-ÿ0-9&+]*(?:[-.][A-Z][A-Za-z]*)*|\d[A-Z](?![A-Za-z\d]))"
_NAME = re.compile(
    rf"(?<![A-Za-z0-9]){_WORD}(?:(?:'s)? (?:& )?{_WORD})*(?:'s(?![ -~]))?|[ァ-ヺ][ァ-ヺー・&]{{2,}}"
)
_PERIOD = re.compile(r"(?:fy|cy|[qh])\d.*|\d[qh]|usd\d.*")
_BEFORE_FIRST_WORD = re.compile(r"[\W\d]*|.*[a-z][.:!?] \W*")
# Alone among lower-case words, which a word in a title is not.
_CAPITALISED_INSIDE = re.compile(r"\b[a-z]+,? ([A-Z][a-z]+)\b(?! [A-Z])")
_LOWER_CASE = re.compile(r"\b[a-z]{3,}\b")
# A plural or an abstract noun. A few names end so too, but far more other words do.
_COMMON_ENDING = re.compile(r"...(?:[^aisu]s|[st]ion|ment|ity|ness|[ae]nce|ship)$")
_INFLECTION = re.compile(r"(?<=...)(?:e?s|ed|ing)$")


def ordinary_openers(texts: Iterable[str]) -> frozenset[str]:
    """Of a report's capitalised words, those that have a capital only for opening a sentence.

    The report's own usage decides. Without any, the word's ending or the rulebook's prose does.
    """
    text = narrow("\n".join(texts))
    named, in_lower_case = set(_CAPITALISED_INSIDE.findall(text)), _lower_case_roots(text)
    return frozenset(
        word.lower()
        for word in set(re.findall(r"\b[A-Z][a-z]+\b", text)) - named
        if _COMMON_ENDING.search(word)
        or any(root in in_lower_case or root in _everyday_roots() for root in _roots(word.lower()))
    )


def mark_names(sentence: str, own_names: Iterable[str], openers: Set[str]) -> str:
    """The folded sentence, with other companies' names struck out by NAME_MARK.

    `openers` are the report's `ordinary_openers`.
    """
    common, text = _common_words(), narrow(sentence)
    own = {word for name in own_names for word in re.findall(r"[^\W_]+", fold(name))[:2]}
    marked = list(fold(sentence))
    for match in _NAME.finditer(text):
        start = match.start()
        parts = fold(match.group()).split(" ")
        opens = not text[start].isdigit() and _BEFORE_FIRST_WORD.fullmatch(text, 0, start)
        # As in "Unlike Harlow" and "Installers cannot", but not "Delta Tile" or "Delta's".
        is_alone = len(parts) == 1 and not text.startswith("'s", match.end())
        if opens and (parts[0] in common or (is_alone and parts[0] in openers)):
            start += len(parts.pop(0)) + 1
        if all(part in common or _PERIOD.fullmatch(part) for part in parts):
            continue
        is_own = re.split(r"['・-]", parts[0])[0] in own
        if not is_own and not parts[-1].endswith(_list("katakana_endings")):
            marked[start : match.end()] = NAME_MARK * (match.end() - start)
    return "".join(marked)


def _roots(word: str) -> set[str]:
    """What it may be a form of. A stemmer would go further, and take Mobil for "mobile"."""
    bare = _INFLECTION.sub("", word)
    return {word} if bare == word else {word, bare, f"{bare}e"}


def _lower_case_roots(text: str) -> frozenset[str]:
    return frozenset(root for word in set(_LOWER_CASE.findall(text)) for root in _roots(word))


@cache
def _everyday_roots() -> frozenset[str]:
    """The starter's practice sentences serve as a small dictionary of business English."""
    practice = starter_rulebook().practice.values()
    return _lower_case_roots("\n".join(text for texts in practice for text in texts))


@cache
def _list(name: str) -> tuple[str, ...]:
    return tuple(fold(load_phrases(__file__, "not_names.yaml")[name]).split())


@cache
def _common_words() -> frozenset[str]:
    return frozenset(_list("words"))
