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
_IS_COUNTED = re.compile(
    r"\b(?:counts?|regards?|sees?|treats?) (.+?) as an? |, is ((?:its|the) .+)", re.IGNORECASE
)
_HAS = re.compile(
    r"\b(?:has (?:built|assembled|created)|has(?! \w+ed\b| been)|owns|holds|runs|operates|employs"
    r"|controls|enjoys|gives? (?:it|the company)) (.+)",
    re.IGNORECASE,
)
_DETERMINER = re.compile(r"^(?:the|an?|its|their|our|[A-Z]\w+'s) ", re.IGNORECASE)
_QUANTIFIER = re.compile(r"^(?:each|most|every|many|the|an?|its|their|our) ", re.IGNORECASE)
# Where a noun phrase has ended, and where it may be ended early.
_END = re.compile(
    r"[;:] | [-–—] | ?\(|,? (?:so|which|that|because|where|who|while|but|and it)\b"
    r"|, (?:\w+ing|plus|an?)\b"
)
_PAUSE = re.compile(r", | (?:in|on|at|by|for|with|from|across|into|to|than|over|under|and) ")
_NO_NOUN = re.compile(
    r"^(?:it|they|we|i|this|that|these|there|what|when|once|if|because|to|at|in|on)\b"
    r"|^(?:nobody|nothing|each|most|every|past|after|with|by|for|as|unlike|even|less|no)\b|\?"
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
    if said := _IS_COUNTED.search(text):
        yield from _phrase(said[1] or said[2])
    if verb := _verb(text):
        subject = text[: verb[0]].strip(" ,")
        # A name alone is the company's, and a bare plural is its customers or rivals.
        if not all(word[0].isupper() for word in subject.split()) and not _NO_NOUN.search(subject):
            yield from _phrase(subject)
    if has := _HAS.search(text):
        yield from _phrase(has[1])


def clause_names(text: str) -> Iterator[str]:
    """Its subject, described by its first clause. A jotting may have no verb, and be a noun."""
    clause = _END.split(text)[0].strip(" ,")
    if (verb := _verb(clause)) is None:
        yield from _phrase(text)
        return
    subject = _QUANTIFIER.sub("", clause[: verb[0]].split(", ")[-1]).strip()
    if subject and not _NO_NOUN.search(subject):
        pauses = [pause.start() for pause in _PAUSE.finditer(clause, verb[1] + 2)]
        for end in (len(clause), *reversed(pauses)):
            described = re.sub(r"^that (?:is|are) ", "", f"that {clause[verb[0] : end]}")
            yield f"{subject} {described}"


def nouns(text: str) -> list[str]:
    """Its runs of words that hold no verb, the longest first."""
    runs = (_QUANTIFIER.sub("", run.strip()) for run in re.split(f"{_END.pattern}|, ", text))
    return sorted((name for run in runs for name in _phrase(run)), key=len, reverse=True)


def _verb(text: str) -> tuple[int, int] | None:
    """No part of a compound, such as give-to-get, is one."""
    return find_cue("labels", "verb", text.replace("-", "x"))


def _phrase(text: str) -> Iterator[str]:
    text = _END.split(_DETERMINER.sub("", text))[0].strip(" ,")
    for end in (len(text), *reversed([pause.start() for pause in _PAUSE.finditer(text)])):
        if is_noun_phrase(text[:end]):
            yield text[:end]
