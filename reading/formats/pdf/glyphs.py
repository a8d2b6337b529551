"""A PDFium page's characters and drawn lines, as spans and rules."""

import ctypes
import math
import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import Any, NamedTuple

import pypdfium2.raw as pdfium

from moatcheck.reading.formats.builder import TextRun
from moatcheck.reading.formats.pdf.shapes import (
    Glyph,
    GlyphStyle,
    PageRule,
    PdfPage,
    Place,
    TextSpan,
)
from moatcheck.reading.formats.pdf.spans import spans_of, without_struck_out
from moatcheck.reading.formats.pdf.tags import tagged_cells
from moatcheck.reading.formats.pdf.turned import column_headers, is_content

_BOLD_FONT = re.compile(rb"bold|black|heavy|demi|-?W[6-9]\b|CMBX", re.IGNORECASE)
# More shapes than this on a page are a picture.
_MOST_PATHS = 20_000
# Text on a curve, as in a seal, runs in a new direction at each letter.
_MOST_DIRECTIONS = 6
_Box = tuple[float, float, float, float]


class _Character(NamedTuple):
    text: str
    box: _Box
    style: GlyphStyle
    spaced: bool
    origin: int


def read_page(page: Any, text_page: Any, number: int) -> PdfPage:
    """With the page turned so that most of its text runs left to right."""
    found = list(_characters(text_page.raw, tagged_cells(page)))
    ways: dict[int, list[_Character]] = {}
    usual = Counter(character.style.direction for character in found).most_common()
    # A scan's text layer runs a degree or two askew.
    way_of: dict[int, int] = {}
    for direction, _ in usual:
        near = (way for way in ways if (direction - way + 4) % 360 < 9)
        way_of[direction] = next(near, direction)
        ways.setdefault(way_of[direction], [])
    for character in found:
        ways[way_of[character.style.direction]].append(character)
    main, *others = list(ways)[:_MOST_DIRECTIONS] or [0]
    edges, frame = list(_edges(page)), _PageFrame(page.get_bbox(), main)
    result = _laid_out(ways.get(main, []), edges, frame, number)
    for direction in others:
        turned = _laid_out(ways[direction], edges, _PageFrame(page.get_bbox(), direction), number)
        if direction == page.get_rotation() or is_content(turned, oblique=direction % 90 > 0):
            result.turned.append(turned)
        else:
            boxes = {character.origin: frame.box(*character.box) for character in ways[direction]}
            result.spans += column_headers(turned, boxes)
    return result


def _laid_out(
    found: list[_Character], edges: list[_Box], frame: "_PageFrame", number: int
) -> PdfPage:
    glyphs = []
    for order, (text, box, style, spaced, origin) in enumerate(found):
        left, _, right, _ = frame.box(*box)
        baseline = frame.point(*style.baseline)[1]
        glyphs.append(Glyph(text, left, right, baseline, style, order, spaced, origin))
    result = PdfPage(*frame.size)
    dots = []
    for edge in edges:
        left, top, right, bottom = frame.box(*edge)
        if 2 < right - left < 7 and abs(right - left - bottom + top) < 0.5:
            dots.append(((top + bottom) / 2, right))
        elif right - left < 2.5 and bottom - top > 4:
            result.uprights.append(PageRule((left + right) / 2, top, bottom))
        elif bottom - top < 2.5 and right - left > 4:
            result.levels.append(PageRule((top + bottom) / 2, left, right))
    result.uprights.sort()
    result.spans = spans_of(without_struck_out(glyphs, result.levels), result.uprights, number)
    _add_bullets(result.spans, sorted(dots))
    return result


def _add_bullets(spans: list[TextSpan], dots: list[tuple[float, float]]) -> None:
    """Browsers draw a list's bullets as shapes."""
    for span in spans:
        top, bottom = (span.baseline - 0.7 * span.size,), (span.baseline,)
        beside = dots[bisect_right(dots, top) : bisect_right(dots, bottom)]
        if any(0 < span.left - right < 1.5 * span.size for _, right in beside):
            span.runs.insert(0, TextRun("• ", page=span.runs[0].page))


