"""From readings to the odds that a figure is right, wrong, or not in the filings."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from itertools import islice

from moatcheck.kb.figures.binding import Binder
from moatcheck.kb.figures.questions import as_slot
from moatcheck.pipeline.check_facts import caution
from moatcheck.pipeline.check_facts.attempts import Attempt
from moatcheck.pipeline.check_facts.candidates import own_terms
from moatcheck.pipeline.check_facts.diagnosis import Finding, slip_elsewhere, slip_within
from moatcheck.pipeline.check_facts.precision import Match, is_tight
from moatcheck.pipeline.check_facts.weighing.neighbours import Neighbours
from moatcheck.pipeline.check_facts.weighing.readings import Reading, readings
from moatcheck.pipeline.check_facts.weighing.signs import Signs, present, score
from moatcheck.reading.figures.glossary import glossary
from moatcheck.schemas.figures import Question, Slip, Status

MOST_AGREEING = 10
MOST_CONFLICTING = 6
# Beyond four digits, agreement says no more of which line was meant.
MOST_SURPRISE = math.log(5000)
# No weight makes up for these.
_ANOTHER_FIGURE = frozenset(
    {
        "said_basis",
        "said_basis_nearby",
        "basis_missing",
        "said_scope",
        "said_other_scope",
        "said_opposite",
    }
)
_NOT_WHAT_WAS_SAID = _ANOTHER_FIGURE | {
    *("said_scope_nearby", "said_other_metric", "said_name", "metric_in_sentence"),
    *(
        "said_familiar_name",
        "scope_missing",
        "structure_missing",
        "no_word_shared",
        "other_measure",
    ),
}
_LINKS = frozenset({"sentence_overlap", "line_of_a_mate", "agrees_in_a_pair"})
_UNNAMED = frozenset({"only_implied", "metric_alike", "metric_missing", "said_untranslated"})
_UNSAID = frozenset({"scope_missing", "metric_missing"})
_TELLING = frozenset({"word_said", "scope_said"})
_CARRIED = frozenset({"line_of_a_mate", "agrees_in_a_pair", "scope_of_the_last"})
_IN_CONTEXT = frozenset({"scope_in_context", "scope_in_sentence", "scope_implied"})
_NAMES = frozenset({"said_name", "said_familiar_name"})
_MISNAMED = frozenset({"said_scope_nearby", "said_metric_nearby", "said_other_metric"})
_STRAYS = (
    "said_untranslated",
    "said_label",
    "said_word",
    "said_metric",
    "said_structure",
    "said_name",
    "said_familiar_name",
)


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
        r
        for r in found
        if r.attempt.match == Match.CLOSE and not caution.is_given_finer(r.attempt, tried)
    ]
    return [
        Outcome("unverifiable", _absence_signs(binder, question, rival)),
        *(Outcome("unverifiable", r.signs | {"close": 1.0}, r.attempt) for r in close[:2]),
        *islice(_confirmations(question, found, agreeing), MOST_AGREEING),
        *(() if question.surely_rival else _conflicts(binder, found, agreeing, around)),
    ]


def weigh(found: Sequence[Outcome], fitted: bool = True) -> dict[Status, tuple[float, Outcome]]:
    """Each status's probability and likeliest outcome. One figure filed twice counts once."""
    ranked = sorted(found, key=lambda each: -score(each.signs, fitted))[::-1]
    best, top = {each.status: each for each in ranked}, score(ranked[-1].signs, fitted)
    odds = {status: math.exp(score(each.signs, fitted) - top) for status, each in best.items()}
    return {status: (odds[status] / sum(odds.values()), each) for status, each in best.items()}


def _confirmations(
    question: Question, found: Sequence[Reading], agreeing: Sequence[Reading]
) -> Iterator[Outcome]:
    conflicting = [r for r in found if r.attempt.match == Match.CONFLICTS][:MOST_CONFLICTING]
    for reading in agreeing:
        if _may_confirm(reading, question) and not any(_rules_out(r, reading) for r in conflicting):
            surprise = _surprise(reading)
            signs = present(
                agrees=1,
                agrees_digits=surprise,
                outranked=min(found[0].score - reading.score, 6),
                strays_and_few_digits=min(_strays(reading), 2) if surprise < 3 else 0,
            )
            yield Outcome("verified", reading.signs | signs, reading.attempt)


