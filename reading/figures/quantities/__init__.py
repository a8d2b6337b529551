"""Figures as typed. Each carries its own precision: `$16.7 billion` is good to 0.1 billion."""

from moatcheck.reading.figures.quantities.digits import digit_quantities
from moatcheck.reading.figures.quantities.hedges import hedged
from moatcheck.reading.figures.quantities.model import SCALES, Quantity
from moatcheck.reading.figures.quantities.ranges import with_ranges_joined
from moatcheck.reading.figures.quantities.worded import worded_quantities

__all__ = ["SCALES", "Quantity", "find_quantities"]


def find_quantities(text: str) -> list[Quantity]:
    """In reading order. `text` is folded, with its periods blanked out."""
    worded = list(worded_quantities(text))
    # The digits of 「3分の1」 are no figures of their own.
    taken = {place for quantity in worded for place in range(quantity.start, quantity.end)}
    in_digits = with_ranges_joined(text, list(digit_quantities(text)))
    found = [*(quantity for quantity in in_digits if quantity.start not in taken), *worded]
    return sorted((hedged(text, each) for each in found), key=lambda quantity: quantity.start)
