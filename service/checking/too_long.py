"""Refuse a report with too many claims before any is read, which takes a millisecond each."""

import re

from moatcheck.reading.document import Document
from moatcheck.reading.limits import MAX_CLAIMS, refuse_over

_NUMBER = r"(?<![\d,.])\d[\d,.]{0,20}"
_WITH_UNIT = (
    rf"[$¥€£] ?{_NUMBER}|{_NUMBER} ?(?:[%％]|[mb]illion|bn\b|(?:[億万] ?)?(?:ドル|円|人|店))"
)
# The far end of a range is part of the same claim.
_FIGURE = re.compile(rf"(?:{_WITH_UNIT})(?:[a-z ]{{0,9}}(?:[-–~〜～]|to|から) ?(?:{_WITH_UNIT}))?")
_AMOUNT = re.compile(r"[-+▲]?(?!(?:19|20)\d\d$)\d[\d,.]*")


def refuse_too_long(report: Document) -> None:
    """Only numbers with a unit, and cells of a table, are counted. Node 1 counts the rest."""
    cells = (cell for block in report.blocks for row in block.rows[1:] for cell in row.cells[1:])
    count = sum(bool(_AMOUNT.fullmatch(cell.text.strip())) for cell in cells)
    refuse_over(MAX_CLAIMS, count + len(_FIGURE.findall(report.text)), report.name, "claims")
