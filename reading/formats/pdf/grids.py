"""Tables whose cells are ruled or tagged. A cell may then hold many lines."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, pairwise

from moatcheck.reading.formats.pdf.shapes import PageRule, PdfPage, Place, TextSpan, in_rows

# In points: rules this close together are one.
_TOUCHING = 3
# More rules than this draw a chart or a picture.
_MOST_RULES = 600
_FIGURE_OR_DASH = re.compile(r".{0,8}\d[%)]{0,2}|[-–—]")


@dataclass(slots=True)
class BoxedCell:
    """A cell, with the text that stands in it."""

    left: float
    right: float
    columns: int = 1
    continues: bool = False
    """It is merged with the cell above."""
    spans: list[TextSpan] = field(default_factory=list)


@dataclass(slots=True)
class PdfGrid(TextSpan):
    """Takes its place among a page's spans as one very wide span."""

    rows: list[list[BoxedCell]] = field(default_factory=list)


def with_grids(page: PdfPage) -> list[TextSpan]:
    """The page's spans, with those of each ruled or tagged table gathered into one."""
    spans: list[TextSpan] = []
    tagged: dict[int, dict[Place, list[TextSpan]]] = defaultdict(lambda: defaultdict(list))
    for span in _with_ruled_grids(page):
        (tagged[span.cell.table][span.cell] if span.cell else spans).append(span)
    for cells in tagged.values():
        grid = _tagged_grid(cells)
        spans += [grid] if grid else chain.from_iterable(cells.values())
    return spans


def _tagged_grid(cells: Mapping[Place, list[TextSpan]]) -> PdfGrid | None:
    """None if the tags disagree with the page: their columns must stand side by side."""
    columns: list[list[TextSpan]] = [[] for _ in range(next(iter(cells)).columns)]
    for place, spans in cells.items():
        columns[place.column] += spans
    lefts = {n: min(s.left for s in spans) for n, spans in enumerate(columns) if spans}
    rights = {n: max(s.right for s in spans) for n, spans in enumerate(columns) if spans}
    first = min(chain.from_iterable(columns), key=lambda span: span.baseline)
    for column, following in pairwise(lefts):
        if rights[column] > lefts[following] + _TOUCHING:
            return None
        # A column of short lines is wider than they are: it reaches nearly to the next.
        rights[column] = max(rights[column], lefts[following] - first.size)
    rows = [
        [
            BoxedCell(
                lefts.get(n, 0), rights.get(n, 0), spans=cells.get(start._replace(column=n), [])
            )
            for n in range(len(columns))
        ]
        for start in sorted({place._replace(column=0) for place in cells})
    ]
    return PdfGrid([], min(lefts.values()), max(rights.values()), first.baseline, first.size, rows)


def _with_ruled_grids(page: PdfPage) -> list[TextSpan]:
    uprights, levels, spans = _merged(page.uprights), _merged(page.levels), page.spans
    if len(uprights) + len(levels) > _MOST_RULES:
        return spans
    levels += _open_ends(uprights)
    grids: list[TextSpan] = []
    for sides in _frames(uprights, levels):
        if grid := _grid(sides, levels, spans):
            taken = {id(span) for row in grid.rows for cell in row for span in cell.spans}
            spans = [span for span in spans if id(span) not in taken]
            grids.append(grid)
    return spans + grids


def _places(values: Iterable[float]) -> list[float]:
    places: list[float] = []
    for value in sorted(values):
        if not places or value - places[-1] > _TOUCHING:
            places.append(value)
    return places


def _merged(rules: Sequence[PageRule]) -> list[PageRule]:
    """Programs draw a long line cell by cell."""
    places = _places(rule.at for rule in rules)
    merged: list[PageRule] = []
    for rule in sorted(r._replace(at=places[bisect_right(places, r.at) - 1]) for r in rules):
        if merged and merged[-1].at == rule.at and rule.start <= merged[-1].end + _TOUCHING:
            merged[-1] = merged[-1]._replace(end=max(merged[-1].end, rule.end))
        else:
            merged.append(rule)
    return merged


def _open_ends(uprights: Sequence[PageRule]) -> list[PageRule]:
    """A row that fills the page may have no line above or below it, only its sides."""
    sides: dict[tuple[int, int], list[float]] = defaultdict(list)
    for rule in uprights:
        sides[round(rule.start), round(rule.end)].append(rule.at)
    return [
        PageRule(top, min(xs), max(xs))
        for (top, bottom), xs in sides.items()
        if len(xs) > 2 and bottom - top > 100
    ]


def _covers(rule: PageRule, place: float) -> bool:
    return rule.start - _TOUCHING <= place <= rule.end + _TOUCHING


