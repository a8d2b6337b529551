"""Reading order: a page's columns and sidebars, one after another."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from moatcheck.reading.formats.pdf.shapes import PageRule, TextSpan, in_rows
from moatcheck.reading.lines import width

Rows = list[list[TextSpan]]

_AMOUNT = re.compile(r"[^\d\s]{0,4} ?\d[\d,.，．]*[^\d]{0,6}|[-–—]")
# These two bound the work on a page of scattered labels, such as a chart.
_DEEPEST = 6
_GUTTERS_TRIED = 12
# In columns of text: a label or a figure, where a line of prose would be longer.
_SHORT_LINE = 22


def is_amount(span: TextSpan) -> bool:
    return bool(_AMOUNT.fullmatch(span.text))


def regions(spans: Sequence[TextSpan], levels: Sequence[PageRule], depth: int = 0) -> list[Rows]:
    """Parts of the page that each read from top to bottom, in the order that they are read."""
    rows = in_rows(spans)
    split = _best_split(rows, levels) if depth < _DEEPEST else None
    if split is None:
        return [rows] if rows else []
    gutter, first, after = split
    above, below = ([s for row in part for s in row] for part in (rows[:first], rows[after:]))
    left, right = _sides(rows[first:after], gutter)
    return [
        region
        for part in (above, left, right, below)
        for region in regions(part, levels, depth + 1)
    ]


def _sides(rows: Rows, gutter: float) -> tuple[list[TextSpan], list[TextSpan]]:
    spans = [span for row in rows for span in row]
    return [s for s in spans if s.left < gutter], [s for s in spans if s.left >= gutter]


def _best_split(rows: Rows, levels: Sequence[PageRule]) -> tuple[float, int, int] | None:
    """The gutter that runs beside the most rows with flowing text on one side."""
    edges = Counter(int(span.left) - 1 for row in rows for span in row)
    splits = []
    common = {edge for edge, count in edges.most_common(_GUTTERS_TRIED) if count > 1}
    common |= {int(span.left) - 1 for row in rows for span in row if not span.runs}
    # A column's headings may start to the left of its indented text.
    outdented = {min(edge for edge in edges if edge >= usual - 40) for usual in common}
    for gutter in sorted(common | outdented):
        for first, after in _stretches(rows, levels, gutter):
            if _are_columns(*_sides(rows[first:after], gutter)):
                splits.append((gutter, first, after))
    return max(splits, key=lambda split: split[2] - split[1], default=None)


def _stretches(rows: Rows, levels: Sequence[PageRule], gutter: float) -> Iterator[tuple[int, int]]:
    """Each run of rows in which no text, table or drawn line crosses the gutter."""
    tabular = [False, *(_is_table_row(row, gutter) for row in rows), False]
    crossed = [
        any(span.left < gutter < span.right + 2 for span in row)
        or (tabular[index + 1] and (tabular[index] or tabular[index + 2]))
        for index, row in enumerate(rows)
    ]
    drawn = sorted(rule.at for rule in levels if rule.start < gutter - 30 < gutter < rule.end)
    keys = [(crossed[n], bisect_right(drawn, row[0].baseline)) for n, row in enumerate(rows)]
    for (is_crossed, _), run in groupby(range(len(rows)), keys.__getitem__):
        if not is_crossed:
            indexes = list(run)
            yield indexes[0], _trimmed(rows, indexes[0], indexes[-1] + 1)


def _is_table_row(row: list[TextSpan], gutter: float) -> bool:
    right = [span for span in row if span.left >= gutter]
    left = row[: len(row) - len(right)]
    return bool(left and right) and is_amount(right[0]) and (len(left) > 1 or len(right) > 1)


def _trimmed(rows: Rows, first: int, after: int) -> int:
    """Without the heading or header row of what follows the columns."""
    if after < len(rows):
        for index in range(max(first + 2, after - 3), after):
            above, row = rows[index - 1][0], rows[index][0]
            # What follows the columns is drawn after them.
            follows = row.order >= max(span.order for span in rows[first])
            if follows and row.baseline - above.baseline > 2 * above.size:
                return index
    return after


def _flowing(spans: Sequence[TextSpan]) -> int:
    """How many lines run the width of the column, where that is most of them."""
    # A ruled table is a span without runs, and is never a cell of another table.
    if not all(span.runs for span in spans):
        return 3
    rows = in_rows(spans)
    left, right = min(s.left for s in spans), max(s.right for s in spans)
    full = [row[-1].right - row[0].left > 0.8 * (right - left) for row in rows]
    worded = [
        not any(map(is_amount, row)) and sum(width(s.text) for s in row) > _SHORT_LINE
        for row in rows
    ]
    count = sum(a and b for a, b in zip(full, worded, strict=True))
    return count if count >= 0.35 * len(rows) else 0


def _drawn_in_turn(left: list[TextSpan], right: list[TextSpan]) -> bool:
    """Programs finish one column before they start the next, but draw a table row by row."""
    if max(span.order for span in left) >= min(span.order for span in right):
        return False
    # A slide's table may be drawn column by column, but its cells are short.
    return all(sum(width(span.text) > _SHORT_LINE for span in side) > 1 for side in (left, right))


def _are_columns(left: list[TextSpan], right: list[TextSpan]) -> bool:
    if not left or not right:
        return False
    if _drawn_in_turn(left, right):
        return True
    on_left, on_right = _flowing(left), _flowing(right)
    if min(on_left, on_right) >= 2:
        return True
    if max(on_left, on_right) < 3:
        return False
    # Beside prose there is either a sidebar or the other cells of a table, which share its lines.
    prose, other = (left, right) if on_left > on_right else (right, left)
    baselines = {round(span.baseline) for span in prose}
    rows = in_rows(other)
    shared = sum(round(row[0].baseline) in baselines for row in rows) > 0.8 * len(rows)
    lines = [row[-1].text for row in in_rows(prose)]
    continued = sum(b[:1].islower() or not b[:1].isascii() for _, b in pairwise(lines))
    wraps = prose is left and continued * 2 > len(lines) > 5
    worded = not any(map(is_amount, other)) and (prose is left or len(rows) * 2 < len(lines))
    return not shared or wraps or worded
