"""Decide a report's figures together: each by its own words, then in the light of the others."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date

from moatcheck.kb.figures.binding import Binder
from moatcheck.kb.figures.questions import as_slot
from moatcheck.pipeline.check_facts.attempts import Attempt
from moatcheck.pipeline.check_facts.verdict import Verdict, decide, undecided
from moatcheck.pipeline.check_facts.weighing import Neighbour, Neighbours, Outcome, outcomes, weigh
from moatcheck.schemas.figures import Question, Status

# How many figures on either side may speak to a figure's period.
REACH = 8
LEAST_TO_DECIDE = 0.88
# A verdict reached by the words alone is withdrawn if its opposite is this likely.
LEAST_TO_WITHDRAW = {"verified": 0.9, "contradicted": 0.6}


@dataclass(frozen=True, slots=True)
class Asked:
    question: Question
    sentence: object
    """Equal for the figures of one sentence or row."""
    day: date
    rival: bool = False
    """The figure may be another company's."""


@dataclass(frozen=True, slots=True)
class Ruling:
    verdict: Verdict
    by_words: Verdict
    weighed: Sequence[Outcome] = ()


def rule(binder: Binder, asked: Sequence[Asked], weigh_all: bool = False) -> Iterator[Ruling]:
    """`weigh_all` also weighs figures whose verdict is plain, for fitting the weights."""
    first = [decide(binder, each.question, each.rival) for each in asked]
    anchors = [_anchor(verdict) for verdict in first]
    for position, (each, verdict) in enumerate(zip(asked, first, strict=True)):
        if (
            each.question.forecast
            or not each.question.periods
            or (_is_plain(each, verdict) and not weigh_all)
        ):
            yield Ruling(verdict, verdict)
            continue
        considered = [verdict.attempt] if verdict.attempt else verdict.considered[:3]
        around = Neighbours(each.question, list(_neighbours(asked, anchors, position)), considered)
        found = outcomes(binder, each.question, each.rival, around, each.day)
        final = verdict if _is_plain(each, verdict) else _reviewed(verdict, found)
        if final.attempt and final.status == "contradicted" and "scan" in each.question.doubts:
            # The wrong digit may be the scanner's.
            final = undecided("ambiguous", [final.attempt])
        anchors[position] = _anchor(final) or anchors[position]
        yield Ruling(final, verdict, found)


def _is_plain(asked: Asked, verdict: Verdict) -> bool:
    attempt = verdict.attempt
    if not attempt or verdict.status != "verified" or asked.rival:
        return False
    return attempt.fit.exact and not attempt.fit.borrowed and not asked.question.doubts


def _anchor(verdict: Verdict) -> Attempt | None:
    """The filed figure that the author took, if chance can hardly explain it."""
    attempt, finding = verdict.attempt, verdict.finding
    if not attempt or attempt.typed.digits < 2 or not attempt.value.sure:
        return None
    if finding and finding.slip == "wrong_period" and finding.source and finding.source.slot:
        return attempt.moved_to(finding.source)
    return attempt if verdict.status == "verified" else None


def _neighbours(
    asked: Sequence[Asked], anchors: Sequence[Attempt | None], position: int
) -> Iterator[Neighbour]:
    for other in range(max(0, position - REACH), min(len(asked), position + REACH + 1)):
        if other != position and (attempt := anchors[other]) and asked[other].question.periods:
            read_as = as_slot(asked[other].question.periods[0])
            same_sentence = asked[other].sentence == asked[position].sentence
            yield Neighbour(attempt, read_as, other - position, same_sentence)


def _reviewed(verdict: Verdict, found: Sequence[Outcome]) -> Verdict:
    weighed = weigh(found)
    likelihood = {status: chance for status, (chance, _) in weighed.items()}
    if verdict.attempt:
        opposite: Status = "contradicted" if verdict.status == "verified" else "verified"
        overturned = likelihood.get(opposite, 0) >= LEAST_TO_WITHDRAW[verdict.status]
        if not overturned and not _is_our_misreading(verdict, found):
            return verdict
        verdict = undecided("ambiguous", [verdict.attempt])
    for status, (chance, outcome) in weighed.items():
        if chance >= LEAST_TO_DECIDE and status != "unverifiable":
            misread = _is_our_misreading(Verdict(status, finding=outcome.finding), found)
            return verdict if misread else Verdict(status, outcome.attempt, outcome.finding)
    return verdict


def _is_our_misreading(verdict: Verdict, found: Sequence[Outcome]) -> bool:
    """An author takes one figure from the wrong period. Where three are, the period is misread."""
    is_slip = verdict.finding is not None and verdict.finding.slip == "wrong_period"
    return is_slip and any(each.signs.get("period_misread") for each in found)
