"""Gets each page's text from PDFium, or a scan's from OCR, and says which pages had none."""

import re
import threading
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import closing
from itertools import groupby, islice
from typing import Any, Literal, TypeVar

import pypdfium2
import pypdfium2.raw as pdfium

from moatcheck.errors import InputError
from moatcheck.reading import limits
from moatcheck.reading.formats.pdf import ocr
from moatcheck.reading.formats.pdf.glyphs import read_page
from moatcheck.reading.formats.pdf.missing_fonts import keep_lone_characters
from moatcheck.reading.formats.pdf.shapes import PdfPage
from moatcheck.reading.formats.pdf.spans import repaired

T = TypeVar("T")
Box = tuple[float, float, float, float]
"""Left, bottom, right and top, in the PDF's own coordinates."""
_Fault = Literal["scan", "font"]

# PDFium must never be entered from two threads at once, even for different files.
_PDFIUM = threading.RLock()
_JUNK = re.compile("[\x00\x01\x03-\x08\x0e-\x1f\x80-\x9f\ue000-\uefff\ufffd]")
_ENGLISH = re.compile(r"\b(?:the|and|of|to|in|for|total|net|revenue)\b", re.IGNORECASE)
_SAMPLED_CHARACTERS = 200
# A scan may carry a typed stamp or page number, but no more text than this.
_MOST_TEXT_ON_A_SCAN = 150


class PdfSource:
    def __init__(self, name: str, data: bytes) -> None:
        limits.refuse_larger(limits.MAX_FILE_BYTES, len(data), name)
        self._name, self._data = name, data
        self._unread: dict[int, _Fault] = {}
        self._patchy: list[int] = []
        """Pages on which a few characters could not be read."""
        self._pages_lost = False
        self._ocr_tries = 0
        self.recognised: list[int] = []
        """Pages read by OCR."""

    def layouts(self) -> list[PdfPage]:
        def layout(page: Any, text_page: Any, number: int, _text: str) -> PdfPage:
            result = read_page(page, text_page, number)
            if any("\ufffd" in span.text[1:] for span in result.spans):
                self._patchy.append(number)
            return result

        pages = self.read(layout, lambda page: page)
        return [part for page in pages for part in sorted([page, *page.turned], key=_first_drawn)]

    def boxes(self, origins: Mapping[int, Iterable[int]]) -> dict[tuple[int, int], Box]:
        """Where each of these characters is printed, by its page's number and its origin."""
        found: dict[tuple[int, int], Box] = {}
        with _PDFIUM, closing(pypdfium2.PdfDocument(self._data)) as pdf:
            for number, wanted in origins.items():
                with closing(pdf[number - 1]) as page, closing(_text_page(page)) as text:
                    found |= {(number, at): text.get_charbox(at, loose=True) for at in wanted}
        return found

    def warnings(self) -> list[str]:
        found = [f"{self._name}: {problem}" for problem in self._unread_pages()]
        if self.recognised:
            found.append(
                f"{self._name}: OCR read {_pages(self.recognised)}, and may have misread digits. "
                "Compare any error found there with the page."
            )
        if self._patchy:
            found.append(
                f"{self._name}: some characters on {_pages(self._patchy)} could not be read. "
                "Check those sentences yourself."
            )
        if self._pages_lost:
            found.append(f"{self._name} is damaged, and some of it may be missing. Get a new copy.")
        return found

    def _unread_pages(self) -> list[str]:
        advice = "Install Tesseract for OCR, or supply the original document."
        if self._ocr_tries > limits.MAX_OCR_PAGES:
            advice = f"OCR stops after {limits.MAX_OCR_PAGES} pages, so split the file."
        elif self._ocr_tries:
            advice = "OCR failed too (Japanese needs its jpn data). Supply the original document."
        causes = {"scan": "a scan or picture", "font": "a font that does not map to characters"}
        return [
            f"{_pages(numbers)} could not be read ({cause}), so nothing there was checked. {advice}"
            for fault, cause in causes.items()
            if (numbers := [number for number, found in self._unread.items() if found == fault])
        ]

    def read(
        self, direct: Callable[[Any, Any, int, str], T], convert: Callable[[PdfPage], T]
    ) -> list[T]:
        """A result for each page.

        `direct` makes it from PDFium's page, its text page, its number and its text. Where PDFium
        gets no text, `convert` makes it from what OCR could read, which may be nothing.
        """
        try:
            with _PDFIUM:
                pdf = pypdfium2.PdfDocument(self._data)
        except pypdfium2.PdfiumError as error:
            if error.err_code in (pdfium.FPDF_ERR_PASSWORD, pdfium.FPDF_ERR_SECURITY):
                raise InputError(
                    f"{self._name} is encrypted with a password. Save a copy without one."
                ) from None
            raise self._damaged() from None
        try:
            return self._read_pages(pdf, direct, convert)
        finally:
            with _PDFIUM:
                pdf.close()

    def _read_pages(
        self, pdf: Any, direct: Callable[[Any, Any, int, str], T], convert: Callable[[PdfPage], T]
    ) -> list[T]:
        with _PDFIUM:
            count = len(pdf)
        limits.refuse_over(limits.MAX_PAGES, count, self._name, "pages")
        results: list[T] = []
        size = 0
        for number in range(1, count + 1):
            try:
                with (
                    _PDFIUM,
                    closing(pdf[number - 1]) as page,
                    closing(_text_page(page)) as found,
                ):
                    text = repaired(found.get_text_range()).replace("\r\n", "\n")
                    limits.refuse_over(
                        limits.MAX_TEXT_CHARACTERS,
                        size + len(text),
                        self._name,
                        "characters or more",
                    )
                    if not (fault := _fault(page, found, text)):
                        size += len(text.strip())
                        results.append(direct(page, found, number, text))
                        continue
                scanned = self._recognise(pdf, number, fault)
            except pypdfium2.PdfiumError:
                self._pages_lost = True
                scanned = PdfPage(0, 0)
            size += len(scanned.spans)
            results.append(convert(scanned))
        if not size and self._pages_lost:
            raise self._damaged()
        if not size:
            problem = next(
                iter(self._unread_pages()), "it has no text. Check that it is the right file."
            )
            raise InputError(f"{self._name}: {problem}")
        return results

    def _damaged(self) -> InputError:
        return InputError(
            f"{self._name} is a damaged or incomplete PDF. Download or save it again."
        )

    def _recognise(self, pdf: Any, number: int, fault: _Fault) -> PdfPage:
        if ocr.installed():
            self._ocr_tries += 1
        if 0 < self._ocr_tries <= limits.MAX_OCR_PAGES:
            with _PDFIUM, closing(pdf[number - 1]) as page:
                picture = ocr.photograph(page)
            if recognised := ocr.recognise(picture, number):
                self.recognised.append(number)
                return recognised
        self._unread[number] = fault
        return PdfPage(0, 0)


