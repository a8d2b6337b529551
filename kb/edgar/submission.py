"""Cut a whole submission down to the documents that hold figures.

Most of its bytes are pictures, workbooks and EDGAR's own renderings of the XBRL.
"""

import re
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import NamedTuple

from moatcheck.kb.edgar.client import EdgarError, document_url
from moatcheck.kb.edgar.listing import ListedFiling
from moatcheck.kb.filings.sources.submission import holds_statements

# Anything else is uuencoded or no prose. Filings from before 2001 name no files.
READABLE_SUFFIXES = (".htm", ".html", ".txt", "")

_FIELD = re.compile(r"^<(TYPE|FILENAME)>([^\r\n]*)", re.M)
_TABLE = re.compile(r"<table\b", re.I)
_SENTENCE = re.compile(r"[a-z]+ [a-z]+ [a-z]+ [a-z]+")


@dataclass(frozen=True, slots=True)
class EdgarDocument:
    name: str
    """Such as `10-K-2025-02-25.txt`."""
    data: bytes
    """Still a submission: its header and the chosen documents, byte for byte."""
    url: str


class _Part(NamedTuple):
    type: str
    file_name: str
    text: str


def trimmed(submission: bytes, listed: ListedFiling) -> EdgarDocument:
    """A report with any exhibit that holds its statements, or an 8-K's earnings release."""
    # Latin-1 maps every byte to one character and back.
    header, *texts = (
        submission.decode("latin-1").rpartition("</SEC-DOCUMENT>")[0].split("<DOCUMENT>")
    )
    parts = [
        p
        for p in map(_part, texts)
        if PurePosixPath(p.file_name.lower()).suffix in READABLE_SUFFIXES
    ]
    if not parts:
        raise EdgarError(
            "sent a filing that holds no HTML or text",
            "Save its main document and add it with `moatcheck filings add`.",
        )
    main, *exhibits = parts
    if listed.is_release:
        chosen = _releases(exhibits) or [main]
    else:
        chosen = [main, *(part for part in exhibits if holds_statements(part.type, part.text))]
    page = (len(chosen) == 1 and chosen[0].file_name) or f"{listed.accession}-index.htm"
    text = "<DOCUMENT>".join([header, *(part.text for part in chosen)]) + "</SEC-DOCUMENT>\n"
    return EdgarDocument(
        f"{listed.form.replace('/', '-')}-{listed.filed}.txt",
        text.encode("latin-1"),
        document_url(listed.cik, listed.accession, page),
    )


def _part(text: str) -> _Part:
    fields = dict(_FIELD.findall(text, 0, max(text.find("<TEXT>"), 0)))
    return _Part(fields.get("TYPE", "").strip().upper(), fields.get("FILENAME", "").strip(), text)


def _releases(exhibits: list[_Part]) -> list[_Part]:
    """Usually EX-99.1, but a supplement has tables too, and a dividend notice may come first."""
    candidates = [part for part in exhibits if part.type.startswith("EX-99")]
    with_tables = [part for part in candidates if _TABLE.search(part.text)]
    return with_tables or [part for part in candidates if _SENTENCE.search(part.text)][:1]
