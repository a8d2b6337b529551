"""Enough English grammar to take a noun phrase from a sentence."""

import re
from collections.abc import Iterator

from moatcheck.pipeline.extract.theses.cue_lists import find_cue

# In words.
LONGEST = 11

_IS_SAID_TO_BE = re.compile(
    r"\b(?:advantage|moat|edge|strength|asset|reason|pillar)s? (?:\w+ )?"
    r"(?:is|are|lies in|comes from|rests on) (?:simply |really )?(?!that\b)(.+)",
    re.IGNORECASE,
)
_HAS = re.compile(
    r"\b(?:has (?:built|assembled|created)|has(?! \w+ed\b| been)|owns|holds|runs|operates|employs"
    r"|controls|enjoys|gives? (?:it|the company)) (.+)",
    re.IGNORECASE,
)
_DETERMINER = re.compile(r"^(?:the|an?|its|their|our|[A-Z]\w+'s) ", re.IGNORECASE)
# Where a noun phrase has ended, and where it may be ended early.
_END = re.compile(
    r"[;:] | [-–—] | ?\(|,? (?:so|which|that|because|where|who|while|but|and it)\b"
    r"|, (?:\w+ing|plus|an?)\b"
)
_PAUSE = re.compile(r", | (?:in|on|at|by|for|with|from|across|into|to|than|over|under|and) ")
_NO_NOUN = re.compile(
    r"^(?:it|they|we|i|this|that|these|there|what|when|once|if|because|nobody|no one|to|at|in|on)\b"
    r"|^(?:each|most|every|past|after|with|by|for|as|unlike|even|being|no)\b|\?"
    r"|\b(?:i|we)\b"
    r"|\b(?:to|that|which|it|who|and|of|also|they|we)$",
    re.IGNORECASE,
)


def is_noun_phrase(text: str) -> bool:
    has_verb = _verb(text) is not None
    return not has_verb and not _NO_NOUN.search(text) and len(text.split()) <= LONGEST


def noun_phrases(text: str) -> Iterator[str]:
    """What the sentence calls a strength, its subject, or what the company has."""
    if said := _IS_SAID_TO_BE.search(text):
        yield from _phrase(said[1])
    if verb := _verb(text):
        subject = text[: verb[0]].strip(" ,")
        # A name alone is the company's, and a bare plural is its customers or rivals.
        if not all(word[0].isupper() for word in subject.split()) and not _NO_NOUN.search(subject):
            yield from _phrase(subject)
    if has := _HAS.search(text):
        yield from _phrase(has[1])


def clause_names(text: str) -> Iterator[str]:
    """Its first clause as a noun. A jotting may have no verb, and be one already."""
    clause = _END.split(text)[0].strip(" ,")
    if (verb := _verb(clause)) is None:
        yield from _phrase(text)
    if _NO_NOUN.match(clause) or re.match(
        "(?:The|An?|Its|Their|Our) ", clause
    ):  # Else it may be a name.
        clause = clause[0].lower() + clause[1:]
    pauses = [pause.start() for pause in _PAUSE.finditer(clause, verb[1] + 2)] if verb else []
    for end in (len(clause), *reversed(pauses)):
        yield f"the fact that {clause[:end]}"


def _verb(text: str) -> tuple[int, int] | None:
    """No part of a compound, such as give-to-get, is one."""
    return find_cue("labels", "verb", text.replace("-", "x"))


def _phrase(text: str) -> Iterator[str]:
    text = _END.split(_DETERMINER.sub("", text))[0].strip(" ,")
    for end in (len(text), *reversed([pause.start() for pause in _PAUSE.finditer(text)])):
        if is_noun_phrase(text[:end]):
            yield text[:end]
