"""Decide one figure. Meaning is matched first and value second, and doubt gives no verdict."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal

from moatcheck.kb.figures.binding import Binder
from moatcheck.kb.figures.questions import as_slot
from moatcheck.pipeline.check_facts.attempts import Attempt, attempts
from moatcheck.pipeline.check_facts.candidates import Candidate, candidates, own_terms
from moatcheck.pipeline.check_facts.diagnosis import Finding, slip_elsewhere, slip_within
from moatcheck.pipeline.check_facts.precision import Match, is_tight, nearest_reading
from moatcheck.reading.figures.glossary import glossary
from moatcheck.reading.fiscal import Slot
from moatcheck.schemas.figures import Question, Status, UnverifiableReason

# With no slip to explain it, a figure further off than this is more likely about something else.
FARTHEST_AMOUNT = Decimal("1.7")
FARTHEST_POINTS = 25
# How loosely a name may fit and still confirm a figure, by the digits that agree.
CONFIRMING_DISTANCE = {1: 1.3, 2: 2.4, 3: 4.0, 4: 5.5}
# And how loosely it may fit and still show a slip.
SLIP_DISTANCE = {1: 0.6, 2: 1.3, 3: 2.7, 4: 2.7}


@dataclass(frozen=True, slots=True)
class Verdict:
    status: Status
    attempt: Attempt | None = None
    finding: Finding | None = None
    reason: UnverifiableReason | None = None
    considered: Sequence[Attempt] = field(default_factory=tuple)
    """Shown to the reader where nothing was decided."""
    notes: tuple[str, ...] = ()


def undecided(reason: UnverifiableReason, considered: Sequence[Attempt] = ()) -> Verdict:
    return Verdict("unverifiable", reason=reason, considered=considered)


class Judge:
    def __init__(self, binder: Binder, question: Question, rival: bool = False) -> None:
        self._binder, self._question, self._rival = binder, question, rival
        self._slots = [as_slot(period) for period in question.periods]
        self._other_slots = [as_slot(period) for period in question.other_periods]
        self._doubts = set(question.doubts)

    def decide(self) -> Verdict:
        question = self._question
        if question.forecast:
            return undecided("forecast")
        found = self._likely(candidates(self._binder, question))
        tried = list(attempts(question, found, self._slots))
        others = list(attempts(question, found, self._other_slots))
        covered = any(map(self._binder.table.covers, self._slots))
        if covered and not any(a.fit.exact for a in tried):
            # A yearly disclosure, cited in a paragraph about the quarter.
            if not any(self._confirms(a) for a in tried):
                tried, others = tried + others, []
                self._doubts |= {"period"} if self._other_slots else set()
        verdict = self._weigh(tried, others)
        if verdict and not self._overruled(verdict):
            return verdict
        nearest = sorted(
            (a for a in tried if a.fit.distance < 2), key=lambda a: (a.match, a.fit.rank)
        )
        return undecided(
            self._reason(found, tried, verdict),
            (verdict.considered if verdict and verdict.considered else nearest),
        )

    def _likely(self, found: list[Candidate]) -> list[Candidate]:
        """Once two guesses at an unsaid metric have each found a line, a third is only chance."""
        bound = sorted({c.guess for c in found if c.binding.fit.exact and not _only_prose(c)})
        return [c for c in found if len(bound) < 2 or c.guess <= bound[1]]

    def _weigh(self, tried: list[Attempt], others: list[Attempt]) -> Verdict | None:
        exact = [a for a in tried if a.fit.exact]
        agreeing = sorted(
            (a for a in tried if a.match == Match.AGREES and self._confirms(a)), key=_strength
        )
        firm = [a for a in exact if a.value.sure and not a.in_prose]
        conflict = self._conflict(exact)
        slip = conflict and slip_within(conflict, self._question)
        plain_slip = bool(
            conflict and slip and not conflict.in_prose and self._convincing(conflict, slip)
        )
        for attempt in agreeing:
            if attempt.fit.exact and (attempt.value.sure or not plain_slip):
                return Verdict("verified", attempt)
        if agreeing and not plain_slip:
            best = agreeing[0]
            # Against a line of exactly that name, only the company's own words for the same thing count.
            differs = any(
                a.match == Match.CONFLICTS and a.settled and a.guess <= best.guess for a in firm
            )
            if not differs or (
                not best.fit.narrower
                and best.in_prose
                and best.typed.digits > 1
                and best.fit.distance < 2
            ):
                return Verdict("verified", best)
        rivals = [
            a
            for a in (*exact, *others)
            if a.fit.exact and a.match != Match.CONFLICTS and (a.value.sure or not plain_slip)
        ]
        if rivals:
            return undecided("ambiguous", rivals)
        if conflict:
            return self._contradict(conflict, slip, agreeing, tried)
        return self._contradict_loosely(tried, others)

    def _confirms(self, attempt: Attempt) -> bool:
        """Whether agreement with this line would be more than chance."""
        fit, typed = attempt.fit, attempt.typed
        if attempt.match != Match.AGREES:
            return False
        if fit.exact:
            return (
                attempt.settled
                or typed.digits > 1
                or attempt.guess == 0
                or not attempt.value.inputs
            )
        words = glossary()
        if (
            fit.clashes
            or fit.narrower & (words.bases | {"change", "per_share"})
            or (not is_tight(typed, attempt.value)
            and fit.distance > 1.3)
        ):
            return False
        if attempt.value.inputs and (
            fit.distance > 1.3 + typed.digits // 3 or not attempt.value.settled
        ):
            return False
        allowed = (
            CONFIRMING_DISTANCE[min(typed.digits, 4)]
            + (fit.matched - 1) * 0.8
            - (0.8 if attempt.guess else 0)
        )
        if attempt.in_prose:
            allowed += 0.6 * min(fit.missing, 3)
        return fit.distance <= allowed and fit.unexplained <= fit.matched + typed.digits - 1

    def _conflict(self, exact: list[Attempt]) -> Attempt | None:
        """The conflict to show: the likeliest reading, and of those the nearest value."""
        conflicts = [a for a in exact if a.match == Match.CONFLICTS]
        tabled = [a for a in conflicts if not a.in_prose] or conflicts
        with_slip = [
            a
            for a in tabled
            if (slip := slip_within(a, self._question)) and self._convincing(a, slip)
        ]
        return min(with_slip or tabled, key=self._likeliness, default=None)

    def _likeliness(self, attempt: Attempt) -> tuple[object, ...]:
        is_amount = not attempt.typed.is_rate
        slot = self._slots.index(attempt.slot) if attempt.slot in self._slots else len(self._slots)
        return (
            is_amount and not _is_plausible(attempt),
            not attempt.settled,
            attempt.guess,
            not attempt.value.sure,
            round(_miss(attempt), 1) if is_amount or not self._question.period_stated else 0,
            len(attempt.fit.borrowed),
            slot,
            -attempt.fit.polish,
            not any(line.source == "tagged" for line in attempt.binding.series.lines),
            attempt.value.slack,
        )

    def _convincing(self, attempt: Attempt, slip: Finding) -> bool:
        """Whether the slip is too neat to be chance, and could not be a misreading of ours."""
        digits, question = attempt.typed.digits, self._question
        if slip.slip == "wrong_direction":
            return (
                attempt.value.sure
                and (question.direction is not None or not attempt.typed.is_rate)
                and abs(attempt.value.amount) > 0
            )
        if slip.slip == "wrong_period":
            source = slip.source.slot if slip.source else None
            year_before = bool(
                source
                and source.ordinal < attempt.slot.ordinal
                and (attempt.slot.ordinal - source.ordinal) % 4 == 0
            )
            known = question.period_stated or (
                year_before and self._binder.table.covers(attempt.slot)
            )
            return known and "period" not in self._doubts and digits > 1
        return digits > 1 if slip.slip == "wrong_scale" else digits > 2

    def _contradict(
        self, conflict: Attempt, slip: Finding | None, agreeing: list[Attempt], tried: list[Attempt]
    ) -> Verdict:
        words, question = glossary(), self._question
        if slip and self._convincing(conflict, slip):
            if (
                conflict.typed.digits > 2
                or (not (self._doubts - {"basis"})
                and conflict.value.settled)
                or slip.slip == "wrong_scale"
            ):
                return Verdict("contradicted", conflict, slip)
        if slip and slip.slip == "wrong_period":
            if not question.period_stated or "period" in self._doubts:
                return undecided("ambiguous", [conflict])
        elsewhere = (
            slip_elsewhere(conflict, question, self._binder)
            if conflict.typed.digits > 1 or conflict.typed.is_rate
            else None
        )
        terms = own_terms(question)
        if elsewhere and not slip:
            # Another line's figure shows a slip only if the author named this line in full.
            named_scope = terms - words.metrics - words.bases - words.light - {"per_share"}
            is_basis = elsewhere.slip == "wrong_metric" and _differs_by_basis(elsewhere)
            unsaid = (
                not named_scope
                if elsewhere.slip == "wrong_segment"
                else (not terms & (words.bases if is_basis else words.metrics)
                and not named_scope)
                or (is_basis and not terms & words.bases)
            )
            if unsaid and conflict.typed.digits > 1:
                return undecided(
                    "ambiguous",
                    [replace(conflict, value=elsewhere.source or conflict.value), conflict],
                )
            if (
                not unsaid
                and conflict.typed.digits > 2
                and conflict.binding.settled
                and not self._doubts & {"forecast", "rival"}
            ):
                return Verdict("contradicted", conflict, elsewhere)
        near = [
            a
            for a in tried
            if a.match == Match.AGREES
            and not a.fit.clashes
            and not a.fit.narrower
            and a.fit.distance < 2
            and a.typed.digits > 1
        ]
        safe = (
            (conflict.settled
            and conflict.value.sure
            and not self._doubts
            and not (agreeing or near))
            or (elsewhere and conflict.settled and not self._doubts and not near)
        )
        if safe and (_is_plausible(conflict) or elsewhere) and self._is_named(conflict):
            fallback = Finding(
                "wrong_arithmetic"
                if conflict.value.inputs and conflict.typed.is_rate
                else "wrong_value"
            )
            return Verdict(
                "contradicted",
                conflict,
                slip or (elsewhere if conflict.typed.digits > 1 else None) or fallback,
            )
        return undecided("ambiguous", [*agreeing, *near, conflict])

    def _is_named(self, attempt: Attempt) -> bool:
        """A guessed metric with nothing else, or one common word in a sentence, names too little."""
        words = glossary()
        terms = own_terms(self._question) - words.light - words.bases
        if attempt.in_prose:
            return bool(terms & words.metrics) or attempt.fit.matched > 1
        return bool(terms)

    def _contradict_loosely(self, tried: list[Attempt], others: list[Attempt]) -> Verdict | None:
        """No name fits exactly, so only a slip within the best-fitting line will do."""
        loose = [a for a in tried if not a.fit.clashes and not a.fit.narrower & _structure()]
        if not loose:
            return None
        best = min(a.fit.distance for a in loose)
        if any(
            a.match != Match.CONFLICTS and a.fit.distance <= best + 1 and not a.fit.clashes
            for a in (*loose, *others)
        ):
            return None
        for attempt in sorted(loose, key=lambda a: (a.fit.rank, a.guess, a.in_prose)):
            digits = min(attempt.typed.digits, 4)
            limit = SLIP_DISTANCE[digits] + 0.6 * min(attempt.fit.matched - 1, 2)
            if attempt.fit.distance > min(best + 1.3, limit) or not attempt.value.settled:
                continue
            slip = slip_within(attempt, self._question)
            if (
                slip
                and self._convincing(attempt, slip)
                and (digits > 2 or not self._doubts - {"basis"} or slip.slip == "wrong_scale")
            ):
                return Verdict("contradicted", attempt, slip)
        return None

    def _overruled(self, verdict: Verdict) -> bool:
        """A figure that may be a forecast or a rival's needs more than a likely coincidence."""
        attempt = verdict.attempt
        if not attempt:
            return True
        if self._rival and not set(self._question.names) & attempt.binding.terms:
            return attempt.typed.digits < 3 or verdict.status == "contradicted"
        if "forecast" in self._doubts:
            return (
                attempt.typed.digits < 3
                and not (self._question.period_stated and verdict.status == "verified")
                and not (attempt.in_prose and attempt.fit.matched > 1)
            )
        return False

    def _reason(
        self, found: list[Candidate], tried: list[Attempt], verdict: Verdict | None
    ) -> UnverifiableReason:
        if "forecast" in self._doubts:
            return "forecast"
        if (
            self._rival
            or ("rival" in self._doubts
            and not verdict
            and "market_share" not in self._question.terms)
        ):
            return "other_company"
        if verdict or any(a.fit.exact for a in tried):
            return "ambiguous"
        table, question = self._binder.table, self._question
        needed: list[Slot] = [as_slot(question.base)] if question.base else []
        if not any(map(table.covers, self._slots)) or not all(map(table.covers, needed)):
            return "period_not_covered"
        if any(c.binding.fit.exact and not _only_prose(c) for c in found):
            return "period_not_covered" if question.measure != "cagr" else "ambiguous"
        unread = not own_terms(question) - glossary().light or any(
            not a.fit.clashes and not a.fit.narrower and not a.fit.unexplained for a in tried
        )
        return "ambiguous" if unread else "not_disclosed"


