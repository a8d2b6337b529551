"""Try verdicts on copies of each text with some figures made wrong, and keep the grounds."""

import math
import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import NamedTuple

from fitting.texts import LabelledText, prepared
from moatcheck.kb.figures.measures import measured
from moatcheck.pipeline.check_facts.agreement import Typed, compare, miss
from moatcheck.pipeline.check_facts.chances import Question
from moatcheck.pipeline.check_facts.checker import Proposal, likeliest
from moatcheck.pipeline.check_facts.diagnosis import transposed
from moatcheck.pipeline.check_facts.grounds import Grounds
from moatcheck.pipeline.check_facts.look_up import WeighedFigure, sightings
from moatcheck.pipeline.check_facts.model import Model
from moatcheck.pipeline.check_facts.readings import Reading
from moatcheck.pipeline.check_facts.words import Clues
from moatcheck.reading.figures.glossary import glossary
from moatcheck.schemas.claims import ExtractedFact
from moatcheck.schemas.figures import Frame

# The copies: the share made wrong, whether neighbours are hidden, and how much the copy counts.
COPIES = (0.25, False, 0.6), (0.6, False, 0.3), (0.4, True, 0.2)
# The share of figures that writers are taken to get wrong.
WRONG = 0.2
# Of that share. Labelled reports and notes have errors planted already, and real notes have few.
IN_TIDY_REPORTS, IN_LABELLED_NOTES = 0.0, 0.25
# How often each kind of error is made, and how much one counts for an accusation. Planted errors
# are mostly of the last four kinds.
ERRORS = {"off": (6, 1.4), "near": (1, 0.3), "far": (1, 0.3), "swap": (0.7, 0.5), "copy": (2, 0.3)}
# If a round figure never stayed round, the trees would learn that a round one is never wrong.
STAYS_ROUND = 0.7
# One line on two bases, or by two definitions, differs by less than this share.
SAME_LINE = 0.1
# Real speech is the measure, and only text whose misreadings were never mended shows how they come.
REAL, UNREAD = 3, 1.5
# Unconfirmed figures get other digits, to show what agrees by chance: their share, and its weight.
DECOYS, CHANCE = 0.6, {"verified": 3, "sighted": 2}
# Confirmed figures get another row's or column's value: their share in a copy, and its weight.
MISPLACED, MISPLACING = 0.4, 0.11
# How much more a false pass counts than a true figure left unconfirmed.
FALSE_PASS = {"verified": 2, "sighted": 3}


class Trial(NamedTuple):
    question: Question
    grounds: Clues
    is_right: bool
    weight: float


