"""The order in which agreement, doubt and conflict prevail over one another."""

from moatcheck.kb.figures.binding import Binder
from moatcheck.pipeline.check_facts.attempts import Attempt, is_given_finer
from moatcheck.pipeline.check_facts.by_words import caution, contradiction
from moatcheck.pipeline.check_facts.by_words.mentioned import find_mention
from moatcheck.pipeline.check_facts.by_words.reasons import why_undecided
from moatcheck.pipeline.check_facts.by_words.trial import Trial
from moatcheck.pipeline.check_facts.diagnosis import Finding
from moatcheck.pipeline.check_facts.precision import Match, is_tight
from moatcheck.pipeline.check_facts.verdict import Verdict, undecided
from moatcheck.schemas.figures import Question, Status


def decide(binder: Binder, question: Question, rival: bool = False) -> Verdict:
    """`rival`: the figure may be another company's."""
    if question.forecast:
        return undecided("forecast")
    trial = Trial(binder, question)
    verdict = _prevailing(trial)
    if (
        verdict
        and verdict.attempt
        and not _may_be_chance(question, rival, verdict.status, verdict.attempt)
    ):
        return verdict
    reason = why_undecided(trial, verdict, rival)
    near = sorted((a for a in trial.tried if a.fit.is_near), key=lambda a: (a.match, a.fit.rank))
    considered = (verdict and verdict.considered) or near
    return undecided(reason, () if reason == "forecast" else considered)


def _prevailing(trial: Trial) -> Verdict | None:
    question, agreeing = trial.question, trial.agreeing
    conflict, slip = contradiction.likeliest_conflict(trial)
    tabled_slip = bool(conflict and not conflict.in_prose and trial.shows_slip(conflict, slip))
    for attempt in agreeing:
        if attempt.fit.exact and not (tabled_slip and _yields_to_a_slip(attempt)):
            return Verdict("verified", attempt)
    if agreeing and not tabled_slip and not trial.is_outranked(agreeing[0]):
        return Verdict("verified", agreeing[0])
    possible = _not_ruled_out(trial, tabled_slip)
    for attempt in possible if not question.period_stated else ():
        # The paragraph's period was only carried, and the latest year or quarter agrees.
        if attempt not in trial.exact and caution.confirms(attempt) and attempt.typed.digits > 2:
            return Verdict("verified", attempt)
    if tabled_slip and not possible:
        return Verdict("contradicted", conflict, slip)
    mention = None if agreeing or tabled_slip else find_mention(trial.binder.table, question)
    if mention and not mention.power:
        if not trial.is_outranked(mention.attempt):
            return Verdict("verified", mention.attempt)
        possible = possible or [mention.attempt]
    if possible:
        return undecided("ambiguous", possible)
    if conflict:
        return contradiction.of_the_named_line(trial, conflict, slip)
    if mention and not question.doubts:
        return Verdict("contradicted", mention.attempt, Finding("wrong_scale", power=mention.power))
    return contradiction.of_a_loosely_named_line(trial) or contradiction.of_the_year_to_date(trial)


def _not_ruled_out(trial: Trial, tabled_slip: bool) -> list[Attempt]:
    """Exact readings under which the figure may be right. Any one prevents a contradiction."""
    return [
        attempt
        for attempt in (*trial.exact, *trial.in_unlikely_periods)
        if attempt.fit.exact
        and attempt.match != Match.CONFLICTS
        and not (attempt.match == Match.CLOSE and is_given_finer(attempt, trial.exact))
        and not (tabled_slip and _yields_to_a_slip(attempt))
    ]


def _yields_to_a_slip(attempt: Attempt) -> bool:
    """A sentence's period is more easily misread than a table's."""
    return not attempt.value.sure or (attempt.in_prose and attempt.typed.digits > 2)


def _may_be_chance(question: Question, rival: bool, status: Status, attempt: Attempt) -> bool:
    """A figure that may be a forecast or a rival's needs more than a likely coincidence."""
    digits = attempt.typed.digits
    if rival and not _goes_by(attempt, set(question.names)):
        is_weak = digits < 3 or (attempt.typed.is_rate and not attempt.value.entry)
        return is_weak or question.surely_rival or status == "contradicted"
    is_rough = attempt.typed.hedge and digits < 3 and not attempt.repeats_prose
    is_loose = status == "verified" and not is_tight(attempt.typed, attempt.value)
    if "rival" in question.doubts and (is_rough or is_loose):
        return True
    if "forecast" in question.doubts and digits < 3:
        is_level = question.measure in ("level", "share") and digits > 1
        is_todays = is_level and not attempt.typed.hedge
        is_dated = (question.period_stated or is_todays) and status == "verified"
        return not is_dated and not (attempt.in_prose and attempt.fit.matched > 1)
    return False


def _goes_by(attempt: Attempt, names: set[str]) -> bool:
    """Whether the filing itself gives the figure under one of these names."""
    return any(
        names & (name.required | name.implied | name.nearby)
        for line in attempt.binding.series.lines
        for name in line.names
    )
