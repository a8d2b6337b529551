"""Text and ruled lines at their places on a page. Units are points, and y grows downward."""

import itertools
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from moatcheck.reading.formats.builder import Run, text_of


@dataclass(slots=True)
class Span:
    """Words on one baseline with no wide gap between them."""

    runs: list[Run]
    left: float
    right: float
    baseline: float
    size: float

    @property
    def text(self) -> str:
        return text_of(self.runs).strip()

    @property
    def width(self) -> float:
        return self.right - self.left


class Rule(NamedTuple):
    """A drawn line: `at` is an upright one's x or a level one's y."""

    at: float
    start: float
    end: float


@dataclass(slots=True)
class Page:
    width: float
    height: float
    spans: list[Span] = field(default_factory=list)
    uprights: list[Rule] = field(default_factory=list)
    levels: list[Rule] = field(default_factory=list)


def in_rows(spans: Iterable[Span]) -> list[list[Span]]:
    """Top to bottom, each left to right."""
    rows: list[list[Span]] = []
    for span in sorted(spans, key=lambda span: span.baseline):
        first = rows[-1][0] if rows else None
        if first and span.baseline - first.baseline <= 0.35 * min(span.size, first.size):
            rows[-1].append(span)
        else:
            rows.append([span])
    return [sorted(row, key=lambda span: span.left) for row in rows]


def joined(spans: Sequence[Span]) -> Span:
    runs = list(spans[0].runs)
    for before, span in itertools.pairwise(spans):
        apart = not -0.5 * span.size < span.left - before.right < 0.15 * span.size
        runs += [runs[-1]._replace(text=" " * apart), *span.runs]
    longest = max(spans, key=lambda span: span.width)
    return replace(longest, runs=runs, left=spans[0].left, right=max(s.right for s in spans))
