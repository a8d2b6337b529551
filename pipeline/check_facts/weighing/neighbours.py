"""What the figures around a claim turned out to be. A writer keeps to one period and subject."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from moatcheck.kb.figures.lines import Terms
from moatcheck.kb.figures.slots import as_slot
from moatcheck.pipeline.check_facts.attempts import Attempt
from moatcheck.pipeline.check_facts.precision import Match
from moatcheck.pipeline.check_facts.weighing.signs import Signs, present
from moatcheck.reading.fiscal import Slot
from moatcheck.schemas.figures import Question

MOST_VOTES = 3


@dataclass(frozen=True, slots=True)
class Neighbour:
    attempt: Attempt
    """The filed figure that it agrees with."""
    read_as: Slot
    """The period that its words were taken to mean."""
    distance: int
    """In figures. Negative if it comes earlier."""
    same_sentence: bool


class Neighbours:
    def __init__(
        self,
        question: Question,
        found: Sequence[Neighbour],
        considered: Sequence[Attempt],
        hopes: Sequence[Attempt] = (),
    ) -> None:
        """`considered`: what the figure's own words led to.

        `hopes`: what the undecided figures of its sentence agree with.
        """
        self.considered, self.hopes = considered, hopes
        self.mates = [each for each in found if each.same_sentence]
        earlier = [each for each in found if -3 <= each.distance < 0]
        self._last = max(earlier, key=lambda each: each.distance, default=None)
        self._said = frozenset((*question.terms, *question.sentence))
        self.votes = Counter[Slot]()
        own = self._own = as_slot(question.periods[0])
        self._found = found
        for each in found:
            apart = own.ordinal - each.read_as.ordinal
            same_length = own.length == each.read_as.length or not own.length
            if same_length and (not apart or (each.same_sentence and abs(apart) == 4)):
                self.votes[each.attempt.slot.shifted(apart)] += 1

    def votes_for(self, slot: Slot) -> int:
        return sum(
            count
            for other, count in self.votes.items()
            if other == slot or (other.ordinal == slot.ordinal and not other.length * slot.length)
        )

    def misread_as(self, slot: Slot) -> int:
        """How many figures that were read in this one's period are really from `slot`."""
        return sum(each.read_as == self._own and each.attempt.slot == slot for each in self._found)

    def period_signs(self, slot: Slot, as_read: bool) -> Signs:
        votes = self.votes_for(slot)
        against = self.votes.total() - votes
        return present(
            period_votes=0 if as_read else min(votes, MOST_VOTES),
            period_outvoted=0 if votes else min(against, MOST_VOTES),
        )

    def line_signs(self, attempt: Attempt) -> Signs:
        lines = set(attempt.binding.series.lines)
        mates = [each.attempt for each in self.mates]
        last = self._last and self._last.attempt
        scope = _scope(attempt)
        return present(
            line_of_a_mate=any(lines & set(mate.binding.series.lines) for mate in mates),
            agrees_in_a_pair=attempt.match == Match.AGREES
            and any(_is_pair(attempt, other) for other in (*mates, *self.hopes)),
            beside_a_mate=any(map(attempt.is_beside, mates)),
            scope_of_the_last=bool(last and scope and scope == _scope(last)),
            new_scope_unsaid=bool(last and scope and not scope & (_scope(last) | self._said)),
            leaves_the_last_scope=bool(last and not scope and _scope(last)),
        )


def _is_pair(one: Attempt, other: Attempt) -> bool:
    """Two figures of one line, as an amount and its growth are. Chance seldom gives both."""
    same_line = one.binding.series.lines[0] is other.binding.series.lines[0]
    is_near = abs(one.slot.ordinal - other.slot.ordinal) in (
        0,
        4 * (one.value.unit == other.value.unit),
    )
    is_telling = one.typed.digits + other.typed.digits > 3
    return same_line and is_near and is_telling and one.value.amount != other.value.amount


def _scope(attempt: Attempt) -> Terms:
    return min((name.scope for name in attempt.binding.series.lines[0].names), key=len)
