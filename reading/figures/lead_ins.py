"""A remark or a label may turn the text to another subject, which nothing then repeats."""

import re
from itertools import takewhile

from moatcheck.reading.figures.clauses import PREDICATES
from moatcheck.reading.figures.glossary import glossary
from moatcheck.reading.figures.in_hand import Said
from moatcheck.reading.figures.rivals import Rivals
from moatcheck.reading.figures.signposts import signpost
from moatcheck.reading.figures.tokens import has_cue, subject_terms, terms_in

# In bytes. A longer sentence argues a point, where one so short only names the next subject.
SHORT = 48
_WHERE = re.compile(r"\b[Ww]here\b")


def lead_in(said: Said, rivals: Rivals) -> frozenset[str]:
    """The ways in which this sentence may have turned it, as cues for the figures that follow."""
    opening = list(takewhile(lambda token: not token.is_cue("topic", *PREDICATES), said.tokens))
    named = (token.value for token in subject_terms(terms_in(opening)))
    has_subject = not glossary().metrics.issuperset(named)
    has_subject &= not (
        has_cue(opening[:1], "self", "forecast") or signpost("whole").search(said.text)
    )
    found: dict[str, object] = {
        "led_by_a_time": signpost("another_time").search(said.text),
        "led_by_a_pointer": signpost("within").match(said.text),
    }
    if said.figures:
        label, colon, _ = said.text[: said.figures[0].mention.quantity.start].partition(":")
        found["led_by_a_subject"] = has_subject and colon and opening[-1].end <= len(label)
        found["led_by_a_stranger"] = rivals.subject(said.tokens, said.text)
        found["led_by_a_pointer"] = found["led_by_a_pointer"] or _WHERE.search(label)
    else:
        is_of_rivals = has_cue(opening[-2:], "rival") and len(opening) < len(said.tokens)
        # Of two companies in a remark, the one that is named last stays in hand.
        last = takewhile(lambda token: not token.is_own_name, reversed(said.tokens))
        found |= {
            "led_by_a_remark": True,
            "led_by_a_stranger": any(rivals.is_stranger(token, said.text) for token in last),
            "led_by_a_rival": is_of_rivals or signpost("contrast").search(said.text),
            "led_by_a_subject": has_subject and len(said.text.encode()) <= SHORT,
        }
    return frozenset(cue for cue, is_so in found.items() if is_so)
