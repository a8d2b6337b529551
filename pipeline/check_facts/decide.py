"""The one function that makes a verdict."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from moatcheck.kb.figures.table import FactTable
from moatcheck.pipeline.check_facts.chances import chance
from moatcheck.pipeline.check_facts.diagnosis import Finding
from moatcheck.pipeline.check_facts.doubts import in_doubt
from moatcheck.pipeline.check_facts.grounds import Grounds, Weight
from moatcheck.pipeline.check_facts.look_up import Sighting
from moatcheck.pipeline.check_facts.readings import Reading
from moatcheck.pipeline.check_facts.reasons import reason_for
from moatcheck.pipeline.check_facts.weighing import Case
from moatcheck.schemas.figures import Frame, Status, UnverifiableReason

# The chances at which each thing is said. They were set on companies left out of the fit.
TO_VERIFY, TO_LOOK_UP, TO_CONTRADICT = 0.7, 0.8, 0.8
# To contradict where little can have gone unnoticed, and where nothing can.
IF_CLEAR, IF_PLAIN = 0.75, 0.5
_BESIDE_OTHERS = frozenset({"before_confirmed", "before_missed", "after_confirmed", "after_missed"})


@dataclass(frozen=True, slots=True)
class Verdict:
    status: Status
    decided_by: str
    weights: Sequence[Weight] = ()
    """Likeliest first."""
    reading: Reading | None = None
    """The one that decided."""
    finding: Finding | None = None
    reason: UnverifiableReason | None = None
    is_looked_up: bool = False


def decide(
    frame: Frame,
    case: Case,
    found: Grounds,
    sighting: Sighting | None,
    table: FactTable,
    to_contradict: float = TO_CONTRADICT,
) -> Verdict:
    if frame.forecast:
        return Verdict("unverifiable", "rule: forecast", reason="forecast")
    if frame.surely_rival:
        return Verdict("unverifiable", "rule: other company", reason="other_company")

    weights = found.weights
    # The fit knows where agreement misleads, and the plain odds know when digits settle it.
    right = (chance("verified", found.for_it) + found.right) / 2 if found.agreed else 0
    wrong = _chance_of_error(frame, found) if found.accused else 0
    is_wrong = wrong >= min(to_contradict, _least_to_contradict(frame, case, found))
    is_right = right >= TO_VERIFY and not is_wrong and found.plain != "contradicted"
    if found.plain == "verified" or is_right:
        by = _chance(right) if right >= TO_VERIFY else "rule: plain words"
        return Verdict("verified", by, weights, found.agreed)
    doubt = in_doubt(frame, case, found, table) if is_wrong else None
    if is_wrong and not doubt:
        by = _chance(wrong) if wrong >= IF_CLEAR else "rule: plain words"
        return Verdict("contradicted", by, weights, found.accused, found.finding)
    seen = chance("sighted", sighting.clues) if sighting else 0
    if sighting and seen >= TO_LOOK_UP:
        rest = [replace(each, probability=each.probability * (1 - seen)) for each in weights]
        weights = [Weight(sighting.reading, 0, seen), *rest]
        return Verdict("verified", _chance(seen), weights, sighting.reading, is_looked_up=True)

    reason, odds = reason_for(frame, weights, seen, table)
    top = weights[0].meaning
    bar = top.bar if isinstance(top, Reading) and top.match == "agrees" else None
    rule = reason.replace("_", " ") if odds is None else f"{doubt} in doubt" if doubt else bar
    decided_by = f"rule: {rule}" if rule else _chance(odds or 0)
    return Verdict("unverifiable", decided_by, weights, reason=reason)


def _chance_of_error(frame: Frame, found: Grounds) -> float:
    """The trees know only figures, so a direction or a rank rests on its words."""
    return found.wrong_by_words if frame.value is None else chance("contradicted", found.against)


def _least_to_contradict(frame: Frame, case: Case, found: Grounds) -> float:
    """Deep in a text, the plainest words can rest on something unnoticed, which the fit senses."""
    is_early, is_plain = "opens_the_text" in frame.cues, found.plain == "contradicted"
    if not (is_early and is_plain) or "passes_over_words" in frame.cues:
        return IF_CLEAR if is_early or is_plain else TO_CONTRADICT
    is_spelt_out = found.accused and "spelt_out" in found.accused.clues
    is_own = is_spelt_out and {"in_table", "inherits_terms"}.isdisjoint(frame.cues)
    return 0 if is_own or _BESIDE_OTHERS.isdisjoint(case.clues) else IF_PLAIN


def _chance(probability: float) -> str:
    return f"probability {min(probability, 0.99):.2f}"
