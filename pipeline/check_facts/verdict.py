"""What was decided about one figure, before it is written up for the reader."""

from collections.abc import Sequence
from dataclasses import dataclass

from moatcheck.pipeline.check_facts.attempts import Attempt
from moatcheck.pipeline.check_facts.diagnosis import Finding
from moatcheck.schemas.figures import Status, UnverifiableReason


@dataclass(frozen=True, slots=True)
class Verdict:
    status: Status
    attempt: Attempt | None = None
    """The filed value that decided it."""
    finding: Finding | None = None
    """For a contradiction, the likely slip."""
    reason: UnverifiableReason | None = None
    considered: Sequence[Attempt] = ()
    """Shown to the reader where nothing was decided."""


def undecided(reason: UnverifiableReason, considered: Sequence[Attempt] = ()) -> Verdict:
    return Verdict("unverifiable", reason=reason, considered=considered)
