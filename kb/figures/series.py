"""Values over periods, whether filed or worked out, each with its inputs."""

from collections import deque
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from decimal import Decimal
from itertools import product
from typing import Protocol

from moatcheck.kb.figures.lines import Entry, Kind, Line
from moatcheck.kb.filings.model import FiledUnit
from moatcheck.reading.fiscal import Slot

MOST_VALUES = 4
# Q4 is the year less nine months; trailing twelve months may take four steps.
LONGEST_DERIVATION = 5


@dataclass(frozen=True, slots=True)
class Value:
    amount: Decimal
    slack: Decimal
    """How far rounding in the filing may have moved it."""
    unit: FiledUnit
    slot: Slot | None = None
    entry: Entry | None = None
    line: Line | None = None
    formula: str = ""
    """With `{0}`, `{1}` for the inputs."""
    inputs: tuple["Value", ...] = ()
    settled: bool = True
    """False where another analyst might work it out differently."""
    signed: bool = True

    @property
    def entries(self) -> list[Entry]:
        found = [self.entry] if self.entry else []
        for value in self.inputs:
            found += value.entries
        return found

    @property
    def places(self) -> set[tuple[str, int]]:
        """The tables and paragraphs that it comes from."""
        return {(entry.filing.id, entry.passage) for entry in self.entries}

    @property
    def sources(self) -> frozenset[Hashable]:
        """The filings that give all of its inputs."""
        sources = [entry.sources for entry in self.entries]
        return frozenset.intersection(*sources) if sources else frozenset()

    @property
    def filed(self) -> date:
        return max(entry.filed for entry in self.entries)

    @property
    def sure(self) -> bool:
        return all(entry.sure for entry in self.entries)

    @property
    def scale_known(self) -> bool:
        return self.unit == "percent" or all(entry.scale_known for entry in self.entries)


class Series(Protocol):
    @property
    def label(self) -> str: ...

    @property
    def unit(self) -> FiledUnit: ...

    @property
    def lines(self) -> Sequence[Line]: ...

    def levels(self, slot: Slot) -> list[Value]: ...

    def printed(self, kind: Kind, slot: Slot) -> list[Value]: ...


def derived(
    amount: Decimal, slack: Decimal, unit: FiledUnit, formula: str, *inputs: Value
) -> Value:
    settled = all(value.settled for value in inputs)
    return Value(
        amount, slack, unit, inputs[0].slot, formula=formula, inputs=inputs, settled=settled
    )


def quotient(top: Value, bottom: Value, factor: int, unit: FiledUnit, formula: str) -> Value | None:
    if not bottom.amount:
        return None
    ratio = top.amount / bottom.amount
    slack = (top.slack + abs(ratio) * bottom.slack) / abs(bottom.amount)
    return derived(ratio * factor, slack * factor, unit, formula, top, bottom)


def distinct(values: Iterable[Value]) -> list[Value]:
    """Of values that differ only by rounding, the most precise."""
    given, kept = list(values), list[Value]()
    if len(given) < 2:
        return given
    for value in sorted(given, key=lambda v: (not v.sure, not v.settled, v.slack)):
        if not any(
            abs(value.amount - other.amount) <= value.slack + other.slack / 2
            and value.amount * other.amount >= 0
            for other in kept
        ):
            kept.append(value)
    return kept[:MOST_VALUES]


def same_time(filed: Slot, asked: Slot) -> bool:
    return filed.ordinal == asked.ordinal and (
        filed.length == asked.length or 0 in (filed.length, asked.length)
    )


