"""The part of the filings that says what the company does, searched by meaning alone."""

from collections import Counter
from collections.abc import Sequence

from moatcheck.kb.filings.model import Filing
from moatcheck.kb.filings.word_index import Placed

# About a second and a half of embedding on two cores, once for each 10-K.
BUSINESS_CHUNKS = 60
# Anything shorter is a heading, a bullet or a cross-reference.
MIN_CHARACTERS = 80


def business_chunks(chunks: Sequence[Placed], filings: Sequence[Filing]) -> list[int]:
    """Positions in `chunks`, from the first filing that has a Business section.

    Without one, management's discussion stands in, and then any prose.
    """
    prose = [
        (position, filings[placed.filing], placed.chunk.passage)
        for position, placed in enumerate(chunks)
        if not placed.chunk.passage.rows and len(placed.chunk.text) >= MIN_CHARACTERS
    ]
    # A 10-Q's Item 1 is its statements.
    found = (
        [p for p in prose if p[2].item == "Item 1" and not p[1].form.startswith("10-Q")]
        or [p for p in prose if p[2].item == ("Item 2" if p[1].form == "10-Q" else "Item 7")]
        or prose
    )
    # Every section's opening comes before any section's detail.
    seen: Counter[tuple[str, ...]] = Counter()
    depths = []
    for position, filing, passage in found:
        if filing is found[0][1]:
            depths.append((seen[passage.headings], position))
            seen[passage.headings] += 1
    return sorted(position for _, position in sorted(depths)[:BUSINESS_CHUNKS])
