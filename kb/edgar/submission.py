"""Take from a whole submission the documents that hold figures."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import NamedTuple

from moatcheck.kb.edgar.client import EdgarError, document_url
from moatcheck.kb.edgar.listing import ListedFiling

# Pictures, PDFs and workbooks come uuencoded; the SEC requires the official text in these.
READABLE_SUFFIXES = (".htm", ".html", ".txt")

_FIELD = re.compile(rb"^<(TYPE|FILENAME)>([^\r\n]*)", re.M)
_TABLE = re.compile(rb"<table\b", re.I)
_BODY = re.compile(rb"<body\b[^<>]*>", re.I)
_TAG = re.compile(rb"<[^<>]*>")
_COVER_FACT = re.compile(rb"""<ix:nonNumeric\b[^<>]*\bname=["']dei:[^<>]*(?<!/)>""")


@dataclass(frozen=True, slots=True)
class EdgarDocument:
    name: str
    """Such as `10-K-2025-02-25-EX-13.htm`."""
    data: bytes
    url: str


class _Part(NamedTuple):
    type: str
    file_name: str
    data: bytes

    @property
    def suffix(self) -> str:
        return PurePosixPath(self.file_name).suffix.lower() or ".txt"


def documents_of(submission: bytes, listed: ListedFiling) -> list[EdgarDocument]:
    """A report with any exhibit that holds its statements, or an 8-K's earnings release."""
    parts = [part for part in _parts(submission) if part.suffix in READABLE_SUFFIXES]
    if not parts:
        raise EdgarError(
            "sent a filing that holds no HTML or text",
            "Save its main document and add it with `moatcheck filings add`.",
        )
    main, *exhibits = parts
    if listed.is_release:
        chosen = _releases(exhibits) or [main]
    else:
        chosen = [main, *(_with_contexts(e, main) for e in exhibits if _holds_statements(e))]
    return [
        EdgarDocument(
            _name(part, listed, is_main=part is main),
            part.data,
            document_url(listed.cik, listed.accession, part.file_name or f"{listed.accession}.txt"),
        )
        for part in chosen
    ]


def _parts(submission: bytes) -> Iterator[_Part]:
    for document in submission.split(b"<DOCUMENT>")[1:]:
        head, _, rest = document.partition(b"<TEXT>")
        fields = {
            key: value.decode("ascii", "ignore").strip() for key, value in _FIELD.findall(head)
        }
        data = rest.rpartition(b"</TEXT>")[0].strip()
        if data.startswith(b"<XBRL>"):
            data = data.removeprefix(b"<XBRL>").removesuffix(b"</XBRL>").strip()
        yield _Part(fields.get(b"TYPE", "").upper(), fields.get(b"FILENAME", ""), data)


def _releases(exhibits: list[_Part]) -> list[_Part]:
    """Usually EX-99.1, but a supplement has the tables too, and a dividend notice may be first."""
    candidates = [part for part in exhibits if part.type.startswith("EX-99")]
    return [part for part in candidates if _TABLE.search(part.data)] or candidates[:1]


def _holds_statements(exhibit: _Part) -> bool:
    is_tagged = exhibit.type.startswith("EX-99") and b"<ix:nonFraction" in exhibit.data
    return is_tagged or re.match(r"EX-13\b", exhibit.type) is not None


def _with_contexts(exhibit: _Part, main: _Part) -> _Part:
    """An exhibit's tags take their periods, units and company from the main document.

    These are copied into it, hidden, so that it can be stored and read alone.
    """
    body = _BODY.search(exhibit.data)
    resources = _element(main.data, b"ix:resources")
    if not body or not resources or b"<ix:nonFraction" not in exhibit.data:
        return exhibit
    header = b'<div style="display:none"><ix:header><ix:hidden>%b</ix:hidden>%b</ix:header></div>'
    header %= (b"".join(_cover_facts(main.data)), resources)
    return exhibit._replace(data=exhibit.data[: body.end()] + header + exhibit.data[body.end() :])


def _element(markup: bytes, tag: bytes) -> bytes:
    start, end = markup.find(b"<" + tag), markup.find(b"</" + tag + b">")
    return markup[start : end + len(tag) + 3] if 0 <= start < end else b""


def _cover_facts(markup: bytes) -> Iterator[bytes]:
    close = b"</ix:nonNumeric>"
    for fact in _COVER_FACT.finditer(markup):
        pieces = markup[fact.end() : fact.end() + 2_000].split(close)
        # A date often wraps another fact, whose closing tag comes first: "<a><b>June 30</b>, 2024".
        nested = pieces[0].count(b"<ix:nonNumeric")
        yield fact[0] + _TAG.sub(b"", b"".join(pieces[: nested + 1])) + close


def _name(part: _Part, listed: ListedFiling, is_main: bool) -> str:
    words = [listed.form, listed.filed.isoformat(), *([] if is_main else [part.type])]
    return re.sub(r"[^A-Za-z0-9.]+", "-", " ".join(words)) + part.suffix
