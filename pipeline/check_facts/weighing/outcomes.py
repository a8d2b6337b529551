"""From readings to the odds that a figure is right, wrong, or not in the filings."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from itertools import islice

from moatcheck.kb.figures.binding import Binder
from moatcheck.kb.figures.slots import as_slot
from moatcheck.pipeline.check_facts.attempts import Attempt, is_given_finer
from moatcheck.pipeline.check_facts.diagnosis import Finding, slip_elsewhere, slip_within
from moatcheck.pipeline.check_facts.precision import Match, is_tight
from moatcheck.pipeline.check_facts.weighing import gates
from moatcheck.pipeline.check_facts.weighing.neighbours import Neighbours
from moatcheck.pipeline.check_facts.weighing.readings import Reading, readings
from moatcheck.pipeline.check_facts.weighing.signs import Signs, present, score
from moatcheck.reading.figures.glossary import glossary
from moatcheck.schemas.figures import DOUBTS_OF_THE_FILE, Question, Slip, Status

MOST_AGREEING = 10
MOST_CONFLICTING = 6
# Beyond four digits, agreement says no more of which line was meant.
MOST_SURPRISE = math.log(5000)


@dataclass(frozen=True, slots=True)
class Outcome:
    status: Status
    signs: Signs
    attempt: Attempt | None = None
    finding: Finding | None = None


def outcomes(
    binder: Binder, question: Question, rival: bool, around: Neighbours, day: date
) -> list[Outcome]:
    found = readings(binder, question, around, day)
    agreeing = [r for r in found if r.attempt.match == Match.AGREES]
    tried = [r.attempt for r in found]
    close = [
        r for r in found if r.attempt.match == Match.CLOSE and not is_given_finer(r.attempt, tried)
    ]
    conflicts = () if question.surely_rival else _conflicts(binder, found, agreeing, around)
    return [
        Outcome("unverifiable", _absence_signs(binder, question, rival)),
        *(Outcome("unverifiable", r.signs | {"close": 1.0}, r.attempt) for r in close[:2]),
        *islice(_confirmations(question, found, agreeing), MOST_AGREEING),
        *islice(conflicts, MOST_CONFLICTING),
    ]


def weigh(found: Sequence[Outcome], fitted: bool = True) -> dict[Status, tuple[float, Outcome]]:
    """Each status's probability and likeliest outcome. One figure filed twice counts once."""
    best: dict[Status, tuple[float, Outcome]] = {}
    for outcome in found:
        log_odds = score(outcome.signs, fitted)
        if outcome.status not in best or log_odds > best[outcome.status][0]:
            best[outcome.status] = log_odds, outcome
    total = sum(math.exp(log_odds) for log_odds, _ in best.values())
    return {status: (math.exp(odds) / total, each) for status, (odds, each) in best.items()}


def _confirmations(
    question: Question, found: Sequence[Reading], agreeing: Sequence[Reading]
) -> Iterator[Outcome]:
    conflicting = [r for r in found if r.attempt.match == Match.CONFLICTS][:MOST_CONFLICTING]
    for reading in agreeing:
        is_ruled_out = any(gates.rules_out(other, reading) for other in conflicting)
        if gates.may_confirm(reading, question) and not is_ruled_out:
            surprise = _surprise(reading)
            signs = present(
                agrees=1,
                agrees_digits=surprise,
                outranked=min(found[0].score - reading.score, 6),
                strays_and_few_digits=min(reading.strays, 2) if surprise < 3 else 0,
            )
            yield Outcome("verified", reading.signs | signs, reading.attempt)


def _surprise(reading: Reading) -> float:
    """The log of one over the chance that an unrelated figure agrees as well as this."""
    typed = reading.attempt.typed
    if typed.high is not None or typed.in_words:
        return 1.0
    step = typed.step if typed.is_rate else typed.round_step
    if typed.hedge and not is_tight(typed, reading.attempt.value):
        step = max(step, typed.size / (12 if typed.hedge == "about" else 3))
    # Rates crowd into the first few percent, so a small one is no likelier than a large one.
    size = max(typed.size, Decimal(4)) if typed.is_rate else typed.size
    return min(math.log(max(float(size / step), 1)), MOST_SURPRISE)