@dataclass(frozen=True, slots=True)
class Filed:
    """Lines that go by one name. In each period the statements' own rows speak, if they can."""

    lines: Sequence[Line]

    @property
    def label(self) -> str:
        return self.lines[0].label

    @property
    def unit(self) -> FiledUnit:
        return self.lines[0].unit

    def printed(self, kind: Kind, slot: Slot) -> list[Value]:
        values = [value for line in self.lines for value in _printed(line, kind, slot)]
        if len(self.lines) == 1:
            return values
        best = min((_standing(value.line) for value in values), default=0)
        first = [value for value in values if _standing(value.line) == best]
        # A tag may round to "$5 billion" what a table gives in millions.
        return [
            min((v for v in values if _refines(v, each)), key=lambda v: v.slack, default=each)
            for each in first
        ]

    def levels(self, slot: Slot) -> list[Value]:
        memo, key = self.lines[0].memo, (slot, *self.lines)
        if key not in memo:
            memo[key] = self.printed("level", slot) or self._by_addition(slot)
        return list(memo[key])

    def _by_addition(self, slot: Slot) -> list[Value]:
        """From the figures as first filed, and as last recast."""
        is_reached = any(line.dates & {slot.ordinal, slot.ordinal + 1} for line in self.lines)
        if self.unit not in ("money", "per_share") or not slot.length or not is_reached:
            return []
        values = [
            Value(entry.value, entry.step / 2, line.unit, entry.slot, entry, line)
            for line in self.lines
            if line.source != "prose" and _adds_up(line)
            for entry in line.entries
            if entry.kind == "level" and entry.slot and entry.slot.length
            if abs(entry.slot.ordinal - slot.ordinal) <= 4
        ]
        first = sorted(values, key=lambda value: (value.slack, value.filed))
        last = sorted(values, key=lambda value: (value.slack, -value.filed.toordinal()))
        chains = (_chain(each, slot) for each in (first, last))
        # Earnings per share add up only roughly: the count of shares moves.
        return distinct(
            replace(added(chain), slot=slot, settled=self.unit == "money")
            for chain in chains
            if chain
        )


def _refines(finer: Value, rough: Value) -> bool:
    return finer.slack * 10 < rough.slack and abs(finer.amount - rough.amount) <= rough.slack


def _standing(line: Line | None) -> int:
    ranks = {"tagged": 1, "table": 2, "prose": 3}
    return 0 if line is None or line.is_whole else ranks[line.source]


def _chain(values: Sequence[Value], slot: Slot) -> list[tuple[int, Value]]:
    """A period as the shortest chain of filed ones: Q4 is the year less nine months."""
    steps: dict[int, list[tuple[int, int, Value]]] = {}
    for value in values:
        if own := value.slot:
            steps.setdefault(own.ordinal - own.length, []).append((own.ordinal, 1, value))
            steps.setdefault(own.ordinal, []).append((own.ordinal - own.length, -1, value))
    start = slot.ordinal - slot.length
    queue, seen = deque([(start, list[tuple[int, Value]]())]), {start}
    while queue:
        place, path = queue.popleft()
        if place == slot.ordinal:
            return path
        for end, sign, value in steps.get(place, ()) if len(path) < LONGEST_DERIVATION else ():
            if end not in seen:
                seen.add(end)
                queue.append((end, [*path, (sign, value)]))
    return []


def _printed(line: Line, kind: Kind, slot: Slot) -> list[Value]:
    if line.dates and slot.ordinal not in line.dates:
        return []
    if (kind, slot) not in line.memo:
        line.memo[kind, slot] = [
            Value(e.value, e.step / 2, _unit(kind, line), e.slot, e, line, signed=e.signed)
            for e in line.entries
            if e.kind == kind
            and (same_time(e.slot, slot) if e.slot else _is_undated(line, e, slot))
        ]
    return list(line.memo[kind, slot])


def _is_undated(line: Line, entry: Entry, slot: Slot) -> bool:
    """A table that names no period speaks of about the time of its filing."""
    period, calendar = entry.filing.period, entry.filing.calendar
    if not (period and calendar) or any(other.slot for other in line.entries):
        return False
    return -1 <= calendar.nearest(period.end).ordinal - slot.ordinal < 4


