"""What the trees are told of a reading that agrees or conflicts, besides its probability."""

import math
from collections.abc import Sequence

from moatcheck.kb.figures.table import FactTable
from moatcheck.pipeline.check_facts.agreement import in_scale_of, miss
from moatcheck.pipeline.check_facts.diagnosis import Finding
from moatcheck.pipeline.check_facts.readings import Reading
from moatcheck.pipeline.check_facts.subjects import printing
from moatcheck.pipeline.check_facts.weighing import Case
from moatcheck.pipeline.check_facts.words import Clues
from moatcheck.reading.figures.glossary import glossary
from moatcheck.schemas.figures import Frame

# So much of a confirmed neighbour shows whose figures these are, and for when.
ANCHOR = 0.4
# A reading with less of the probability than this is hardly one.
FAINT = 0.001
_APTNESS = ("own_covered", "name_covered")
Weighed = list[tuple[Reading, float]]


def of_reading(reading: Reading, weighed: Weighed, case: Case) -> Clues:
    """With how it stands to the readings that would give the other verdict."""
    others = [r for r, _ in weighed if r.match not in (None, reading.match) and r.is_as_measured]

    def aptness(each: Reading) -> float:
        return sum(each.subject.clues.get(clue, 0) for clue in _APTNESS)

    return {
        "digits": math.log(reading.evidence),
        "typed_digits": reading.typed.digits,
        "is_rate": float(reading.typed.is_rate),
        "is_move": float(reading.ask.measure in ("change", "points", "multiple", "cagr")),
        "as_read": float(reading.is_as_read),
        "all_in_hand": float(reading.fits),
        "its_own_by_words": next(p for r, p in weighed if r is reading),
        "apter_than_others": aptness(reading) - max(map(aptness, others), default=0),
        "digits_of_others": math.log(max((r.evidence for r in others), default=1)),
        "others_fit": float(any(r.fits for r in others)),
        **reading.subject.clues,
        **reading.clues,
        **case.votes_on(reading),
    }


def against_a_conflict(agreed: Reading, weighed: Weighed, case: Case) -> Clues:
    """A figure copied from the wrong row or column agrees too, but with a worse reading."""
    conflicts = [(r, p) for r, p in weighed if r.match == "conflicts" and r.is_as_measured]
    if not conflicts:
        return {}
    other, by_words = max(conflicts, key=lambda pair: pair[1])
    own, its = agreed.subject, other.subject
    apart = own.name.required ^ its.name.required
    found = {
        "by_words": by_words,
        "odds": math.log(by_words / (FAINT + sum(p for r, p in weighed if r is agreed)) + FAINT),
        "fits": other.fits,
        "exact": other.is_named_exactly,
        "astray": other.is_astray,
        "in_prose": "in_prose" in other.clues,
        "same_name": not apart,
        "other_end": other.slot.ordinal != agreed.slot.ordinal,
        "other_length": other.slot.length != agreed.slot.length,
        "other_scope": its.name.scope != own.name.scope,
        "other_basis": bool(apart & glossary().bases),
        "other_metric": bool(apart & glossary().metrics),
        **{clue: its.clues.get(clue, 0) - own.clues.get(clue, 0) for clue in _APTNESS},
    }
    for sign, reading in ((1, other), (-1, agreed)):
        for vote, weight in case.votes_on(reading).items():
            kind = f"beside_{vote.rpartition('_')[2]}"
            found[kind] = found.get(kind, 0) + sign * weight
    return {f"conflict_{clue}": float(size) for clue, size in found.items()}


def of_slip(accused: Reading, finding: Finding) -> Clues:
    assert accused.value
    gap = in_scale_of(accused.typed, accused.value).size - abs(accused.value.amount)
    return {
        "miss": float(miss(accused.typed, accused.value)),
        "miss_in_points": float(abs(gap)) * accused.typed.is_rate,
        "above": float(gap > 0),
        "astray": float(accused.is_astray),
        f"slip_{finding.slip}": math.log(accused.evidence),
        "copied": math.log(accused.evidence) * bool(finding.source),
    }


def printed_elsewhere(accused: Reading, alike: Weighed, frame: Frame, table: FactTable) -> Clues:
    """A wrong number is seldom one that the filings print, and hardly ever under its own words.

    `alike` are the readings that have the accused's value.
    """
    own = frozenset(frame.terms) - glossary().light
    around = own.union(frame.over or (), frame.sentence, frame.context) - glossary().light
    lines = list(printing(frame, table)) if accused.typed.may_be_sought else []
    names = [name.required | name.implied for line in lines for name in line.names]
    places = {place for each, _ in alike if each.value for place in each.value.places}
    beside = {n.source for n in lines for e in n.entries if (e.filing.id, e.passage) in places}
    found = {
        "printed_in_its_paragraph": float("prose" in beside),
        "printed_in_its_table": float(bool(beside - {"prose"})),
        "printed_at_all": float(bool(lines)),
        "printed_under_its_words": max((len(own & n) / (len(own) or 1) for n in names), default=0),
        "printed_nearby": max((sum(map(table.rarity, around & n)) for n in names), default=0),
    }
    telling = {f"{clue}_digits": size * math.log(accused.evidence) for clue, size in found.items()}
    return found | telling | {"printed_lines": len(lines)}


def unsaid_agreement(
    accused: Reading, readings: Sequence[Reading], frame: Frame, case: Case
) -> float:
    """The evidence that it is right of a segment, a basis or a period that its words leave open."""
    is_shown = frame.period_origins[0] == "carried" and case.clues.get("run_confirmed", 0) > ANCHOR

    def is_open(reading: Reading) -> bool:
        own, other = reading.subject.clues, accused.subject.clues
        is_named = own.get("own_covered", 0) >= other.get("own_covered", 0)
        is_another_year = is_shown and reading.slot.length == accused.slot.length
        is_then = reading.slot == accused.slot or not (frame.is_dated or is_another_year)
        return is_named and is_then and reading.ask.measure == accused.ask.measure

    def among(others: list[Reading]) -> float:
        """The more values there are, the likelier that one agrees by chance."""
        values = {f"{abs(each.value.amount):.3g}" for each in others if each.value}
        return max((r.evidence / len(values) for r in others if r.match == "agrees"), default=0)

    others = [each for each in readings if each.value and is_open(each)]
    place = accused.slot, accused.subject.name.scope
    return max(among(others), among([r for r in others if (r.slot, r.subject.name.scope) == place]))