def _absence_signs(binder: Binder, question: Question, rival: bool) -> Signs:
    table, slots = binder.table, [as_slot(period) for period in question.periods]
    is_familiar = bool(question.names) and all(map(table.vocabulary.is_familiar, question.names))
    uncovered = not any(map(table.covers, slots))
    return present(
        absent=1,
        absent_rival=rival and not is_familiar,
        absent_familiar_name=rival and is_familiar,
        absent_uncovered=uncovered,
        absent_uncovered_stated=uncovered and question.period_stated,
        absent_period_unstated=not question.period_stated,
        absent_rate=question.unit in ("percent", "points"),
        absent_hedged=question.hedge is not None or question.high is not None,
        absent_no_metric=not glossary().metrics & set(question.terms),
        **{
            f"absent_doubt_{doubt}": 1
            for doubt in question.doubts
            if doubt not in DOUBTS_OF_THE_FILE
        },
    )


def _conflicts(
    binder: Binder, found: Sequence[Reading], agreeing: Sequence[Reading], around: Neighbours
) -> Iterator[Outcome]:
    """One for each filed amount."""
    amounts: set[Decimal] = set()
    for reading in found:
        attempt = reading.attempt
        if attempt.value.amount in amounts or not gates.may_contradict(reading, agreeing):
            continue
        finding = slip_within(attempt, reading.question) or _neighbouring_line(reading, agreeing)
        # Another metric's ratio has no line until it is asked for, which is slow: ask only once.
        if not (finding or amounts) and attempt.value.inputs and attempt.typed.digits > 1:
            finding = slip_elsewhere(attempt, reading.question, binder)
        if gates.is_a_slip(finding, reading) if finding else gates.may_miss(reading):
            amounts.add(attempt.value.amount)
            yield _contradiction(reading, finding, around)


def _contradiction(reading: Reading, finding: Finding | None, around: Neighbours) -> Outcome:
    attempt = reading.attempt
    signs = _slip_signs(reading, finding, around) if finding else _miss_signs(attempt)
    # A word that we could not place may name another line, unless a slip shows this one right.
    own_slip = finding and finding.slip not in ("wrong_metric", "wrong_segment")
    signs |= present(
        **{"strays_beside_a_slip" if own_slip else "strays": reading.strays},
        conflict_in_prose=attempt.in_prose,
        conflict_unnamed="metric_said" not in reading.signs and not reading.name.scope,
    )
    finding = finding or Finding(attempt.unexplained_slip)
    return Outcome("contradicted", reading.signs | signs, attempt, finding)


def _neighbouring_line(reading: Reading, agreeing: Sequence[Reading]) -> Finding | None:
    """The figure is another segment's, or another metric's, in the same period."""
    attempt, name, metrics = reading.attempt, reading.name, glossary().metrics
    for other in agreeing:
        found = other.attempt
        if found.slot != attempt.slot or other.question is not reading.question:
            continue
        if not is_tight(found.typed, found.value) or found.in_prose != attempt.in_prose:
            continue
        is_only_narrower = name.required < other.name.required and bool(name.scope)
        if other.score > reading.score or is_only_narrower:
            continue
        same_scope = other.name.scope == name.scope
        same_metric = other.name.required - other.name.scope == name.required - name.scope
        both_metrics = bool(other.name.required & metrics and name.required & metrics)
        is_sibling = same_scope != same_metric and (same_metric or both_metrics)
        if is_sibling or (attempt.is_beside(found) and not (same_scope and same_metric)):
            same_concept = name.required & metrics == other.name.required & metrics
            slip: Slip = "wrong_metric" if same_scope and not same_concept else "wrong_segment"
            return Finding(slip, found.value, found.binding.series.label)
    return None


def _slip_signs(reading: Reading, finding: Finding, around: Neighbours) -> Signs:
    signs = {finding.slip: 1.0} | present(slip_digits=_surprise(reading))
    source = finding.source and finding.source.slot
    if finding.slip == "wrong_period" and source:
        signs |= present(
            wrong_period_unstated=not reading.question.period_stated,
            wrong_period_headed=reading.question.is_dated_by_heading,
            wrong_period_shared=min(around.votes_for(source), 3),
            period_misread=around.misread_as(source) > 1,
        )
    return signs


def _miss_signs(attempt: Attempt) -> Signs:
    return present(
        unexplained_miss=1,
        miss_size=float(attempt.miss),
        miss_in_a_rate=attempt.typed.is_rate,
        miss_unsettled=not attempt.settled,
    )