def _unit(kind: Kind, line: Line) -> FiledUnit:
    if kind == "change":
        return "points" if line.unit == "percent" else line.unit
    return line.unit if kind == "level" else "unknown" if kind == "multiple" else "percent"


def _adds_up(line: Line) -> bool:
    return not any(name.required & {"averag", "per"} for name in line.names[:1])


def added(signed: Sequence[tuple[int, Value]]) -> Value:
    signed = sorted(signed, key=lambda pair: -pair[0])
    formula = "".join(f" {'+' if sign > 0 else '−'} {{{i}}}" for i, (sign, _) in enumerate(signed))
    values = [value for _, value in signed]
    amount = sum((sign * value.amount for sign, value in signed), Decimal(0))
    slack = sum((value.slack for value in values), Decimal(0))
    return derived(amount, slack, values[0].unit, formula.removeprefix(" + "), *values)


def on_one_basis(choices: Sequence[Sequence[Value]]) -> list[tuple[Value, ...]]:
    """One value from each, all from one filing where there is one: no recast or split enters."""
    every = [
        values
        for values in product(*choices)
        if len({value.slot.length for value in values if value.slot} - {0}) < 2
    ]
    if len(every) < 2:
        return every
    shared = [each for each in every if frozenset.intersection(*(v.sources for v in each))]
    # Otherwise, the figures that were filed nearest to each other are likeliest to be alike.
    return shared or sorted(every, key=_days_apart)[:2]


def _days_apart(values: Sequence[Value]) -> int:
    days = [value.filed for value in values]
    return (max(days) - min(days)).days


def versions(values: list[Value]) -> list[Value]:
    """The most precise that each filing gives."""
    if len(values) < 2:
        return values
    by_source: dict[frozenset[Hashable], list[Value]] = {}
    for value in values:
        by_source.setdefault(value.sources, []).append(value)
    return [value for alike in by_source.values() for value in distinct(alike)]


@dataclass(frozen=True, slots=True)
class Worked:
    """A formula over other series, period by period."""

    label: str
    unit: FiledUnit
    operands: Sequence[Series]
    combine: Callable[[Sequence[Value]], Value | None]
    memo: dict[Slot, list[Value]] = field(default_factory=dict, repr=False, compare=False)

    @property
    def lines(self) -> Sequence[Line]:
        return [line for operand in self.operands for line in operand.lines]

    def printed(self, kind: Kind, slot: Slot) -> list[Value]:
        return []

    def levels(self, slot: Slot) -> list[Value]:
        if slot not in self.memo:
            choices = on_one_basis([versions(each.levels(slot)) for each in self.operands])
            worked = (self.combine(values) for values in choices if _go_together(values))
            self.memo[slot] = [value for value in worked if value]
        return list(self.memo[slot])


def _go_together(values: Sequence[Value]) -> bool:
    """Not one figure twice, nor one in dollars with one that may be in thousands."""
    entries = [entry for value in values for entry in dict.fromkeys(value.entries)]
    is_twice = len(set(entries)) < len(entries) and len({value.amount for value in values}) == 1
    return not is_twice and len({v.scale_known for v in values if v.unit == "money"}) < 2


@dataclass(frozen=True, slots=True)
class Averaged:
    """A balance, averaged over the start and the end of a period."""

    balance: Series

    @property
    def label(self) -> str:
        return self.balance.label

    @property
    def unit(self) -> FiledUnit:
        return self.balance.unit

    @property
    def lines(self) -> Sequence[Line]:
        return self.balance.lines

    def printed(self, kind: Kind, slot: Slot) -> list[Value]:
        return []

    def levels(self, slot: Slot) -> list[Value]:
        ends = (
            distinct(self.balance.levels(slot)),
            distinct(self.balance.levels(slot.shifted(-slot.length))),
        )
        return [
            derived(
                (end.amount + start.amount) / 2, end.slack, end.unit, "({0} + {1}) ÷ 2", end, start
            )
            for end, start in product(*ends)
        ]
