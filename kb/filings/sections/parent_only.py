"""The statements of a holding company alone, which banks and insurers print after the group's.

Their rows have the same labels, such as "Total assets", and other figures. XBRL tells them apart
by a dimension. An untagged cell is given a header that says so.
"""

import re
from collections.abc import Iterable
from dataclasses import replace

from moatcheck.kb.filings.tables.figures import CellReading

HEADER = "Parent company"

_PARENT_ONLY = re.compile(
    r"\b(?:parent|holding)(?: company| corporation)?[- ]only\b|\(parent(?: company)?\)"
    r"|\bparent company (?:condensed )?(?:financial|statements?|balance sheets?|information)"
    r"|\bcondensed (?:\w+ ){1,2}of (?:the )?(?:registrant|parent)\b"
    r"|^(?:note )?\W*\d*\W*parent company$",
    re.I,
)
_NAMES_ITS_ENTITY = re.compile(r"consolidated|parent", re.I)


def names_parent_only(text: str) -> bool:
    return _PARENT_ONLY.search(text) is not None


def marked(readings: list[CellReading], context: Iterable[str]) -> list[CellReading]:
    """A table's readings. `context` is its title and headings."""
    headers = (header for reading in readings for header in reading.figure.columns)
    if not any(map(names_parent_only, context)) or any(map(_NAMES_ITS_ENTITY.search, headers)):
        return readings
    return [
        reading
        if reading.figure.concept
        else reading._replace(
            figure=replace(reading.figure, columns=(HEADER, *reading.figure.columns))
        )
        for reading in readings
    ]
