"""Filed figures that prove nothing, but make a verdict that costs points too doubtful."""

from collections.abc import Iterator

from moatcheck.kb.figures.binding import Binder, Binding
from moatcheck.kb.figures.lines import NOTHING, Line, Terms
from moatcheck.kb.figures.matching import Fit
from moatcheck.kb.figures.series import Filed
from moatcheck.kb.figures.slots import as_slot
from moatcheck.pipeline.check_facts.attempts import Attempt, attempts
from moatcheck.pipeline.check_facts.candidates import Candidate, own_terms, suits
from moatcheck.pipeline.check_facts.precision import Typed, is_tight
from moatcheck.reading.figures.glossary import glossary
from moatcheck.reading.fiscal import Slot, distinct_slots
from moatcheck.schemas.figures import Question


def may_be_filed(binder: Binder, question: Question, rival: bool) -> list[Attempt]:
    """Those with the figure's value, about its time, under a name or beside a word of its own."""
    words, typed = glossary(), Typed.of(question, 0)
    terms = own_terms(question) - words.light - words.bases
    if typed.digits < 2 or "market_share" in terms:
        return []
    # Two digits often agree by chance among the many lines of one metric or one place.
    telling = terms if typed.digits > 2 else terms - words.metrics - words.places
    telling = frozenset(question.names) if rival else telling
    named = (line for line, _ in binder.table.named(telling))
    holding = (line for line, _ in binder.table.near(typed.size, typed.step))
    lines = dict.fromkeys([*named, *(line for line in holding if _speaks_of(line, telling))])
    return [each for line in lines for each in _agreeing(line, terms, question)]


def may_be_meant(binder: Binder, question: Question, conflict: Attempt) -> list[Attempt]:
    """Those with the figure's value, under a word of its sentence that the conflict lacks."""
    words, typed = glossary(), conflict.typed
    taken = NOTHING.union(
        *(n.required | n.implied for line in conflict.binding.series.lines for n in line.names)
    )
    said = frozenset((*question.terms, *question.sentence))
    left = said - taken - words.light - {"gaap"}
    if typed.digits < 2:
        return []
    # Rates and short numbers agree by chance, so the sentence must have all of that line's name.
    most_unsaid = 0 if typed.is_rate else typed.digits - 2
    lines = dict.fromkeys(
        line
        for line, name in binder.table.named(left)
        if len(name.required - said - taken - words.light) <= most_unsaid
        and (name.required & taken or not (typed.is_rate or line.source == "prose"))
    )
    found = (each for line in lines for each in _agreeing(line, said, question))
    return [each for each in found if each.slot == conflict.slot]


def _speaks_of(line: Line, terms: Terms) -> bool:
    return any(terms & (name.required | name.implied | name.sentence) for name in line.names)


def _agreeing(line: Line, terms: Terms, question: Question) -> Iterator[Attempt]:
    series = Filed([line])
    found = [Candidate(Binding(series, Fit(unexplained=1), terms), 0)]
    for attempt in (
        attempts(question, found, _slots(line, question)) if suits(series, question) else ()
    ):
        if is_tight(attempt.typed, attempt.value):
            yield attempt


def _slots(line: Line, question: Question) -> list[Slot]:
    """A charge or a deal is often recalled, with no date, for a year after it."""
    read = [as_slot(period) for period in (*question.periods, *question.spare_periods)]
    told = [entry.slot for entry in line.entries if entry.slot and line.source == "prose"]
    recent = (slot for slot in told if abs(slot.ordinal - read[0].ordinal) < 4)
    return distinct_slots([*read, *(() if question.year_stated else recent)])