def _structure() -> frozenset[str]:
    words = glossary()
    return words.bases | words.places | {"change", "per_share", "excluding"}


def _differs_by_basis(finding: Finding) -> bool:
    lines = (
        [v.line for v in (finding.source, *finding.source.inputs) if v.line]
        if finding.source
        else []
    )
    return any(name.required & glossary().bases for line in lines for name in line.names)


def _only_prose(candidate: Candidate) -> bool:
    return all(line.source == "prose" for line in candidate.binding.series.lines)


def _strength(attempt: Attempt) -> tuple[object, ...]:
    value = attempt.value
    tight = is_tight(attempt.typed, value)
    return (
        attempt.fit.distance,
        not value.sure,
        not tight,
        attempt.guess,
        not attempt.settled,
        attempt.in_prose,
        bool(value.inputs),
        len(attempt.fit.borrowed),
        -attempt.fit.polish,
        value.slack,
    )


def _miss(attempt: Attempt) -> Decimal:
    size, filed = nearest_reading(attempt.typed, attempt.value).size, abs(attempt.value.amount)
    return abs(size - filed) / max(size, filed, attempt.typed.step)


def _is_plausible(attempt: Attempt) -> bool:
    size, filed = nearest_reading(attempt.typed, attempt.value).size, abs(attempt.value.amount)
    if attempt.value.unit in ("percent", "points"):
        return (
            abs(size - filed) <= FARTHEST_POINTS
            or max(size, filed) <= min(size, filed) * FARTHEST_AMOUNT
        )
    return max(size, filed) <= min(size, filed) * FARTHEST_AMOUNT
