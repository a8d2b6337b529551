"""Markdown, text, DOCX, HTML and PDF files, read into one shape."""

from pathlib import Path

from moatcheck.errors import InputError
from moatcheck.reading.document import Document
from moatcheck.reading.formats.encodings import decode_text
from moatcheck.reading.formats.text import read_text
from moatcheck.reading.limits import MAX_FILE_BYTES, MAX_TEXT_CHARACTERS, refuse_larger, refuse_over

__all__ = ["decode_text", "read_bytes", "read_document", "read_file"]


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


def read_file(path: Path | str) -> Document:
    return read_document(Path(path).name, read_bytes(path))


def read_document(name: str, data: bytes) -> Document:
    """The content decides the format; the name only settles what the content leaves open."""
    refuse_larger(MAX_FILE_BYTES, len(data), name)
    text = decode_text(name, data)
    refuse_over(MAX_TEXT_CHARACTERS, len(text), name, "characters")
    document = read_text(name, text)
    if not any(block.text.strip() for block in document.blocks):
        raise InputError(f"{name} is empty. Check that it is the right file and was saved.")
    return document
