"""Documents, spreadsheets and slides, read into one shape."""

import re
from pathlib import Path

from moatcheck.errors import InputError
from moatcheck.reading.document import Document
from moatcheck.reading.formats.encodings import decode_text
from moatcheck.reading.formats.kinds import ZIP, empty, refuse_unsupported, suffix
from moatcheck.reading.formats.text import read_text
from moatcheck.reading.limits import MAX_FILE_BYTES, MAX_TEXT_CHARACTERS, refuse_larger, refuse_over

__all__ = ["FORMATS", "decode_text", "read_bytes", "read_document"]

FORMATS = "DOCX, PDF, XLSX, PPTX, CSV, HTML, Markdown or text"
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


def read_document(name: str, data: bytes) -> Document:
    """The content decides the format; the name only settles what the content leaves open."""
    refuse_larger(MAX_FILE_BYTES, len(data), name)
    refuse_unsupported(name, data, FORMATS)
    if data.startswith(ZIP):
        document = _read_zip(name, data)
    elif _PDF.search(data, 0, 1024):
        from moatcheck.reading.formats.pdf import read_pdf

        document = read_pdf(name, data)
    elif suffix(name) in (".pdf", ".docx", ".xlsx", ".pptx"):
        raise InputError(
            f"{name} is not a {suffix(name)[1:].upper()} file inside: it is damaged or misnamed. "
            "Download or save it again."
        )
    else:
        document = _read_characters(name, decode_text(name, data))
    if not any(block.text.strip() for block in document.blocks):
        if document.warnings:
            raise InputError(f"{name} has no text that can be read. {document.warnings[0]}")
        raise empty(name)
    return document


def _read_zip(name: str, data: bytes) -> Document:
    from moatcheck.reading.formats.archive import Archive
    from moatcheck.reading.formats.docx import read_docx

    archive = Archive(name, data)
    for part in archive.names:
        if re.fullmatch(r"word/document\d*\.xml", part):
            return read_docx(name, archive, part)
    if "xl/workbook.xml" in archive.names:
        from moatcheck.reading.formats.sheets.workbook import read_workbook

        return read_workbook(name, data, archive)
    if "ppt/presentation.xml" in archive.names:
        from moatcheck.reading.formats.slides import read_slides

        return read_slides(name, data, archive)
    raise InputError(
        f"{name} is a binary workbook, OpenDocument file or archive, which cannot be read "
        f"as a report. Save it as {FORMATS}."
    )


def _read_characters(name: str, text: str) -> Document:
    if _PAGE.match(text) or (suffix(name) in (".htm", ".html", ".xhtml") and _TAG.search(text)):
        from moatcheck.reading.formats.html import read_html

        return read_html(name, text)
    refuse_over(MAX_TEXT_CHARACTERS, len(text), name, "characters")
    if suffix(name) in (".csv", ".tsv"):
        from moatcheck.reading.formats.sheets.delimited import read_delimited

        return read_delimited(name, text)
    return read_text(name, text)