def _frames(uprights: Sequence[PageRule], levels: Sequence[PageRule]) -> list[set[PageRule]]:
    """Sets of upright rules that level ones join."""
    frames: list[set[PageRule]] = []
    for level in levels:
        met = {rule for rule in uprights if _covers(level, rule.at) and _covers(rule, level.at)}
        joined = met.union(*(frame for frame in frames if frame & met))
        frames = [frame for frame in frames if not frame & met] + ([joined] if met else [])
    return frames


def _grid(
    sides: set[PageRule], levels: Sequence[PageRule], spans: Sequence[TextSpan]
) -> PdfGrid | None:
    top, bottom = min(side.start for side in sides), max(side.end for side in sides)
    crossing = [r for r in levels if any(_covers(r, s.at) and _covers(s, r.at) for s in sides)]
    # The outer sides need not be drawn.
    left, right = min(r.start for r in crossing), max(r.end for r in crossing)
    xs = _places([left, right, *(side.at for side in sides)])
    ys = _places([top, bottom, *(rule.at for rule in crossing)])
    if len(xs) < 3 or len(ys) < 2:
        return None
    rows = [
        _cells(xs, sides, crossing, above, below, above > ys[0]) for above, below in pairwise(ys)
    ]
    inside = [
        s for s in spans if xs[0] < (s.left + s.right) / 2 < xs[-1] and ys[0] < _middle(s) < ys[-1]
    ]
    for span in inside:
        row, centre = bisect_right(ys, _middle(span)) - 1, (span.left + span.right) / 2
        cell = next(cell for cell in rows[row] if centre <= cell.right)
        while cell.continues:
            row -= 1
            cell = next(cell for cell in rows[row] if centre <= cell.right)
        cell.spans.append(span)
    rows = [[part for cell in row for part in _unmerged(cell, xs)] for row in rows]
    cells = [cell for row in rows for cell in row]
    # A chart's grid is mostly empty; a table ruled only in part has several columns to a cell.
    filled = [cell for cell in cells if cell.spans]
    if len(filled) * 4 < len(cells) or sum(map(_holds_a_table, filled)) * 3 > len(filled):
        return None
    if any(sum(map(_holds_a_table, row)) > 1 for row in rows):
        return None
    rows = [part for row in rows for part in _unstacked(row)]
    return PdfGrid([], xs[0], xs[-1], ys[0] + inside[0].size, inside[0].size, rows)


def _unmerged(cell: BoxedCell, xs: list[float]) -> list[BoxedCell]:
    """A banded table rules only every other row. In the rest, text still keeps to its columns."""
    edges = [x for x in xs if cell.left <= x <= cell.right]
    parts = [
        BoxedCell(
            left, right, spans=[s for s in cell.spans if left - 1 <= s.left < s.right <= right + 1]
        )
        for left, right in pairwise(edges)
    ]
    filled = [len(part.spans) for part in parts if part.spans]
    return parts if len(filled) > 1 and sum(filled) == len(cell.spans) else [cell]


def _unstacked(row: list[BoxedCell]) -> list[list[BoxedCell]]:
    """Rows of figures with no line between them, as under a shaded header, each on its own."""
    lines = in_rows(span for cell in row for span in cell.spans)
    whole = all(len(cell.spans) == len(lines) for cell in row) and len(row) > 1
    figures = [span for line in lines[1:] for span in line[1:]]
    if not (whole and figures and all(_FIGURE_OR_DASH.fullmatch(span.text) for span in figures)):
        return [row]
    return [[replace(c, spans=[s for s in c.spans if s in line]) for c in row] for line in lines]


def _middle(span: TextSpan) -> float:
    return span.baseline - span.size / 3


def _holds_a_table(cell: BoxedCell) -> bool:
    figures = [span for span in cell.spans if _FIGURE_OR_DASH.fullmatch(span.text)]
    return len(figures) > 2 and len(figures) * 2 > len(cell.spans)


def _cells(
    xs: list[float],
    sides: set[PageRule],
    levels: list[PageRule],
    top: float,
    bottom: float,
    below: bool,
) -> list[BoxedCell]:
    drawn = [side.at for side in sides if side.start < (top + bottom) / 2 < side.end]
    edges = sorted({0, len(xs) - 1, *(bisect_right(xs, at) - 1 for at in drawn)})
    roofs = [rule for rule in levels if abs(rule.at - top) <= _TOUCHING]
    return [
        BoxedCell(
            xs[a], xs[b], b - a, below and not any(_covers(r, (xs[a] + xs[b]) / 2) for r in roofs)
        )
        for a, b in pairwise(edges)
    ]