def _may_confirm(reading: Reading, question: Question) -> bool:
    """Finding the number proves nothing, however many digits it has."""
    signs, name, attempt = reading.signs.keys(), reading.name, reading.attempt
    if question.surely_rival and not set(question.names) & (name.required | name.nearby):
        return False
    if attempt.value.unit == "points" and attempt.typed.digits < 2 and question.unit != "points":
        return False
    if signs & _ANOTHER_FIGURE or (_may_be_chance(reading) and not signs & _CARRIED):
        return False
    if "other_measure" in signs and (
        _strays(reading) or not all(value.amount for value in attempt.value.inputs)
    ):
        return False
    return "no_word_shared" not in signs or bool(signs & _LINKS and "said_name" not in signs)


def _may_be_chance(reading: Reading) -> bool:
    """Little was typed, or little of it was understood."""
    signs, attempt, strays = reading.signs.keys(), reading.attempt, _strays(reading)
    digits = attempt.typed.digits
    is_doubted = {"forecast", "rival"} & set(reading.question.doubts)
    is_rough = not is_tight(attempt.typed, attempt.value) or (attempt.typed.hedge and digits < 3)
    return any(
        (
            digits < 2 and ("forecast" in is_doubted or (strays and (signs & _UNSAID or is_rough))),
            digits < 3 and attempt.value.inputs and (signs & _NAMES or (strays and is_doubted)),
            digits < 3 and "scope_missing" in signs and reading.name.scope & glossary().places,
            is_rough
            and (("only_implied" in signs and strays) or (is_doubted and not attempt.in_prose)),
            strays and not signs & {"period_as_read", "period_second_reading", "period_votes"},
        )
    )


def _rules_out(conflict: Reading, agreeing: Reading) -> bool:
    """Whether the words plainly name the conflicting line, and not the one that agrees."""
    if conflict.attempt.slot != agreeing.attempt.slot or conflict.score < agreeing.score + 1:
        return False
    if conflict.question is not agreeing.question or not conflict.attempt.value.sure:
        return False
    is_whole_name = not any("missing" in sign for sign in conflict.signs)
    is_beside = conflict.attempt.places & agreeing.attempt.places
    explains_more = _strays(conflict) < _strays(agreeing) or (
        _strays(conflict) == _strays(agreeing)
        and _is_misnamed(agreeing)
        and not _is_misnamed(conflict)
    )
    return bool(is_beside and explains_more) or (
        is_whole_name and (explains_more or bool(is_beside and not _strays(conflict)))
    )


def _is_misnamed(reading: Reading) -> bool:
    """The line is another segment's or metric's, and no figure around it says that it is meant."""
    signs = reading.signs.keys()
    return bool(signs & _MISNAMED or ("scope_missing" in signs and not signs & _CARRIED))


def _strays(reading: Reading) -> float:
    """The claim's words that the reading leaves unexplained."""
    return sum(reading.signs.get(sign, 0) for sign in _STRAYS)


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
        **{f"absent_doubt_{doubt}": 1 for doubt in question.doubts if doubt != "scan"},
    )


