"""Single characters, gathered into spans by where they stand."""

import unicodedata
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from moatcheck.reading.formats.builder import Run, raised
from moatcheck.reading.formats.pdf.shapes import Rule, Span
from moatcheck.reading.lines import width

# Fonts often map a kanji to the look-alike radical, and NFKC knows only the Kangxi ones.
_RADICALS = dict(
    zip("⺟⺠⻁⻄⻑⻘⻝⻣⻤⻨⻩⻫⻭⻯⻲", "母民虎西長青食骨鬼麦黄斉歯竜亀", strict=True)
)
_REPAIRS = str.maketrans(
    {
        **{chr(c): unicodedata.normalize("NFKC", chr(c)) for c in range(0x2F00, 0x2FD6)},
        **{chr(c): unicodedata.normalize("NFKC", chr(c)) for c in range(0xFB00, 0xFB07)},
        **_RADICALS,
        # PDFium's marks for a hyphen at the end of a line.
        **{"\x02": "-", "\ufffe": "-", "\u00ad": "-", "\u00a0": " "},
    }
)
# In ems. Justified text stretches a space to about this; columns stand further apart.
_WIDEST_SPACE = 0.9


class Style(NamedTuple):
    size: float
    bold: bool
    direction: int
    """In degrees. Watermarks and axis labels run in another direction than the text."""
    baseline: tuple[float, float]


class Glyph(NamedTuple):
    text: str
    left: float
    right: float
    baseline: float
    style: Style
    order: int
    spaced: bool
    """PDFium infers a space before it. It is right about words, and wrong about Japanese."""


def repaired(text: str) -> str:
    return text.translate(_REPAIRS)


def spans_of(glyphs: list[Glyph], uprights: list[Rule], page: int) -> list[Span]:
    """`uprights` are sorted; no span crosses one."""
    return [_span(group, page) for group in _groups(_in_line_order(glyphs), uprights)]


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
    ends = sorted(glyph.right for glyph in line)
    marks = {g.order: g for g in beside if g.style.size < 0.9 * size and _follows(g, ends)}
    line += marks.values()
    beside[:] = [glyph for glyph in beside if glyph.order not in marks]


def _follows(mark: Glyph, ends: list[float]) -> bool:
    before = bisect_right(ends, mark.left + mark.style.size / 2)
    return before > 0 and mark.left - ends[before - 1] < 2.5 * mark.style.size


def _groups(glyphs: list[Glyph], uprights: list[Rule]) -> Iterator[list[Glyph]]:
    places = [rule.at for rule in uprights]
    group: list[Glyph] = []
    base: Glyph | None = None
    space: Glyph | None = None
    for glyph in glyphs:
        if glyph.text in " \t\u00a0":
            space = space or glyph
            continue
        if group and base:
            last, size = group[-1], max(base.style.size, glyph.style.size)
            typed = space if space and last.left <= space.left < last.right + size / 2 else None
            gap = glyph.left - (typed or last).right
            latin = width(last.text + glyph.text) == 2
            # Figures in a tight table stand hardly further apart than words.
            tight = (last.text.isdigit() or last.text in ")%") and glyph.text in "$(0123456789"
            # So may two columns, but their lines are seldom drawn one after the other.
            elsewhere = abs(glyph.order - last.order) > 3
            widest = 0.4 if tight and latin else 0.55 if elsewhere else _WIDEST_SPACE
            first = bisect_right(places, (last.left + last.right) / 2)
            between = uprights[first : bisect_right(places, (glyph.left + glyph.right) / 2)]
            if (
                abs(glyph.baseline - base.baseline) > 0.6 * size
                or gap > widest * min(base.style.size, max(glyph.style.size, 0.65 * size))
                or glyph.left < last.left - size
                or any(rule.start < glyph.baseline - size / 3 < rule.end for rule in between)
            ):
                yield group
                group, base = [], None
            elif (
                typed
                or (glyph.spaced and latin and gap > 0)
                or gap > (0.15 if latin else 0.6) * size
            ):
                group.append(last._replace(text=" "))
        if base is None or glyph.style.size > base.style.size:
            base = glyph
        group.append(glyph)
        space = None
    if group:
        yield group


def _span(glyphs: list[Glyph], page: int) -> Span:
    sizes = Counter(glyph.style.size for glyph in glyphs)
    size = max(sizes, key=lambda size: sizes[size] * size**3)
    baseline = next(glyph.baseline for glyph in glyphs if glyph.style.size == size)

    def look(glyph: Glyph) -> tuple[bool, bool]:
        high = glyph.style.size < 0.9 * size and glyph.baseline < baseline - 0.15 * size
        return glyph.style.bold, high

    runs = []
    for (bold, high), same in groupby(glyphs, look):
        # PDFium gives a character beyond U+FFFF as its two UTF-16 halves.
        halves = "".join(glyph.text for glyph in same).encode("utf-16", "surrogatepass")
        text = unicodedata.normalize("NFC", repaired(halves.decode("utf-16", "replace")))
        runs.append(Run(raised(text) if high else text, bold, page))
    return Span(runs, glyphs[0].left, max(glyph.right for glyph in glyphs), baseline, size)
