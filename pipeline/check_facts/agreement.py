"""The one rule for when a typed figure and a filed one are the same number."""

import math
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property, lru_cache
from typing import Literal

from moatcheck.kb.figures.series import Value
from moatcheck.schemas.figures import Frame, Hedge

Match = Literal["agrees", "close", "conflicts"]
"""`close` is neither the same to the digits typed, nor safely different."""
BEST_FIRST: tuple[Match, ...] = ("agrees", "close", "conflicts")

# Each pair is how far off a figure still agrees, and how far off it is not yet wrong.
CUT_OFF = Decimal("0.02"), Decimal("0.05")
ABOUT = Decimal("0.03"), Decimal("0.10")
ABOUT_IN_WORDS = Decimal("0.08"), Decimal("0.22")
JUST_PAST = Decimal("0.06"), Decimal("0.12")
# "Over $4m" is true of $4bn, but nobody means it so. A true bound is never wrong.
PAST = Decimal("0.3"), Decimal("Infinity")
NEAR_MISS = Decimal("0.01")
# No agreement says more than this: a filing repeats its figures under other names.
SUREST = 2000.0
TENTH = Decimal("0.1")
UNSTATED_SCALES = (0, 3, 6, 9)
# The power of ten of 億, which a Japanese list names only once.
OKU = 8
# Powers of ten. Two parts a million from 億, or a basis point from a percent; four, 万 from 億.
SCALE_SLIPS, SLIPS_OF_OKU = (1, 3, 6), (2, 4)


@dataclass(frozen=True)
class Typed:
    """The size of a figure and, where the author gave one, its sign."""

    size: Decimal
    step: Decimal
    high: Decimal | None = None
    hedge: Hedge | None = None
    in_words: bool = False
    sign: int = 0
    scale_stated: bool = True
    is_rate: bool = False
    in_japanese: bool = False

    @classmethod
    def of(cls, frame: Frame) -> "Typed":
        high = None if frame.high is None else abs(frame.high)
        is_rate = frame.unit in ("percent", "points", "multiple")
        size = frame.size
        # "150bp" is rounded to tens, as the ratios behind it are to one decimal.
        in_tens = frame.unit == "points" and frame.step < TENTH and not size % TENTH
        step = TENTH if in_tens else frame.step
        stated = frame.scale_stated or is_rate
        in_japanese = "japanese" in frame.cues
        is_halved = frame.measure == "multiple" and frame.in_words and size < 1
        hedge: Hedge | None = "under" if is_halved and frame.hedge == "over" else frame.hedge
        return cls(size, step, high, hedge, frame.in_words, 0, stated, is_rate, in_japanese)

    @cached_property
    def digits(self) -> int:
        """How many digits chance would have to get right."""
        if self.in_words or self.high is not None:
            return 1
        typed = str(int(self.size / self.step))
        return len(typed.rstrip("0") or "0") if self.step >= 1 or self.hedge else len(typed)

    @property
    def may_be_sought(self) -> bool:
        """A rate of one digit is printed all over a filing, so finding it says nothing."""
        return self.digits > 1 or not self.is_rate

    @cached_property
    def round_step(self) -> Decimal:
        """What the last digit that is not a trailing zero is worth."""
        typed = str(int(self.size / self.step))
        zeros = len(typed) - len(typed.rstrip("0") or "0")
        return self.step.scaleb(zeros) if self.step >= 1 else self.step

    @cached_property
    def width(self) -> Decimal:
        """Of the values that would agree with it."""
        if self.high is not None:
            return abs(self.high - self.size) + self.step
        reach = _reach(self)[0] * (2 if self.hedge == "about" else 1) if self.hedge else 0
        # Round numbers are commoner than others.
        share = 0 if self.is_rate else 1 if _is_plainly_rounded(self) else Decimal("0.3")
        return max(self.step, self.round_step * share, self.size * reach)

    def scaled(self, power: int) -> "Typed":
        high = self.high and self.high.scaleb(power)
        return replace(self, size=self.size.scaleb(power), step=self.step.scaleb(power), high=high)


def compare(typed: Typed, value: Value) -> Match:
    typed = in_scale_of(typed, value)
    is_reversed = typed.sign and typed.size and value.signed and value.amount * typed.sign < 0
    if is_reversed and abs(value.amount) > value.slack:
        return "conflicts"
    match = _by_size(typed, value)
    return "close" if is_reversed and match == "agrees" else match


def slipped_power(typed: Typed, value: Value) -> int | None:
    """The power of ten by which the figure would be right, as when 億 is taken for a billion."""
    is_scaled = typed.scale_stated and value.scale_known and typed.size and value.amount
    if not is_scaled or (typed.is_rate and value.unit != "points"):
        return None
    power = round(math.log10(abs(value.amount) / typed.size))
    is_rough = typed.hedge and typed.digits > 1
    slipped = replace(typed.scaled(power), hedge="about" if is_rough else None)
    slips = SCALE_SLIPS + (SLIPS_OF_OKU if typed.in_japanese or typed.is_rate else ())
    return power if abs(power) in slips and compare(slipped, value) == "agrees" else None


