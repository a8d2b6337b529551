"""Decide a report's figures together: each by its own words, then in the light of the others."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from itertools import groupby

from moatcheck.kb.figures.binding import Binder
from moatcheck.kb.figures.lines import Line
from moatcheck.kb.figures.slots import as_slot
from moatcheck.pipeline.check_facts.attempts import Attempt
from moatcheck.pipeline.check_facts.by_words import decide
from moatcheck.pipeline.check_facts.lookalikes import may_be_filed, may_be_meant
from moatcheck.pipeline.check_facts.mates import reconciled
from moatcheck.pipeline.check_facts.verdict import Verdict, undecided
from moatcheck.pipeline.check_facts.weighing import Neighbour, Neighbours, Outcome, outcomes, weigh
from moatcheck.reading.figures.glossary import glossary
from moatcheck.schemas.figures import DOUBTS_OF_THE_FILE, Question

# How many figures on either side may speak to a figure's period.
REACH = 8
# How far apart two figures of one line may stand, and how many lines each may suggest.
PAIR_REACH, MOST_HOPES = 2, 2
# A figure that is decided may point its neighbour to a line, and that one the next.
PASSES = 3
# Probabilities, set on the labelled reports so that false verdicts stay near one in a hundred.
LEAST_TO_DECIDE = 0.85
LEAST_TO_SUSPECT = 0.5
LEAST_TO_TURN = 0.97
LEAST_SECOND_OPINION = 0.35
# A verdict reached by the words alone is withdrawn if its opposite is this likely.
LEAST_TO_WITHDRAW = {"verified": 0.87, "contradicted": 0.6}
# Nothing in these shows that the conflicting line is the one that the author meant.
_MAY_BE_ANOTHER_LINES = ("wrong_value", "wrong_arithmetic", "wrong_metric")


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


def rule(binder: Binder, asked: Sequence[Asked], weigh_all: bool = False) -> list[Ruling]:
    """`weigh_all` also weighs figures whose verdict is plain, for fitting the weights."""
    return _Report(binder, asked, weigh_all).rule()


class _Report:
    def __init__(self, binder: Binder, asked: Sequence[Asked], weigh_all: bool) -> None:
        self._binder, self._asked, self._weigh_all = binder, asked, weigh_all
        first = (decide(binder, each.question, each.rival) for each in asked)
        self._rulings = [Ruling(verdict, verdict) for verdict in first]
        self._anchors = [_anchor(ruling.verdict) for ruling in self._rulings]
        self._known: dict[int, set[Line]] = {}
        """The lines that each figure's sentence pointed to when it was last weighed."""

    def rule(self) -> list[Ruling]:
        places = range(len(self._asked))
        for _, group in groupby(places, key=lambda position: self._asked[position].sentence):
            sentence = list(group)
            for position in sentence * PASSES:
                self._review(position, sentence)
            self._reconcile(sentence)
        return self._rulings

    def _reconcile(self, sentence: Sequence[int]) -> None:
        verdicts = {position: self._rulings[position].verdict for position in sentence}
        for position, verdict in verdicts.items():
            mates = [other for place, other in verdicts.items() if place != position]
            final = reconciled(verdict, self._asked[position].question, mates)
            self._rulings[position] = replace(self._rulings[position], verdict=final)

    def _review(self, position: int, sentence: Sequence[int]) -> None:
        """Again only if it is undecided, and its sentence has since pointed to another line."""
        each, ruling = self._asked[position], self._rulings[position]
        question, verdict = each.question, ruling.by_words
        is_plain = _is_plain(each, verdict)
        if question.forecast or not question.periods or (is_plain and not self._weigh_all):
            return
        mates = [other for other in sentence if 0 < abs(other - position) <= PAIR_REACH]
        hopes = [attempt for other in mates for attempt in _hopes(self._rulings[other])]
        pointed = (*hopes, *filter(None, (self._anchors[other] for other in mates)))
        lines = {line for attempt in pointed for line in attempt.binding.series.lines}
        if position in self._known and (ruling.verdict.attempt or lines <= self._known[position]):
            return
        self._known[position] = lines
        considered = [verdict.attempt] if verdict.attempt else verdict.considered[:3]
        neighbours = list(_neighbours(self._asked, self._anchors, position))
        around = Neighbours(question, neighbours, considered, hopes)
        found = outcomes(self._binder, question, each.rival, around, each.day)
        final = verdict if is_plain else _reviewed(verdict, found, question.period_stated)
        final = self._in_the_authors_favour(final, each, is_alone=len(sentence) == 1)
        self._anchors[position] = _anchor(final) or self._anchors[position]
        self._rulings[position] = Ruling(final, verdict, found)

    def _in_the_authors_favour(self, verdict: Verdict, asked: Asked, is_alone: bool) -> Verdict:
        """Withdraw what would cost points, where the fault may be ours."""
        question, attempt = asked.question, verdict.attempt
        if verdict.reason in ("not_disclosed", "other_company"):
            likely = may_be_filed(self._binder, question, asked.rival)
            return undecided("ambiguous", likely) if likely else verdict
        if not attempt or verdict.status != "contradicted":
            return verdict
        slip = verdict.finding and verdict.finding.slip
        # Among several figures, another segment's name may belong to another of them.
        is_open = slip in _MAY_BE_ANOTHER_LINES or (slip == "wrong_segment" and is_alone)
        if is_open and (meant := may_be_meant(self._binder, question, attempt)):
            return undecided("ambiguous", [*meant, attempt])
        # With no unit, "3.4" may be a section's number or anything else.
        is_bare = question.unit == "plain" and attempt.typed.digits < 3
        has_metric = glossary().metrics.intersection(question.terms)
        is_guessed = is_bare and attempt.value.unit == "money" and not has_metric
        is_doubted = is_guessed or DOUBTS_OF_THE_FILE.intersection(question.doubts)
        return undecided("ambiguous", [attempt]) if is_doubted else verdict


