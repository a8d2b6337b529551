"""A PDFium page's characters and drawn lines, as spans and rules."""

import ctypes
import math
import re
import unicodedata
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import Any, NamedTuple

import pypdfium2.raw as pdfium

from moatcheck.reading.formats.builder import Run, raised
from moatcheck.reading.formats.pdf.shapes import Page, Rule, Span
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
_BOLD_FONT = re.compile(rb"bold|black|heavy|demi|-?W[6-9]\b|CMBX", re.IGNORECASE)
# In ems. Justified text stretches a space to about this; columns stand further apart.
_WIDEST_SPACE = 0.9
_MOST_PATHS = 20_000


class _Style(NamedTuple):
    size: float
    bold: bool
    direction: int
    """In degrees. Watermarks and axis labels run in another direction than the text."""
    baseline: tuple[float, float]


class _Glyph(NamedTuple):
    text: str
    left: float
    right: float
    baseline: float
    style: _Style
    order: int
    spaced: bool
    """PDFium infers a space before it. It is right about words, and wrong about Japanese."""


def repaired(text: str) -> str:
    return text.translate(_REPAIRS)


def read_page(page: Any, text_page: Any, number: int) -> Page:
    """With the page turned so that most of its text runs left to right."""
    found = list(_characters(text_page.raw))
    directions = Counter(style.direction for _, _, style, _ in found)
    direction = max(directions, key=directions.__getitem__, default=0)
    frame = _Frame(page.get_bbox(), direction)
    glyphs = []
    for order, (text, box, style, spaced) in enumerate(found):
        if abs(style.direction - direction) < 5:
            left, _, right, _ = frame.box(*box)
            glyphs.append(
                _Glyph(text, left, right, frame.point(*style.baseline)[1], style, order, spaced)
            )
    result = Page(*frame.size)
    dots = []
    for edge in _edges(page):
        left, top, right, bottom = frame.box(*edge)
        if 2 < right - left < 7 and abs(right - left - bottom + top) < 0.5:
            dots.append(((top + bottom) / 2, right))
        elif right - left < 2.5 and bottom - top > 4:
            result.uprights.append(Rule((left + right) / 2, top, bottom))
        elif bottom - top < 2.5 and right - left > 4:
            result.levels.append(Rule((top + bottom) / 2, left, right))
    result.uprights.sort()
    result.spans = [
        _span(group, number) for group in _groups(_in_line_order(glyphs), result.uprights)
    ]
    _add_bullets(result.spans, sorted(dots))
    return result


def _add_bullets(spans: list[Span], dots: list[tuple[float, float]]) -> None:
    """Browsers draw a list's bullets as shapes."""
    for span in spans:
        beside = dots[
            bisect_right(dots, (span.baseline - 0.7 * span.size,)) : bisect_right(
                dots, (span.baseline,)
            )
        ]
        if any(0 < span.left - right < 1.5 * span.size for _, right in beside):
            span.runs.insert(0, span.runs[0]._replace(text="• ", bold=False))


class _Frame:
    def __init__(self, bounds: tuple[float, float, float, float], direction: int) -> None:
        self._cos, self._sin = math.cos(math.radians(direction)), math.sin(math.radians(direction))
        self._x = self._y = 0.0
        self._x, self._y, right, bottom = self.box(*bounds)
        self.size = (right - self._x, bottom - self._y)

    def point(self, x: float, y: float) -> tuple[float, float]:
        return x * self._cos + y * self._sin - self._x, x * self._sin - y * self._cos - self._y

    def box(self, x0: float, y0: float, x1: float, y1: float) -> tuple[float, float, float, float]:
        (a, b), (c, d) = self.point(x0, y0), self.point(x1, y1)
        return min(a, c), min(b, d), max(a, c), max(b, d)


def _characters(
    handle: Any,
) -> Iterator[tuple[str, tuple[float, float, float, float], _Style, bool]]:
    box = pdfium.FS_RECTF()
    current, style, spaced = None, None, False
    for index in range(pdfium.FPDFText_CountChars(handle)):
        code = pdfium.FPDFText_GetUnicode(handle, index)
        if code in (10, 13):
            continue
        if code == 32 and pdfium.FPDFText_IsGenerated(handle, index):
            spaced = True
            continue
        owner = pdfium.FPDFText_GetTextObject(handle, index)
        if not owner:
            continue
        if style is None or ctypes.addressof(owner.contents) != current:
            current, style = ctypes.addressof(owner.contents), _style(handle, index, owner)
        pdfium.FPDFText_GetLooseCharBox(handle, index, box)
        unknown = not 0 < code < 0x110000 or pdfium.FPDFText_HasUnicodeMapError(handle, index) == 1
        text = "\ufffd" if unknown and not 31 < code < 127 else chr(code)
        if style.size > 0.5 and math.isfinite(style.size + box.left + box.right + box.top):
            yield text, (box.left, box.bottom, box.right, box.top), style, spaced
        spaced = False


