"""Where a wrong figure came from."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import combinations

from moatcheck.kb.figures.lines import NOTHING, Terms
from moatcheck.kb.figures.measures import measured
from moatcheck.kb.figures.series import Filed, Value
from moatcheck.kb.figures.table import FactTable
from moatcheck.pipeline.check_facts.agreement import Typed, compare, in_scale_of, slipped_power
from moatcheck.pipeline.check_facts.readings import Reading
from moatcheck.pipeline.check_facts.subjects import formulas_for
from moatcheck.reading.figures.glossary import glossary
from moatcheck.reading.fiscal import Slot
from moatcheck.schemas.figures import Frame, Slip

# A figure has so many ways to be mistyped, and so few are, that less evidence shows no line.
SLIP_BY_CHANCE = 25


@dataclass(frozen=True, slots=True)
class Finding:
    slip: Slip
    source: Value | None = None
    """The filed value that the author seems to have taken."""
    label: str = ""
    power: int = 0


def diagnose(reading: Reading, frame: Frame, table: FactTable) -> Finding:
    """`reading` conflicts with the figure."""
    assert reading.value
    if frame.measure == "rank":
        leader = reading.also[0].line or reading.also[0].inputs[0].line
        return Finding("wrong_segment", label=leader.label if leader else "")
    if frame.value is None:
        return Finding("wrong_direction")
    found = _within_the_line(reading, reading.value) or _elsewhere(reading, frame, table)
    is_worked = reading.value.inputs and reading.typed.is_rate
    return found or Finding("wrong_arithmetic" if is_worked else "wrong_value")


def has_filed_digits(reading: Reading) -> bool:
    """It has the filed digits in another order or scale, and too many of them for chance."""
    typed, value = reading.typed, reading.value
    if not value or reading.evidence <= SLIP_BY_CHANCE:
        return False
    return bool(slipped_power(typed, value)) or _is_transposed(typed, value)


def _is_transposed(typed: Typed, value: Value) -> bool:
    return any(_same(each, value) for each in transposed(in_scale_of(typed, value)))


def _within_the_line(reading: Reading, value: Value) -> Finding | None:
    typed, series = reading.typed, reading.subject.series
    if typed.sign and value.signed and compare(replace(typed, sign=-typed.sign), value) == "agrees":
        return Finding("wrong_direction")
    for amended in measured(series, reading.ask, reading.slot):
        if compare(typed, amended) == "agrees":
            return Finding("wrong_value", amended)
    power = slipped_power(typed, value)
    scaled = Finding("wrong_scale", power=power) if power else None
    for slot in _other_slots(reading.slot) if not scaled or typed.digits > 2 else ():
        for other in measured(series, reading.ask, slot):
            if _may_be_copied(other, reading) and _same(typed, other):
                return Finding("wrong_period", other)
    return scaled or (Finding("transposed_digits") if _is_transposed(typed, value) else None)


def _may_be_copied(value: Value, reading: Reading) -> bool:
    """A filed figure, a ratio or a change may be. A period that we added up agrees by chance."""
    if not value.inputs or "÷" in value.formula:
        return True
    is_move = reading.ask.measure != "level"
    return is_move and all(each.entry or "÷" in each.formula for each in value.inputs)


def _same(typed: Typed, value: Value) -> bool:
    is_rough = typed.hedge and typed.digits > 1
    return compare(replace(typed, hedge="about" if is_rough else None), value) == "agrees"


def _other_slots(slot: Slot) -> Iterator[Slot]:
    """Likeliest first: the year before, then the same end with another length, and so on."""
    lengths = dict.fromkeys((slot.length, 1, slot.quarter, 4))
    for back in (4, 0, 8, 1, -4, slot.quarter, -8, 2, -1, -2, -3, 3):
        for length in lengths:
            other = slot.shifted(-back).lasting(length)
            if other != slot and (length != 4 or other.quarter == 4):
                yield other


def transposed(typed: Typed) -> Iterator[Typed]:
    digits = "" if typed.in_words else str(int(typed.size / typed.step))
    # In a short number, more swaps than those of neighbours would agree by chance.
    reach = 2 if len(digits) > 3 else 1
    for first, second in combinations(range(len(digits)), 2):
        if second - first <= reach and digits[first] != digits[second]:
            swapped = list(digits)
            swapped[first], swapped[second] = digits[second], digits[first]
            yield replace(typed, size=Decimal("".join(swapped)) * typed.step, hedge=None)


def _elsewhere(reading: Reading, frame: Frame, table: FactTable) -> Finding | None:
    """The figure of another basis, segment or metric."""
    for slip, terms in _kindred(reading, table):
        for (series, settled), _, _ in formulas_for(frame, terms, table):
            for value in measured(series, reading.ask, reading.slot) if settled else ():
                is_alike = reading.value and value.unit == reading.value.unit
                if is_alike and value.sure and _same(reading.typed, value):
                    return Finding(slip, value, series.label)
    assert reading.value
    line = reading.subject.series.lines[0]
    for other in table.beside(line) if len(reading.subject.series.lines) == 1 else ():
        for value in measured(Filed([other]), reading.ask, reading.slot):
            if value.places <= reading.value.places and _same(reading.typed, value):
                is_metric = other.names[0].required & glossary().metrics - line.names[0].required
                return Finding("wrong_metric" if is_metric else "wrong_segment", value, other.label)
    return None


def _kindred(reading: Reading, table: FactTable) -> Iterator[tuple[Slip, Terms]]:
    words, name = glossary(), reading.subject.name
    terms, metric = name.required, name.required & words.metrics
    found: list[tuple[Slip, Terms]] = [
        ("wrong_metric", terms - words.bases | basis)
        for basis in (NOTHING, *({basis} for basis in sorted(words.bases - {"gaap"})))
    ]
    filed = (s for s in table.vocabulary.segments if metric and all(map(table.knows, s)))
    found += [
        ("wrong_segment", terms - name.scope | s) for s in (NOTHING, *sorted(filed, key=sorted))
    ]
    for family in (family for family in words.confused if metric & family):
        found += [("wrong_metric", terms - metric | {other}) for other in sorted(family)]
    return (each for each in found if each[1] != terms and each[1])
