"""The arithmetic: a series' level, growth, change, multiple or CAGR in one period."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import date
from decimal import ROUND_HALF_UP, Decimal
from itertools import pairwise
from typing import Literal, NamedTuple

from moatcheck.kb.figures.lines import Entry, Kind, Line
from moatcheck.kb.figures.series import (
    Filed,
    Series,
    Value,
    added,
    derived,
    distinct,
    on_one_basis,
    quotient,
    versions,
)
from moatcheck.reading.figures.glossary import glossary
from moatcheck.reading.fiscal import Slot
from moatcheck.schemas.figures import Measure

# A split changes a per-share figure by half or more; a restatement hardly ever does.
SPLIT_FACTOR = Decimal("1.45")
Work = Callable[[Value, Value], Value | None]


class Ask(NamedTuple):
    """What is wanted of a series."""

    measure: Measure = "level"
    quarters_back: int | None = None
    base: Slot | None = None
    across: Literal["sum", "mean"] | None = None
    """Of the levels in each year from `base` on."""


def measured(series: Series, ask: Ask, slot: Slot) -> list[Value]:
    """Every value that it could reasonably be: printed and worked out, first filed and recast."""
    first = series.lines[0]
    if not isinstance(series, Filed) or len(series.lines) > 1:
        return _measured(series, ask, slot)
    if first.source == "prose" and slot.ordinal not in first.dates:
        return []
    if (ask, slot) not in first.memo:
        first.memo[ask, slot] = _measured(series, ask, slot)
    return list(first.memo[ask, slot])


def _measured(series: Series, ask: Ask, slot: Slot) -> list[Value]:
    is_rate = any(line.is_rate for line in series.lines)
    if ask.across and ask.base:
        return _across(series, ask.base, slot, is_mean=ask.across == "mean")
    if ask.measure in ("level", "share"):
        return [] if is_rate and ask.measure == "share" else distinct(series.levels(slot))
    if series.unit == "percent" and ask.measure == "points":
        return _moves(series, "change", ask, slot, _points)
    if series.unit == "percent":
        is_growth = is_rate and ask.measure == "growth" and ask.quarters_back != 1
        return distinct(series.levels(slot)) if is_growth else []
    match ask.measure:
        case "growth":
            return _moves(series, "growth", ask, slot, growth)
        case "change":
            return _moves(series, "change", ask, slot, _difference)
        case "multiple":
            return _moves(series, "multiple", ask, slot, _multiple)
        case "cagr" if ask.base and ask.base.ordinal < slot.ordinal:
            years = Decimal(slot.ordinal - ask.base.ordinal) / 4
            return _moves(series, "cagr", ask, slot, lambda new, old: _cagr(new, old, years))
        case _:
            return []


def _across(series: Series, first: Slot, last: Slot, is_mean: bool) -> list[Value]:
    """Never settled, since the writer may mean each year. Balances do not add up."""
    backs = range(0, last.ordinal - first.ordinal + 1, 4)
    years = [distinct(series.levels(last.shifted(-back))) for back in backs]
    if len(years) < 2 or not all(years) or not (last.length or is_mean):
        return []
    whole = replace(added([(1, values[0]) for values in years]), settled=False)
    count, formula = len(years), f"({whole.formula}) ÷ {len(years)}"
    mean = replace(whole, amount=whole.amount / count, slack=whole.slack / count, formula=formula)
    return [mean if is_mean else whole]


def _moves(series: Series, kind: Kind, ask: Ask, slot: Slot, work: Work) -> list[Value]:
    back = slot.ordinal - ask.base.ordinal if ask.base else ask.quarters_back
    printed = [
        value
        for value in series.printed(kind, slot)
        if (value.entry and (value.entry.quarters_back or 4) == (back or 4))
        or (value.slot and not value.slot.length and not back)
    ]
    worked = distinct(filter(None, (work(new, old) for new, old in _pairs(series, ask, slot))))
    printed = [value for value in printed if not any(_is_reversed(value, each) for each in worked)]
    return [*distinct(printed), *worked]


def _is_reversed(printed: Value, worked: Value) -> bool:
    """Some tables sign a change by what it did to profit, so a rise in costs is in brackets."""
    is_as_large = abs(printed.amount + worked.amount) <= printed.slack + worked.slack
    return worked.signed and printed.amount * worked.amount < 0 and is_as_large


def _pairs(series: Series, ask: Ask, slot: Slot) -> Iterator[tuple[Value, Value]]:
    later = series.levels(slot)
    is_balance = all(value.slot and not value.slot.length for value in later)
    for base in _bases(ask, slot, is_balance) if later else ():
        for new, old in _of_one_row(later, series.levels(base)):
            if not new.sources & old.sources:
                if not _may_span_a_split(series, new, old):
                    yield new, old
            # One filing may have two lines of one name, and an undated figure fits both periods.
            elif not (new.entry and old.entry) or (
                new.line is old.line and new.entry is not old.entry
            ):
                yield new, old


def _of_one_row(later: list[Value], earlier: list[Value]) -> Iterator[tuple[Value, ...]]:
    """Net sales and total revenue share a name. Unlike rows are paired only if one was renamed."""

    def row(value: Value) -> str:
        return value.line.label.casefold() if value.line else ""

    sides = [later, earlier]
    rows = sorted({*map(row, later)} & {*map(row, earlier)})
    by_row = [[[value for value in side if row(value) == each] for side in sides] for each in rows]
    for alike in by_row or [sides]:
        yield from on_one_basis([versions(side) for side in alike])


def _bases(ask: Ask, slot: Slot, is_balance: bool) -> list[Slot]:
    if ask.base:
        base = ask.base if is_balance else ask.base.lasting(slot.length or ask.base.length)
        return [base] if base.ordinal < slot.ordinal else []
    if ask.quarters_back:
        return [slot.shifted(-ask.quarters_back)]
    # A 10-Q's balance sheet is set beside the last year's end.
    year_end = [Slot(slot.year - 1, 4, 0)] if is_balance and slot.quarter < 4 else []
    return [slot.shifted(-4), *year_end]


def _may_span_a_split(series: Series, new: Value, old: Value) -> bool:
    first, last = sorted((new.filed, old.filed))
    counted = (line for line in series.lines if line.unit in ("per_share", "shares"))
    return any(
        first < after and before < last for line in counted for before, after in _splits(line)
    )


def _splits(line: Line) -> list[tuple[date, date]]:
    """The filing dates between which a period's figure was recast by a large factor."""
    if "splits" not in line.memo:
        by_period: dict[Slot, list[Entry]] = {}
        for entry in line.entries:
            if entry.slot and entry.kind == "level":
                by_period.setdefault(entry.slot, []).append(entry)
        line.memo["splits"] = [
            (old.filed, new.filed)
            for entries in by_period.values()
            for old, new in pairwise(sorted(entries, key=lambda entry: entry.filed))
            if is_split(old.value, new.value)
        ]
    return list(line.memo["splits"])


def is_split(one: Decimal, other: Decimal) -> bool:
    small, large = sorted((abs(one), abs(other)))
    return 0 < small * SPLIT_FACTOR <= large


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


def _difference(new: Value, old: Value) -> Value:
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


def _cagr(new: Value, old: Value, years: Decimal) -> Value | None:
    ratio = _multiple(new, old)
    if not ratio:
        return None
    rate = (ratio.amount ** (1 / years) - 1) * 100
    formula = f"({{0}} ÷ {{1}}) ^ (1/{years.normalize():f}) − 1"
    return derived(rate, ratio.slack * 100 / years, "percent", formula, new, old)
