"""EDGAR's full-submission text file: a header, then each document of the filing."""

import re
from datetime import date

_DOCUMENT = re.compile(r"<DOCUMENT>\s*<TYPE>([^\s<]+)")
_HEADER_FIELDS = {
    "EntityRegistrantName": "COMPANY CONFORMED NAME",
    "EntityCentralIndexKey": "CENTRAL INDEX KEY",
    "DocumentType": "CONFORMED SUBMISSION TYPE",
    "FiledAsOf": "FILED AS OF DATE",
}
_HEADER_CHARS = 5_000


def is_submission(text: str) -> bool:
    opening = text[:_HEADER_CHARS]
    return bool(re.match(r"\s*<DOCUMENT>", opening)) or "<SEC-HEADER>" in opening


def declared(text: str) -> dict[str, list[str]]:
    fields = {}
    for name, label in _HEADER_FIELDS.items():
        if match := re.search(rf"{label}:[ \t]*(\S.*)", text[:_HEADER_CHARS]):
            fields[name] = [match[1].strip()]
    try:
        filed = date.fromisoformat(fields.pop("FiledAsOf", [""])[0])
    except ValueError:
        return fields
    return fields | {"FiledAsOf": [filed.isoformat()]}


def documents(text: str) -> list[tuple[str, str]]:
    """The type and content of those that hold results: the report and its statements, or an
    8-K's release in place of the 8-K."""
    starts = list(_DOCUMENT.finditer(text))
    ends = [match.start() for match in starts[1:]] + [len(text)]
    found = []
    for match, end in zip(starts, ends, strict=False):
        content = text[match.end() : end].partition("<TEXT>")[2].partition("</TEXT>")[0]
        if not content.lstrip().startswith(("<PDF>", "begin 6")):
            found.append((match[1].upper(), re.sub(r"</?XBRL>", "", content).strip()))
    if found and found[0][0].startswith("8-K"):
        return [document for document in found if document[0].startswith("EX-99")] or found[:1]
    return found[:1] + [
        (kind, content)
        for kind, content in found[1:]
        if holds_statements(kind, is_tagged="<ix:nonFraction" in content)
    ]


def holds_statements(kind: str, *, is_tagged: bool) -> bool:
    """The annual report to shareholders, or whichever exhibit is tagged in its place."""
    return (is_tagged and kind.startswith("EX-99")) or re.match(r"EX-13\b", kind) is not None