class _PageFrame:
    """Turns PDF coordinates into ours, with the text running left to right."""

    def __init__(self, bounds: _Box, direction: int) -> None:
        self._cos, self._sin = math.cos(math.radians(direction)), math.sin(math.radians(direction))
        self._x = self._y = 0.0
        self._x, self._y, right, bottom = self.box(*bounds)
        self.size = (right - self._x, bottom - self._y)

    def point(self, x: float, y: float) -> tuple[float, float]:
        return x * self._cos + y * self._sin - self._x, x * self._sin - y * self._cos - self._y

    def box(self, x0: float, y0: float, x1: float, y1: float) -> _Box:
        (a, b), (c, d) = self.point(x0, y0), self.point(x1, y1)
        return min(a, c), min(b, d), max(a, c), max(b, d)


def _characters(handle: Any, cells: Mapping[int, Place]) -> Iterator[_Character]:
    """Each character in the order drawn, its box, its style, and whether a space is inferred."""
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
            cell = cells.get(pdfium.FPDFPageObj_GetMarkedContentID(owner))
            current, style = ctypes.addressof(owner.contents), _style(handle, index, owner, cell)
        pdfium.FPDFText_GetLooseCharBox(handle, index, box)
        unknown = not 0 < code < 0x110000 or pdfium.FPDFText_HasUnicodeMapError(handle, index) == 1
        text = "\ufffd" if unknown and not 31 < code < 127 else chr(code)
        if style.size > 0.5 and math.isfinite(style.size + box.left + box.right + box.top):
            yield _Character(text, (box.left, box.bottom, box.right, box.top), style, spaced, index)
        spaced = False


def _style(handle: Any, index: int, owner: Any, cell: Place | None) -> GlyphStyle:
    matrix, name = pdfium.FS_MATRIX(), ctypes.create_string_buffer(128)
    x, y = ctypes.c_double(), ctypes.c_double()
    pdfium.FPDFText_GetMatrix(handle, index, matrix)
    pdfium.FPDFText_GetFontInfo(handle, index, name, len(name), None)
    pdfium.FPDFText_GetCharOrigin(handle, index, x, y)
    # Japanese fonts seldom have a bold face, so programs draw their outline as well.
    outlined = pdfium.FPDFTextObj_GetTextRenderMode(owner) == pdfium.FPDF_TEXTRENDERMODE_FILL_STROKE
    angle = math.degrees(math.atan2(matrix.b, matrix.a))
    return GlyphStyle(
        abs(pdfium.FPDFText_GetFontSize(handle, index)) * math.hypot(matrix.c, matrix.d),
        outlined or bool(_BOLD_FONT.search(name.value)),
        round(angle) % 360 if math.isfinite(angle) else 0,
        (x.value, y.value),
        cell,
    )


def _edges(page: Any) -> Iterator[_Box]:
    """The bounds of filled shapes and of rings, and the straight pieces of other stroked paths."""
    fill, stroke = ctypes.c_int(), ctypes.c_int()
    for index in range(min(pdfium.FPDFPage_CountObjects(page.raw), _MOST_PATHS)):
        path = pdfium.FPDFPage_GetObject(page.raw, index)
        if pdfium.FPDFPageObj_GetType(path) != pdfium.FPDF_PAGEOBJ_PATH:
            continue
        pdfium.FPDFPath_GetDrawMode(path, fill, stroke)
        for figure in _figures(path):
            straight = [
                (*start, *end)
                for (_, start), (kind, end) in pairwise(figure)
                if kind == pdfium.FPDF_SEGMENT_LINETO and start != end
            ]
            if stroke.value and straight:
                yield from straight
            else:
                xs, ys = zip(*(point for _, point in figure), strict=True)
                yield min(xs), min(ys), max(xs), max(ys)


def _figures(path: Any) -> list[list[tuple[int, tuple[float, float]]]]:
    """The path's unbroken parts: for each segment, its kind and the point that it goes to."""
    x, y, matrix = ctypes.c_float(), ctypes.c_float(), pdfium.FS_MATRIX()
    pdfium.FPDFPageObj_GetMatrix(path, matrix)
    figures: list[list[tuple[int, tuple[float, float]]]] = []
    for place in range(min(pdfium.FPDFPath_CountSegments(path), 2000)):
        segment = pdfium.FPDFPath_GetPathSegment(path, place)
        pdfium.FPDFPathSegment_GetPoint(segment, x, y)
        kind = pdfium.FPDFPathSegment_GetType(segment)
        if not figures or kind == pdfium.FPDF_SEGMENT_MOVETO:
            figures.append([])
        across = matrix.a * x.value + matrix.c * y.value + matrix.e
        figures[-1].append((kind, (across, matrix.b * x.value + matrix.d * y.value + matrix.f)))
    return figures
