"""Two figures that are the ends of one range, as in "$3-4bn" and 「5~6%」."""

import re
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal

from moatcheck.reading.figures.quantities.model import Quantity

_GUIDED = re.compile(r"\b(?:up|down|grow|increase|decrease|decline) $")
_RANGE_GAP = re.compile(r" ?[-~] ?| to ")


def with_ranges_joined(text: str, quantities: list[Quantity]) -> Iterator[Quantity]:
    position = 0
    while position < len(quantities):
        low = quantities[position]
        position += 1
        if position < len(quantities) and _is_range(text, low, high := quantities[position]):
            position += 1
            borrows = _borrows_scale(low, high) and high.step != low.step
            shift = Decimal(1).scaleb(_nearest_power(low.value, high.value) if borrows else 0)
            low = replace(
                low,
                end=high.end,
                value=low.value * shift,
                step=low.step * shift,
                high=high.value.copy_sign(low.value),
                unit=high.unit if low.unit == "plain" else low.unit,
                scaled=high.scaled,
            )
        yield low


def _borrows_scale(low: Quantity, high: Quantity) -> bool:
    return not low.scaled and (high.scaled or (high.unit == "points" and low.unit == "plain"))


def _nearest_power(low: Decimal, high: Decimal) -> int:
    """The power of ten that puts `low` just under `high`."""
    if not low or not high:
        return 0
    power = high.adjusted() - low.adjusted()
    return power - 1 if abs(low.scaleb(power)) > abs(high) else power


def _is_range(text: str, low: Quantity, high: Quantity) -> bool:
    gap = text[low.end : high.start]
    if low.unit != high.unit and "plain" not in (low.unit, high.unit):
        return False
    if not gap and text[high.start] == "-":
        # In "4%-6%" the dash was taken for a minus.
        return low.unit == high.unit and not low.signed and low.value < -high.value
    if not _RANGE_GAP.fullmatch(gap):
        return gap == " and " and text.endswith("between ", 0, low.start)
    if gap == " to ":
        after_from = re.search(r"from \S{0,8}$", text[max(0, low.start - 14) : low.start])
        # "A margin of 14% to 15%" is a range, and "a rise of 2% to 15%" is not.
        is_band = text.endswith("of ", 0, low.start) and low.value < high.value < low.value * 2
        # Guidance of "up 4% to 6%" is one too: few rates that move so far end so low.
        is_band |= bool(_GUIDED.search(text, 0, low.start)) and 0 < high.value - low.value <= 3
        is_band |= text.startswith(" range", high.end)
        if low.unit == "money" and high.scaled and not low.scaled:
            # "Sales of $45 to $46 billion". In "rose $2 to $46 billion" the first is how far.
            is_near = 0.5 < low.value.scaleb(high.power) / (high.value or 1) < 1
            return (is_near or text.endswith("of ", 0, low.start)) and not after_from
        is_open = low.unit == "plain" or is_band
        return is_open and high.unit in ("percent", "points") and not after_from
    return gap.strip() == "~" or gap == "-"
