"""A figure as typed, and the words for its scale and unit."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from decimal import Decimal

from moatcheck.schemas.figures import Hedge, Unit


@dataclass(frozen=True, slots=True)
class Quantity:
    start: int
    end: int
    value: Decimal
    """In whole units, with any typed sign. 7% is 7, and 190bp is 1.9 points."""
    step: Decimal
    """What the last typed digit is worth."""
    unit: Unit
    high: Decimal | None = None
    """The far end of a range."""
    signed: bool = False
    scaled: bool = False
    """It names its own scale, so a table's caption does not apply."""
    power: int = 0
    """The power of ten that its scale or unit stands for."""
    hedge: Hedge | None = None
    currency: str = "USD"
    counter: str = ""
    """The Japanese word after the number, such as 店, or the ending of "5th"."""
    in_words: bool = False
    bracketed: bool = False
    """It stands alone in brackets after its name: a minus sign, or only an aside."""

    @property
    def is_ordinal(self) -> bool:
        return bool(self.counter) and self.counter.isascii()

    def in_unit_of(self, last: "Quantity") -> "Quantity":
        """Only the last figure of a list may have its unit typed."""
        if self.scaled or self.unit not in ("plain", "money"):
            return self
        if self.unit == "money" and last.unit not in ("plain", "money"):
            return self
        value, step = self.value.scaleb(last.power), self.step.scaleb(last.power)
        unit = self.unit if self.unit == "money" else last.unit
        return replace(self, value=value, step=step, unit=unit, scaled=last.scaled)


# Each as a power of ten.
# Not at a space or inside a word. Ruling those places out first is five times as fast.
MAY_START = r"(?-i:(?![ ]|(?<=[a-z])[a-z]))"
SCALES = {
    **dict.fromkeys(("k", "thousand", "thousands", "千"), 3),
    **dict.fromkeys(("m", "mm", "mn", "mil", "mln", "million", "millions", "百万"), 6),
    **dict.fromkeys(("b", "bn", "bil", "bln", "billion", "billions", "十億"), 9),
    **dict.fromkeys(("t", "tn", "tr", "trn", "tril", "trillion", "兆"), 12),
    "万": 4,
    "千万": 7,
    "億": 8,
    "百億": 10,
    "千億": 11,
}
# Each with the power of ten that turns it into whole units.
UNITS: dict[str, tuple[Unit, int]] = {
    **dict.fromkeys(("%", "percent", "per cent", "pct", "パーセント"), ("percent", 0)),
    "割": ("percent", 1),
    **dict.fromkeys(("bp", "bps", "basis point", "basis points"), ("points", -2)),
    **dict.fromkeys(("ベーシスポイント", "ベーシス・ポイント"), ("points", -2)),
    **dict.fromkeys(("pt", "pts", "ppt", "ppts", "pp", "point", "points"), ("points", 0)),
    **dict.fromkeys(("percentage point", "percentage points", "%pt", "%pts"), ("points", 0)),
    **dict.fromkeys(("ポイント", "%ポイント", "%p", "% points"), ("points", 0)),
    **dict.fromkeys(("x", "times", "fold", "倍"), ("multiple", 0)),
    **dict.fromkeys(("cents", "cent", "¢", "セント"), ("money", -2)),
    **dict.fromkeys(("years", "year", "yrs", "yr", "年間", "年"), ("years", 0)),
}


def either(words: Iterable[str]) -> str:
    """A pattern for the longest of the words."""
    return "|".join(re.escape(word) for word in sorted(words, key=len, reverse=True))
