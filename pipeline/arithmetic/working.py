"""Ways to work a figure out, and the one place that decides whether it is a slip."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from math import prod

from moatcheck.pipeline.arithmetic.passage import Figure
from moatcheck.pipeline.sources import source_of
from moatcheck.schemas.inconsistencies import Inconsistency, SlipKind

# "About" and "over" allow this share of the figure, or its last digit if that is more.
HEDGED = Decimal("0.05")
# A sum of rates may be rounded to the nearest half point.
LEAST_ROUNDING = Decimal("0.25")
# A price that is worked out is rounded to a tidy number, by this much at least and at most.
TIDY = Decimal("0.015"), Decimal("0.04")
# A bare whole number up to this counts something, as in "× 4" and "^5", and is exact.
LARGEST_COUNT = 52
# A rate that is this many points, and half itself, from its working is not the result of it.
FURTHEST_POINTS = Decimal(5)
# As a power of ten: about 1%.
SAME_DIGITS = Decimal("0.005")
# "4.1-4.3 bn ⇒ 4.2": a figure without a scale may have dropped its neighbours'.
_SCALES = tuple(Decimal(10) ** power for power in (3, 4, 6, 8, 9, 12))


@dataclass(frozen=True)
class Working:
    formula: str
    """With {0} for the first figure as typed, and so on."""
    figures: Sequence[Figure]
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
            return self.rounding + sum(_half(each) - each.read.step / 2 for each in self.figures)
        values, centre = [figure.value for figure in self.figures], self.value
        return sum(
            (
                max(
                    abs(self.work(*values[:at], values[at] + error, *values[at + 1 :]) - centre)
                    for error in (_half(figure), -_half(figure))
                )
                for at, figure in enumerate(self.figures)
            ),
            Decimal(0),
        )


@dataclass(frozen=True)
class Sum:
    """The note says that `stated` follows from other figures. The first working is the plainest."""

    kind: SlipKind
    stated: Figure
    workings: Sequence[Working]
    at_least: bool = False
    """The workings may leave something out, so only too small a figure is wrong."""
    allowance: Decimal = Decimal(0)
    """What the relation itself may be out by."""
    implied: bool = False
    """No sign spells it out, so figures that are far apart were never meant to be related."""

    @property
    def is_near(self) -> bool:
        """A slip lands within a factor of two, or has the right digits at the wrong scale."""
        if not self.implied:
            return True
        try:
            value, stated = self.workings[0].value, self.stated.value
            if self.stated.is_rate:
                return abs(value - stated) <= max(FURTHEST_POINTS, abs(stated) / 2)
            power = abs(value / stated).log10()
            off = abs(power - round(power))
        except ArithmeticError:
            return False
        is_scaled_alike = not round(power) or not self.stated.read.scaled
        return off < (Decimal(2).log10() if is_scaled_alike else SAME_DIGITS)


def _half(figure: Figure) -> Decimal:
    """How far the true value may lie from the typed one."""
    read, step = figure.read, figure.read.step
    if figure.kind == "amount" and step and "." not in figure.typed:
        # 36,000 may be rounded to hundreds.
        while abs(read.value) >= step * 1000 and read.value % (step * 10) == 0:
            step *= 10
    if read.hedge or read.in_words:
        step = max(step * 2, abs(read.value) * HEDGED * 2)
    return abs(figure.value - read.value) + step / 2


def agrees(stated: Figure, working: Working, allowance: Decimal = Decimal(0)) -> bool:
    """Raises ArithmeticError for a division by zero, or the root of a loss."""
    value, slack = working.value, working.slack
    if not stated.read.signed:
        value = abs(value)
    amounts = [each for each in (stated, *working.figures) if each.kind == "amount"]
    scales = [Decimal(1)]
    if (
        len(amounts) > 1
        and slack * 2 < abs(value)
        and not all(each.read.scaled for each in amounts)
    ):
        scales += [*_SCALES, *(1 / scale for scale in _SCALES)]
    own = _half(stated) + allowance
    if working.rounding is None:
        # Digits are cut off as well as rounded.
        own += stated.read.step / 2 if abs(value) > abs(stated.value) else 0
    if stated.read.hedge in ("over", "under") and (abs(value) > abs(stated.value)) == (
        stated.read.hedge == "over"
    ):
        own += abs(stated.value) / 4
    return any(abs(value * scale - stated.value) <= slack * scale + own for scale in scales)


def slip(claimed: Sum) -> Inconsistency | None:
    stated = claimed.stated
    try:
        if any(agrees(stated, working, claimed.allowance) for working in claimed.workings):
            return None
    except ArithmeticError:
        return None
    plainest = claimed.workings[0]
    if claimed.at_least and plainest.value < stated.value:
        return None
    computed = _typed_like(stated, plainest.value)
    formula = f"{plainest.shown} = {computed}"
    if claimed.kind == "two_values":
        computed = plainest.figures[0].typed
        formula = f"{stated.typed} ≠ {computed}"
    at = stated.place - stated.sentence.start
    others = {f.sentence.start: f.sentence for f in plainest.figures}
    others.pop(stated.sentence.start, None)
    return Inconsistency(
        kind=claimed.kind,
        source=source_of(stated.sentence),
        stated=stated.typed,
        stated_at=at if stated.sentence.text.startswith(stated.typed, at) else None,
        computed=computed,
        formula=formula,
        others=[source_of(others[start]) for start in sorted(others)],
    )


def _typed_like(stated: Figure, value: Decimal) -> str:
    """In the stated figure's unit and scale, with one more decimal where that says more."""
    digits = re.findall(r"\d[\d,]*(?:\.\d+)?", stated.typed)
    if not digits:
        return f"{value:,.1f}" + "%" * stated.is_rate
    last = Decimal(digits[0].replace(",", ""))
    places = -int(last.as_tuple().exponent)
    unit = abs(stated.read.value) / last if last else stated.read.step.scaleb(places)
    before = stated.typed[: stated.typed.index(digits[0])].strip("+＋-−▲△▼( ")
    after = stated.typed[stated.typed.rindex(digits[-1]) + len(digits[-1]) :].rstrip(")")
    if len(digits) > 1 and stated.read.high is None:
        # 470億6,100万ドル is given in 億.
        unit = Decimal(10) ** (stated.read.value / last).adjusted()
        scale = stated.typed[stated.typed.index(digits[0]) + len(digits[0]) :].strip()[0]
        places, after = 2, scale + after.lstrip(" 万億千百")
    number = abs(value) / unit
    shown = f"{number:,.{max(places, 1)}f}"
    shown = shown.removesuffix(".0") if not places else shown
    sign = "−" if value < 0 else "+" if stated.read.signed else ""
    return sign + before + shown + after