def _first_drawn(page: PdfPage) -> int:
    return min((origin for s in page.spans for origin in s.runs[-1].origins[:1]), default=0)


def _text_page(page: Any) -> Any:
    keep_lone_characters(page)
    return page.get_textpage()


def _is_legible(text: str) -> bool:
    """Unmapped glyphs can pass for letters, but not for common words."""
    common = len(_ENGLISH.findall(text)) * 4 + len(re.findall("[のにはをがでと]", text))
    return common * 50 > len(text) > len(_JUNK.findall(text)) * 20


def _fault(page: Any, text_page: Any, text: str) -> _Fault | None:
    """Why the page's text cannot be used, if it cannot."""
    count = text_page.count_chars()
    sample = range(0, count, max(1, count // _SAMPLED_CHARACTERS))
    unmapped = sum(pdfium.FPDFText_HasUnicodeMapError(text_page.raw, i) == 1 for i in sample)
    garbled = unmapped * 5 > len(sample) or len(_JUNK.findall(text)) * 5 > len(text)
    if garbled and not _is_legible(text):
        return "font"
    if len(text) > _MOST_TEXT_ON_A_SCAN:
        return None
    objects = list(islice(page.get_objects(), 5000))
    if not text.strip() and any(found.type == pdfium.FPDF_PAGEOBJ_TEXT for found in objects):
        return "font" if any(_area(found) > 50 for found in objects) else None
    pictured = sum(_area(found) for found in objects if found.type == pdfium.FPDF_PAGEOBJ_IMAGE)
    # Some programs print each letter as a drawing.
    outlined = sum(found.type == pdfium.FPDF_PAGEOBJ_PATH for found in objects) > 300
    # Beside a stamp, only a picture of half the page is a scan. Alone, any but a logo may be.
    share = 0.5 if text.strip() else 0.02
    return "scan" if outlined or pictured > share * page.get_width() * page.get_height() else None


def _area(page_object: Any) -> float:
    left, bottom, right, top = page_object.get_bounds()
    return float((right - left) * (top - bottom))


def _pages(numbers: Sequence[int]) -> str:
    runs = [[n for _, n in run] for _, run in groupby(enumerate(numbers), lambda p: p[1] - p[0])]
    named = ", ".join(f"{run[0]}–{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)
    return f"page{'s' * (len(numbers) > 1)} {named}"
