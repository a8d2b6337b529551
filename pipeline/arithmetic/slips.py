"""The one place that decides whether a figure is a slip."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from moatcheck.pipeline.arithmetic.passage import NoteFigure
from moatcheck.pipeline.arithmetic.working import SCALES, Working, leeway
from moatcheck.pipeline.sources import source_of
from moatcheck.schemas.inconsistencies import Inconsistency, SlipKind

# A rate that is this many points, and half itself, from its working is not the result of it.
FURTHEST_POINTS = Decimal(5)
# As a power of ten: about 1%.
SAME_DIGITS = Decimal("0.005")


@dataclass(frozen=True)
class Sum:
    """The note says that `stated` follows from other figures. The first working is the plainest."""

    kind: SlipKind
    stated: NoteFigure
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


def _agrees(stated: NoteFigure, working: Working, allowance: Decimal = Decimal(0)) -> bool:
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
        scales += [*SCALES, *(1 / scale for scale in SCALES)]
    own = leeway(stated) + allowance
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
    # No working knows the exchange rate.
    money = (each.read for each in (stated, *claimed.workings[0].figures))
    if len({read.currency for read in money if read.unit == "money"}) > 1:
        return None
    try:
        if any(_agrees(stated, working, claimed.allowance) for working in claimed.workings):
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


def _typed_like(stated: NoteFigure, value: Decimal) -> str:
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
