"""An accusation that is about to be made, and what shows its line to be the right one."""

from dataclasses import dataclass
from functools import cached_property

from moatcheck.kb.figures.table import FactTable
from moatcheck.pipeline.check_facts.diagnosis import Finding
from moatcheck.pipeline.check_facts.exact import DISTINCT
from moatcheck.pipeline.check_facts.grounds import ANCHOR, Grounds
from moatcheck.pipeline.check_facts.readings import Reading
from moatcheck.pipeline.check_facts.weighing import Case
from moatcheck.pipeline.check_facts.words import Clues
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

    @cached_property
    def votes(self) -> Clues:
        """What the neighbours say of this reading."""
        own = (self.reading.subject.clues, self.reading.clues)
        return next(row.clues[-1] for row in self.case.rows if row.clues[:2] == own)

    @property
    def is_shown(self) -> bool:
        """The slip shows which line was meant."""
        return self.finding.slip in TELLING_SLIPS and self.reading.evidence >= TELLING_EVIDENCE

    @property
    def is_mistyped(self) -> bool:
        """Its digits are this company's past result, whoever and whenever was spoken of before."""
        return self.finding.slip in TYPING_SLIPS and self.reading.evidence >= DISTINCT

    @property
    def is_pointed_to(self) -> bool:
        """By the slip, or by a confirmed figure of the same line in its sentence."""
        return self.is_shown or self.votes.get("sentence_same_line", 0) > ENOUGH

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
