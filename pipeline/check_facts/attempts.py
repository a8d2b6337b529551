"""A claim set against one series in one period."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from moatcheck.kb.figures.binding import Binding
from moatcheck.kb.figures.matching import Fit
from moatcheck.kb.figures.series import Value
from moatcheck.pipeline.check_facts.candidates import Candidate
from moatcheck.pipeline.check_facts.measures import measured
from moatcheck.pipeline.check_facts.precision import Match, Typed, compare
from moatcheck.reading.figures.glossary import glossary
from moatcheck.reading.fiscal import Slot
from moatcheck.schemas.figures import Question


@dataclass(frozen=True, slots=True)
class Attempt:
    binding: Binding
    guess: int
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
    def settled(self) -> bool:
        return self.binding.settled and self.value.settled

    @property
    def places(self) -> set[tuple[str, int]]:
        """The tables and paragraphs that its value comes from."""
        return {(entry.filing.id, entry.passage) for entry in self.value.entries}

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