class _Copies:
    def __init__(self, text: LabelledText, net: Model) -> None:
        self._text, self._net, self._dice = text, net, random.Random(text.path.name)
        self._checker, self._facts, self._labels = prepared(text)
        self._true = [likeliest(self._checker.propose(fact), net) for fact in self._facts]
        self._figures = self._with({})
        self._sure = {
            n: right
            for n, each in enumerate(self._figures)
            if self._labels[n] in ("true", "verified") and (right := each.grounds.confirmed)
            if each.frame.value
        }

    def with_errors(self, share: float, apart: bool, weight: float) -> Iterator[Trial]:
        text, dice = self._text, self._dice
        chosen = (n for n in self._sure if dice.random() < share)
        errors = {n: _error(self._true[n], self._sure[n], dice) for n in chosen}
        # A bound or a range can stay true when its number changes.
        errors = {
            n: (kind, frame)
            for n, (kind, frame) in errors.items()
            if compare(Typed.of(frame), self._sure[n].value) != "agrees"
        }
        copy = self._with({n: frame for n, (_, frame) in errors.items()}, apart)
        unread = UNREAD if text.path.parent.name.startswith("unread") else 1
        in_notes = IN_LABELLED_NOTES if text.is_note and text.labels else 1
        planted = IN_TIDY_REPORTS if text.is_tidy else in_notes
        for n, each in enumerate(copy):
            if n in errors:
                # Errors weigh the same in every copy, lest one beside another seem the likelier.
                counts = unread * planted * ERRORS[errors[n][0]][1]
                label = "contradicted" if _offers(each.grounds, self._sure[n]) else "misread"
                yield from _verdicts(each.grounds, label, weight * WRONG / share, counts)
            elif label := self._labels[n]:
                yield from _verdicts(each.grounds, label, weight, unread)

    def with_decoys(self) -> Iterator[Trial]:
        """What is looked up for a figure as it stands, and what other digits find by chance."""
        table = self._checker.table
        for sighting, label in zip(sightings(self._figures, table), self._labels, strict=True):
            if sighting and label:
                yield _a_pass("sighted", sighting.clues, label, 1)
        decoys = {
            n: _off(frame, self._dice)
            for n, frame in enumerate(each.frame for each in self._true)
            if frame.value and not (n in self._sure or frame.is_ruled)
            if self._dice.random() < DECOYS
        }
        yield from self._false_passes(decoys, {q: each / DECOYS for q, each in CHANCE.items()})

    def with_misplaced(self) -> Iterator[Trial]:
        """Figures that are filed, but in another row or column than the one that the words mean."""
        dice = self._dice
        chosen = (n for n in self._sure if dice.random() < MISPLACED)
        tried = {n: _misplaced(self._figures[n], self._sure[n], dice) for n in chosen}
        wrong = {n: frame for n, frame in tried.items() if frame}
        yield from self._false_passes(wrong, dict.fromkeys(CHANCE, MISPLACING / MISPLACED))

    def _false_passes(self, wrong: dict[int, Frame], weights: dict[str, float]) -> Iterator[Trial]:
        copy = self._with(wrong)
        for n, sighting in enumerate(sightings(copy, self._checker.table)):
            passes = {"verified": copy[n].grounds.for_it, "sighted": sighting and sighting.clues}
            for question, grounds in passes.items():
                if n in wrong and grounds:
                    yield Trial(question, grounds, False, weights[question])

    def _with(self, wrong: dict[int, Frame], apart: bool = False) -> list[WeighedFigure]:
        proposals = list(self._true)
        for n, frame in wrong.items():
            proposal = self._checker.propose(_with_frame(self._facts[n], frame))
            proposals[n] = likeliest(proposal, self._net)
        return self._checker.weigh(proposals, self._net, apart)


def trials(text: LabelledText, net: Model) -> list[Trial]:
    copies = _Copies(text, net)
    found = [trial for copy in COPIES for trial in copies.with_errors(*copy)]
    found += [] if text.is_discussion else copies.with_decoys()
    found += copies.with_misplaced()
    weight = text.weight * (REAL if text.path.parent.name == "calls" else 1)
    return [
        Trial(question, {k: float(v) for k, v in grounds.items() if v}, is_right, counts * weight)
        for question, grounds, is_right, counts in found
        if counts
    ]


def _verdicts(found: Grounds, label: str, weight: float, if_accused: float) -> Iterator[Trial]:
    if found.agreed:
        yield _a_pass("verified", found.for_it, label, weight)
    if found.accused:
        yield Trial("contradicted", found.against, label == "contradicted", weight * if_accused)


def _offers(found: Grounds, right: Reading) -> bool:
    """An accusation is right only if the filed value that it offers is the true one."""
    if not (offered := found.accused and found.accused.value):
        return False
    return compare(right.typed, offered) != "conflicts" or miss(right.typed, offered) < SAME_LINE


def _a_pass(question: Question, grounds: Clues, label: str, weight: float) -> Trial:
    is_right = label in ("true", "verified")
    return Trial(question, grounds, is_right, weight * (1 if is_right else FALSE_PASS[question]))


