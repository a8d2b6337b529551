"""A claim set against one series in one period."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal

from moatcheck.kb.figures.binding import Binding
from moatcheck.kb.figures.matching import Fit
from moatcheck.kb.figures.series import Value
from moatcheck.pipeline.check_facts.candidates import Candidate
from moatcheck.pipeline.check_facts.measures import measured
from moatcheck.pipeline.check_facts.precision import Match, Typed, compare, nearest_reading
from moatcheck.reading.figures.glossary import glossary
from moatcheck.reading.fiscal import Slot
from moatcheck.schemas.figures import Question, Slip

# With no slip to explain it, a figure further off than this is more likely about something else.
FARTHEST_FACTOR = Decimal("1.7")
FARTHEST_POINTS = 25


@dataclass(frozen=True, slots=True)
class Attempt:
    binding: Binding
    guess: int
    """As in `Candidate`."""
    slot: Slot
    value: Value
    typed: Typed
    match: Match

    @property
    def fit(self) -> Fit:
        return self.binding.fit

    @property
    def in_prose(self) -> bool:
        return any(entry.figure is None for entry in self.value.entries)

    @property
    def repeats_prose(self) -> bool:
        """The very number that a sentence of the filing gives, which is often as round."""
        return self.in_prose and not self.miss

    @property
    def settled(self) -> bool:
        return self.binding.settled and self.value.settled

    @property
    def miss(self) -> Decimal:
        """How far the figure is from the filed one, from 0 to 1."""
        typed, filed = self._sizes
        return abs(typed - filed) / max(typed, filed, self.typed.step)

    @property
    def is_plausible(self) -> bool:
        """Whether the figure is near enough to be a wrong value of this very line."""
        small, large = sorted(self._sizes)
        is_rate = self.value.unit in ("percent", "points")
        return large <= small * FARTHEST_FACTOR or (is_rate and large - small <= FARTHEST_POINTS)

    @property
    def unexplained_slip(self) -> Slip:
        """What a conflict is called where nothing shows how it came about."""
        return "wrong_arithmetic" if self.value.inputs and self.typed.is_rate else "wrong_value"

    @property
    def _sizes(self) -> tuple[Decimal, Decimal]:
        return nearest_reading(self.typed, self.value).size, abs(self.value.amount)

    def is_told_like(self, other: "Attempt") -> bool:
        """Both are sentences' short percentages, as when a filing gives each part's share."""
        is_short_rate = self.typed.is_rate and self.typed.digits < 3
        return is_short_rate and self.in_prose and other.in_prose

    def is_beside(self, other: "Attempt") -> bool:
        return bool(self.value.places & other.value.places)

    def moved_to(self, value: Value) -> "Attempt":
        """With the same series' value in another period, which the figure agrees with."""
        return replace(self, value=value, slot=value.slot or self.slot, match=Match.AGREES)


def attempts(
    question: Question, found: Sequence[Candidate], slots: Sequence[Slot]
) -> Iterator[Attempt]:
    for candidate in found:
        binding = candidate.binding
        typed = Typed.of(question, expected_sign(question, binding))
        for slot in slots:
            for value in measured(binding.series, question, slot):
                yield Attempt(binding, candidate.guess, slot, value, typed, compare(typed, value))


def expected_sign(question: Question, binding: Binding) -> int:
    """1 or −1 where the author's words fix the sign, else 0."""
    words, direction = glossary(), question.direction
    if question.measure in ("level", "share"):
        is_rate = any(line.is_rate for line in binding.series.lines)
        if direction == "either" or not (binding.terms & words.signed or is_rate):
            return 0
        return -1 if direction == "down" else 1
    if direction in ("better", "worse"):
        if not binding.terms & (words.lower_is_better | words.signed | {"revenue"}):
            return 0
        return 1 if (direction == "better") != bool(binding.terms & words.lower_is_better) else -1
    return {"up": 1, "down": -1}.get(direction or "", 0)


def is_given_finer(rounded: Attempt, tried: Sequence[Attempt]) -> bool:
    """A sentence's "$0.5 billion" leaves no doubt where a table gives $481.2 million."""
    coarse = rounded.value
    return any(
        other.match == Match.CONFLICTS
        and other.slot == rounded.slot
        and other.binding.terms == rounded.binding.terms
        and other.value.settled
        and other.value.slack * 5 < coarse.slack
        and abs(other.value.amount - coarse.amount) <= coarse.slack
        for other in tried
    )
