"""Single characters, gathered into spans by where they stand."""

import math
import unicodedata
from array import array
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from itertools import groupby, pairwise

from moatcheck.reading.formats.builder import Look, TextRun, without_marks
from moatcheck.reading.formats.pdf.shapes import Glyph, PageRule, TextSpan
from moatcheck.reading.formats.pdf.spacing import NARROWEST_SPACE, cell_starts, justified
from moatcheck.reading.lines import RADICALS, width

_REPAIRS = str.maketrans(
    {
        **{chr(c): unicodedata.normalize("NFKC", chr(c)) for c in range(0xFB00, 0xFB07)},
        **RADICALS,
        # PDFium's marks for a hyphen at the end of a line.
        **{"\x02": "-", "\ufffe": "-", "\u00ad": "-", "\u00a0": " "},
    }
)
# Gaps in ems. A space is seldom wider than this, and columns stand further apart.
_WIDEST_SPACE = 0.9
# Two columns may stand closer than that, but their lines are seldom drawn one after the other.
_WIDEST_OUT_OF_ORDER = 0.55
# Figures in a tight table stand hardly further apart than words.
_WIDEST_BETWEEN_FIGURES = 0.4
# Japanese in a justified line spreads as far as this.
_NARROWEST_JAPANESE_SPACE = 0.6
_LONGEST_MARKED_CELL = 16


def repaired(text: str) -> str:
    return text.translate(_REPAIRS)


def without_struck_out(glyphs: list[Glyph], levels: list[PageRule]) -> list[Glyph]:
    """A tracked deletion is printed with a line through it, from its first letter to its last."""
    by_height = sorted(glyphs, key=_height_of_strike)
    struck: set[int] = set()
    for rule in levels:
        first, after = (
            bisect_right(by_height, rule.at + offset, key=_height_of_strike) for offset in (-2, 2)
        )
        under = [
            glyph
            for glyph in by_height[first:after]
            if rule.start < (glyph.left + glyph.right) / 2 < rule.end
            and rule.at < glyph.baseline - 0.15 * glyph.style.size
        ]
        # A chart's line may pass behind a label, but is far longer than it.
        if sum(glyph.right - glyph.left for glyph in under) > 0.75 * (rule.end - rule.start):
            struck.update(glyph.order for glyph in under)
    return [glyph for glyph in glyphs if glyph.order not in struck]


def _height_of_strike(glyph: Glyph) -> float:
    return glyph.baseline - 0.3 * glyph.style.size


def spans_of(glyphs: list[Glyph], uprights: list[PageRule], page: int) -> list[TextSpan]:
    """`uprights` are sorted; no span crosses one."""
    groups = _groups(_in_line_order(glyphs), uprights, justified(glyphs), cell_starts(glyphs))
    return [_span(group, page) for group in groups]


def _in_line_order(glyphs: list[Glyph]) -> list[Glyph]:
    """Some programs draw a line font by font, which would move a ▲ away from its figure."""
    lines: list[list[Glyph]] = []
    for glyph in sorted(glyphs, key=lambda glyph: glyph.baseline):
        if lines and glyph.baseline - lines[-1][0].baseline < 0.15 * glyph.style.size:
            lines[-1].append(glyph)
        else:
            lines.append([glyph])
    for upper, lower in pairwise(lines):
        if not upper:
            continue
        drop = lower[0].baseline - upper[0].baseline
        _adopt_marks(lower, upper, drop / 0.6)
        if upper:
            _adopt_marks(upper, lower, drop / 0.35)
    return [glyph for line in lines for glyph in sorted(line, key=lambda glyph: glyph.left)]


def _adopt_marks(line: list[Glyph], beside: list[Glyph], least_size: float) -> None:
    """Footnote marks and subscripts have baselines of their own, a little off their line's."""
    size = max(glyph.style.size for glyph in line)
    if size < least_size:
        return
    drawn = {glyph.order: glyph for glyph in line}
    ends = sorted(glyph.right for glyph in line)
    marks: dict[int, Glyph] = {}
    for word in _touching(beside):
        first, last = word[0], word[-1]
        before, after = drawn.get(first.order - 1), drawn.get(last.order + 1)
        attached = before is not None and abs(first.left - before.right) < NARROWEST_SPACE * size
        if all(glyph.style.size < 0.9 * size for glyph in word):
            leads = after is not None and abs(after.left - last.right) < size / 2
            is_mark = leads or _follows(first, ends)
        else:
            # Some programs raise a mark and leave its size alone.
            is_mark = attached and len(beside) < len(line) and first.baseline < line[0].baseline
        if is_mark:
            marks.update((glyph.order, glyph) for glyph in word)
    line += marks.values()
    beside[:] = [glyph for glyph in beside if glyph.order not in marks]


