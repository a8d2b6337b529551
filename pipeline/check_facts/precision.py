"""Whether a typed figure and a filed one are the same number."""

from dataclasses import dataclass, replace
from decimal import Decimal
from enum import IntEnum

from moatcheck.kb.figures.series import Value
from moatcheck.schemas.figures import Question

# "About 600" is right within 3%, and not plainly wrong within 10%.
ABOUT, ROUGHLY = Decimal("0.03"), Decimal("0.10")
# "A quarter" and "doubled" are looser still.
ABOUT_IN_WORDS, ROUGHLY_IN_WORDS = Decimal("0.08"), Decimal("0.22")
# "Over $4m" is true of $4bn, but nobody means it so.
BOUND_REACH = 2
NEAR_MISS = Decimal("0.01")
TENTH = Decimal("0.1")
UNSTATED_SCALES = (0, 3, 6, 9)


class Match(IntEnum):
    AGREES = 0
    CLOSE = 1
    """Neither the same to the digits typed, nor safely different."""
    CONFLICTS = 2


@dataclass(frozen=True, slots=True)
class Typed:
    """The size of a figure and, where the author gave one, its sign."""

    size: Decimal
    step: Decimal
    high: Decimal | None = None
    hedge: str | None = None
    in_words: bool = False
    sign: int = 0
    scale_stated: bool = True
    is_rate: bool = False

    @classmethod
    def of(cls, question: Question, sign: int) -> "Typed":
        high = None if question.high is None else abs(question.high)
        is_rate = question.unit in ("percent", "points", "multiple")
        size = abs(question.value or Decimal(0))
        # "150bp" is rounded to tens, as the ratios behind it are to one decimal.
        in_tens = question.unit == "points" and question.step < TENTH and _is_whole(size * 10)
        return cls(
            size,
            TENTH if in_tens else question.step,
            high,
            question.hedge,
            question.in_words,
            sign,
            question.scale_stated or is_rate,
            is_rate,
        )

    @property
    def digits(self) -> int:
        """How many digits chance would have to get right."""
        if self.in_words or self.high is not None:
            return 1
        typed = str(int(self.size / self.step))
        return len(typed.rstrip("0") or "0") if self.step >= 1 or self.hedge else len(typed)

    @property
    def round_step(self) -> Decimal:
        """What the last digit that is not a trailing zero is worth."""
        typed = str(int(self.size / self.step))
        has_decimals = not _is_whole(self.size) or self.step < 1
        return (
            self.step
            if has_decimals
            else self.step.scaleb(len(typed) - len(typed.rstrip("0") or "0"))
        )

    def scaled(self, power: int) -> "Typed":
        high = self.high and self.high.scaleb(power)
        return replace(self, size=self.size.scaleb(power), step=self.step.scaleb(power), high=high)


def _is_whole(number: Decimal) -> bool:
    return number == number.to_integral_value()


def compare(typed: Typed, value: Value) -> Match:
    wrong_way = typed.sign and value.signed and value.amount * typed.sign < 0
    if wrong_way and typed.size and abs(value.amount) > value.slack:
        return Match.CONFLICTS
    by_size = min(_compare_size(each, value) for each in scale_readings(typed, value))
    return max(by_size, Match.CLOSE) if wrong_way and typed.size else by_size


def scale_readings(typed: Typed, value: Value) -> list[Typed]:
    """The figure in each scale that the report, or the filing, leaves open."""
    powers = {0}
    if not typed.is_rate and value.unit not in ("percent", "per_share"):
        if not typed.scale_stated and (value.unit == "money" or typed.digits > 2):
            powers.update(UNSTATED_SCALES)
        if not value.scale_known:
            powers.update(-power for power in UNSTATED_SCALES)
    return [typed.scaled(power) for power in sorted(powers, key=abs)]


def nearest_reading(typed: Typed, value: Value) -> Typed:
    return min(
        scale_readings(typed, value),
        key=lambda each: (
            abs(each.size - abs(value.amount)) / max(each.size, abs(value.amount), each.step)
        ),
    )


