"""The one reader of files: reports, filings and research sources."""

import re
from pathlib import Path
from typing import Literal

from moatcheck.errors import InputError
from moatcheck.reading.document import Document
from moatcheck.reading.formats.kinds import ZIP, decode_text, empty, refuse_unsupported, suffix
from moatcheck.reading.formats.text import read_text
from moatcheck.reading.limits import MAX_FILE_BYTES, MAX_TEXT_CHARACTERS, refuse_larger, refuse_over

__all__ = ["FORMATS", "decode_text", "file_kind", "read_bytes", "read_document"]

FORMATS = "DOCX, PDF, XLSX, PPTX, CSV, HTML, Markdown or text"
_MAIN_PARTS: dict[Literal["docx", "xlsx", "pptx"], re.Pattern[str]] = {
    "docx": re.compile(r"word/document\d*\.xml"),
    "xlsx": re.compile(r"xl/workbook\.xml"),
    "pptx": re.compile(r"ppt/presentation\.xml"),
}
_PDF = re.compile(rb"(?:^|[\r\n]|\xef\xbb\xbf)%PDF-\d")
_PAGE = re.compile(
    r"\s*+(?:<\?xml[^>]*+>\s*+)?(?:<!--[^>]*+>\s*+)*+<(?:!doctype html|html|head|body)\b",
    re.IGNORECASE,
)
_TAG = re.compile(r"<(?:[a-zA-Z][^<>]{0,500})>")


def read_bytes(path: Path | str) -> bytes:
    """A file's content, or an InputError that says why it cannot be had."""
    path = Path(path)
    try:
        refuse_larger(MAX_FILE_BYTES, path.stat().st_size, str(path))
        with path.open("rb") as file:
            # A pipe reports no size.
            data = file.read(MAX_FILE_BYTES + 1)
    except FileNotFoundError:
        raise InputError(f"{path} does not exist. Check the path.") from None
    except OSError as error:
        if path.is_dir():
            raise InputError(f"{path} is a folder. Name a file in it.") from None
        raise InputError(
            f"{path} cannot be read: {error.strerror}. Check its path and permissions."
        ) from None
    refuse_larger(MAX_FILE_BYTES, len(data), str(path))
    return data


def file_kind(
    name: str, data: bytes, wanted: str = FORMATS
) -> Literal["docx", "xlsx", "pptx", "pdf", "text"]:
    """The content decides the format; the name only settles what the content leaves open."""
    refuse_larger(MAX_FILE_BYTES, len(data), name)
    refuse_unsupported(name, data, wanted)
    if data.startswith(ZIP):
        from moatcheck.reading.formats.office.archive import Archive

        parts = Archive(name, data).names
        for kind, main_part in _MAIN_PARTS.items():
            if any(map(main_part.fullmatch, parts)):
                return kind
        raise InputError(
            f"{name} is a binary workbook, OpenDocument file or archive, which cannot be read "
            f"as a report. Save it as {FORMATS}."
        )
    if _PDF.search(data, 0, 1024):
        return "pdf"
    if suffix(name) in (".pdf", ".docx", ".xlsx", ".pptx"):
        raise InputError(
            f"{name} is not a {suffix(name)[1:].upper()} file inside: it is damaged or misnamed. "
            "Download or save it again."
        )
    return "text"


def read_document(name: str, data: bytes) -> Document:
    document = _read(name, data)
    if not any(block.text.strip() for block in document.blocks):
        if document.warnings:
            raise InputError(f"{name} has no text that can be read. {document.warnings[0]}")
        raise empty(name)
    return document


def _read(name: str, data: bytes) -> Document:
    kind = file_kind(name, data)
    if kind == "text":
        return _read_characters(name, decode_text(name, data))
    if kind == "pdf":
        from moatcheck.reading.formats.pdf import read_pdf

        return read_pdf(name, data)
    from moatcheck.reading.formats.office.archive import Archive

    archive = Archive(name, data)
    if kind == "xlsx":
        from moatcheck.reading.formats.sheets.workbook import read_workbook

        return read_workbook(name, data, archive)
    if kind == "pptx":
        from moatcheck.reading.formats.office.slides import read_slides

        return read_slides(name, data, archive)
    from moatcheck.reading.formats.office.docx import read_docx

    return read_docx(name, archive, next(filter(_MAIN_PARTS[kind].fullmatch, archive.names)))


def _read_characters(name: str, text: str) -> Document:
    if _PAGE.match(text) or (suffix(name) in (".htm", ".html", ".xhtml") and _TAG.search(text)):
        from moatcheck.reading.formats.html import read_html

        return read_html(name, text)
    refuse_over(MAX_TEXT_CHARACTERS, len(text), name, "characters")
    if suffix(name) in (".csv", ".tsv"):
        from moatcheck.reading.formats.sheets.delimited import read_delimited

        return read_delimited(name, text)
    return read_text(name, text)
