"""Keeps Japanese whose font is neither in the PDF nor on this machine.

PDFium finds no outline for such a character, measures one that is drawn alone as having no width,
and leaves it out of the page's text. A lost ▲ or 億 changes a figure.
"""

import ctypes
from collections.abc import Iterator
from typing import Any

import pypdfium2.raw as pdfium

# PDFium's own bound, in points.
_NARROWEST_KEPT = 0.01


def keep_lone_characters(page: Any) -> None:
    """Call it before the page's text is loaded. It changes only the page in memory."""
    count = pdfium.FPDFPage_CountObjects(page.raw)
    for text in _texts(pdfium.FPDFPage_GetObject(page.raw, index) for index in range(count)):
        # A Latin font's lone spaces have no width either, and are rightly left out.
        if _has_no_width(text) and _is_missing_and_full_width(pdfium.FPDFTextObj_GetFont(text)):
            _widen(text)


def _texts(objects: Iterator[Any]) -> Iterator[Any]:
    """Not `page.get_objects`: its wrappers double the cost, and a 10-K can hold 200,000."""
    for found in objects:
        kind = pdfium.FPDFPageObj_GetType(found)
        if kind == pdfium.FPDF_PAGEOBJ_TEXT:
            yield found
        elif kind == pdfium.FPDF_PAGEOBJ_FORM:
            yield from _texts(_members(found))


def _members(form: Any) -> Iterator[Any]:
    for index in range(pdfium.FPDFFormObj_CountObjects(form)):
        yield pdfium.FPDFFormObj_GetObject(form, index)


def _has_no_width(text: Any) -> bool:
    left, right, unused = ctypes.c_float(), ctypes.c_float(), ctypes.c_float()
    pdfium.FPDFPageObj_GetBounds(text, left, unused, right, unused)
    return right.value - left.value < _NARROWEST_KEPT


def _is_missing_and_full_width(font: Any) -> bool:
    if pdfium.FPDFFont_GetIsEmbedded(font):
        return False
    ems = ctypes.c_float()
    pdfium.FPDFFont_GetGlyphWidth(font, ord("一"), 1, ems)
    return ems.value > 0.9


def _widen(text: Any) -> None:
    """Stroked text is measured with its stroke, and a transform has it measured again."""
    mode = pdfium.FPDFTextObj_GetTextRenderMode(text)
    pdfium.FPDFTextObj_SetTextRenderMode(text, pdfium.FPDF_TEXTRENDERMODE_STROKE)
    pdfium.FPDFPageObj_SetStrokeWidth(text, 1)
    pdfium.FPDFPageObj_Transform(text, 1, 0, 0, 1, 0, 0)
    pdfium.FPDFTextObj_SetTextRenderMode(text, mode)
