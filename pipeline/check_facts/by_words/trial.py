"""One figure set against every series that its words could mean, in each of its periods."""

from moatcheck.kb.figures.binding import Binder
from moatcheck.kb.figures.series import same_time
from moatcheck.kb.figures.slots import as_slot
from moatcheck.pipeline.check_facts.attempts import Attempt, attempts
from moatcheck.pipeline.check_facts.by_words import caution
from moatcheck.pipeline.check_facts.candidates import Candidate, candidates
from moatcheck.pipeline.check_facts.diagnosis import Finding
from moatcheck.pipeline.check_facts.precision import Match
from moatcheck.pipeline.check_facts.subjects import is_of_another_subject
from moatcheck.reading.fiscal import Slot
from moatcheck.schemas.figures import Question


class Trial:
    def __init__(self, binder: Binder, question: Question) -> None:
        self.binder, self.question = binder, question
        self.slots = [as_slot(period) for period in question.periods]
        self.candidates = _likely(candidates(binder, question))
        self.tried = self._attempts(self.slots)
        self.in_unlikely_periods = self._attempts([*map(as_slot, question.other_periods)])
        if self._needs_spare_periods():
            spare = [as_slot(period) for period in question.spare_periods]
            self.tried += self._attempts(spare)
            self.in_unlikely_periods = [a for a in self.in_unlikely_periods if a.slot not in spare]
        self.exact = [attempt for attempt in self.tried if attempt.fit.exact]
        self.agreeing = sorted(filter(caution.confirms, self.tried), key=caution.strength)
        """Those that would confirm the figure, strongest first."""

    @property
    def is_covered(self) -> bool:
        return any(map(self.binder.table.covers, self.slots))

    def shows_slip(self, attempt: Attempt, slip: Finding | None) -> bool:
        covered = self.binder.table.covers(attempt.slot)
        return slip is not None and caution.shows_slip(attempt, slip, self.question, covered)

    def is_outranked(self, loose: Attempt) -> bool:
        """Whether a line that fits the words better says otherwise."""
        return any(
            other.match == Match.CONFLICTS
            and other.settled
            and (other.value.sure or not loose.value.sure)
            and other.guess <= loose.guess
            and _fits_better(other, loose)
            for other in self.tried
        )

    def _attempts(self, slots: list[Slot]) -> list[Attempt]:
        found = attempts(self.question, self.candidates, slots)
        return [each for each in found if not is_of_another_subject(each, self.question)]

    def _needs_spare_periods(self) -> bool:
        """A yearly disclosure may be cited in a paragraph about the quarter."""
        return self.is_covered and not any(
            a.fit.exact or caution.confirms(a) or _is_a_near_row(a) for a in self.tried
        )


def _is_a_near_row(attempt: Attempt) -> bool:
    fit = attempt.fit
    return (
        fit.is_near and fit.matched > 1 and not (fit.missing or attempt.in_prose or attempt.guess)
    )


def _likely(found: list[Candidate]) -> list[Candidate]:
    """Once two guesses at an unsaid metric have each found a line, a third is only chance."""
    bound = sorted({candidate.guess for candidate in found if candidate.is_exact_row})
    return [candidate for candidate in found if len(bound) < 2 or candidate.guess <= bound[1]]


def _fits_better(other: Attempt, loose: Attempt) -> bool:
    if other.fit.exact and not other.in_prose:
        # Only the company's own words for the same thing stand against a line of that name.
        least_digits = 2 if loose.fit.is_near else 3
        return bool(loose.fit.narrower) or not loose.in_prose or loose.typed.digits < least_digits
    told = loose.value.slot if loose.in_prose else None
    if told and not same_time(told, other.slot) and _is_a_near_row(other):
        return True
    is_told_alike = other.is_told_like(loose)
    return (
        (other.is_beside(loose) or (is_told_alike and other.fit.matched > loose.fit.matched))
        and other.fit.unexplained < loose.fit.unexplained
        and other.fit.distance < loose.fit.distance
    )
