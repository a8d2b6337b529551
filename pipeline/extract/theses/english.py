"""Enough English grammar to take a noun phrase from a sentence."""

import re
from collections.abc import Iterator

from moatcheck.pipeline.extract.theses.cue_lists import find_cue

# In words. A shorter run from the middle of a sentence is an item of a list, or an aside.
LONGEST, SHORTEST_RUN = 11, 3

_IS_SAID_TO_BE = re.compile(
    r"\b(?:advantage|moat|edge|strength|asset|reason|pillar)s? (?:\w+ )?"
    r"(?:is|are|lies in|comes from|rests on) (?:simply |really )?+(?!that\b)(.+)",
    re.IGNORECASE,
)
_IS_COUNTED = re.compile(
    r"\b(?:counts?|regards?|sees?|treats?) (.+?) as an? |, is ((?:its|the) .+)", re.IGNORECASE
)
# What is said to be beyond any rival's.
_UNMATCHED = re.compile(
    r"\b(?:our advantage of |what (?:\w+ )?(?:sets \w+ apart|differentiates \w+) is "
    r"|(?=un(?:matched|rivall?ed|equall?ed) (?!and\b)\w|more [\w -]+ than any)"
    r"|(?<=the )(?<!of the )(?=only |largest |broadest |deepest |widest ))(.+)"
    r"|(?<!of )\bour ((?:(?!\bour\b).)+?) (?:is|are|will continue to be) (?:\w+ ){0,2}"
    r"(?:advantage|unmatched)",
    re.IGNORECASE,
)
_HAS = re.compile(
    r"\b(?:(?:has|we have)(?: built| assembled| created|(?! \w+(?:ed|wn|een)\b))|owns|holds|runs"
    r"|we (?:own|operate)|operates|employs|controls|enjoys|gives? (?:it|the company)) (.+)",
    re.IGNORECASE,
)
_DETERMINER = re.compile(r"^(?:the|an?|its|their|our|[A-Z]\w+'s) ", re.IGNORECASE)
_QUANTIFIER = re.compile(r"^(?:each|most|every|many|the|an?|its|their|our) ", re.IGNORECASE)
# Where a noun phrase has ended, and where it may be ended early.
_END = re.compile(
    r"[;:] | [-–—] | ?\(|,? (?:so|which|that|because|where|who|while|but|and it)\b"
    r"|, (?:\w+ing|plus|an?)\b(?!')"
)
_PAUSE = re.compile(r", | (?:in|on|at|by|for|with|from|across|into|to|than|over|under|and) ")
# These open a phrase that says when, where or how, and never what.
_ADVERBIAL = (
    r"(?:when|once|if|because|to|at|in|on|after|with|by|for|as|unlike|like|even|while|although"
    r"|over|through|from|across|given|despite|during|beyond|since|such as|including|irrespective"
    r"|(?:turning|moving|looking|starting|beginning) \w+|(?:just )?(?:last|this) (?:year|quarter"
    r"|month|week)|(?:(?:more|most) )?(?:\w+(?:al|[degrst])ly|further"
    r"|again|today|now|overall|however)(?=,|$))(?![\w-])"
)
_LEAD_IN = re.compile(rf"^(?:{_ADVERBIAL}[^,]*, )+", re.IGNORECASE)
_NO_NOUN = re.compile(
    rf"^{_ADVERBIAL}|^(?:it|they|we|i|you|us|this|that|these|there|what|nowhere)\b"
    r"|^(?:nobody|nothing|each|most|every|past|less|no)\b|\?"
    r"|\b(?:i|we)\b"
    r"|\b(?:to|that|which|it|who|and|of|also|they|we)$",
    re.IGNORECASE,
)


def is_noun_phrase(text: str) -> bool:
    has_verb = _verb(text) is not None
    return not has_verb and not _NO_NOUN.search(text) and len(text.split()) <= LONGEST


def unmatched(text: str) -> Iterator[str]:
    """The thing that the sentence puts above its rivals', with the word that does so."""
    if said := _UNMATCHED.search(text):
        yield from _phrase(said[1] or said[2])


def noun_phrases(text: str) -> Iterator[str]:
    """What the sentence calls a strength, its subject, or what the company has."""
    if said := _IS_SAID_TO_BE.search(text):
        yield from _phrase(said[1])
    if said := _IS_COUNTED.search(text):
        yield from _phrase(said[1] or said[2])
    if verb := _verb(clause := _LEAD_IN.sub("", text)):
        subject = clause[: verb[0]].strip(" ,")
        # A name alone is the company's, and a bare plural is its customers or rivals.
        if not all(word[0].isupper() for word in subject.split()) and not _NO_NOUN.search(subject):
            yield from _phrase(subject)
    if has := _HAS.search(text):
        yield from _phrase(has[1])


def clause_names(text: str) -> Iterator[str]:
    """Its subject, described by its first clause. A jotting may have no verb, and be a noun."""
    text = _LEAD_IN.sub("", text)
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
    """Its runs of words that hold no verb, the longest first, and then all but its lead-in."""
    text = _LEAD_IN.sub("", text)
    runs = (_QUANTIFIER.sub("", run.strip()) for run in re.split(f"{_END.pattern}|, ", text))
    names = (name for run in runs for name in _phrase(run) if len(name.split()) >= SHORTEST_RUN)
    return [*sorted(names, key=len, reverse=True), text]


def _verb(text: str) -> tuple[int, int] | None:
    """No part of a compound, such as give-to-get, is one."""
    return find_cue("labels", "verb", text.replace("-", "x"))


def _phrase(text: str) -> Iterator[str]:
    text = _END.split(_DETERMINER.sub("", text))[0].strip(" ,")
    for end in (len(text), *reversed([pause.start() for pause in _PAUSE.finditer(text)])):
        if is_noun_phrase(text[:end]):
            yield text[:end]
