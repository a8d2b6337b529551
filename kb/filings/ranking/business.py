"""The part of the filings that says what the company does, searched by meaning alone."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from moatcheck.kb.filings.model import Filing, Passage
from moatcheck.kb.filings.ranking.word_index import PlacedChunk

# About a second and a half of embedding on two cores, once for each 10-K.
BUSINESS_CHUNKS = 60
# Anything shorter is a heading, a bullet or a cross-reference.
MIN_CHARACTERS = 80


class _Prose(NamedTuple):
    position: int
    filing: Filing
    passage: Passage

    @property
    def is_business(self) -> bool:
        """A 10-Q's Item 1 is its statements."""
        return self.passage.item == "Item 1" and not self.filing.form.startswith("10-Q")

    @property
    def is_discussion(self) -> bool:
        return self.passage.item == ("Item 2" if self.filing.form.startswith("10-Q") else "Item 7")


def business_chunks(chunks: Sequence[PlacedChunk], filings: Sequence[Filing]) -> list[int]:
    """Positions in `chunks`, from the first filing that has a Business section.

    Without one, management's discussion stands in, and then any prose.
    """
    prose = [
        _Prose(position, filings[placed.filing], placed.chunk.passage)
        for position, placed in enumerate(chunks)
        if not placed.chunk.passage.rows and len(placed.chunk.text) >= MIN_CHARACTERS
    ]
    found = [p for p in prose if p.is_business] or [p for p in prose if p.is_discussion] or prose
    # Every section's opening comes before any section's detail.
    seen: Counter[tuple[str, ...]] = Counter()
    depths = []
    for position, filing, passage in found:
        if filing is found[0].filing:
            depths.append((seen[passage.headings], position))
            seen[passage.headings] += 1
    return sorted(position for _, position in sorted(depths)[:BUSINESS_CHUNKS])
