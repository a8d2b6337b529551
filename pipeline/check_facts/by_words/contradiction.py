"""When a conflict with a filed value is the author's error, and not a misreading of ours."""

from dataclasses import replace

from moatcheck.pipeline.check_facts.attempts import Attempt, attempts
from moatcheck.pipeline.check_facts.by_words import caution
from moatcheck.pipeline.check_facts.by_words.trial import Trial
from moatcheck.pipeline.check_facts.diagnosis import Finding, slip_elsewhere, slip_within
from moatcheck.pipeline.check_facts.precision import Match, is_tight
from moatcheck.pipeline.check_facts.verdict import Verdict, undecided
from moatcheck.reading.figures.glossary import glossary

# Looking for a slip asks a line for some forty periods, so only the likeliest are searched.
MOST_CONFLICTS = 16


def likeliest_conflict(trial: Trial) -> tuple[Attempt | None, Finding | None]:
    """Of the lines that the words name exactly: one with a slip in it, else the likeliest."""
    conflicts = [attempt for attempt in trial.exact if attempt.match == Match.CONFLICTS]
    tabled = [attempt for attempt in conflicts if not attempt.in_prose] or conflicts
    by_amount: dict[object, Attempt] = {}
    for attempt in sorted(tabled, key=lambda attempt: _likeliness(trial, attempt)):
        by_amount.setdefault(attempt.value.amount, attempt)
    searched = list(by_amount.values())[:MOST_CONFLICTS]
    slips = [(attempt, slip_within(attempt, trial.question)) for attempt in searched]
    shown = [pair for pair in slips if trial.shows_slip(*pair)]
    return next(iter(shown or slips), (None, None))


def _likeliness(trial: Trial, attempt: Attempt) -> tuple[object, ...]:
    by_size = not attempt.typed.is_rate or not trial.question.period_stated
    return (
        not attempt.typed.is_rate and not attempt.is_plausible,
        not attempt.settled,
        attempt.guess,
        not attempt.value.sure,
        attempt.value.unit == attempt.binding.series.unit == "percent"
        and bool(attempt.value.inputs),
        round(attempt.miss, 1) if by_size else 0,
        len(attempt.fit.borrowed),
        [*trial.slots, attempt.slot].index(attempt.slot),
        -attempt.fit.polish,
        not any(line.source == "tagged" for line in attempt.binding.series.lines),
        attempt.value.slack,
    )


def of_the_named_line(trial: Trial, conflict: Attempt, slip: Finding | None) -> Verdict:
    """A slip must explain the figure, or else nothing may be in doubt."""
    question, is_telling = trial.question, conflict.typed.digits > 1
    if trial.shows_slip(conflict, slip):
        return Verdict("contradicted", conflict, slip)
    is_period_open = not question.period_stated or "period" in question.doubts
    if slip and slip.slip == "wrong_period" and is_telling and is_period_open:
        return undecided("ambiguous", [conflict])
    doubts = {*question.doubts, *(() if conflict.slot in trial.slots else ("period",))}
    if is_telling and not slip and (elsewhere := slip_elsewhere(conflict, question, trial.binder)):
        if not (
            caution.names_the_difference(elsewhere, question) or _is_off_topic(trial, elsewhere)
        ):
            other_line = replace(conflict, value=elsewhere.source or conflict.value)
            return undecided("ambiguous", [other_line, conflict])
        # Another segment's figure for the same metric shows that the metric was guessed right.
        doubts -= {"metric"} if elsewhere.slip == "wrong_segment" else set()
        is_precise = conflict.typed.digits > 2
        allowed = {"part", "basis", "grammar"} if is_precise else {"part"}
        if (conflict.binding.settled or is_precise) and doubts <= allowed:
            return Verdict("contradicted", conflict, elsewhere)
    agreeing = [*trial.agreeing, *filter(caution.might_be_meant, trial.tried)]
    is_safe = conflict.settled and conflict.value.sure and not (doubts or agreeing)
    if is_safe and conflict.is_plausible and caution.names_enough(conflict, question):
        return Verdict("contradicted", conflict, slip or Finding(conflict.unexplained_slip))
    return undecided("ambiguous", [*agreeing, conflict])


def _is_off_topic(trial: Trial, finding: Finding) -> bool:
    """The text around is about one segment, and the figure is one's that it never names."""
    line = finding.source and finding.source.line
    if not line or not any(attempt.fit.borrowed for attempt in trial.exact):
        return False
    context = set(trial.question.context)
    return all(name.scope and not name.scope & context for name in line.names)


def of_a_loosely_named_line(trial: Trial) -> Verdict | None:
    """No name fits exactly, so only a slip within the best-fitting line will do."""
    loose = sorted(
        filter(caution.may_show_slip, trial.tried),
        key=lambda attempt: (attempt.fit.rank, attempt.guess, attempt.in_prose),
    )
    if not loose:
        return None
    best = loose[0]
    if trial.agreeing:
        return _taken_from_the_next_row(trial, best)
    if any(
        attempt.match != Match.CONFLICTS
        for attempt in (*trial.tried, *trial.in_unlikely_periods)
        if not attempt.fit.clashes and attempt.fit.distance <= best.fit.distance + 1
    ):
        return None
    for attempt in loose:
        if attempt.fit.distance <= best.fit.distance + caution.SLIGHT_DISTANCE:
            slip = slip_within(attempt, trial.question)
            if trial.shows_slip(attempt, slip):
                return Verdict("contradicted", attempt, slip)
    return None


def _taken_from_the_next_row(trial: Trial, best: Attempt) -> Verdict | None:
    if best.fit.unexplained or trial.question.doubts:
        return None
    for other in trial.agreeing:
        if other.typed.digits > 1 and best.is_beside(other) and trial.is_outranked(other):
            finding = Finding("wrong_segment", other.value, other.binding.series.label)
            return Verdict("contradicted", best, finding)
    return None


def of_the_year_to_date(trial: Trial) -> Verdict | None:
    """A 10-Q gives cash flows only for the year to date, which cannot also be the quarter's."""
    question = trial.question
    if question.measure != "level" or question.doubts or not question.period_stated:
        return None
    later_quarters = [slot for slot in trial.slots[:1] if slot.length == 1 and slot.quarter > 1]
    to_date = [slot.lasting(slot.quarter) for slot in later_quarters]
    for attempt in attempts(question, trial.candidates, to_date):
        value = attempt.value
        is_flow = value.unit == "money" and value.slot and value.slot.length
        is_named = attempt.fit.exact and attempt.binding.terms & glossary().signed
        is_same = attempt.typed.digits > 2 and is_tight(attempt.typed, value)
        if is_flow and is_named and is_same and not attempt.in_prose:
            return Verdict("contradicted", attempt, Finding("wrong_period", value))
    return None
