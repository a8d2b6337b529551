"""Which of several filed values for one period held on the report's date."""

from dataclasses import replace
from datetime import date
from decimal import Decimal

from moatcheck.kb.figures.series import Filed, Value
from moatcheck.pipeline.check_facts.attempts import Attempt
from moatcheck.pipeline.check_facts.diagnosis import Finding
from moatcheck.pipeline.check_facts.measures import measured
from moatcheck.pipeline.check_facts.precision import Match, compare
from moatcheck.pipeline.check_facts.verdict import Verdict, undecided
from moatcheck.schemas.figures import Question

# A split changes a per-share figure by half or more; a restatement hardly ever does.
SPLIT_FACTOR = Decimal("1.45")


def as_of(
    verdict: Verdict, question: Question, day: date
) -> tuple[Verdict, tuple[str, Value] | None]:
    """The verdict, and a note's name with the later value that it speaks of."""
    attempt = verdict.attempt
    if attempt and verdict.status == "verified" and _rests_on_restated(attempt.value, day):
        return _reworked(attempt, question, day), None
    if (
        not attempt
        or not attempt.value.entry
        or not attempt.value.line
        or attempt.value.entry.kind != "level"
    ):
        return verdict, None
    first, line = attempt.value, attempt.value.line
    later = [
        value
        for value in Filed([line]).printed("level", first.slot or attempt.slot)
        if _filed(value) > _filed(first)
        and abs(abs(value.amount) - abs(first.amount)) > value.slack + first.slack
    ]
    known = [value for value in later if _filed(value) <= day]
    if verdict.status == "contradicted":
        current = max(known, key=_filed, default=first)
        return replace(verdict, attempt=replace(attempt, value=current)), None
    if not later or compare(attempt.typed, max(later, key=_filed)) == Match.AGREES:
        return verdict, None
    newest = max(known or later, key=_filed)
    sizes = sorted((abs(first.amount), abs(newest.amount)))
    if line.unit in ("per_share", "shares") and sizes[1] >= sizes[0] * SPLIT_FACTOR:
        return verdict, ("split", newest)
    if not known:
        return verdict, ("restated_later", newest)
    is_amendment = bool(newest.entry and newest.entry.filing.form.endswith("/A"))
    if not (line.is_whole or is_amendment) or compare(attempt.typed, newest) != Match.CONFLICTS:
        return verdict, ("recast", newest)
    finding = Finding("wrong_value", first)
    return Verdict("contradicted", replace(attempt, value=newest), finding), ("restated", newest)


def _rests_on_restated(value: Value, day: date) -> bool:
    return any(_is_amended(each, day) or _rests_on_restated(each, day) for each in value.inputs)


def _is_amended(value: Value, day: date) -> bool:
    if not (value.entry and value.line and value.slot):
        return False
    return any(
        _filed(value) < _filed(other) <= day
        and abs(other.amount - value.amount) > other.slack + value.slack
        for other in Filed([value.line]).printed("level", value.slot)
        if other.entry and other.entry.filing.form.endswith("/A")
    )


def _reworked(attempt: Attempt, question: Question, day: date) -> Verdict:
    """The same arithmetic on the amended figures."""
    values = measured(attempt.binding.series, question, attempt.slot)
    current = [value for value in values if value.inputs and not _rests_on_restated(value, day)]
    if not current:
        return undecided("ambiguous", [attempt])
    value = min(current, key=lambda each: compare(attempt.typed, each))
    redone = replace(attempt, value=value, match=compare(attempt.typed, value))
    if redone.match == Match.CONFLICTS:
        return Verdict("contradicted", redone, Finding("wrong_value", attempt.value))
    is_right = redone.match == Match.AGREES
    return Verdict("verified", redone) if is_right else undecided("ambiguous", [redone])


def _filed(value: Value) -> date:
    assert value.entry
    filing = value.entry.filing
    return filing.filed or (filing.period.end if filing.period else date.min)
