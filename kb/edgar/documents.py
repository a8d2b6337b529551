"""Download those documents of a filing that hold figures.

A whole submission is about ten times as large: pictures, workbooks and renderings of the XBRL.
"""

import html
import re
from dataclasses import dataclass
from typing import NamedTuple

import lxml.html

from moatcheck.kb.edgar.client import Edgar, EdgarError, NotFoundError, document_url
from moatcheck.kb.edgar.listing import FILE_NAME, ListedFiling
from moatcheck.kb.filings.cover.identity import missing_statements
from moatcheck.kb.filings.model import is_annual
from moatcheck.kb.filings.source import ERROR_PAGE, LONGEST_ERROR_PAGE
from moatcheck.kb.filings.submission import holds_statements

_FIELD = re.compile(r"^<(TYPE|FILENAME)>([^\r\n]*)", re.M)
_TABLE = re.compile(r"<table\b", re.I)
_SENTENCE = re.compile(r"[a-z]+ [a-z]+ [a-z]+ [a-z]+")
_BALANCE_SHEET = re.compile(r"total assets\W{0,9}\d", re.I)


@dataclass(frozen=True, slots=True)
class EdgarDocument:
    name: str
    """Such as `10-K-2025-02-25.txt`."""
    data: bytes
    """The chosen documents, byte for byte, wrapped as one submission."""
    url: str


class _FiledText(NamedTuple):
    type: str
    file_name: str
    text: str
    """As Latin-1, which maps every byte to one character and back."""


def download(edgar: Edgar, listed: ListedFiling, company: str) -> EdgarDocument:
    """A report with any exhibit that holds its statements, or an 8-K's earnings release."""
    try:
        chosen = _separately(edgar, listed) if listed.main_document else []
    except NotFoundError:
        chosen = []
    # Filings from before 2001, and some mirrors, have only the whole submission.
    chosen = chosen or _from_submission(edgar, listed)
    header = (
        f"<SEC-DOCUMENT>{listed.accession}.txt\n<SEC-HEADER>\n"
        f"CONFORMED SUBMISSION TYPE:\t{listed.form}\nFILED AS OF DATE:\t{listed.filed:%Y%m%d}\n"
        f"COMPANY CONFORMED NAME:\t{' '.join(company.split())}\n"
        f"CENTRAL INDEX KEY:\t{listed.cik}\n</SEC-HEADER>\n"
    )
    body = "".join(
        f"<DOCUMENT>\n<TYPE>{part.type}\n<FILENAME>{part.file_name}\n"
        f"<TEXT>\n{part.text}\n</TEXT>\n</DOCUMENT>\n"
        for part in chosen
    )
    page = (len(chosen) == 1 and chosen[0].file_name) or _index_name(listed)
    return EdgarDocument(
        f"{listed.form.replace('/', '-')}-{listed.filed}.txt",
        f"{header}{body}</SEC-DOCUMENT>\n".encode("latin-1", "replace"),
        document_url(listed.cik, listed.accession, page),
    )


def _separately(edgar: Edgar, listed: ListedFiling) -> list[_FiledText]:
    def get(kind: str, name: str) -> _FiledText:
        return _FiledText(kind, name, edgar.archived(listed.cik, listed.accession, name, _document))

    def index() -> list[tuple[str, str, bool]]:
        return edgar.archived(listed.cik, listed.accession, _index_name(listed), _index)

    if listed.is_release:
        exhibits = [get(kind, name) for kind, name, _ in index() if kind.startswith("EX-99")]
        return _releases(exhibits) or [get(listed.form, listed.main_document)]
    main = get(listed.form, listed.main_document)
    if not is_annual(listed.form) or _has_statements(main):
        return [main]
    wanted = [(k, name) for k, name, tagged in index() if holds_statements(k, is_tagged=tagged)]
    return [main, *(get(*exhibit) for exhibit in wanted)]


def _from_submission(edgar: Edgar, listed: ListedFiling) -> list[_FiledText]:
    parts = edgar.archived(listed.cik, listed.accession, f"{listed.accession}.txt", _submission)
    if not parts:
        raise EdgarError(
            "sent a filing that holds no HTML or text",
            "Save its main document and add it with `moatcheck filings add`.",
        )
    main, *exhibits = parts
    if listed.is_release:
        return _releases(exhibits) or [main]
    return [
        main,
        *(p for p in exhibits if holds_statements(p.type, is_tagged="<ix:nonFraction" in p.text)),
    ]


def _index_name(listed: ListedFiling) -> str:
    return f"{listed.accession}-index.htm"


def _index(data: bytes) -> list[tuple[str, str, bool]]:
    """Each readable document's type and file name, and whether it has inline XBRL."""
    found = []
    # Its columns are Seq, Description, Document, Type and Size.
    for row in lxml.html.fromstring(b"<html><body>" + data).iter("tr"):
        cells = row.findall("td")
        if len(cells) >= 4 and (link := cells[2].find(".//a")) is not None:
            address = link.get("href", "")
            if FILE_NAME.fullmatch(name := address.rpartition("/")[2]):
                kind = "".join(map(str, cells[3].itertext())).strip().upper()
                found.append((kind, name, "ix?doc=" in address))
    if not found:
        raise ValueError("not the index of a filing")
    return found


def _document(data: bytes) -> str:
    text = data.decode("latin-1")
    if len(text) < 10 * LONGEST_ERROR_PAGE:
        words = _words(text)
        if not (words or "<img" in text.lower()) or (
            len(words) < LONGEST_ERROR_PAGE and ERROR_PAGE.search(words)
        ):
            raise ValueError("an error page")
    # Those without inline XBRL come in the wrapper that they have in the submission.
    is_wrapped = text.lstrip().startswith("<DOCUMENT>")
    ending = "</document" if is_wrapped else "</html" if "<html" in text[:5_000].lower() else ""
    if ending not in text[-5_000:].lower():
        raise EdgarError("sent only a part of the filing", wait=0)
    return _part(text).text if is_wrapped else text


def _submission(data: bytes) -> list[_FiledText]:
    if b"<SEC-DOCUMENT>" not in data[:2_000]:
        raise ValueError("not a submission")
    if b"</SEC-DOCUMENT>" not in data[-2_000:]:
        raise EdgarError("sent only a part of the filing", wait=0)
    parts = map(_part, data.decode("latin-1").split("<DOCUMENT>")[1:])
    return [part for part in parts if not part.file_name or FILE_NAME.fullmatch(part.file_name)]


def _part(wrapped: str) -> _FiledText:
    header, _, rest = wrapped.partition("<TEXT>")
    fields = {name: value.strip() for name, value in _FIELD.findall(header)}
    text = rest.rpartition("</TEXT>")[0].strip("\r\n")
    return _FiledText(fields.get("TYPE", "").upper(), fields.get("FILENAME", ""), text)


def _words(markup: str) -> str:
    return " ".join(html.unescape(re.sub(r"<[^<>]*>", " ", markup)).split())


def _has_statements(report: _FiledText) -> bool:
    words = _words(report.text)
    return bool(_BALANCE_SHEET.search(words)) and not missing_statements("10-K", words)


def _releases(exhibits: list[_FiledText]) -> list[_FiledText]:
    """Usually EX-99.1, but a supplement has tables too, and a dividend notice may come first."""
    candidates = [part for part in exhibits if part.type.startswith("EX-99")]
    with_tables = [part for part in candidates if _TABLE.search(part.text)]
    return with_tables or [part for part in candidates if _SENTENCE.search(part.text)][:1]
