"""Which advantage a remark in an entry is about, and whether it argues for it or against it.

Entries seldom repeat an advantage's words. So two questions are asked apart: which of the few
advantages is the remark nearest to, and does it read like a verdict on any?
"""

import math
from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np

from moatcheck.kb.search.kept import Matrix
from moatcheck.pipeline.extract.theses.arguments import Argument
from moatcheck.pipeline.extract.theses.candidate import Candidate
from moatcheck.pipeline.extract.theses.cue_lists import weighed
from moatcheck.pipeline.extract.theses.likeness import Likeness

Stance = Literal["argues", "doubts"]

# As near as a remark comes to an advantage, and the log-odds that it then needs to be compared.
NEAREST, WORTH_COMPARING = 6.0, -1.5
# The nearness at which a remark is as likely about something that is not listed.
UNLISTED = 2.0


class Remark(NamedTuple):
    line: Candidate
    subject: Argument
    share: float
    """The chance that it is about this advantage, and nothing else."""
    chance: float
    """That it takes the stance on this advantage."""


def remark_on(
    arguments: Sequence[Argument],
    line: Candidate,
    stance: Stance,
    likeness: Likeness,
    prior: Matrix | float = 0.0,
) -> Remark | None:
    """`prior` is added to how near it is to each."""
    if not arguments or not _may_take(stance, line):
        return None
    near = likeness.nearness(line, [each.gist for each in arguments]) + prior
    share = float(np.exp(near.max()) / np.exp([*near, UNLISTED]).sum())
    if not share:
        return None
    odds = weighed(stance, stance_features(line, near.max()))
    return Remark(line, arguments[int(near.argmax())], share, share / (1 + math.exp(-odds)))


def _may_take(stance: Stance, line: Candidate) -> bool:
    return bool(line.roles) and weighed(stance, stance_features(line, NEAREST)) > WORTH_COMPARING


def stance_features(line: Candidate, nearness: float) -> dict[str, float]:
    return {**line.features(), "mention": line.odds("mention"), "nearness": nearness}
