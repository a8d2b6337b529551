"""The words around a figure that are only the writer's colour, as in "R&D eats 45%"."""

from itertools import groupby

from moatcheck.kb.figures.vocabulary import Vocabulary
from moatcheck.reading.figures.clauses import PREDICATES
from moatcheck.reading.figures.glossary import glossary
from moatcheck.reading.figures.mentions import Mention
from moatcheck.reading.figures.tokens import Token


def loose_words(mention: Mention, vocabulary: Vocabulary) -> list[Token]:
    """A word that qualifies the metric, as in "web sales" or "sales of toys", is never loose."""
    words, tokens = glossary(), mention.clause.tokens
    has_metric = any(token.value in words.metrics for token in mention.terms)

    def is_plain(token: Token) -> bool:
        is_initial = token.start < 3 and vocabulary.is_common(token.value)
        known = token.value in words.known or token.value in words.light
        return not known and (not token.is_name or is_initial) and "_" not in token.value

    loose = [
        token for token in mention.terms if is_plain(token) and _is_verb(token, mention, vocabulary)
    ]
    position = 0
    for is_phrase, run in groupby(tokens, key=lambda token: token.kind == "term"):
        phrase, before = list(run), tokens[:position]
        position += len(phrase)
        if not is_phrase or not all(
            is_plain(t) and not vocabulary.is_labelled(t.value) for t in phrase
        ):
            continue
        following = tokens[position : position + 1]
        is_japanese = not phrase[0].value.isascii()
        qualifies = following if is_japanese else before[-1:]
        if any(
            token.is_cue("of", "in", "from", "on", "per", "topic") or token.quantity
            for token in qualifies
        ) and not (
            is_japanese
            and following[0].quantity is None
            and phrase[0].start > mention.quantity.start
        ):
            continue
        if has_metric or any(token.is_cue(*PREDICATES) for token in before):
            loose += phrase
    return loose


def _is_verb(token: Token, mention: Mention, vocabulary: Vocabulary) -> bool:
    """Last before the figure, after a subject, and with a verb's ending."""
    before = [
        other
        for other in mention.clause.tokens
        if other.start < mention.quantity.start
        and not other.period
        and not other.is_cue("by", "to", "in", "on", "up", "down")
    ]
    if token.ending == "ly" and not vocabulary.is_labelled(token.value):
        return True
    if not before or before[-1] is not token:
        return False
    if token.ending == "ed":
        return True
    unlisted = len(before) > 1 and not vocabulary.is_labelled(token.value)
    return (
        unlisted
        and (token.ending == "s") != mention.clause.has("verb")
        and not before[-2].is_cue("of", "from", "in")
    )
