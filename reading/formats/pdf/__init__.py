"""A PDF report, with its layout inferred from where each character is printed.

`source` gets each page as `shapes`: from its text by `glyphs`, `tags`, `spacing` and `spans`, or
from a scan by `ocr`. `flow` then removes the `margins`, finds tables (`grids`, `aligned`) and
`columns`, and joins printed lines into `paragraphs`.

For a filing, which is long and has plain pages, `words` gives only the words and their places.
"""

from dataclasses import replace

from moatcheck.reading.document import Document
from moatcheck.reading.formats.pdf.flow import write_pages
from moatcheck.reading.formats.pdf.source import PdfSource

__all__ = ["read_pdf"]


def read_pdf(name: str, data: bytes) -> Document:
    source = PdfSource(name, data)
    document = write_pages(name, source.layouts()).document(source.warnings())
    return replace(document, scanned_pages=frozenset(source.recognised))
