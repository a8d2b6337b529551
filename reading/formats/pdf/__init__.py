"""PDF files: a report with its layout understood, or a filing's pages as text."""

from dataclasses import replace
from typing import NamedTuple

from moatcheck.reading.document import Document
from moatcheck.reading.formats.pdf.flow import write_pages
from moatcheck.reading.formats.pdf.source import PdfSource

__all__ = ["PdfPages", "pdf_pages", "read_pdf"]


class PdfPages(NamedTuple):
    pages: list[str]
    """One text for each page, a table row to a line. Empty for a page that cannot be read."""
    warnings: list[str]


def pdf_pages(name: str, data: bytes) -> PdfPages:
    source = PdfSource(name, data)
    return PdfPages(source.texts(), source.warnings())


def read_pdf(name: str, data: bytes) -> Document:
    source = PdfSource(name, data)
    pages = source.layouts()
    document = write_pages(name, pages).document(len(pages), source.warnings())
    return replace(document, scanned_pages=frozenset(source.recognised))
