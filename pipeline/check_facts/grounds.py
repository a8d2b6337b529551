"""The grounds for calling a figure right, and for calling it wrong, once its value is seen."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from moatcheck.kb.figures.lines import CHANGE
from moatcheck.kb.figures.table import FactTable
from moatcheck.pipeline.check_facts.circumstances import (
    Weighed,
    against_a_conflict,
    of_reading,
    of_slip,
    printed_elsewhere,
    unsaid_agreement,
)
from moatcheck.pipeline.check_facts.diagnosis import (
    SLIP_BY_CHANCE,
    Finding,
    diagnose,
    has_filed_digits,
)
from moatcheck.pipeline.check_facts.exact import DISTINCT, is_exact
from moatcheck.pipeline.check_facts.misfits import may_verify
from moatcheck.pipeline.check_facts.readings import Reading
from moatcheck.pipeline.check_facts.weighing import SILENCES, Case, posterior
from moatcheck.pipeline.check_facts.words import Clues
from moatcheck.schemas.figures import Frame, Status, UnverifiableReason

# Before its value is seen, the words must make a reading this likely: no number decides by itself.
LEAST_TO_VERIFY, LEAST_TO_ACCUSE = 0.005, 0.3
# The least share of a line that the figure spells out, and the share that leaves no doubt.
SPELT_OUT, PLAIN = 0.95, 0.94
# A slip in fewer digits than this evidence stands for is partly chance.
TELLING = 60
CONFIRMED, ONE_DEFINITION = 0.75, 0.85
_APTNESS = ("own_covered", "light_shared", "name_word_said", "name_metric_said")
_ANOTHER_SUBJECT = frozenset(f"name_{kind}_missing" for kind in ("scope", "metric", "basis"))


@dataclass(frozen=True, slots=True)
class Weight:
    """One reading, or one way in which the filings would not say."""

    meaning: Reading | UnverifiableReason
    by_words: float
    probability: float


@dataclass(frozen=True, slots=True)
class Grounds:
    weights: list[Weight]
    """Likeliest first."""
    agreed: Reading | None
    right: float
    """The probability of the readings that agree."""
    for_it: Clues
    accused: Reading | None
    finding: Finding | None
    wrong_by_words: float
    """The probability of the readings that conflict, before the value is seen."""
    against: Clues
    plain: Status | None
    """The verdict where the words leave no doubt of the line, and so need no weighing."""

    @property
    def confirmed(self) -> Reading | None:
        """The line that others may lean on."""
        return self.agreed if self.right > CONFIRMED else None


def grounds(
    frame: Frame, readings: Sequence[Reading], case: Case, priors: Sequence[float], table: FactTable
) -> Grounds:
    """`priors` are the probabilities of the case's rows, before the value is looked at."""
    priors = _taken_at_its_word(frame, readings, priors)
    meanings: list[Reading | UnverifiableReason] = [*readings, *SILENCES]
    weights = list(map(Weight, meanings, priors, posterior(case, priors)))
    weighed = list(zip(readings, priors, strict=False))
    agreeing = [(r, p) for r, p in weighed if r.match == "agrees" and may_verify(r, frame)]
    conflicts = [(r, p) for r, p in weighed if r.match == "conflicts" and _may_accuse(r)]
    near = [(r, p) for r, p in conflicts if not r.is_astray]
    agreed = _most_direct(agreeing) if _share(agreeing) >= LEAST_TO_VERIFY else None
    wrong = sum(p for r, p in weighed if r.match == "conflicts")
    # Against words so plain, two digits that agree elsewhere are too often chance.
    agreed = agreed if agreed and (wrong < PLAIN or agreed.evidence >= DISTINCT) else None
    accused, finding = None, None
    slipped = conflicts if agreed else _after_slips(conflicts)
    nearby = [(r, p) for r, p in slipped if not r.is_astray]
    # An amount's size rules out the readings that are far from it, such as the year for a quarter.
    left = 1 - sum(p for r, p in slipped if r.is_astray and not r.typed.is_rate)
    is_near = _share(nearby) >= LEAST_TO_ACCUSE * max(left, LEAST_TO_ACCUSE)
    if is_near or _share(slipped) >= LEAST_TO_ACCUSE:
        accused = _most_direct(nearby if is_near else slipped)
        finding = diagnose(accused, frame, table)

    shared = case.clues | dict(zip(SILENCES, priors[-len(SILENCES) :], strict=True))
    shared |= {
        "conflicts": _share(conflicts),
        "conflicts_nearby": _share(near),
        "conflicts_in_any_way": wrong,
        "agreement": sum(p * r.evidence for r, p in weighed if r.match == "agrees"),
        "close": sum(p for r, p in weighed if r.match == "close"),
        "unfiled": sum(p for r, p in weighed if not r.value),
        "hedged": float(bool(frame.hedge) or frame.high is not None),
        "words": len(frame.terms),
        "words_in_sentence": len(frame.sentence),
    }
    for_it, against = {}, {}
    right = sum(w.probability for w in weights if any(w.meaning is r for r, _ in agreeing))
    if agreed:
        for_it = shared | of_reading(agreed, weighed, case)
        for_it |= against_a_conflict(agreed, weighed, case)
        for_it |= {"right": right, "by_words": _share(agreeing)}
        for_it["is_slip"] = float(bool(finding and finding.source)) * _share(conflicts)
    if accused and finding:
        against = shared | of_reading(accused, weighed, case) | of_slip(accused, finding)
        alike = [(r, p) for r, p in slipped if _has_same_value(r, accused)]
        against |= printed_elsewhere(accused, alike, frame, table)
        # Whichever line is meant, the figure is wrong.
        rest = sum(p for r, p in weighed if r.match != "conflicts") + priors[-1] / 2
        against["conflicts_of_all_filed"] = log(_share(near)) - log(rest)
        against["nearby_of_those_left"] = _share(nearby) / max(left, LEAST_TO_VERIFY)
        against["slip_shows_the_line"] = _share(slipped) - _share(conflicts)
        against["of_one_value"] = _share(alike) / _share(slipped)
        against["unsaid_agrees"] = math.log1p(unsaid_agreement(accused, readings, frame, case))
    is_defined = agreed and right >= ONE_DEFINITION and _is_one_definition(agreed, conflicts, frame)
    plain: Status | None = "verified" if _share(agreeing) >= PLAIN or is_defined else None
    if accused and finding and wrong >= PLAIN and not is_defined:
        is_open = any(r.fits for r, _ in agreeing) or any(is_as_apt(r, accused) for r in readings)
        is_plain = _is_plainly_meant(accused, finding, readings, frame)
        plain = "contradicted" if is_plain and not is_open else None
    weights.sort(key=lambda weight: -weight.probability)
    return Grounds(weights, agreed, right, for_it, accused, finding, wrong, against, plain)