def evidence_of(typed: Typed, value: Value) -> float:
    """How many times likelier a figure is to agree with its own line than with any other.

    It grows with the digits: "5%" agreeing says little, and "$14,806m" much.
    """
    if typed.hedge and compare(tight := replace(typed, hedge=None), value) == "agrees":
        typed = tight
    size = float(typed.size)
    # How widely the figures that it might be taken for are spread.
    spread = {"points": 0.8 + size, "percent": 6 + size * 0.4}.get(value.unit, size * 1.5)
    return min(max(spread / float(typed.width), 1.5), SUREST)


def in_scale_of(typed: Typed, value: Value) -> Typed:
    """The figure in the nearest scale that the report, or the filing, leaves open."""
    if typed.is_rate or value.unit in ("percent", "per_share"):
        return typed
    is_bare = not typed.scale_stated and (value.unit == "money" or typed.digits > 2)
    powers = [*(UNSTATED_SCALES if is_bare else (0,))]
    powers += [OKU] if is_bare and typed.in_japanese and value.unit == "money" else []
    powers += [] if value.scale_known else [-power for power in UNSTATED_SCALES]
    return (
        min(_in_scales(typed, *powers), key=lambda each: _apart(each, value))
        if powers[1:]
        else typed
    )


@lru_cache(256)
def _in_scales(typed: Typed, *powers: int) -> list[Typed]:
    return list(map(typed.scaled, powers))


def miss(typed: Typed, value: Value) -> Decimal:
    """How far the figure's size is from the filed one's, from 0 to 1."""
    return _apart(in_scale_of(typed, value), value)


def is_near_miss(typed: Typed, value: Value) -> bool:
    same_way = not typed.sign or value.amount * typed.sign >= 0
    filed = abs(value.amount)
    return same_way and abs(in_scale_of(typed, value).size - filed) <= filed * NEAR_MISS


def _apart(typed: Typed, value: Value) -> Decimal:
    filed = abs(value.amount)
    return abs(typed.size - filed) / max(typed.size, filed, typed.step)


def _by_size(typed: Typed, value: Value) -> Match:
    filed, half = abs(value.amount), typed.step / 2
    if typed.high is not None:
        low, high = sorted((typed.size, typed.high))
        outside = max(low - filed, filed - high)
        return _within(outside, typed.step * Decimal("0.99"), typed.step * 2)
    over, filed_hedge = filed - typed.size, value.entry.hedge if value.entry else None
    # Worked out from rounded inputs, the true value may lie on either side.
    play = value.slack if value.inputs and value.slack <= half * (1 if typed.is_rate else 2) else 0
    if typed.hedge and typed.hedge != "about":
        return _by_bound(typed, over if typed.hedge.endswith("over") else -over, value)
    if abs(over) <= half + play:
        return "agrees"
    matches: list[Match] = ["close" if abs(over) < half + value.slack else "conflicts"]
    if 0 < over < typed.step:
        matches.append(_within(over / filed, *CUT_OFF))
    half_round = typed.round_step / 2
    if typed.hedge:
        about, roughly = (typed.size * reach for reach in _reach(typed))
        about = max(about, min(half_round, typed.size / 8))
        matches.append(_within(abs(over), about, max(roughly, typed.step, half_round)))
    elif not typed.is_rate:
        rounded = half_round if _is_plainly_rounded(typed) else Decimal(0)
        matches.append(_within(abs(over), rounded, min(half_round, typed.size / 20)))
    # The filing itself may say only "about 400" or "over 400".
    if filed_hedge == "about":
        matches.append(_within(abs(over) / filed, Decimal(0), ABOUT[0]) if filed else "conflicts")
    elif filed_hedge and filed_hedge.endswith("over") == (over < 0):
        matches.append(_within(abs(over), Decimal(0), filed * ABOUT[1] * 2))
    return min(matches, key=BEST_FIRST.index)


def _by_bound(typed: Typed, past: Decimal, value: Value) -> Match:
    """`past` is how far the filed value lies on the side that the author says."""
    filed_hedge = (value.entry.hedge if value.entry else None) or ""
    side = "over" if typed.hedge in ("over", "just_over") else "under"
    is_opposed = filed_hedge.endswith("under" if side == "over" else "over")
    if is_opposed and abs(past) <= typed.step:
        return "close"
    if past >= -value.slack:
        near, far = (typed.size * reach if typed.size else reach for reach in _reach(typed))
        # "Just over 5%" allows 5.4%, and "over 2 points" 2.9.
        least = typed.step / (2 if typed.hedge in ("just_over", "just_under") else 1)
        return _within(past, max(near, least), max(far, least * 2))
    is_open = filed_hedge.endswith(side) and -past <= typed.size * ABOUT[1] * 2
    return "close" if is_open or -past <= typed.size * NEAR_MISS else "conflicts"


def _reach(typed: Typed) -> tuple[Decimal, Decimal]:
    if typed.hedge == "about":
        return ABOUT_IN_WORDS if typed.in_words else ABOUT
    if typed.hedge in ("just_over", "just_under"):
        return (JUST_PAST[1], ABOUT_IN_WORDS[1]) if typed.digits < 2 else JUST_PAST
    return PAST


def _within(distance: Decimal, agreeing: Decimal, close: Decimal) -> Match:
    return "agrees" if distance <= agreeing else "close" if distance <= close else "conflicts"


def _is_plainly_rounded(typed: Typed) -> bool:
    """As 47,000 is. 470 may be exact, and 4,000 says too little."""
    return typed.digits > (1 if typed.round_step >= typed.step * 100 else 2)
