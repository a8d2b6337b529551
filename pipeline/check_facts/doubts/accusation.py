"""An accusation that is about to be made, and what shows its line to be the right one."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from moatcheck.kb.figures.table import FactTable
from moatcheck.pipeline.check_facts.agreement import in_scale_of
from moatcheck.pipeline.check_facts.circumstances import ANCHOR
from moatcheck.pipeline.check_facts.diagnosis import Finding
from moatcheck.pipeline.check_facts.exact import DISTINCT
from moatcheck.pipeline.check_facts.grounds import Grounds
from moatcheck.pipeline.check_facts.readings import Reading
from moatcheck.pipeline.check_facts.weighing import Case
from moatcheck.reading.figures.glossary import glossary
from moatcheck.reading.fiscal import Slot
from moatcheck.schemas.figures import Frame

TYPING_SLIPS = ("transposed_digits", "wrong_scale")
# These are slips in the very value that was filed.
TELLING_SLIPS = (*TYPING_SLIPS, "wrong_direction", "wrong_period")
TELLING_EVIDENCE = 40
# How much of a neighbour, by its probability and nearness, settles a doubt or raises one.
ENOUGH = 0.3


@dataclass(frozen=True)
class Accusation:
    frame: Frame
    case: Case
    grounds: Grounds
    table: FactTable
    reading: Reading
    finding: Finding

    def says(self, *cues: str) -> bool:
        """Whether the figure has all of these."""
        return set(cues).issubset(self.frame.cues)

    def beside(self, outcome: str) -> float:
        """How much of it the neighbouring figures have."""
        return self.case.clues.get(outcome, 0)

    def vote(self, kind: str) -> float:
        """How much the neighbours say so of this reading."""
        return self._votes.get(kind, 0)

    @cached_property
    def _votes(self) -> Mapping[str, float]:
        return self.case.votes_on(self.reading)

    @property
    def line_beside(self) -> float:
        """How much a figure in its sentence confirms this row, or a sentence of the row's name."""
        by_name = self.vote("sentence_same_name") if self.is_of_a_row else 0
        return max(self.vote("sentence_same_line"), by_name)

    @property
    def is_shown(self) -> bool:
        """The slip shows which line was meant."""
        return self.finding.slip in TELLING_SLIPS and self.reading.evidence >= TELLING_EVIDENCE

    @property
    def is_mistyped(self) -> bool:
        """Its digits are this company's past result, whoever and whenever was spoken of before."""
        return self.finding.slip in TYPING_SLIPS and self.reading.evidence >= DISTINCT

    @property
    def is_copied(self) -> bool:
        """Its digits are filed elsewhere, and too many for chance."""
        return bool(self.finding.source) and self.reading.evidence >= DISTINCT

    @property
    def period_copied(self) -> Slot | None:
        """The other period in which the line has this figure."""
        source = self.finding.source
        return source.slot if source and self.finding.slip == "wrong_period" else None

    @property
    def is_above(self) -> bool:
        reading = self.reading
        assert reading.value
        return in_scale_of(reading.typed, reading.value).size > reading.value.amount > 0

    @property
    def exceeds_it(self) -> bool:
        """It is more than a filed total, so it is no part of that, nor any segment's."""
        reading, name = self.reading, self.reading.subject.name
        assert reading.value
        is_amount = reading.ask.measure == "level" and reading.value.unit in ("money", "count")
        adds_up = name.required.isdisjoint(glossary().signed | {"per", "averag", "net_debt"})
        return is_amount and adds_up and self.is_above and not reading.is_astray

    @property
    def is_pointed_to(self) -> bool:
        """By the slip, or by a confirmed figure of the same line in its sentence."""
        return self.is_shown or self.line_beside > ENOUGH

    @property
    def is_among_results(self) -> bool:
        """A sentence with a confirmed figure is about this company's results."""
        looks_ahead = self.says("cue_modal") or self.says("doubt_forecast")
        return self.beside("sentence_confirmed") > 2 * ENOUGH and not looks_ahead

    @property
    def is_anchored(self) -> bool:
        """A figure since the last lead-in is confirmed."""
        return self.beside("run_confirmed") > ANCHOR

    @property
    def is_of_a_row(self) -> bool:
        return "in_prose" not in self.reading.clues
