"""What the filings say, as a reader sees it: each row once, with its figures marked."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple
from urllib.parse import quote as percent_encoded

from moatcheck.pipeline.write_report.quotes import Marked, around, shortened
from moatcheck.schemas.figures import Evidence

CELL_BORDER = " | "
LEVEL = " › "
LONGEST_TITLE = 100

_PRINTED = re.compile(r"[$€£¥]?(\()?[$€£¥]?(?P<digits>\d+(?:,\d{3})*(?:\.\d+)?)%?(?(1)\))%?")
_DOLLARS = re.compile(r"([−+]?)\$([\d,.]+) (million|billion|trillion)")
_IN_OKU = {"million": -2, "billion": 1, "trillion": 4}


class ExcerptCell(NamedTuple):
    words: Marked
    header: str = ""
    role: str = ""


@dataclass(frozen=True)
class Excerpt:
    """A table's row, or a sentence as its one cell."""

    evidence: Evidence
    cells: list[ExcerptCell]

    @property
    def is_table(self) -> bool:
        """Without a marked cell, there is nowhere to put the header."""
        return any(cell.words.figure for cell in self.cells[1:])

    @property
    def headers(self) -> list[str]:
        return [cell.header for cell in self.cells if cell.header] or [_header(self.evidence)]

    @property
    def unit(self) -> str:
        unit = self.evidence.unit or ""
        return unit[1:-1] if re.fullmatch(r"\([^()]*\)", unit) else unit

    @property
    def title(self) -> str:
        """The table and the row's nearest group, less what the section already says."""
        first, *groups = (self.evidence.title or "").split(LEVEL)
        parts = (part.rstrip(":") for part in (first, *groups[-1:]))
        new = (part for part in parts if part and part not in self.evidence.section)
        return LEVEL.join(shortened(part, LONGEST_TITLE) for part in new)


def excerpts(evidence: Iterable[Evidence], reach: int | None = None) -> list[Excerpt]:
    """The rows behind each piece of evidence. With `reach`, sentences are cut short."""
    rows: dict[tuple[object, ...], Excerpt] = {}
    for source in (leaf for each in evidence for leaf in leaves(each)):
        cells = _cells(source, reach)
        # Two figures of one sentence are two excerpts, since its one cell holds one mark.
        key = (
            source.filing,
            source.passage,
            source.title,
            source.quote,
            len(cells) == 1 and cells[0],
        )
        known = rows.setdefault(key, Excerpt(source, cells)).cells
        for place, cell in enumerate(cells):
            if cell.words.figure and not known[place].words.figure:
                known[place] = cell
    return list(rows.values())


def arithmetic(evidence: Iterable[Evidence]) -> list[str]:
    """Each step, before the step that uses it."""
    steps = (step for each in evidence for step in (*arithmetic(each.inputs), each.formula))
    return [step for step in dict.fromkeys(steps) if step]


def leaves(evidence: Evidence) -> Iterator[Evidence]:
    """The filed figures beneath any arithmetic, each in the role of the whole."""
    if not evidence.inputs:
        yield evidence
    for part in evidence.inputs:
        yield from leaves(part.model_copy(update={"role": evidence.role}))


def _header(evidence: Evidence) -> str:
    return (evidence.headers or evidence.period or "").replace(LEVEL, " ")


def _cells(evidence: Evidence, reach: int | None) -> list[ExcerptCell]:
    """The figure is marked only where there is no doubt which it is."""
    texts = " ".join(evidence.quote.split()).split(CELL_BORDER)
    cells = [ExcerptCell(Marked(text)) for text in texts]
    value = None if evidence.formula else _PRINTED.search(evidence.value or "")
    places = [
        (place, found)
        for place, text in enumerate(texts)
        for found in _PRINTED.finditer(text)
        if value and _is_printed_as(value["digits"], found["digits"])
    ]
    if len(places) > 1:
        places = [(place, found) for place, found in places if place == evidence.cell]
    if len(places) == 1:
        ((place, found),) = places
        words = Marked(texts[place][: found.start()], found[0], texts[place][found.end() :])
        cells[place] = ExcerptCell(around(words, reach), _header(evidence), evidence.role)
    elif reach and len(texts) == 1:
        cells = [ExcerptCell(Marked(shortened(texts[0], 2 * reach)))]
    return cells


def _is_printed_as(value: str, printed: str) -> bool:
    """`10,417.6` million is printed as `10,417,614` thousand."""
    shown, filed = (Decimal(number.replace(",", "")) for number in (value, printed))
    slack = Decimal(5).scaleb(-len(value.partition(".")[2]) - 1)
    return any(abs(filed.scaleb(power) - shown) <= slack for power in (0, -3, -6, -9, 3))


def in_japanese_units(value: str) -> str:
    """`$3,485 million` is `34.85億ドル`, so that it can be set beside what the author wrote."""
    if not (found := _DOLLARS.fullmatch(value)):
        return ""
    oku = Decimal(found[2].replace(",", "")).scaleb(_IN_OKU[found[3]])
    amount, unit = (oku, "億") if oku >= 1 else (oku.scaleb(4), "万")
    return f"{found[1]}{amount.normalize():,f}{unit}ドル"


def web_link(evidence: Evidence) -> str:
    """Only web addresses become links, and no character of one can end it early."""
    link = evidence.link or ""
    if not link.lower().startswith(("https://", "http://")):
        return ""
    return percent_encoded(link, safe="%/:?#=&;,+@~")