def _touching(glyphs: list[Glyph]) -> list[list[Glyph]]:
    groups: list[list[Glyph]] = []
    for glyph in sorted(glyphs, key=lambda glyph: glyph.left):
        if not groups or glyph.left - groups[-1][-1].right > glyph.style.size / 2:
            groups.append([])
        groups[-1].append(glyph)
    return groups


def _follows(mark: Glyph, ends: list[float]) -> bool:
    before = bisect_right(ends, mark.left + mark.style.size / 2)
    return before > 0 and mark.left - ends[before - 1] < 2.5 * mark.style.size


def _groups(
    glyphs: list[Glyph], uprights: list[PageRule], stretched: set[int], starts: set[int]
) -> Iterator[list[Glyph]]:
    """The glyphs of each span, with one space in each gap between words."""
    group: list[Glyph] = []
    largest: Glyph | None = None
    space: Glyph | None = None
    for glyph in glyphs:
        if glyph.text in " \t\u00a0":
            space = space or glyph
            continue
        if largest:
            last = group[-1]
            between = _between(last, space, glyph, largest, glyph.order in stretched)
            if between is None or glyph.order in starts or _is_ruled_off(last, glyph, uprights):
                yield group
                group, largest = [], None
            elif between:
                group.append(last._replace(text=between))
        if largest is None or glyph.style.size > largest.style.size:
            largest = glyph
        group.append(glyph)
        space = None
    if group:
        yield group


def _between(
    last: Glyph, space: Glyph | None, glyph: Glyph, largest: Glyph, stretched: bool
) -> str | None:
    """The space or nothing that stands between two glyphs. None if they are not of one span."""
    size = max(largest.style.size, glyph.style.size)
    typed = space if space and last.left <= space.left < last.right + size / 2 else None
    gap = glyph.left - (typed or last).right
    latin = width(last.text + glyph.text) == 2
    if stretched:
        widest = math.inf
    elif latin and (last.text.isdigit() or last.text in ")%") and glyph.text in "$(0123456789":
        widest = _WIDEST_BETWEEN_FIGURES
    else:
        widest = _WIDEST_OUT_OF_ORDER if abs(glyph.order - last.order) > 3 else _WIDEST_SPACE
    if (
        glyph.style.cell != last.style.cell
        or abs(glyph.baseline - largest.baseline) > 0.6 * size
        or gap > widest * min(largest.style.size, max(glyph.style.size, 0.65 * size))
        or glyph.left < last.left - size
    ):
        return None
    narrowest = NARROWEST_SPACE if latin else _NARROWEST_JAPANESE_SPACE
    return " " if typed or (glyph.spaced and latin and gap > 0) or gap > narrowest * size else ""


def _is_ruled_off(last: Glyph, glyph: Glyph, uprights: list[PageRule]) -> bool:
    first, after = (bisect_right(uprights, ((g.left + g.right) / 2,)) for g in (last, glyph))
    middle = glyph.baseline - glyph.style.size / 3
    return any(rule.start < middle < rule.end for rule in uprights[first:after])


def _span(glyphs: list[Glyph], page: int) -> TextSpan:
    sizes = Counter(glyph.style.size for glyph in glyphs)
    # The larger type wins over a footnote mark, even a long one after a single digit.
    power = 3 if len(glyphs) > _LONGEST_MARKED_CELL else 12
    size = max(sizes, key=lambda size: sizes[size] * (size / max(sizes)) ** power)
    baseline = max(glyph.baseline for glyph in glyphs if glyph.style.size == size)

    def look(glyph: Glyph) -> tuple[bool, bool]:
        return glyph.style.bold, glyph.baseline < baseline - 0.15 * size

    runs = []
    for (bold, high), group in groupby(glyphs, look):
        same = list(group)
        # PDFium gives a character beyond U+FFFF as its two UTF-16 halves.
        halves = "".join(glyph.text for glyph in same).encode("utf-16", "surrogatepass")
        text = unicodedata.normalize("NFC", repaired(halves.decode("utf-16", "replace")))
        origins = array("i", (glyph.origin for glyph in same for _ in repaired(glyph.text)))
        runs.append(TextRun(text, Look(bold), page, high, origins))
    runs = without_marks(runs)
    first, right = glyphs[0], max(glyph.right for glyph in glyphs)
    return TextSpan(
        runs, first.left, right, baseline, size, cell=first.style.cell, order=first.order
    )
