"""Figures that a filing gives only in passing, such as a charge or a deal's price.

No row names them, so a sentence is taken for its value and then held to the claim's words.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from moatcheck.kb.figures.binding import Binding
from moatcheck.kb.figures.lines import Entry, Line, Terms
from moatcheck.kb.figures.matching import Fit
from moatcheck.kb.figures.series import Filed, Value, same_time
from moatcheck.kb.figures.slots import as_slot
from moatcheck.kb.figures.table import FactTable
from moatcheck.pipeline.check_facts.attempts import Attempt, expected_sign
from moatcheck.pipeline.check_facts.candidates import own_terms
from moatcheck.pipeline.check_facts.precision import Match, Typed, compare, is_tight
from moatcheck.pipeline.check_facts.subjects import is_of_another_subject
from moatcheck.reading.figures.glossary import glossary
from moatcheck.schemas.figures import Question

# How much two sentences must have in common, by the digits that agree.
LEAST_OVERLAP = {1: 3.0, 2: 1.9, 3: 0.9}
SCALE_SLIP_OVERLAP = 2.0
_UNITS = {"money": "money", "percent": "percent", "points": "percent"}


@dataclass(frozen=True, slots=True)
class Mentioned:
    attempt: Attempt
    overlap: float
    power: int
    """The power of ten by which the claim is off; 0 where it agrees."""


def find_mention(table: FactTable, question: Question) -> Mentioned | None:
    found = list(_mentions(table, question, (0,))) or list(
        _mentions(table, question, (1, -1, 3, -3, 2, -2))
    )
    own = (each for each in found if not is_of_another_subject(each.attempt, question))
    return max(own, key=lambda each: each.overlap, default=None)


def _mentions(table: FactTable, question: Question, powers: tuple[int, ...]) -> Iterator[Mentioned]:
    terms = own_terms(question) | frozenset(question.over or ())
    typed = Typed.of(question, 0)
    if not question.periods or (
        powers[0] and (typed.is_rate or typed.digits < 2 or not typed.scale_stated)
    ):
        return
    for power in powers:
        scaled = typed.scaled(power)
        for line, entry in table.near(scaled.size, max(scaled.step, scaled.size / 50)):
            if line.source != "prose":
                continue
            unit = "percent" if entry.kind in ("growth", "cagr") else line.unit
            if (
                unit != _UNITS.get(question.unit, "count")
                or not _same_kind(entry, question)
                or not _in_period(entry, question)
            ):
                continue
            overlap = _overlap(table, terms, question, line)
            binding = Binding(Filed([line]), Fit(matched=int(overlap), unexplained=1), terms)
            value = Value(
                entry.value, entry.step / 2, unit, entry.slot, entry, line, signed=entry.signed
            )
            signed = Typed.of(
                question, expected_sign(question, binding) if entry.kind != "level" else 0
            )
            needed = max(LEAST_OVERLAP[min(typed.digits, 3)], SCALE_SLIP_OVERLAP if power else 0)
            if overlap >= needed and is_tight(signed.scaled(power), value):
                match = Match.CONFLICTS if power else compare(signed, value)
                yield Mentioned(
                    Attempt(binding, 0, as_slot(question.periods[0]), value, signed, match),
                    overlap,
                    power,
                )


def _same_kind(entry: Entry, question: Question) -> bool:
    """A level is not a growth rate, though a "$5bn charge" may be read as a change."""
    if question.unit != "percent":
        return True
    return (entry.kind == "level") == (question.measure in ("level", "share")) and (
        entry.quarters_back == 1
    ) == (question.quarters_back == 1)


def _in_period(entry: Entry, question: Question) -> bool:
    slots = [as_slot(period) for period in question.periods]
    if not entry.slot or any(same_time(entry.slot, slot) for slot in slots):
        return True
    if question.year_stated and entry.dated and all(s.year != entry.slot.year for s in slots):
        return False
    if question.period_stated and entry.sure and entry.dated:
        # An event of one quarter is also an event of its year.
        return question.unit != "percent" and any(
            0 <= s.ordinal - entry.slot.ordinal < s.length and entry.slot.length == 0 for s in slots
        )
    newest = max(slot.ordinal for slot in slots)
    return abs(newest - entry.slot.ordinal) < 4 and (
        question.unit != "percent" or not question.period_stated
    )


def _overlap(table: FactTable, terms: Terms, question: Question, line: Line) -> float:
    """Names count double. A segment, metric or basis that the sentence lacks rules it out."""
    words, vocabulary, name = glossary(), table.vocabulary, line.names[0]
    near = name.sentence | name.required | name.implied
    wide = near | name.nearby

    def among(term: str, said: Terms) -> bool:
        return term in said or bool(words.alike.get(term, frozenset()) & said)

    telling = words.metrics | words.places | words.bases | vocabulary.segment_terms
    names = {term for term in question.names if term.isascii()}
    if any(
        not among(term, wide) for term in (terms & telling | names & terms) - {"gaap"} - words.light
    ):
        return 0
    own = name.required | name.implied
    for kind in (words.metrics, words.places, vocabulary.segment_terms - words.places):
        if terms & kind and own & kind and not terms & own & kind:
            return 0
    if (own ^ terms) & words.bases - {"gaap"}:
        return 0
    is_headline = (
        bool(terms & words.metrics) and not terms - words.metrics - words.light - words.bases
    )
    unsaid = name.scope - terms - set(question.context)
    is_elsewhere = question.unit == "percent" and unsaid & words.places and not terms & words.places
    if (is_headline and unsaid) or is_elsewhere:
        return 0

    def weight(term: str) -> float:
        return (
            0.4
            if term in words.light
            else 1.0
            if vocabulary.is_common(term) or term in words.metrics
            else 2.0
        )

    score = sum(
        weight(term) * (1 if among(term, near) else 0.5 if among(term, wide) else -0.3)
        for term in terms
        if term.isascii()
    )
    around = {*question.sentence, *question.names, *(question.implied or [[]])[0]} - terms
    return score + min(2.0, sum(weight(term) / 2 for term in around if among(term, near)))
