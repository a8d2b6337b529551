"""Quotes as a reader sees them, with the figure in question marked."""

import re
from decimal import Decimal
from typing import NamedTuple
from urllib.parse import quote as percent_encoded

from moatcheck.schemas.claims import Claim, ExtractedFact
from moatcheck.schemas.figures import Evidence

CELL_BORDER = " | "
# Private-use characters carry the figure's place through the removal of markup.
_OPEN, _CLOSE = "\ue000", "\ue001"
_NUMBER = re.compile(r"\d+(?:,\d{3})*(?:\.\d+)?")
_BOLD = re.compile(r"\*\*")
_BREAK = re.compile(r"<br\s*/?>", re.IGNORECASE)
_CJK_LINE_BREAK = re.compile(r"(?<=[\u3000-\u9fff])\n(?=[\u3000-\u9fff])")


class Marked(NamedTuple):
    before: str
    figure: str = ""
    after: str = ""


def without_markup(text: str) -> str:
    """One line, less the Markdown that the author did not mean a reader to see."""
    text = _BREAK.sub(" ", _BOLD.sub("", _CJK_LINE_BREAK.sub("", text)))
    return " ".join(text.split()).strip("| ")


def shortened(text: str, longest: int) -> str:
    return text if len(text) <= longest else text[: longest - 1].rstrip() + "…"


def authors_words(claim: Claim, reach: int | None = None) -> Marked:
    """The claim's sentence. With `reach`, only that many characters either side of its figure."""
    text = claim.source.quote if claim.source else claim.claim
    span = _stated_span(claim, text) if isinstance(claim, ExtractedFact) else None
    if span is None:
        return Marked(without_markup(text))
    start, end = span
    if _OPEN in text or _CLOSE in text:
        return Marked(text[:start], text[start:end], text[end:])
    plain = without_markup(f"{text[:start]}{_OPEN}{text[start:end]}{_CLOSE}{text[end:]}")
    before, figure, after = re.split(f"[{_OPEN}{_CLOSE}]", plain)
    if reach:
        before, after = shortened(before[::-1], reach)[::-1], shortened(after, reach)
    return Marked(before, figure, after)


def _stated_span(fact: ExtractedFact, text: str) -> tuple[int, int] | None:
    if not fact.stated:
        return None
    start = fact.stated_at
    if start is None or not text.startswith(fact.stated, start):
        # Not the 5% inside 15%.
        whole = re.search(rf"(?<![\d.,]){re.escape(fact.stated)}(?![.,]?\d)", text)
        start = whole.start() if whole else text.find(fact.stated)
    return (start, start + len(fact.stated)) if start >= 0 else None


def filed_words(evidence: Evidence) -> Marked:
    """The filing's row or sentence. Its figure is marked only where there is no doubt which."""
    text = " ".join(evidence.quote.split())
    value = _NUMBER.search(evidence.value or "")
    if not value or evidence.formula:
        return Marked(text)
    places = [found for found in _NUMBER.finditer(text) if _is_printed_as(value[0], found[0])]
    if len(places) > 1:
        places = [p for p in places if text.count(CELL_BORDER, 0, p.start()) == evidence.cell]
    if len(places) != 1:
        return Marked(text)
    return Marked(text[: places[0].start()], places[0][0], text[places[0].end() :])


def _is_printed_as(value: str, printed: str) -> bool:
    """`10,417.6` million is printed as `10,417,614` thousand."""
    shown, filed = (Decimal(number.replace(",", "")) for number in (value, printed))
    slack = Decimal(5).scaleb(-len(value.partition(".")[2]) - 1)
    return any(abs(filed.scaleb(power) - shown) <= slack for power in (0, -3, -6, -9, 3))


def filed_cells(evidence: Evidence) -> list[Marked]:
    """A row's cells, if one of them is marked. Otherwise it reads better as a line."""
    before, figure, after = filed_words(evidence)
    if not figure or CELL_BORDER not in before:
        return []
    (*left, start), (end, *right) = before.split(CELL_BORDER), after.split(CELL_BORDER)
    return [*map(Marked, left), Marked(start, figure, end), *map(Marked, right)]


def web_link(evidence: Evidence) -> str:
    """Only web addresses become links, and no character of one can end it early."""
    link = evidence.link or ""
    if not link.lower().startswith(("https://", "http://")):
        return ""
    return percent_encoded(link, safe="%/:?#=&;,+@~")