def _after_slips(conflicts: Weighed) -> Weighed:
    """A line whose very digits are the figure's, but for their order or scale, is the likelier."""
    raised = [
        (r, p * r.evidence / SLIP_BY_CHANCE if p > LEAST_TO_VERIFY and has_filed_digits(r) else p)
        for r, p in conflicts
    ]
    whole = 1 + _share(raised) - _share(conflicts)
    return [(reading, odds / whole) for reading, odds in raised]


def _is_one_definition(agreed: Reading, conflicts: Weighed, frame: Frame) -> bool:
    """The words cannot choose among the definitions of "net cash", so only there the value may.

    Nor can they between a ratio as the company prints it and as a formula gives it.
    """
    is_named = agreed.fits and "exact" in agreed.subject.clues and frame.is_dated
    printed = [each for each, _ in conflicts if each.is_named_exactly and "printed" in each.clues]
    is_its_own = agreed.typed.is_rate and "printed" in agreed.clues and not printed
    return is_named and (is_its_own or not agreed.subject.settled)


def _is_plainly_meant(
    accused: Reading, finding: Finding, readings: Sequence[Reading], frame: Frame
) -> bool:
    """Its own words name the line and the period, or nothing unnoticed can yet be in hand."""
    if "spelt_out" in accused.clues:
        return not accused.subject.lacks_a_word
    is_named = accused.fits or "exact" in accused.subject.clues
    is_near = bool(finding.source) or not accused.is_astray
    is_explained = any(
        each.match == "agrees" and each.evidence >= TELLING and each.bar != "scope"
        for each in readings
    )
    return "opens_the_text" in frame.cues and is_named and is_near and not is_explained