def _conflicts(
    binder: Binder, found: Sequence[Reading], agreeing: Sequence[Reading], around: Neighbours
) -> Iterator[Outcome]:
    # A line that agrees under one reasonable reading is not contradicted under another.
    seen = {
        (r.attempt.binding.series.label, r.name)
        for r in agreeing
        if "period_as_read" in r.signs or "period_second_reading" in r.signs
    }
    amounts: set[object] = set()
    for reading in found:
        attempt = reading.attempt
        if attempt.match != Match.CONFLICTS or attempt.value.amount in amounts:
            continue
        if not attempt.value.amount and not attempt.typed.is_rate:
            continue
        if (attempt.binding.series.label, reading.name) in seen:
            continue
        if "word_missing" in reading.signs and not reading.signs.keys() & _TELLING:
            continue
        if reading.signs.keys() & _NOT_WHAT_WAS_SAID or _may_be_narrower(reading, agreeing):
            continue
        finding = slip_within(attempt, reading.question) or _neighbouring_line(reading, agreeing)
        if not (finding or amounts) and attempt.value.inputs and attempt.typed.digits > 1:
            finding = slip_elsewhere(attempt, reading.question, binder)
        if finding and not _is_ruled_out(finding, reading):
            continue
        if not finding and not _may_miss(reading):
            continue
        signs = _slip_signs(reading, finding, around) if finding else _miss_signs(attempt)
        # A word that we could not place may be the one that names another line.
        strays = _strays(reading)
        own_slip = finding and finding.slip not in ("wrong_metric", "wrong_segment")
        signs |= present(strays_beside_a_slip=strays) if own_slip else present(strays=strays)
        signs |= present(
            conflict_in_prose=attempt.in_prose,
            conflict_unnamed="metric_said" not in reading.signs and not reading.name.scope,
        )
        worked_out = attempt.value.inputs and attempt.typed.is_rate
        finding = finding or Finding("wrong_arithmetic" if worked_out else "wrong_value")
        yield Outcome("contradicted", reading.signs | signs, attempt, finding)
        amounts.add(attempt.value.amount)
        if len(amounts) == MOST_CONFLICTING:
            return


def _may_be_narrower(reading: Reading, agreeing: Sequence[Reading]) -> bool:
    """The figure is that of a narrower line, which the words do not rule out."""
    said = own_terms(reading.question) & reading.name.required

    def may_be_meant(other: Reading) -> bool:
        signs = other.signs.keys()
        if signs & _IN_CONTEXT and not signs & (_NOT_WHAT_WAS_SAID | {"metric_missing"}):
            return True
        is_named = bool(said - glossary().metrics) and said <= other.name.required
        return is_named and not signs & (_MISNAMED | _UNNAMED)

    return reading.attempt.typed.digits > 2 and any(
        other.attempt.slot == reading.attempt.slot and may_be_meant(other) for other in agreeing
    )


def _is_ruled_out(finding: Finding, reading: Reading) -> bool:
    """Another line's figure is a slip only if the author cannot have meant that line."""
    signs = reading.signs.keys()
    is_unnamed = not signs & _TELLING and not set(reading.question.terms) & glossary().metrics
    if is_unnamed and _strays(reading) and reading.attempt.typed.digits < 3:
        return False
    if finding.slip == "wrong_period":
        return bool(signs & {"period_as_read", "period_second_reading", "period_voted"})
    if finding.slip == "wrong_scale":
        return reading.attempt.typed.digits > 1
    if finding.slip not in ("wrong_segment", "wrong_metric"):
        return True
    if {"rival", "forecast"} & set(reading.question.doubts):
        return False
    if "word_missing_from_prose" in signs or ("metric_implied" in signs and _strays(reading)):
        return False
    if finding.slip == "wrong_segment":
        return "scope_said" in signs or ("word_said" in signs and not reading.attempt.in_prose)
    is_bare = len(reading.name.required) == 1 and _strays(reading)
    return not (is_bare or "only_implied" in signs or "metric" in reading.question.doubts)


def _may_miss(reading: Reading) -> bool:
    """With no slip to show that the line is right, the words must leave no doubt of it."""
    is_named = not reading.signs.keys() & _UNNAMED
    is_named = is_named and bool(own_terms(reading.question))
    is_undoubted = not {"forecast", "rival", "part", "metric"} & set(reading.question.doubts)
    if reading.attempt.in_prose and (
        "metric_said" in reading.signs and reading.signs.get("word_missing_from_prose", 0) > 1
    ):
        return False
    return is_named and is_undoubted and caution.is_plausible(reading.attempt)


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
        if is_sibling or (attempt.places & found.places and not (same_scope and same_metric)):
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
            wrong_period_headed=caution.is_dated_by_heading(reading.question),
            wrong_period_shared=min(around.votes_for(source), 3),
            period_misread=around.misread_as(source) > 1,
        )
    return signs


def _miss_signs(attempt: Attempt) -> Signs:
    return present(
        unexplained_miss=1,
        miss_size=float(caution.miss(attempt)),
        miss_in_a_rate=attempt.typed.is_rate,
        miss_unsettled=not attempt.settled,
    )
