"""Whether the lines that a model chose can be what the author meant. Values play no part."""

from collections.abc import Sequence

from moatcheck.kb.figures.lines import CHANGE, Line, Name, Terms
from moatcheck.kb.figures.series import Value
from moatcheck.kb.figures.vocabulary import Vocabulary
from moatcheck.reading.figures.glossary import glossary
from moatcheck.schemas.figures import Question

NOTHING: Terms = frozenset()
_ANOTHER_THING = frozenset({CHANGE, "excluding", "per_share"})
_FILED_UNITS = {
    "money": ("money", "per_share"),
    "percent": ("percent",),
    "points": ("points",),
    "count": ("count", "shares", "unknown"),
    "years": ("count", "unknown"),
    "multiple": ("unknown",),
    "plain": ("money", "per_share", "count", "shares", "unknown"),
}


def in_unit(question: Question, value: Value) -> bool:
    return value.unit in _FILED_UNITS[question.unit] and (
        question.unit != "money" or _currencies(value) == {question.currency}
    )


def in_scope(
    question: Question, lines: Sequence[Line], is_ratio: bool, vocabulary: Vocabulary
) -> bool:
    """The same metric, segment, place and basis, as far as code knows the author's words."""
    terms, over = frozenset(question.terms), frozenset(question.over or ())
    around = terms | over | frozenset(question.context)
    if question.unit == "money" and all(line.unit == "per_share" for line in lines):
        terms |= {"per_share"}  # "Earnings of $4.12".
    names = frozenset(question.names)
    sides = [(terms, lines[:1]), (over, lines[1:])] if is_ratio else [(terms | over, lines)]
    return all(_mean(said, side, around, names, vocabulary) for said, side in sides)


def _mean(
    said: Terms, lines: Sequence[Line], around: Terms, names: Terms, vocabulary: Vocabulary
) -> bool:
    words, covered = glossary(), NOTHING
    for line in lines:
        fitting = [name for name in line.names if not _is_narrower(name, said, around)]
        if not fitting:
            return False
        for name in fitting:
            # A row called "Europe" takes its metric from its table's title.
            titled = NOTHING if name.required & words.metrics else name.nearby & words.metrics
            covered |= name.required | name.implied | titled
    segments = NOTHING.union(*(segment for segment in vocabulary.segments if segment <= said))
    telling = words.metrics | words.places | words.bases | vocabulary.segment_terms
    return (said - {"gaap"}) & (telling | segments | names | _ANOTHER_THING) <= covered


def _is_narrower(name: Name, said: Terms, around: Terms) -> bool:
    """Whether the line's name has a segment, a basis or a metric that the author's words lack."""
    words = glossary()
    must_say = words.bases - {"gaap"} | _ANOTHER_THING
    must_say |= words.metrics if said & words.metrics else NOTHING
    scope = name.scope | name.required & (words.places | {"part"})
    return bool(name.required & must_say - said or scope - around)


def _currencies(value: Value) -> set[str]:
    own = {value.line.currency} if value.line else set()
    return own.union(*map(_currencies, value.inputs))