def _error(proposal: Proposal, right: Reading, dice: random.Random) -> tuple[str, Frame]:
    """Of a kind that writers make, or else merely off."""
    frame = proposal.frame
    (kind,) = dice.choices(list(ERRORS), [often for often, _ in ERRORS.values()])
    sizes = [] if frame.hedge and kind == "near" else _mistaken(kind, proposal, right, dice)
    size = round(dice.choice(sizes) / frame.step) * frame.step if sizes else None
    if not size or abs(size - frame.size) < 2 * frame.step:
        return "off", _off(frame, dice)
    return kind, _of_size(frame, size)


def _mistaken(
    kind: str, proposal: Proposal, right: Reading, dice: random.Random
) -> Sequence[Decimal]:
    size, way = proposal.frame.size, dice.choice((-1, 1))
    if kind == "near":
        return [size * Decimal(1 + way * dice.uniform(0.01, 0.07))]
    if kind == "far":
        return [size * Decimal(dice.uniform(1.5, 3) ** way)]
    if kind == "swap":
        return [each.size for each in transposed(right.typed)]
    if kind == "off" or not right.value.amount:
        return []
    last_year = measured(right.subject.series, right.ask, right.slot.shifted(-4))[:1]
    siblings = [
        each.value
        for each in proposal.readings
        if (each.ask, each.slot, each.match) == (right.ask, right.slot, "conflicts")
        if not each.is_astray
    ]
    power = round(math.log10(size / abs(right.value.amount)))
    return [abs(each.amount).scaleb(power) for each in (last_year if way > 0 else siblings)]


def _misplaced(figure: WeighedFigure, right: Reading, dice: random.Random) -> Frame | None:
    """Only from a reading that the words make less likely, or the figure would be right of it."""
    weighed = [w for w in figure.grounds.weights if isinstance(w.meaning, Reading)]
    by_words = sum(w.by_words for w in weighed if w.meaning.match == "agrees")
    others = defaultdict(list)
    for other in (w.meaning for w in weighed if w.by_words < by_words / 2):
        is_alike = other.value and (other.ask, other.value.unit) == (right.ask, right.value.unit)
        apart = other.subject.name.required ^ right.subject.name.required
        # Another definition of the same name is no error, and writers leave "adjusted" unsaid.
        is_other = not apart <= glossary().bases - right.subject.name.required
        if is_alike and other.match == "conflicts" and is_other == (other.slot == right.slot):
            is_elsewhere = other.subject.name.scope != right.subject.name.scope
            others[other.slot, is_elsewhere, apart <= glossary().bases].append(other.value.amount)
    frame = figure.frame
    if not (others and right.value.amount) or frame.in_words or frame.high is not None:
        return None
    amount = dice.choice(dice.choice(list(others.values())))
    power = round(math.log10(frame.size / abs(right.value.amount)))
    size = round(abs(amount).scaleb(power) / frame.step) * frame.step
    wrong = _of_size(frame, size)
    return wrong if size and compare(Typed.of(wrong), right.value) == "conflicts" else None


def _off(frame: Frame, dice: random.Random) -> Frame:
    typed = Typed.of(frame)
    is_round = (frame.hedge or not typed.is_rate) and dice.random() < STAYS_ROUND
    step = typed.round_step if is_round else frame.step
    share = dice.uniform(0.15 if frame.hedge else 0.05, 0.4)
    gap = max(2 * frame.step, step, step * round(float(frame.size / step) * share))
    is_floor, is_ceiling = (str(frame.hedge).endswith(side) for side in ("over", "under"))
    is_raised = is_floor or gap >= frame.size or (not is_ceiling and dice.random() < 0.5)
    return _of_size(frame, frame.size + gap if is_raised else frame.size - gap)


def _of_size(frame: Frame, size: Decimal) -> Frame:
    value = size.copy_sign(frame.value)
    high = frame.high and frame.high + value - frame.value
    return frame.model_copy(update={"value": value, "high": high})


def _with_frame(fact: ExtractedFact, frame: Frame) -> ExtractedFact:
    return fact.model_copy(update={"reading": fact.reading.model_copy(update={"question": frame})})
