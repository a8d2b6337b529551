"""Values over periods, whether filed or worked out, each with its inputs."""

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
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
        own = [self.entry] if self.entry else []
        return own + [entry for value in self.inputs for entry in value.entries]

    @property
    def places(self) -> set[tuple[str, int]]:
        """The tables and paragraphs that it comes from."""
        return {(entry.filing.id, entry.passage) for entry in self.entries}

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
    kept: list[Value] = []
    for value in sorted(values, key=lambda v: (not v.sure, not v.settled, v.slack)):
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
    """Lines that go by one name, taken as one."""

    lines: Sequence[Line]

    @property
    def label(self) -> str:
        return self.lines[0].label

    @property
    def unit(self) -> FiledUnit:
        return self.lines[0].unit

    def printed(self, kind: Kind, slot: Slot) -> list[Value]:
        return [value for line in self.lines for value in _printed(line, kind, slot)]

    def levels(self, slot: Slot) -> list[Value]:
        memo, key = self.lines[0].memo, (type(self), slot, *self.lines)
        if key not in memo:
            memo[key] = self.printed("level", slot) or self._by_addition(slot)
        return list(memo[key])

    def _by_addition(self, slot: Slot) -> list[Value]:
        """A period as the shortest chain of filed ones: Q4 is the year less nine months."""
        if self.unit not in ("money", "per_share") or not slot.length:
            return []
        steps: dict[int, list[tuple[int, int, Value]]] = {}
        for line in self.lines:
            for entry in line.entries if line.source != "prose" and _adds_up(line) else ():
                if entry.kind == "level" and entry.slot and entry.slot.length:
                    value = Value(entry.value, entry.step / 2, line.unit, entry.slot, entry, line)
                    end = entry.slot.ordinal
                    steps.setdefault(end - entry.slot.length, []).append((end, 1, value))
                    steps.setdefault(end, []).append((end - entry.slot.length, -1, value))
        start = slot.ordinal - slot.length
        queue, seen = deque([(start, list[tuple[int, Value]]())]), {start}
        while queue:
            place, path = queue.popleft()
            if place == slot.ordinal:
                return [replace(added(path), slot=slot, settled=self.unit == "money")]
            for end, sign, value in steps.get(place, ()) if len(path) < LONGEST_DERIVATION else ():
                if end not in seen:
                    seen.add(end)
                    queue.append((end, [*path, (sign, value)]))
        return []


def _printed(line: Line, kind: Kind, slot: Slot) -> list[Value]:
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
    return 0 <= calendar.nearest(period.end).ordinal - slot.ordinal < 4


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


@dataclass(frozen=True, slots=True)
class Worked:
    """A formula over other series, period by period."""

    label: str
    unit: FiledUnit
    operands: Sequence[Series]
    combine: Callable[[Sequence[Value]], Value | None]
    optional: frozenset[int] = frozenset()
    """Operands that count as nothing in a period that lacks them."""

    @property
    def lines(self) -> Sequence[Line]:
        return [line for operand in self.operands for line in operand.lines]

    def printed(self, kind: Kind, slot: Slot) -> list[Value]:
        return []

    def levels(self, slot: Slot) -> list[Value]:
        choices = [distinct(operand.levels(slot)) for operand in self.operands]
        for position in self.optional:
            choices[position] = choices[position] or [Value(Decimal(0), Decimal(0), self.unit)]
        alike = (
            values
            for values in product(*choices)
            if len({v.slot.length for v in values if v.slot} - {0}) < 2
        )
        return [value for value in map(self.combine, alike) if value]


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
