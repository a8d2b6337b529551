"""Hold a verdict to the rest of its sentence, which often shows that we misread it."""

from collections.abc import Sequence

from moatcheck.kb.figures.slots import as_slot
from moatcheck.pipeline.check_facts.attempts import Attempt
from moatcheck.pipeline.check_facts.verdict import Verdict, undecided
from moatcheck.schemas.figures import Question

_TAKEN_ELSEWHERE = ("wrong_period", "wrong_segment", "wrong_metric")


def reconciled(verdict: Verdict, question: Question, mates: Sequence[Verdict]) -> Verdict:
    attempt, finding = verdict.attempt, verdict.finding
    if attempt and verdict.status == "verified" and _strays_in_time(attempt, question, mates):
        return undecided("ambiguous", [attempt])
    if verdict.status != "contradicted" or not attempt or not finding:
        return verdict
    # No author gives one thing two values in a breath.
    twins = [mate for mate in mates if mate.attempt and _is_same_figure(attempt, mate.attempt)]
    source = finding.source if finding.slip == "wrong_period" else None
    if source and source.slot and not question.year_stated:
        is_earlier = source.slot == attempt.slot.shifted(-4)
        if is_earlier and any(twin.status == "verified" for twin in twins):
            return Verdict("verified", attempt.moved_to(source))
    # Nor are two figures of a sentence often taken from one wrong place.
    is_shared = not question.year_stated and any(_is_same_slip(verdict, mate) for mate in mates)
    return undecided("ambiguous", [attempt]) if twins or is_shared else verdict


def _strays_in_time(attempt: Attempt, question: Question, mates: Sequence[Verdict]) -> bool:
    """It agrees only for the year, where the rest of its sentence is about the fourth quarter."""
    quarter = as_slot(question.periods[0]) if question.periods else None
    if question.period_stated or not quarter or attempt.slot != quarter.lasting(4):
        return False
    filed = [m.attempt.value.slot for m in mates if m.attempt and m.status == "verified"]
    is_told = attempt.in_prose and bool(attempt.value.slot and attempt.value.slot.length)
    return is_told and quarter.length == 1 and bool(filed) and all(s == quarter for s in filed)


def _is_same_figure(one: Attempt, other: Attempt) -> bool:
    shares_a_line = set(one.binding.series.lines) & set(other.binding.series.lines)
    # Two rates may be equal by chance, where two amounts are one figure filed twice.
    is_same = one.value.amount == other.value.amount and one.slot.ordinal == other.slot.ordinal
    return is_same and bool(shares_a_line or not one.typed.is_rate)


def _is_same_slip(one: Verdict, other: Verdict) -> bool:
    first, second = one.finding, other.finding
    if not (first and second and first.source and second.source):
        return False
    is_same_place = (first.source.slot, first.label) == (second.source.slot, second.label)
    return first.slip == second.slip and first.slip in _TAKEN_ELSEWHERE and is_same_place
