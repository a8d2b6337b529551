"""Tells a file's format from its content, and refuses what is no filing."""

import re

from moatcheck.errors import InputError
from moatcheck.kb.filings.blocks import Source
from moatcheck.kb.filings.sources import submission
from moatcheck.kb.filings.sources.html import read_html
from moatcheck.kb.filings.sources.text import plain_blocks
from moatcheck.reading.formats.encodings import decode_text
from moatcheck.reading.formats.kinds import ZIP, refuse_unsupported
from moatcheck.reading.limits import (
    MAX_FILE_BYTES,
    MAX_MARKUP_BYTES,
    MAX_TEXT_CHARACTERS,
    refuse_larger,
    refuse_over,
)

_HTML = re.compile(r"<(?:html|body|div|p|table|font|h[1-6]|!doctype html)[\s>]", re.I)
ERROR_PAGE = re.compile(
    r"undeclared automated tool|request rate threshold|access denied|(?:page|file) not found"
    r"|\b40[34] (?:forbidden|not found)|too many requests|(?:service|file) unavailable|nosuchkey"
    r"|bad gateway|gateway time.?out|internal server error|specified key does not exist"
    r"|enable javascript|temporarily unavailable|under maintenance",
    re.I,
)
LONGEST_ERROR_PAGE = 8_000
_FORMATS = "Give the filing as HTML, PDF, Markdown or text."


def read_source(name: str, data: bytes) -> Source:
    refuse_larger(MAX_FILE_BYTES, len(data), name)
    if not data.strip():
        raise InputError(f"{name} is empty. Download the filing again.")
    refuse_unsupported(name, data, "HTML or PDF")
    if b"%PDF-" in data[:1024]:
        from moatcheck.kb.filings.sources.pdf import read_pdf

        source = read_pdf(name, data)
    else:
        source = _read_characters(name, data)
    if not source.blocks:
        raise InputError(f"{name} holds no text. Download the filing again.")
    if len(source.blocks) < 200 and not source.cover:
        words = " ".join(block.text for block in source.blocks)
        if len(words) < LONGEST_ERROR_PAGE and (error := ERROR_PAGE.search(words[:1500])):
            raise InputError(
                f'{name} is an error page ("{error[0]}"), not a filing. Download the filing again.'
            )
    return source


def _read_characters(name: str, data: bytes) -> Source:
    if data.startswith(ZIP):
        raise InputError(f"{name} is an archive or an Office file. {_FORMATS}")
    text = decode_text(name, data)
    if re.match(r'\s*(?:\[\s*)?\{\s*"', text):
        raise InputError(f"{name} holds JSON data, not a filing. {_FORMATS}")
    if submission.is_submission(text):
        return _read_submission(name, text)
    return _read_documents(name, [text])


def _read_submission(name: str, text: str) -> Source:
    documents = submission.documents(text)
    source = _read_documents(name, [content for _, content in documents])
    source.cover = submission.declared(text) | source.cover
    if documents and documents[0][0].startswith("EX-"):
        source.cover["DocumentType"] = [documents[0][0]]
    return source


def _read_documents(name: str, texts: list[str]) -> Source:
    for text in texts:
        refuse_larger(MAX_MARKUP_BYTES, len(text), name)
    if texts and _HTML.search(texts[0][:20_000]):
        return read_html(name, texts)
    refuse_over(MAX_TEXT_CHARACTERS, sum(map(len, texts)), name, "characters")
    return Source([block for text in texts for block in plain_blocks(text)])
