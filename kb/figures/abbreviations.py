"""The abbreviations that a filing defines, and those that an analyst might coin from its words."""

import re
from collections.abc import Iterable, Iterator

from moatcheck.reading.figures.definitions import spelt_by
from moatcheck.reading.figures.glossary import stem

_ABBREVIATION = re.compile(r"\((?:the |or )?[“\"]?([A-Z][A-Z&]{1,5}s?)[,.]?[”\"]?\)")
_CAPITALISED_RUN = re.compile(r"(?:[A-Z][\w-]+,? (?:& |and )?){2,5}$")
_PROPER_NAME = re.compile(r"\b[A-Z][a-z]+(?: (?:per )?[A-Z][a-z]+){2,4}\b")
# In characters.
LONGEST_LONG_FORM = 90


def defined_abbreviations(text: str) -> Iterator[tuple[str, str]]:
    """Each short form with its long one, from phrases such as `Global Services ("GS")`."""
    for match in _ABBREVIATION.finditer(text):
        before = text[max(0, match.start() - LONGEST_LONG_FORM) : match.start()]
        before, short = re.split(r"[.;:|()\n•]", before)[-1], match[1].removesuffix("s")
        if long := spelt_by(short, before) or _name_sharing_initials(short, before):
            yield match[1], long


def _name_sharing_initials(short: str, before: str) -> str:
    name = _CAPITALISED_RUN.search(before)
    initials = {word[0].lower() for word in re.findall(r"[A-Z][\w-]+", name[0] if name else "")}
    return name[0] if name and len(initials & set(short.lower())) > 1 else ""


def by_initials(labels: Iterable[str], text: str) -> dict[str, set[str]]:
    """The labels, and the text's longer proper names, under the term that their initials make."""
    found: dict[str, set[str]] = {}
    for name in {*labels, *_PROPER_NAME.findall(text)}:
        words = [word.lower() for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+", name)]
        initials = (word[0] for word in words if word not in ("and", "of", "the", "total"))
        found.setdefault(stem("".join(initials)), set()).add(name)
    return found
