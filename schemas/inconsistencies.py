"""Where a note disagrees with itself, whatever the filings say."""

from typing import Literal

from moatcheck.schemas.base import Shape
from moatcheck.schemas.claims import Source

SlipKind = Literal["sum", "product", "ratio", "growth", "cagr", "total", "shares", "two_values"]


class Inconsistency(Shape):
    kind: SlipKind
    source: Source
    """The sentence or table row that holds the figure."""
    stated: str
    """The figure, as typed."""
    stated_at: int | None = None
    """Where it starts in the quote."""
    computed: str
    """What the note's other figures give."""
    formula: str
    """The working, such as `5% + 2% = 7%`."""
    others: list[Source] = []
    """Where the working's other figures stand, if not in `source`."""
