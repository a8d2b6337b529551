"""Ways to work a figure out from others, each with how far their rounding may carry it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from math import prod
from operator import mul

from moatcheck.pipeline.arithmetic.passage import NoteFigure, has

# "About" and "over" allow this share of the figure, or its last digit if that is more.
HEDGED = Decimal("0.05")
# A sum of rates may be rounded to the nearest half point.
LEAST_ROUNDING = Decimal("0.25")
# A price that is worked out is rounded to a tidy number, by this much at least and at most.
TIDY = Decimal("0.015"), Decimal("0.04")
# A bare whole number up to this counts something, as in "× 4" and "^5", and is exact.
LARGEST_COUNT = 52
# As a factor, "1-21%" is what tax leaves, and no range.
LEAST_TAX = 9
# "4.1-4.3 bn ⇒ 4.2": a figure without a scale may have dropped its neighbours'.
SCALES = tuple(Decimal(10) ** power for power in (3, 4, 6, 8, 9, 12))
IN_A_YEAR = {
    "四半期|quarter|/Q": 4,
    r"月|month|/mo\b": 12,
    "週|week": 52,
    r"日(?!本)|daily|\bday|/d\b": 365,
}


@dataclass(frozen=True)
class Working:
    formula: str
    """With {0} for the first figure as typed, and so on."""
    figures: Sequence[NoteFigure]
    work: Callable[..., Decimal]
    rounding: Decimal | None = None
    """For rates that are added: how far their roundings, taken together, may carry the sum."""

    @property
    def value(self) -> Decimal:
        return self.work(*(figure.value for figure in self.figures))

    @property
    def shown(self) -> str:
        return self.formula.format(*(figure.typed.strip() for figure in self.figures))

    @property
    def slack(self) -> Decimal:
        if self.rounding is not None:
            return self.rounding + sum(leeway(each) - each.read.step / 2 for each in self.figures)
        values, centre = [figure.value for figure in self.figures], self.value
        return sum(
            (
                max(
                    abs(self.work(*values[:at], values[at] + error, *values[at + 1 :]) - centre)
                    for error in (leeway(figure), -leeway(figure))
                )
                for at, figure in enumerate(self.figures)
            ),
            Decimal(0),
        )


def leeway(figure: NoteFigure) -> Decimal:
    """How far the true value may lie from the typed one."""
    read, step = figure.read, figure.read.step
    if figure.kind == "amount" and step and "." not in figure.typed:
        # 36,000 may be rounded to hundreds.
        while abs(read.value) >= step * 1000 and read.value % (step * 10) == 0:
            step *= 10
    if read.hedge or read.in_words:
        step = max(step * 2, abs(read.value) * HEDGED * 2)
    return abs(figure.value - read.value) + step / 2


def added(figures: Sequence[NoteFigure]) -> Working:
    shown = [
        replace(figure, typed=figure.typed.lstrip("+＋-−▲△▼ ")) if at else figure
        for at, figure in enumerate(figures)
    ]
    formula = "{0}" + "".join(
        f" {'−' if figure.value < 0 else '+'} {{{at}}}" for at, figure in enumerate(figures) if at
    )
    return Working(formula, shown, lambda *values: sum(values, Decimal(0)))


def ways_to_add(parts: Sequence[NoteFigure]) -> list[Working]:
    """One part may be a deduction that was typed without its sign, or lie inside another."""
    return [added(parts)] + [
        added([*parts[:at], *changed, *parts[at + 1 :]])
        for at, part in enumerate(parts)
        for changed in ([negated(part) if part.value > 0 else part], [])
    ]


def built_up(rates: Sequence[NoteFigure], total: NoteFigure, assumed: bool) -> Iterator[Working]:
    """Growth rates add, or compound. Results were rounded, but an assumption is what was typed."""
    rounding = max(LEAST_ROUNDING - total.read.step / 2, Decimal(0))
    if not assumed:
        rounding = max(LEAST_ROUNDING, min(rate.read.step for rate in rates) / 2)
    plain = replace(added(rates), rounding=rounding)
    yield plain
    yield replace(plain, work=lambda *values: Decimal(prod(1 + v / 100 for v in values) - 1) * 100)


def tidied(price: NoteFigure) -> Decimal:
    """How far a product may have been moved to make it a round number."""
    step = price.read.step
    round_to = next((step * n for n in (10, 5) if step and price.value % (step * n) == 0), 0)
    least, most = (abs(price.value) * share for share in TIDY)
    return min(max(least, Decimal(round_to) / 2), most)


def as_factor(figure: NoteFigure) -> NoteFigure:
    """The author multiplied the "25x" that was typed, and something near the "300 million"."""
    read = figure.read
    counts = read.unit in ("plain", "years") and read.step == 1 and read.value <= LARGEST_COUNT
    if read.unit == "percent" and read.value == 1 and read.high and read.high > LEAST_TAX:
        return figure.but(value=100 - read.high, high=None)
    step = 0 if counts or figure.kind == "multiple" else min(read.step, abs(read.value) / 10)
    return figure.but(step=Decimal(step))


def negated(figure: NoteFigure) -> NoteFigure:
    high = figure.read.high and -figure.read.high
    typed = "−" + figure.typed.lstrip("+＋")
    return replace(figure, typed=typed).but(value=-figure.read.value, high=high)


def growth(old: NoteFigure, new: NoteFigure, years: int = 1) -> Working:
    formula = "{1} ÷ {0} − 1" if years == 1 else f"({{1}} ÷ {{0}})^(1/{years}) − 1"
    power = 1 / Decimal(years)
    return Working(formula, on_one_scale(old, new), lambda a, b: ((b / a) ** power - 1) * 100)


def weighted(pairs: Sequence[tuple[NoteFigure, NoteFigure]]) -> Working:
    def mean(*values: Decimal) -> Decimal:
        return Decimal(sum(map(mul, values[::2], values[1::2]))) / 100

    formula = " + ".join(f"{{{2 * n}}} × {{{2 * n + 1}}}" for n in range(len(pairs)))
    return Working(formula, [figure for pair in pairs for figure in pair], mean, LEAST_ROUNDING)


def share_of(part: NoteFigure, whole: NoteFigure) -> Working:
    return Working("{0} ÷ {1}", (part, whole), lambda a, b: a / b * 100)


def quotient(above: NoteFigure, below: NoteFigure) -> Working:
    return Working("{0} ÷ {1}", (above, below), lambda a, b: a / b)


def product(first: NoteFigure, second: NoteFigure) -> Working:
    per = 100 if first.is_rate or second.is_rate else 1
    return Working("{0} × {1}", (first, second), lambda a, b: a * b / per)


def over_time(working: Working, words: str) -> Iterator[Working]:
    """A price for a month, or an output for a day, may be multiplied out to the year unsaid."""
    yield working
    for times in (times for unit, times in IN_A_YEAR.items() if has(unit, words)):
        yield scaled(working, times)


def scaled(working: Working, times: int) -> Working:
    return replace(working, work=lambda *values: working.work(*values) * times)


def difference(old: NoteFigure, new: NoteFigure) -> Working:
    return Working("{1} − {0}", (old, new), lambda a, b: b - a)


def on_one_scale(*figures: NoteFigure) -> list[NoteFigure]:
    """In "8.5→19.5bn" the first borrows the scale of the other, or one that brings it nearer."""
    lender = next((figure for figure in figures if figure.read.scaled and figure.value), None)
    bare = [f for f in figures if f.kind == "amount" and f.value and not f.read.scaled]
    if not (lender and bare):
        return list(figures)
    ratio = max(abs(figure.value) for figure in bare) / abs(lender.value)
    own = Decimal(10) ** lender.read.power
    by = min((Decimal(1), *SCALES), key=lambda by: abs((ratio * by).log10()) - (by == own))
    return [
        f.but(value=f.read.value * by, step=f.read.step * by, high=f.read.high and f.read.high * by)
        if f in bare
        else f
        for f in figures
    ]