def added(figures: Sequence[Figure]) -> Working:
    shown = [
        replace(figure, typed=figure.typed.lstrip("+＋-−▲△▼ ")) if at else figure
        for at, figure in enumerate(figures)
    ]
    formula = "{0}" + "".join(
        f" {'−' if figure.value < 0 else '+'} {{{at}}}" for at, figure in enumerate(figures) if at
    )
    return Working(formula, shown, lambda *values: sum(values, Decimal(0)))


def ways_to_add(parts: Sequence[Figure]) -> list[Working]:
    """One part may be a deduction that was typed without its sign, or lie inside another."""
    return [added(parts)] + [
        added([*parts[:at], *changed, *parts[at + 1 :]])
        for at, part in enumerate(parts)
        for changed in ([negated(part) if part.value > 0 else part], [])
    ]


def built_up(rates: Sequence[Figure], total: Figure, assumed: bool) -> Iterator[Working]:
    """Growth rates add, or compound. Results were rounded, but an assumption is what was typed."""
    rounding = max(LEAST_ROUNDING - total.read.step / 2, Decimal(0))
    if not assumed:
        rounding = max(LEAST_ROUNDING, min(rate.read.step for rate in rates) / 2)
    plain = replace(added(rates), rounding=rounding)
    yield plain
    yield replace(plain, work=lambda *values: Decimal(prod(1 + v / 100 for v in values) - 1) * 100)


def tidied(price: Figure) -> Decimal:
    """How far a product may have been moved to make it a round number."""
    step = price.read.step
    round_to = next((step * n for n in (10, 5) if step and price.value % (step * n) == 0), 0)
    least, most = (abs(price.value) * share for share in TIDY)
    return min(max(least, Decimal(round_to) / 2), most)


def as_factor(figure: Figure) -> Figure:
    """The author multiplied the "25x" that was typed, and something near the "300 million"."""
    read = figure.read
    counts = read.unit in ("plain", "years") and read.step == 1 and read.value <= LARGEST_COUNT
    step = 0 if counts or figure.kind == "multiple" else min(read.step, abs(read.value) / 10)
    return figure.but(step=Decimal(step))


def negated(figure: Figure) -> Figure:
    high = figure.read.high and -figure.read.high
    typed = "−" + figure.typed.lstrip("+＋")
    return replace(figure, typed=typed).but(value=-figure.read.value, high=high)


def growth(old: Figure, new: Figure, years: int = 1) -> Working:
    formula = "{1} ÷ {0} − 1" if years == 1 else f"({{1}} ÷ {{0}})^(1/{years}) − 1"
    power = 1 / Decimal(years)
    return Working(formula, on_one_scale(old, new), lambda a, b: ((b / a) ** power - 1) * 100)


def share_of(part: Figure, whole: Figure) -> Working:
    return Working("{0} ÷ {1}", (part, whole), lambda a, b: a / b * 100)


def quotient(above: Figure, below: Figure) -> Working:
    return Working("{0} ÷ {1}", (above, below), lambda a, b: a / b)


def product(first: Figure, second: Figure) -> Working:
    per = 100 if first.is_rate or second.is_rate else 1
    return Working("{0} × {1}", (first, second), lambda a, b: a * b / per)


def difference(old: Figure, new: Figure) -> Working:
    return Working("{1} − {0}", (old, new), lambda a, b: b - a)


def on_one_scale(*figures: Figure) -> list[Figure]:
    """In "8.5→19.5bn" the first borrows the scale of the other, or one that brings it nearer."""
    scaled = next((figure for figure in figures if figure.read.scaled and figure.value), None)
    bare = [f for f in figures if f.kind == "amount" and f.value and not f.read.scaled]
    if not (scaled and bare):
        return list(figures)
    ratio = max(abs(figure.value) for figure in bare) / abs(scaled.value)
    own = Decimal(10) ** scaled.read.power
    by = min((Decimal(1), *_SCALES), key=lambda by: abs((ratio * by).log10()) - (by == own))
    return [
        f.but(value=f.read.value * by, step=f.read.step * by, high=f.read.high and f.read.high * by)
        if f in bare
        else f
        for f in figures
    ]