def _compare_size(typed: Typed, value: Value) -> Match:
    filed, filed_hedge = abs(value.amount), value.entry.hedge if value.entry else None
    if typed.high is not None:
        return _compare_range(sorted((typed.size, typed.high)), typed.step, filed)
    is_rounded_or_cut = typed.size - typed.step / 2 <= filed < typed.size + typed.step
    falls_short = typed.hedge == "over" and filed < typed.size - value.slack
    bounds_differ = {typed.hedge, filed_hedge} == {"over", "under"}
    if is_rounded_or_cut and not (falls_short or bounds_differ):
        return Match.AGREES
    if typed.hedge in ("over", "under"):
        return _compare_bound(typed, filed, value.slack, filed_hedge)
    match = _compare_loosely(typed, value)
    if match == Match.CONFLICTS and filed_hedge:
        # The filing itself says only "about 400" or "over 400".
        allowed = filed_hedge == "about" or (filed_hedge == "over") == (typed.size > filed)
        reach = filed * (ABOUT if filed_hedge == "about" else ROUGHLY * 2)
        return Match.CLOSE if allowed and abs(filed - typed.size) <= reach else Match.CONFLICTS
    return match


def _compare_range(ends: list[Decimal], step: Decimal, filed: Decimal) -> Match:
    low, high = ends
    if low - step / 2 <= filed < high + step:
        return Match.AGREES
    return Match.CLOSE if low - step * 2 <= filed <= high + step * 2 else Match.CONFLICTS


def _compare_loosely(typed: Typed, value: Value) -> Match:
    """For a figure that differs in a digit typed, which rounding or "about" may yet excuse."""
    size, step, slack = typed.size, typed.step, value.slack
    miss, half_round = abs(abs(value.amount) - size), typed.round_step / 2
    # Worked out from rounded inputs, the true value may lie on either side.
    if value.inputs and value.unit != "percent" and miss <= step / 2 + slack and slack <= step:
        return Match.AGREES
    if typed.hedge:
        about, roughly = (ABOUT_IN_WORDS, ROUGHLY_IN_WORDS) if typed.in_words else (ABOUT, ROUGHLY)
        if miss <= max(size * about, min(half_round, size / 8)):
            return Match.AGREES
        if miss <= max(size * roughly, step, half_round):
            return Match.CLOSE
    elif not typed.is_rate and miss <= half_round and _is_plainly_rounded(typed):
        return Match.AGREES
    if miss < step / 2 + slack or (not typed.is_rate and miss <= min(half_round, size / 20)):
        return Match.CLOSE
    return Match.CONFLICTS


def _is_plainly_rounded(typed: Typed) -> bool:
    """As 47,000 is. 470 may be exact, and 4,000 says too little."""
    return typed.digits > (1 if typed.round_step >= typed.step * 100 else 2)


def _compare_bound(typed: Typed, filed: Decimal, slack: Decimal, filed_hedge: str | None) -> Match:
    miss = abs(filed - typed.size)
    if {typed.hedge, filed_hedge} == {"over", "under"} and miss <= typed.step:
        return Match.CLOSE
    holds = filed >= typed.size if typed.hedge == "over" else filed <= typed.size
    if holds:
        return (
            Match.AGREES
            if typed.size / BOUND_REACH <= filed <= typed.size * BOUND_REACH
            else Match.CLOSE
        )
    unsettled = filed_hedge == typed.hedge and miss <= filed * ROUGHLY * 2
    return Match.CLOSE if unsettled or miss <= max(slack, typed.size / 100) else Match.CONFLICTS


def is_tight(typed: Typed, value: Value) -> bool:
    """Agreement that owes nothing to "about" or "over"."""
    return compare(replace(typed, hedge=None), value) == Match.AGREES


def is_near_miss(typed: Typed, value: Value) -> bool:
    same_way = not typed.sign or value.amount * typed.sign >= 0
    filed = abs(value.amount)
    return same_way and abs(nearest_reading(typed, value).size - filed) <= filed * NEAR_MISS
