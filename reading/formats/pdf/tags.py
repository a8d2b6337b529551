"""The tables that a PDF declares in its accessibility tags, as Word and browsers write them.

Tags say which cell each word is in, where no line is drawn and no gap shows it.
"""

import ctypes
from collections.abc import Iterator
from typing import Any

import pypdfium2.raw as pdfium

from moatcheck.reading.formats.pdf.shapes import Place

# A table that holds these lays out the page.
_LAYOUT = frozenset({"Table", "H1", "H2"})
_ROW_GROUPS = frozenset({"THead", "TBody", "TFoot"})


def tagged_cells(page: Any) -> dict[int, Place]:
    """The cell that each piece of marked content on the page is in, by the piece's id."""
    tree = pdfium.FPDF_StructTree_GetForPage(page.raw)
    if not tree:
        return {}
    try:
        count = pdfium.FPDF_StructTree_CountChildren(tree)
        roots = [pdfium.FPDF_StructTree_GetChildAtIndex(tree, index) for index in range(count)]
        elements = (element for root in roots for element in _within(root))
        tables = (element for element in elements if _kind(element) == "Table")
        return {
            mark: Place(number, row, column, len(cells))
            for number, table in enumerate(tables)
            for row, cells in enumerate(_plain_rows(table))
            for column, cell in enumerate(cells)
            for mark in _marks(cell)
        }
    finally:
        pdfium.FPDF_StructTree_Close(tree)


def _plain_rows(table: Any) -> list[list[Any]]:
    """Its rows' cells. Nothing for a table that lays out the page or has merged cells."""
    if any(_kind(inner) in _LAYOUT for child in _children(table) for inner in _within(child)):
        return []
    rows = [
        _children(row)
        for child in filter(None, _children(table))
        for row in (_children(child) if _kind(child) in _ROW_GROUPS else [child])
        if row and _kind(row) == "TR"
    ]
    sizes = set(map(len, rows))
    return rows if len(sizes) == 1 and sizes != {1} else []


def _children(element: Any) -> list[Any]:
    """PDFium gives a null for each child that has no content on this page."""
    count = pdfium.FPDF_StructElement_CountChildren(element)
    return [pdfium.FPDF_StructElement_GetChildAtIndex(element, index) for index in range(count)]


def _within(element: Any) -> Iterator[Any]:
    """The element and its descendants. PDFium bounds their depth."""
    if element:
        yield element
        # A faulty file may list one child many times.
        for child in {bytes(child): child for child in _children(element)}.values():
            yield from _within(child)


def _kind(element: Any) -> str:
    name = ctypes.create_string_buffer(64)
    pdfium.FPDF_StructElement_GetType(element, name, len(name))
    return name.raw.decode("utf-16-le", "replace").rstrip("\0")


def _marks(cell: Any) -> Iterator[int]:
    for element in _within(cell):
        for index in range(pdfium.FPDF_StructElement_CountChildren(element)):
            # Ids start again on each page; those of other pages come back as -1.
            if (mark := pdfium.FPDF_StructElement_GetChildMarkedContentID(element, index)) >= 0:
                yield mark