def _hopes(ruling: Ruling) -> list[Attempt]:
    """What a figure that is still undecided agrees with."""
    agreeing = [each.attempt for each in ruling.weighed if each.status == "verified"]
    return [] if ruling.verdict.attempt else [*filter(None, agreeing[:MOST_HOPES])]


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


def _reviewed(verdict: Verdict, found: Sequence[Outcome], period_stated: bool) -> Verdict:
    """The weighing may decide what the words left open, or withdraw a verdict.

    It turns one round only where the words gave no period, and another one plainly agrees.
    """
    fitted, judged = weigh(found), weigh(found, fitted=False)
    right, confirmation = fitted.get("verified", (0, None))
    wrong, conflict = fitted.get("contradicted", (0, None))
    # Fitted weights alone are too sure of errors, so the first ones are asked as well.
    second_opinion = judged["contradicted"][0] if conflict else 0
    if verdict.attempt:
        may_turn = verdict.status == "contradicted" and not period_stated and right >= LEAST_TO_TURN
        if may_turn and confirmation and confirmation.signs.get("period_votes"):
            return Verdict("verified", confirmation.attempt)
        opposite = min(wrong, second_opinion) if verdict.status == "verified" else right
        if opposite >= LEAST_TO_WITHDRAW[verdict.status] or _is_our_misreading(verdict, found):
            return undecided("ambiguous", [verdict.attempt])
    elif confirmation and right >= LEAST_TO_DECIDE:
        return Verdict("verified", confirmation.attempt)
    elif conflict and wrong >= LEAST_TO_DECIDE and second_opinion >= LEAST_SECOND_OPINION:
        final = Verdict("contradicted", conflict.attempt, conflict.finding)
        return verdict if _is_our_misreading(final, found) else final
    elif verdict.reason == "not_disclosed" and right + wrong >= LEAST_TO_SUSPECT:
        # "Not disclosed" costs the author points, so it is not said of what may well be filed.
        likely = (each.attempt for each in (confirmation, conflict) if each)
        return undecided("ambiguous", [*filter(None, likely)])
    return verdict


def _is_our_misreading(verdict: Verdict, found: Sequence[Outcome]) -> bool:
    """An author takes one figure from the wrong period. Where three are, the period is misread."""
    is_slip = verdict.finding is not None and verdict.finding.slip == "wrong_period"
    return is_slip and any(each.signs.get("period_misread") for each in found)
