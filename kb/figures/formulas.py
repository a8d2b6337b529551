"""Figures that follow from others: the definitions in `formulas.yaml`, and their arithmetic."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache

from moatcheck.kb.figures.series import Averaged, Series, Value, Worked, added, quotient
from moatcheck.kb.filings.model import FiledUnit
from moatcheck.reading.figures.glossary import glossary
from moatcheck.reading.phrases import load_phrases

AVERAGE = "average of "


@dataclass(frozen=True, slots=True)
class Formula:
    metric: str
    kind: str
    """`settled`, `stand_ins` or `customary`."""
    operands: tuple[str, ...]
    operators: tuple[str, ...]
    percent: bool

    def over(self, operands: Sequence[Series]) -> Worked:
        series = [
            Averaged(each) if name.startswith(AVERAGE) else each
            for name, each in zip(self.operands, operands, strict=True)
        ]
        if self.operators == ("/",):
            return ratio(self.metric, series[0], series[1], self.percent)
        return total(self.metric, series, [1, *(-1 if o == "-" else 1 for o in self.operators)])


@cache
def formulas() -> dict[str, list[Formula]]:
    listed = load_phrases(__file__, "formulas.yaml")
    found: dict[str, list[Formula]] = defaultdict(list)
    for kind, definitions in listed.items():
        for name, texts in definitions.items():
            (metric,) = glossary().terms(name)
            for text in texts:
                parts = re.split(r" ([-+/]) ", text.removesuffix(" %"))
                found[metric].append(
                    Formula(name, kind, tuple(parts[::2]), tuple(parts[1::2]), text.endswith("%"))
                )
    return dict(found)


def ratio(label: str, top: Series, bottom: Series, percent: bool) -> Worked:
    unit: FiledUnit = "percent" if percent else "unknown"

    def combine(values: Sequence[Value]) -> Value | None:
        return quotient(
            values[0],
            replace(values[1], amount=abs(values[1].amount)),
            100 if percent else 1,
            unit,
            "{0} ÷ {1}",
        )

    return Worked(label, unit, (top, bottom), combine)


def total(label: str, parts: Sequence[Series], signs: Sequence[int]) -> Worked:
    def combine(values: Sequence[Value]) -> Value:
        # Filings print outflows with either sign.
        sized = [values[0], *(replace(value, amount=abs(value.amount)) for value in values[1:])]
        if signs[-1] > 0 and all(value.amount <= 0 for value in values):
            sized[0] = replace(values[0], amount=abs(values[0].amount))
        return added(list(zip(signs, sized, strict=True)))

    return Worked(label, parts[0].unit, parts, combine)