def is_as_apt(agreed: Reading, accused: Reading) -> bool:
    """It has the very figure, in that period, under as many of its words and no other subject."""
    own, other = agreed.subject.clues, accused.subject.clues
    is_covered = own.get("own_covered", 0) >= other.get("own_covered", 0) - 0.01
    # A statement of cash flows prints how far a balance moved, without acquisitions and currency.
    is_moved = accused.ask.measure == "change" and CHANGE in agreed.subject.name.required
    is_same = agreed.slot == accused.slot and (agreed.ask == accused.ask or is_moved)
    is_telling = agreed.match == "agrees" and agreed.evidence >= TELLING
    # Barred or of another subject, it is still the apter if it has words that the other lacks.
    is_apter = any(own.get(s, 0) > other.get(s, 0) + 0.01 for s in _APTNESS)
    is_free = not agreed.bar and _ANOTHER_SUBJECT.isdisjoint(own)
    is_free |= "name_scope_said" in own and "name_metric_missing" not in own
    return is_covered and is_same and is_telling and (is_free or is_apter)


def _share(weighed: Weighed) -> float:
    return sum(prior for _, prior in weighed)


def log(size: float) -> float:
    return math.log(size + 0.01)


def _taken_at_its_word(
    frame: Frame, readings: Sequence[Reading], priors: Sequence[float]
) -> Sequence[float]:
    """A figure whose own words give a filed line's name and period most likely means that line."""
    is_spelt = ["spelt_out" in r.clues and is_exact(r, frame) for r in readings]
    is_spelt += [False] * len(SILENCES)
    share = sum(prior for prior, each in zip(priors, is_spelt, strict=True) if each)
    if not 0 < share < SPELT_OUT:
        return priors
    up, down = SPELT_OUT / share, (1 - SPELT_OUT) / (1 - share)
    return [prior * (up if each else down) for prior, each in zip(priors, is_spelt, strict=True)]


def _has_same_value(one: Reading, other: Reading) -> bool:
    assert one.value and other.value
    apart = abs(abs(one.value.amount) - abs(other.value.amount))
    return one.slot == other.slot and apart < (one.value.slack + other.value.slack or 1)


def _most_direct(weighed: Weighed) -> Reading:
    """Of the readings that share the likeliest value, a table's row before a sentence."""
    likely = sorted(weighed, key=lambda pair: -pair[1])[:8]
    best = max(likely, key=lambda pair: sum(p for r, p in likely if _has_same_value(r, pair[0])))
    # A row that has the value by chance, under fewer of the words, is no evidence.
    least = best[0].subject.clues.get("own_covered", 0) - 0.2
    alike = [
        (reading, prior)
        for reading, prior in likely
        if _has_same_value(reading, best[0]) and prior > best[1] / 20
        if reading.subject.clues.get("own_covered", 0) >= least
    ]
    return min(alike, key=lambda pair: ("in_prose" in pair[0].clues, -pair[1]))[0]


def _may_accuse(reading: Reading) -> bool:
    """Only as the figure was read. Another measure or a farther period may explain it, no more."""
    is_as_read = not any(clue.startswith(("as_", "period_other")) for clue in reading.clues)
    return not reading.bar and (is_as_read or reading.clues.keys() >= {"as_growth", "period_first"})
