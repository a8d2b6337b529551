"""Decide one figure. Meaning is matched first and value second, and doubt gives no verdict."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from moatcheck.kb.figures.binding import Binder
from moatcheck.kb.figures.matching import Wanted
from moatcheck.kb.figures.questions import as_slot
from moatcheck.pipeline.check_facts import caution
from moatcheck.pipeline.check_facts.attempts import Attempt, attempts
from moatcheck.pipeline.check_facts.candidates import Candidate, candidates, own_terms
from moatcheck.pipeline.check_facts.diagnosis import Finding, slip_elsewhere, slip_within
from moatcheck.pipeline.check_facts.mentioned import find_mention
from moatcheck.pipeline.check_facts.precision import Match, is_tight
from moatcheck.reading.figures.glossary import glossary
from moatcheck.schemas.figures import Question, Status, UnverifiableReason

MOST_CONFLICTS = 16


@dataclass(frozen=True, slots=True)
class Verdict:
    status: Status
    attempt: Attempt | None = None
    finding: Finding | None = None
    reason: UnverifiableReason | None = None
    considered: Sequence[Attempt] = ()
    """Shown to the reader where nothing was decided."""


def undecided(reason: UnverifiableReason, considered: Sequence[Attempt] = ()) -> Verdict:
    return Verdict("unverifiable", reason=reason, considered=considered)


def decide(binder: Binder, question: Question, rival: bool = False) -> Verdict:
    """`rival`: the figure may be another company's."""
    return (
        undecided("forecast") if question.forecast else _Hearing(binder, question, rival).decide()
    )


