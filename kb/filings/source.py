"""A filing's file as blocks. `reading.formats` reads it, and what is no filing is refused."""

import re

from moatcheck.errors import InputError
from moatcheck.kb.filings import submission
from moatcheck.kb.filings.blocks import FilingBlocks
from moatcheck.kb.filings.columns.page_text import page_blocks, typed_blocks
from moatcheck.kb.filings.markup import html_source, markdown_blocks
from moatcheck.reading.formats import decode_text, file_kind
from moatcheck.reading.formats.kinds import ZIP
from moatcheck.reading.limits import MAX_TEXT_CHARACTERS, refuse_over

ERROR_PAGE = re.compile(
    r"undeclared automated tool|request rate threshold|access denied|(?:page|file) not found"
    r"|\b40[34] (?:forbidden|not found)|too many requests|(?:service|file) unavailable|nosuchkey"
    r"|bad gateway|gateway time.?out|internal server error|specified key does not exist"
    r"|enable javascript|temporarily unavailable|under maintenance",
    re.I,
)
LONGEST_ERROR_PAGE = 8_000
_HTML = re.compile(r"<(?:html|body|div|p|table|font|h[1-6]|!doctype html)[\s>]", re.I)
_MARKDOWN = re.compile(r"^ *(?:\|.*\||#{1,6} )", re.M)
_SOFT_BREAK = re.compile(r"(?<=[a-z,])\r?\n(?=[a-z$\d])(?!\d+\. )")
_FORMATS = "Give the filing as HTML, PDF, Markdown or text."


def read_source(name: str, data: bytes) -> FilingBlocks:
    if not data or data.isspace():
        raise InputError(f"{name} is empty. Download the filing again.")
    if data.startswith(ZIP):
        raise InputError(f"{name} is an archive or an Office file. {_FORMATS}")
    is_pdf = file_kind(name, data, "HTML or PDF") == "pdf"
    source = _read_pdf(name, data) if is_pdf else _read_characters(name, decode_text(name, data))
    if not source.blocks:
        raise InputError(f"{name} holds no text. Download the filing again.")
    if len(source.blocks) < 200 and not source.cover:
        words = " ".join(block.text for block in source.blocks)
        if len(words) < LONGEST_ERROR_PAGE and (error := ERROR_PAGE.search(words[:1500])):
            raise InputError(
                f'{name} is an error page ("{error[0]}"), not a filing. Download the filing again.'
            )
    return source


def _read_pdf(name: str, data: bytes) -> FilingBlocks:
    from moatcheck.reading.formats.pdf.words import read_words

    pages, warnings = read_words(name, data)
    blocks = [block for page, words in enumerate(pages, 1) for block in page_blocks(words, page)]
    return FilingBlocks(
        blocks, warnings=[text.removeprefix(name).strip(":. ") for text in warnings]
    )


def _read_characters(name: str, text: str) -> FilingBlocks:
    if re.match(r'\s*(?:\[\s*)?\{\s*"', text):
        raise InputError(f"{name} holds JSON data, not a filing. {_FORMATS}")
    if not submission.is_submission(text):
        return _read_documents(name, [text])
    documents = submission.documents(text)
    source = _read_documents(name, [content for _, content in documents])
    source.cover = submission.declared(text) | source.cover
    if documents and documents[0][0].startswith("EX-"):
        source.cover["DocumentType"] = [documents[0][0]]
    return source


def _read_documents(name: str, texts: list[str]) -> FilingBlocks:
    if texts and _HTML.search(texts[0], 0, 20_000):
        return html_source(name, texts)
    refuse_over(MAX_TEXT_CHARACTERS, sum(map(len, texts)), name, "characters")
    source = FilingBlocks([])
    for text in texts:
        if _MARKDOWN.search(text):
            source.blocks += markdown_blocks(name, _SOFT_BREAK.sub(" ", text))
            continue
        pages = re.split(r"\f|<PAGE>", text)
        for number, page in enumerate(pages, 1):
            source.blocks += typed_blocks(page, number if len(pages) > 1 else None)
    return source
