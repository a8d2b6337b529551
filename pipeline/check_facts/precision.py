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
    powers = {0}
    if not typed.is_rate and value.unit not in ("percent", "per_share"):
        powers |= (
            set(UNSTATED_SCALES)
            if not typed.scale_stated and (value.unit == "money" or typed.digits > 2)
            else set()
        )
        powers |= {-power for power in UNSTATED_SCALES} if not value.scale_known else set()
    return [typed.scaled(power) for power in sorted(powers, key=abs)]


def nearest_reading(typed: Typed, value: Value) -> Typed:
    return min(
        scale_readings(typed, value),
        key=lambda each: (
            abs(each.size - abs(value.amount)) / max(each.size, abs(value.amount), each.step)
        ),
    )


def _compare_size(typed: Typed, value: Value) -> Match:
    filed, size, step, slack = abs(value.amount), typed.size, typed.step, value.slack
    filed_hedge = value.entry.hedge if value.entry else None
    if typed.high is not None:
        low, high = sorted((size, typed.high))
        inside = low - step / 2 <= filed < high + step
        return (
            Match.AGREES
            if inside
            else Match.CLOSE
            if low - step * 2 <= filed <= high + step * 2
            else Match.CONFLICTS
        )
    miss = abs(filed - size)
    # Rounded, or cut off after the last digit typed.
    if (
        size - step / 2 <= filed < size + step
        and not (typed.hedge == "over" and filed < size - slack)
        and not (
            value.entry
            and filed_hedge
            and typed.hedge not in (None, "about", filed_hedge)
            and filed_hedge != "about"
        )
    ):
        return Match.AGREES
    if typed.hedge in ("over", "under"):
        return _compare_bound(typed, filed, slack, filed_hedge)
    # Worked out from rounded inputs, the true value may lie on either side.
    if value.inputs and value.unit != "percent" and miss <= step / 2 + slack and slack <= step:
        return Match.AGREES
    half_round = typed.round_step / 2
    if typed.hedge:
        about, roughly = (ABOUT_IN_WORDS, ROUGHLY_IN_WORDS) if typed.in_words else (ABOUT, ROUGHLY)
        if miss <= max(size * about, min(half_round, size / 8)):
            return Match.AGREES
        if miss <= max(size * roughly, step, half_round):
            return Match.CLOSE
    elif (
        not typed.is_rate
        and miss <= half_round
        and typed.digits > (1 if typed.round_step >= step * 100 else 2)
    ):
        return Match.AGREES
    if miss < step / 2 + slack or (not typed.is_rate and miss <= min(half_round, size / 20)):
        return Match.CLOSE
    if filed_hedge:
        allowed = filed_hedge == "about" or (filed_hedge == "over") == (size > filed)
        reach = filed * (ABOUT if filed_hedge == "about" else ROUGHLY * 2)
        return Match.CLOSE if allowed and miss <= reach else Match.CONFLICTS
    return Match.CONFLICTS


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
