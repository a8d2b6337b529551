"""Decide a report's figures together: each by its own words, then in the light of the others."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date

from moatcheck.kb.figures.binding import Binder
from moatcheck.kb.figures.questions import as_slot
from moatcheck.pipeline.check_facts.attempts import Attempt
from moatcheck.pipeline.check_facts.verdict import Verdict, decide, undecided
from moatcheck.pipeline.check_facts.weighing import Neighbour, Neighbours, Outcome, outcomes, weigh
from moatcheck.schemas.figures import Question

# How many figures on either side may speak to a figure's period.
REACH = 8
LEAST_TO_VERIFY, LEAST_TO_CONTRADICT = 0.9, 0.9
# A verdict reached by the words alone is withdrawn if it is less likely than this.
LEAST_TO_STAND = 0.3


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
        if each.question.forecast or (_is_plain(each, verdict) and not weigh_all):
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
    if verdict.attempt:
        likelihood = weighed[verdict.status][0] if verdict.status in weighed else 0
        if likelihood >= LEAST_TO_STAND:
            return verdict
        verdict = undecided("ambiguous", [verdict.attempt])
    for status, least in (("verified", LEAST_TO_VERIFY), ("contradicted", LEAST_TO_CONTRADICT)):
        for likelihood, outcome in (pair for key, pair in weighed.items() if key == status):
            if likelihood >= least:
                return Verdict(outcome.status, outcome.attempt, outcome.finding)
    return verdict
