"""Text and ruled lines at their places on a page. Units are points, and y grows downward."""

import itertools
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from moatcheck.reading.formats.builder import TextRun, text_of
from moatcheck.reading.lines import width


class Place(NamedTuple):
    """A cell of a table that the page's tags declare."""

    table: int
    row: int
    column: int
    columns: int
    """How many the table has. Some may be empty on this page."""


class GlyphStyle(NamedTuple):
    size: float
    bold: bool
    direction: int
    """In degrees. Watermarks and axis labels run in another direction than the text."""
    baseline: tuple[float, float]
    cell: Place | None


class Glyph(NamedTuple):
    text: str
    left: float
    right: float
    baseline: float
    style: GlyphStyle
    order: int
    spaced: bool
    """PDFium infers a space before it. It is right about words, and wrong about Japanese."""
    origin: int
    """Its index on PDFium's text page."""


@dataclass(slots=True)
class TextSpan:
    """Words on one baseline with no wide gap between them."""

    runs: list[TextRun]
    left: float
    right: float
    baseline: float
    size: float
    cell: Place | None = field(default=None, kw_only=True)
    order: int = field(default=0, kw_only=True)
    """When it was drawn, among the page's characters. 0 throughout if that is not known."""

    @property
    def text(self) -> str:
        return text_of(self.runs).strip()

    @property
    def width(self) -> float:
        return self.right - self.left


class PageRule(NamedTuple):
    """A drawn line: `at` is an upright one's x or a level one's y."""

    at: float
    start: float
    end: float


@dataclass(slots=True)
class PdfPage:
    width: float
    height: float
    spans: list[TextSpan] = field(default_factory=list)
    uprights: list[PageRule] = field(default_factory=list)
    levels: list[PageRule] = field(default_factory=list)
    turned: list["PdfPage"] = field(default_factory=list)
    """What is printed in another direction, such as a sideways table, each turned upright."""


def in_rows(spans: Iterable[TextSpan]) -> list[list[TextSpan]]:
    """Top to bottom, each left to right."""
    rows: list[list[TextSpan]] = []
    for span in sorted(spans, key=lambda span: span.baseline):
        first = rows[-1][0] if rows else None
        if first and span.baseline - first.baseline <= 0.35 * min(span.size, first.size):
            rows[-1].append(span)
        else:
            rows.append([span])
    return [sorted(row, key=lambda span: span.left) for row in rows]


def joined(spans: Sequence[TextSpan]) -> TextSpan:
    """The spans of one row as one."""
    runs = list(spans[0].runs)
    for before, span in itertools.pairwise(spans):
        runs += [runs[-1]._replace(text=_space(before, span), origins=()), *span.runs]
    longest = max(spans, key=lambda span: span.width)
    return replace(longest, runs=runs, left=spans[0].left, right=max(s.right for s in spans))


def _space(before: TextSpan, span: TextSpan) -> str:
    gap = (span.left - before.right) / span.size
    # No justified line has a gap of four ems.
    if gap > 4:
        return "\t"
    # An ideographic space sets a date or a label apart, and most programs print nothing for it.
    if gap > 0.9 and width(before.text[-1:] + span.text[:1]) > 2:
        return "\u3000"
    return "" if -0.5 < gap < 0.15 else " "
