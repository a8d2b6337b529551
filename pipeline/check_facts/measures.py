"""The arithmetic: a series' level, growth, change, multiple or CAGR in one period."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from decimal import ROUND_HALF_UP, Decimal
from itertools import product

from moatcheck.kb.figures.binding import is_pooled
from moatcheck.kb.figures.lines import Kind
from moatcheck.kb.figures.series import Series, Value, derived, distinct, quotient
from moatcheck.kb.figures.slots import as_slot
from moatcheck.reading.figures.glossary import glossary
from moatcheck.reading.fiscal import Slot
from moatcheck.schemas.figures import Question

Pair = tuple[Value, Value]


def measured(series: Series, question: Question, slot: Slot) -> list[Value]:
    """Every value that the claim could reasonably be."""
    if series.unit == "percent":
        return _of_percentages(series, question, slot)
    match question.measure:
        case "growth" | "direction":
            return _printed(series, "growth", question, slot) + _worked(
                series, question, slot, growth
            )
        case "change":
            return _printed(series, "change", question, slot) + _worked(
                series, question, slot, difference
            )
        case "multiple":
            return _printed(series, "multiple", question, slot) + _worked(
                series, question, slot, _multiple
            )
        case "cagr":
            return _printed(series, "cagr", question, slot) + _cagr(series, question, slot)
        case "level" if question.unit == "percent":
            return _unsettled(
                _printed(series, "growth", question, slot) + _worked(series, question, slot, growth)
            )
        case "level" if not is_pooled(series):
            return series.levels(slot)
        case "level":
            return [value for value in series.levels(slot) if value.inputs]
        case _:
            return []


def _of_percentages(series: Series, question: Question, slot: Slot) -> list[Value]:
    is_rate = any(line.is_rate for line in series.lines)
    levels = [] if is_pooled(series) else series.levels(slot)
    if question.measure in ("level", "share"):
        return levels if question.measure == "level" or not is_rate else []
    if question.measure not in ("points", "growth", "direction"):
        return []
    moves = _printed(series, "change", question, slot) + _worked(series, question, slot, _points)
    if question.measure == "points":
        return moves + (_unsettled(levels) if is_rate else [])
    if is_rate:
        return levels if question.quarters_back != 1 else []
    if question.measure == "direction":
        return moves
    # "Margin rose 2%" may mean points; "margin ▲5%" may be the margin itself.
    is_level = question.value is not None and question.value < 0 and not question.quarters_back
    relative = _printed(series, "growth", question, slot) + _worked(series, question, slot, growth)
    return _unsettled(moves + relative) + (
        levels if is_level and any(v.amount < 0 for v in levels) else []
    )


def _unsettled(values: list[Value]) -> list[Value]:
    return [replace(value, settled=False) for value in values]


def _printed(series: Series, kind: Kind, question: Question, slot: Slot) -> list[Value]:
    if is_pooled(series):
        return []
    back = (
        slot.ordinal - as_slot(question.base).ordinal if question.base else question.quarters_back
    )
    return [
        value
        for value in series.printed(kind, slot)
        if (value.entry and (value.entry.quarters_back or 4) == (back or 4))
        or (value.entry and value.slot and not value.slot.length and not back)
    ]


def bases(question: Question, slot: Slot, is_balance: bool) -> list[Slot]:
    if question.base:
        base = as_slot(question.base)
        return (
            [base if is_balance else base.lasting(slot.length or base.length)]
            if base.ordinal < slot.ordinal
            else []
        )
    if question.quarters_back:
        return [slot.shifted(-question.quarters_back)]
    # A 10-Q's balance sheet is set beside the last year's end.
    return list(
        dict.fromkeys([slot.shifted(-4), *([Slot(slot.year - 1, 4, 0)] if is_balance else [])])
    )


def _pairs(series: Series, question: Question, slot: Slot) -> Iterator[Pair]:
    later = series.levels(slot)
    is_balance = bool(later) and all(value.slot and not value.slot.length for value in later)
    for base in bases(question, slot, is_balance):
        earlier = series.levels(base) if later else []
        pairs = [
            (new, old)
            for new, old in product(later, earlier)
            if not (
                new.slot
                and old.slot
                and new.slot.length != old.slot.length
                and new.slot.length
                and old.slot.length
            )
        ]
        # Within one filing both figures stand on one basis, whatever was recast or split since.
        alike = [(new, old) for new, old in pairs if _sources(new) == _sources(old)]
        if is_pooled(series) and any(_sources(new) == _sources(old) for new, old in pairs):
            continue
        chosen = alike or pairs
        best = distinct(new for new, _ in chosen)
        for new in best:
            yield from (
                (new, old) for old in distinct(old for other, old in chosen if other is new)[:2]
            )


def _sources(value: Value) -> set[tuple[str, str]]:
    lines = [value.line] if value.line else [each.line for each in value.inputs]
    return {(entry.filing.id, str([id(line) for line in lines])) for entry in value.entries}


def _worked(
    series: Series, question: Question, slot: Slot, work: Callable[[Value, Value], Value | None]
) -> list[Value]:
    values = (work(new, old) for new, old in _pairs(series, question, slot))
    found = [value for value in values if value]
    # With no base named, a balance may be measured from either date.
    is_balance = bool(found) and all(
        v.slot and not v.slot.length and v.slot.quarter < 4 for v in found
    )
    return (
        _unsettled(found) if is_balance and not (question.base or question.quarters_back) else found
    )


def growth(new: Value, old: Value) -> Value | None:
    ratio = quotient(new, old, 100, "percent", "{0} ÷ {1} − 1")
    if not ratio:
        return None
    if new.amount * old.amount < 0:
        swing = (new.amount - old.amount) / abs(old.amount) * 100
        return replace(
            ratio, amount=swing, formula="({0} − {1}) ÷ |{1}|", settled=False, signed=False
        )
    # A loss that doubles is "up 100%" to some and "down 100%" to others.
    return replace(ratio, amount=ratio.amount - 100, signed=old.amount > 0 or _is_outflow(old))


def _is_outflow(value: Value) -> bool:
    """A cost or a payment that the filing prints as a negative number."""
    words = glossary()
    terms = value.line.names[0].required if value.line else frozenset()
    return bool(terms & words.metrics) and not terms & (
        words.signed | {"investing_cash_flow", "financing_cash_flow"}
    )


def difference(new: Value, old: Value) -> Value:
    if new.amount < 0 and old.amount < 0 and _is_outflow(old):
        new, old = replace(new, amount=-new.amount), replace(old, amount=-old.amount)
    value = derived(new.amount - old.amount, new.slack + old.slack, new.unit, "{0} − {1}", new, old)
    return replace(value, signed=old.amount > 0 or new.amount > 0)


def _points(new: Value, old: Value) -> Value:
    """Analysts subtract ratios that they have already rounded to one decimal."""
    exact = new.amount - old.amount
    rounded = [value.amount.quantize(Decimal("0.1"), ROUND_HALF_UP) for value in (new, old)]
    slack = max(new.slack + old.slack, abs(rounded[0] - rounded[1] - exact))
    return derived(exact, slack, "points", "{0} − {1}", new, old)


def _multiple(new: Value, old: Value) -> Value | None:
    return quotient(new, old, 1, "unknown", "{0} ÷ {1}") if new.amount * old.amount > 0 else None


def _cagr(series: Series, question: Question, slot: Slot) -> list[Value]:
    if not question.base or as_slot(question.base).ordinal >= slot.ordinal:
        return []
    years = Decimal(slot.ordinal - as_slot(question.base).ordinal) / 4

    def compounded(new: Value, old: Value) -> Value | None:
        ratio = _multiple(new, old)
        if not ratio:
            return None
        rate = (ratio.amount ** (1 / years) - 1) * 100
        formula = f"({{0}} ÷ {{1}}) ^ (1/{years.normalize():f}) − 1"
        return derived(rate, ratio.slack * 100 / years, "percent", formula, new, old)

    return _worked(series, question, slot, compounded)
