"""A PDF's words and their places.

Asking PDFium about each word's ends, and not each character, reads a 10-K several times faster.
"""

import ctypes
import re
from typing import Any

import pypdfium2.raw as pdfium

from moatcheck.reading.formats.builder import Look, Word
from moatcheck.reading.formats.pdf.glyphs import read_page
from moatcheck.reading.formats.pdf.shapes import PdfPage
from moatcheck.reading.formats.pdf.source import PdfSource
from moatcheck.reading.formats.pdf.spans import repaired
from moatcheck.reading.lines import tidy

_LINE = re.compile(r"[^\r\n]+")
# A currency sign may touch the cell before it.
_WORD = re.compile(r"[^\s$]+|\$")
_LETTER = re.compile(r"[A-Za-z]")
_UNMAPPED = "\ufffe"
_BOLD = re.compile(rb"bold|black|heavy|demi", re.I)
_ITALIC = re.compile(rb"italic|oblique", re.I)
# Some fonts map no character to their ligatures. The commonest, "fi", is the default.
_LIGATURES = {
    "ffi": re.compile(r"(?:\bo|\be|\bine|su|\bdi|tra|\ba)_(?:c|li)"),
    "ff": re.compile(r"(?:\b[aeo]|\bdi|\bsu|tari|sta|\bine|\buna|payo|layo)_(?:[aeios]|\b)"),
    "fl": re.compile(r"_(?:ow|at|ect|uct|ict|oor|ex|eet|ight|uen|oat|ag|av|uid)"),
}
# A character's box, in ems.
_LINE_HEIGHT = 1.12
# In characters: fewer than the smallest table has.
_SAMPLED_EVERY = 40


def read_words(name: str, data: bytes) -> tuple[list[list[Word]], list[str]]:
    """Each page's words, and the warnings."""
    source = PdfSource(name, data)
    return source.read(_words, _from_layout), source.warnings()


def _from_layout(page: PdfPage) -> list[Word]:
    """What is printed sideways goes below the rest."""
    step = page.width + page.height
    return [
        Word(text, span.left, span.right, span.baseline + place * step, max(span.size, 1), look)
        for place, part in enumerate([page, *page.turned])
        for span in part.spans
        if (text := tidy(span.text))
        for look in [Look(bold=all(run.look.bold for run in span.runs), size=round(span.size))]
    ]


def _words(page: Any, text_page: Any, number: int, _text: str) -> list[Word]:
    handle, text = text_page.raw, text_page.get_text_range()
    # The quick way needs upright text, and PDFium's count of characters to be Python's.
    if _is_turned(handle, text) or len(text) != text_page.count_chars():
        return _from_layout(read_page(page, text_page, number))
    words = []
    box = pdfium.FS_RECTF()
    for line in _LINE.finditer(text):
        found = list(_WORD.finditer(text, *line.span()))
        if not found:
            continue
        styles = {_style(handle, match.start()) for match in (found[0], found[-1])}
        for match in found:
            bold, italic = next(iter(styles)) if len(styles) == 1 else _style(handle, match.start())
            start, last = match.start(), match.end() - 1
            pdfium.FPDFText_GetLooseCharBox(handle, start, box)
            left, bottom, height = box.left, box.bottom, box.top - box.bottom
            while last > start:
                pdfium.FPDFText_GetLooseCharBox(handle, last, box)
                # A raised digit is a footnote mark, and must not lengthen a number.
                if box.bottom < bottom + 0.2 * height or text[last] not in "0123456789(),":
                    break
                last -= 1
            word = text[start : last + 1]
            if not word.isascii():
                word = tidy(repaired(_with_ligatures(word, handle, start)))
            if word and height > 0.5:
                size = height / _LINE_HEIGHT
                right = box.right if box.right > left else left + len(word) * size / 2
                look = Look(bold, italic, size=round(size))
                words.append(Word(word, left, right, -bottom - height / 2, size, look))
    return words


def _is_turned(handle: Any, text: str) -> bool:
    """Judged at places all down the page, since a turned table may share it with upright text."""
    letters = (_LETTER.search(text, start) for start in range(0, len(text), _SAMPLED_EVERY))
    radians = (pdfium.FPDFText_GetCharAngle(handle, found.start()) for found in letters if found)
    return any(0.1 < angle < 6.2 for angle in radians)


def _style(handle: Any, index: int) -> tuple[bool, bool]:
    name = ctypes.create_string_buffer(128)
    pdfium.FPDFText_GetFontInfo(handle, index, name, len(name), None)
    return bool(_BOLD.search(name.value)), bool(_ITALIC.search(name.value))


def _with_ligatures(word: str, handle: Any, start: int) -> str:
    place = word.find(_UNMAPPED)
    if place < 0 or pdfium.FPDFText_GetUnicode(handle, start + place):
        return word
    shape = word.lower().replace(_UNMAPPED, "_")
    letters = next((text for text, cue in _LIGATURES.items() if cue.search(shape)), "fi")
    return word.replace(_UNMAPPED, letters)