class _Hearing:
    def __init__(self, binder: Binder, question: Question, rival: bool) -> None:
        self.binder, self.question, self.rival = binder, question, rival
        self.slots = [as_slot(period) for period in question.periods]
        self.found = _likely(candidates(binder, question))
        self.tried = list(attempts(question, self.found, self.slots))
        self.others = list(
            attempts(question, self.found, [as_slot(p) for p in question.other_periods])
        )
        if self._needs_spare_periods():
            spare = [as_slot(period) for period in question.spare_periods]
            self.tried += attempts(question, self.found, spare)
            self.others = [attempt for attempt in self.others if attempt.slot not in spare]
        self.exact = [attempt for attempt in self.tried if attempt.fit.exact]

    def _needs_spare_periods(self) -> bool:
        """A yearly disclosure may be cited in a paragraph about the quarter."""
        covered = any(map(self.binder.table.covers, self.slots))
        return covered and not any(a.fit.exact or caution.confirms(a) for a in self.tried)

    def decide(self) -> Verdict:
        verdict = self._weigh()
        if verdict and verdict.attempt and not self._may_be_chance(verdict.status, verdict.attempt):
            return verdict
        near = sorted(
            (a for a in self.tried if a.fit.distance < 2), key=lambda a: (a.match, a.fit.rank)
        )
        reason, considered = self._reason(verdict), (verdict and verdict.considered) or near
        return undecided(reason, () if reason == "forecast" else considered)

    def _weigh(self) -> Verdict | None:
        conflict, slip = self._conflict()
        plain_slip = bool(
            conflict and slip and not conflict.in_prose and self._shows_slip(conflict, slip)
        )
        agreeing = sorted(filter(caution.confirms, self.tried), key=caution.strength)
        for attempt in agreeing:
            if attempt.fit.exact and not (plain_slip and self._yields_to_slip(attempt)):
                return Verdict("verified", attempt)
        if agreeing and not plain_slip and not self._outranked(agreeing[0]):
            return Verdict("verified", agreeing[0])
        rivals = [
            attempt
            for attempt in (*self.exact, *self.others)
            if attempt.fit.exact
            and attempt.match != Match.CONFLICTS
            and not (attempt.match == Match.CLOSE and caution.is_given_finer(attempt, self.exact))
            and not (plain_slip and self._yields_to_slip(attempt))
        ]
        for attempt in rivals:
            # The paragraph's period was only carried, and the latest year or quarter agrees.
            if (
                attempt not in self.exact
                and caution.confirms(attempt)
                and attempt.typed.digits > 2
                and not self.question.period_stated
            ):
                return Verdict("verified", attempt)
        if plain_slip and conflict and not rivals:
            return Verdict("contradicted", conflict, slip)
        mention = None if agreeing or plain_slip else find_mention(self.binder.table, self.question)
        if mention and not mention.power and not self._outranked(mention.attempt):
            return Verdict("verified", mention.attempt)
        if rivals or (mention and not mention.power):
            return undecided("ambiguous", rivals or [mention.attempt] if mention else rivals)
        if conflict:
            return self._contradict(conflict, slip, agreeing)
        if mention and not self.question.doubts:
            return Verdict(
                "contradicted", mention.attempt, Finding("wrong_scale", power=mention.power)
            )
        return self._contradict_loosely(agreeing) or self._year_to_date()

    def _yields_to_slip(self, attempt: Attempt) -> bool:
        """A sentence's period is more easily misread than a table's."""
        return not attempt.value.sure or (attempt.in_prose and attempt.typed.digits > 2)

    def _outranked(self, loose: Attempt) -> bool:
        """Whether a line that fits the words better says otherwise."""
        for other in self.tried:
            if (
                other.match != Match.CONFLICTS
                or not (other.settled and other.value.sure)
                or other.guess > loose.guess
            ):
                continue
            if other.fit.exact and not other.in_prose:
                # Only the company's own words for the same thing stand against a line of that name.
                if (
                    loose.fit.narrower
                    or not loose.in_prose
                    or loose.typed.digits < 2
                    or (loose.fit.distance >= 2 and loose.typed.digits < 3)
                ):
                    return True
            elif (
                caution.is_beside(other, loose)
                and other.fit.unexplained < loose.fit.unexplained
                and other.fit.distance < loose.fit.distance
            ):
                return True
        return False

    def _conflict(self) -> tuple[Attempt | None, Finding | None]:
        """The conflict to show: one with a slip in it, else the likeliest reading."""
        conflicts = [attempt for attempt in self.exact if attempt.match == Match.CONFLICTS]
        conflicts = sorted(
            [a for a in conflicts if not a.in_prose] or conflicts, key=self._likeliness
        )
        distinct = [
            a
            for i, a in enumerate(conflicts)
            if all(a.value.amount != b.value.amount for b in conflicts[:i])
        ]
        slips = [
            (attempt, slip_within(attempt, self.question)) for attempt in distinct[:MOST_CONFLICTS]
        ]
        plain = [
            (attempt, slip) for attempt, slip in slips if slip and self._shows_slip(attempt, slip)
        ]
        return next(iter(plain or slips), (None, None))

    def _likeliness(self, attempt: Attempt) -> tuple[object, ...]:
        by_size = not attempt.typed.is_rate or not self.question.period_stated
        return (
            not attempt.typed.is_rate and not caution.is_plausible(attempt),
            not attempt.settled,
            attempt.guess,
            not attempt.value.sure,
            round(caution.miss(attempt), 1) if by_size else 0,
            len(attempt.fit.borrowed),
            self.slots.index(attempt.slot) if attempt.slot in self.slots else len(self.slots),
            -attempt.fit.polish,
            not any(line.source == "tagged" for line in attempt.binding.series.lines),
            attempt.value.slack,
        )

    def _shows_slip(self, attempt: Attempt, slip: Finding) -> bool:
        return caution.shows_slip(
            attempt, slip, self.question, self.binder.table.covers(attempt.slot)
        )

    def _contradict(
        self, conflict: Attempt, slip: Finding | None, agreeing: list[Attempt]
    ) -> Verdict:
        question, digits = self.question, conflict.typed.digits
        if slip and self._shows_slip(conflict, slip):
            return Verdict("contradicted", conflict, slip)
        if (
            slip
            and slip.slip == "wrong_period"
            and digits > 1
            and (not question.period_stated or "period" in question.doubts)
        ):
            return undecided("ambiguous", [conflict])
        elsewhere = (
            slip_elsewhere(conflict, question, self.binder) if digits > 1 and not slip else None
        )
        if elsewhere and not (
            caution.names_the_difference(elsewhere, question) or self._is_off_topic(elsewhere)
        ):
            return undecided(
                "ambiguous", [replace(conflict, value=elsewhere.source or conflict.value), conflict]
            )
        doubts = set(question.doubts)
        doubts -= {"metric"} if elsewhere and elsewhere.slip == "wrong_segment" else set()
        doubts |= set() if conflict.slot in self.slots else {"period"}
        if (
            elsewhere
            and (conflict.binding.settled or digits > 2)
            and not doubts - ({"part", "basis", "grammar"} if digits > 2 else {"part"})
        ):
            return Verdict("contradicted", conflict, elsewhere)
        near = [a for a in self.tried if caution.might_be_meant(a)]
        is_safe = conflict.settled and conflict.value.sure and not (doubts or agreeing or near)
        if is_safe and caution.is_plausible(conflict) and caution.names_enough(conflict, question):
            worked_out = conflict.value.inputs and conflict.typed.is_rate
            return Verdict(
                "contradicted",
                conflict,
                slip or Finding("wrong_arithmetic" if worked_out else "wrong_value"),
            )
        return undecided("ambiguous", [*agreeing, *near, conflict])

    def _is_off_topic(self, finding: Finding) -> bool:
        """The text around is about one segment, and the figure is one's that it never names."""
        line = finding.source and finding.source.line
        if not line or not any(attempt.fit.borrowed for attempt in self.exact):
            return False
        context = set(self.question.context)
        return all(name.scope and not name.scope & context for name in line.names)

    def _contradict_loosely(self, agreeing: list[Attempt]) -> Verdict | None:
        """No name fits exactly, so only a slip within the best-fitting line will do."""
        loose = sorted(
            filter(caution.may_show_slip, self.tried),
            key=lambda a: (a.fit.rank, a.guess, a.in_prose),
        )
        if not loose:
            return None
        best = loose[0]
        for other in agreeing:
            if (
                caution.is_beside(best, other)
                and self._outranked(other)
                and other.typed.digits > 1
                and not best.fit.unexplained
                and not self.question.doubts
            ):
                return Verdict(
                    "contradicted",
                    best,
                    Finding("wrong_segment", other.value, other.binding.series.label),
                )
        fitting = (
            a
            for a in (*self.tried, *self.others)
            if not a.fit.clashes and a.fit.distance <= best.fit.distance + 1
        )
        if agreeing or any(attempt.match != Match.CONFLICTS for attempt in fitting):
            return None
        for attempt in loose:
            slip = (
                slip_within(attempt, self.question)
                if attempt.fit.distance <= best.fit.distance + 1.3
                else None
            )
            if slip and self._shows_slip(attempt, slip):
                return Verdict("contradicted", attempt, slip)
        return None

    def _year_to_date(self) -> Verdict | None:
        """A 10-Q gives cash flows only for the year to date, which cannot also be the quarter's."""
        slot = self.slots[0] if self.slots else None
        if (
            not slot
            or slot.length != 1
            or slot.quarter == 1
            or self.question.measure != "level"
            or not self.question.period_stated
            or self.question.doubts
        ):
            return None
        for attempt in attempts(self.question, self.found, [slot.lasting(slot.quarter)]):
            is_flow = (
                attempt.value.unit == "money" and attempt.value.slot and attempt.value.slot.length
            )
            if (
                attempt.fit.exact
                and is_flow
                and not attempt.in_prose
                and attempt.typed.digits > 2
                and is_tight(attempt.typed, attempt.value)
                and attempt.binding.terms & glossary().signed
            ):
                return Verdict("contradicted", attempt, Finding("wrong_period", attempt.value))
        return None

    def _may_be_chance(self, status: Status, attempt: Attempt) -> bool:
        """A figure that may be a forecast or a rival's needs more than a likely coincidence."""
        question, digits = self.question, attempt.typed.digits
        if self.rival:
            named = (
                name.required | name.implied | name.nearby
                for line in attempt.binding.series.lines
                for name in line.names
            )
            if not any(terms & set(question.names) for terms in named):
                is_weak = digits < 3 or (attempt.typed.is_rate and not attempt.value.entry)
                return is_weak or question.surely_rival or status == "contradicted"
        is_rough = attempt.typed.hedge and (digits < 3 and not attempt.in_prose)
        if "rival" in question.doubts and is_rough:
            return True
        if "forecast" in question.doubts and digits < 3:
            is_level = question.measure in ("level", "share") and digits > 1
            is_dated = (question.period_stated or is_level) and status == "verified"
            return not is_dated and not (attempt.in_prose and attempt.fit.matched > 1)
        return False

    def _has_both_parts(self) -> bool:
        """If a ratio's parts are both filed, it is we who could not work it out."""
        parts = (own_terms(self.question), frozenset(self.question.over or ()))
        return all(
            part and any(fit.distance < 1 for fit in self.binder.fits(Wanted(part)).values())
            for part in parts
        )

    def _reason(self, verdict: Verdict | None) -> UnverifiableReason:
        question, table = self.question, self.binder.table
        if "forecast" in question.doubts:
            return "forecast"
        if self.rival or (
            "rival" in question.doubts
            and not (verdict and verdict.attempt)
            and "market_share" not in question.terms
        ):
            return "other_company"
        if verdict or self.exact:
            return "ambiguous"
        if not any(map(table.covers, self.slots)) or (
            question.base and not table.covers(as_slot(question.base))
        ):
            return "period_not_covered"
        if any(c.binding.fit.exact and not _only_prose(c) for c in self.found):
            return "ambiguous" if question.measure == "cagr" else "period_not_covered"
        unread = not own_terms(question) - glossary().light
        nearly = any(
            a.fit.distance < 2 and not a.fit.narrower and not a.fit.unexplained for a in self.tried
        )
        return "ambiguous" if unread or nearly or self._has_both_parts() else "not_disclosed"


def _likely(found: list[Candidate]) -> list[Candidate]:
    """Once two guesses at an unsaid metric have each found a line, a third is only chance."""
    bound = sorted({c.guess for c in found if c.binding.fit.exact and not _only_prose(c)})
    return [c for c in found if len(bound) < 2 or c.guess <= bound[1]]


def _only_prose(candidate: Candidate) -> bool:
    return all(line.source == "prose" for line in candidate.binding.series.lines)