def _style(handle: Any, index: int, owner: Any) -> _Style:
    matrix, name = pdfium.FS_MATRIX(), ctypes.create_string_buffer(128)
    x, y = ctypes.c_double(), ctypes.c_double()
    pdfium.FPDFText_GetMatrix(handle, index, matrix)
    pdfium.FPDFText_GetFontInfo(handle, index, name, len(name), None)
    pdfium.FPDFText_GetCharOrigin(handle, index, x, y)
    # Japanese fonts seldom have a bold face, so programs draw their outline as well.
    outlined = pdfium.FPDFTextObj_GetTextRenderMode(owner) == pdfium.FPDF_TEXTRENDERMODE_FILL_STROKE
    angle = math.degrees(math.atan2(matrix.b, matrix.a))
    return _Style(
        abs(pdfium.FPDFText_GetFontSize(handle, index)) * math.hypot(matrix.c, matrix.d),
        outlined or bool(_BOLD_FONT.search(name.value)),
        round(angle) if math.isfinite(angle) else 0,
        (x.value, y.value),
    )


def _in_line_order(glyphs: list[_Glyph]) -> list[_Glyph]:
    """Some programs draw a line font by font, which would move a ▲ away from its figure."""
    lines: list[list[_Glyph]] = []
    for glyph in sorted(glyphs, key=lambda glyph: glyph.baseline):
        if lines and glyph.baseline - lines[-1][0].baseline < 0.15 * glyph.style.size:
            lines[-1].append(glyph)
        else:
            lines.append([glyph])
    # A footnote mark has a baseline of its own, a little above that of its line.
    for marks, line in pairwise(lines):
        size = max(glyph.style.size for glyph in line)
        if line[0].baseline - marks[-1].baseline < 0.6 * size:
            ends = sorted(glyph.right for glyph in line)
            raised_here = [g for g in marks if g.style.size < 0.9 * size and _follows(g, ends)]
            line += raised_here
            moved = set(map(id, raised_here))
            marks[:] = [glyph for glyph in marks if id(glyph) not in moved]
    return [glyph for line in lines for glyph in sorted(line, key=lambda glyph: glyph.left)]


def _follows(mark: _Glyph, ends: list[float]) -> bool:
    before = bisect_right(ends, mark.left + mark.style.size / 2)
    return before > 0 and mark.left - ends[before - 1] < 2.5 * mark.style.size


def _groups(glyphs: list[_Glyph], uprights: list[Rule]) -> Iterator[list[_Glyph]]:
    places = [rule.at for rule in uprights]
    group: list[_Glyph] = []
    base: _Glyph | None = None
    space: _Glyph | None = None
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


def _span(glyphs: list[_Glyph], page: int) -> Span:
    sizes = Counter(glyph.style.size for glyph in glyphs)
    size = max(sizes, key=lambda size: sizes[size] * size**3)
    baseline = next(glyph.baseline for glyph in glyphs if glyph.style.size == size)

    def look(glyph: _Glyph) -> tuple[bool, bool]:
        high = glyph.style.size < 0.9 * size and glyph.baseline < baseline - 0.15 * size
        return glyph.style.bold, high

    runs = []
    for (bold, high), same in groupby(glyphs, look):
        # PDFium gives a character beyond U+FFFF as its two UTF-16 halves.
        halves = "".join(glyph.text for glyph in same).encode("utf-16", "surrogatepass")
        text = unicodedata.normalize("NFC", repaired(halves.decode("utf-16", "replace")))
        runs.append(Run(raised(text) if high else text, bold, page))
    return Span(runs, glyphs[0].left, max(glyph.right for glyph in glyphs), baseline, size)


def _edges(page: Any) -> Iterator[tuple[float, float, float, float]]:
    """The bounds of filled shapes, and the straight pieces of stroked paths."""
    fill, stroke = ctypes.c_int(), ctypes.c_int()
    x, y, matrix = ctypes.c_float(), ctypes.c_float(), pdfium.FS_MATRIX()
    for index in range(min(pdfium.FPDFPage_CountObjects(page.raw), _MOST_PATHS)):
        path = pdfium.FPDFPage_GetObject(page.raw, index)
        if pdfium.FPDFPageObj_GetType(path) != pdfium.FPDF_PAGEOBJ_PATH:
            continue
        pdfium.FPDFPath_GetDrawMode(path, fill, stroke)
        pdfium.FPDFPageObj_GetMatrix(path, matrix)
        pieces: list[list[tuple[float, float]]] = []
        for place in range(min(pdfium.FPDFPath_CountSegments(path), 2000)):
            segment = pdfium.FPDFPath_GetPathSegment(path, place)
            pdfium.FPDFPathSegment_GetPoint(segment, x, y)
            kind = pdfium.FPDFPathSegment_GetType(segment)
            curved = kind == pdfium.FPDF_SEGMENT_BEZIERTO
            if not pieces or kind == pdfium.FPDF_SEGMENT_MOVETO or (curved and stroke.value):
                pieces.append([])
            across = matrix.a * x.value + matrix.c * y.value + matrix.e
            pieces[-1].append((across, matrix.b * x.value + matrix.d * y.value + matrix.f))
        for points in pieces:
            if stroke.value:
                yield from ((*a, *b) for a, b in pairwise(points))
            else:
                xs, ys = zip(*points, strict=True)
                yield min(xs), min(ys), max(xs), max(ys)
