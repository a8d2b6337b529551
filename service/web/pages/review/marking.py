"""The report's own text, cut into pieces so that each claim can be marked where it stands."""

import html
import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise

from moatcheck.pipeline.sources import Span, figure_span, quote_start
from moatcheck.reading.document import Block, Cell, Document, Row
from moatcheck.reading.lines import MARKER, joint
from moatcheck.reading.markdown import EMPHASIS_TAG, ENTITY, ESCAPE
from moatcheck.reading.sentences import detect_language
from moatcheck.schemas.base import Language
from moatcheck.schemas.claims import Claim, Fact

_BOLD = re.compile(r"\*\*(?=\S)(.{1,700}?)(?<=\S)\*\*", re.DOTALL)
_ITALIC = re.compile(r"(?<![\w*])\*(?=[^\W\d])([^*\n]{1,300})(?<=\S)\*(?![\w*])")
_LINK = re.compile(r"\[([^\[\]\n]{1,300})\]\(https?://[^)\s]{1,500}\)")
_BREAK = re.compile(r"<br\s*/?>", re.IGNORECASE)
_LINE_BREAK = re.compile(r"[\r\n][\s>]*")
_LONG_CELL = 60
# A column has room for neither a longer cell nor more columns of prose beside it.
_LONGEST_IN_A_COLUMN = 400
_MOST_PROSE_COLUMNS = 2


@dataclass(frozen=True, slots=True)
class MarkedPiece:
    text: str
    bold: bool = False
    argues: tuple[int, ...] = ()
    """The claims without a figure whose sentence this is in."""


@dataclass(frozen=True, slots=True)
class Stretch:
    """Plain text or one fact's figure, then a badge for each other claim that ends there."""

    pieces: list[MarkedPiece]
    figure: Fact | None = None
    badges: list[Claim] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class MarkedCell:
    text: list[Stretch]
    span: int
    is_prose: bool
    header: str = ""
    """In a stacked table, the short text at the top of its column."""

    @property
    def words(self) -> str:
        return "".join(piece.text for stretch in self.text for piece in stretch.pieces)

    @property
    def has_claims(self) -> bool:
        return any(stretch.figure or stretch.badges for stretch in self.text)


@dataclass(frozen=True, slots=True)
class MarkedBlock:
    kind: str
    level: int
    text: list[Stretch]
    rows: list[list[MarkedCell]]
    bulleted: bool = False
    stacked: bool = False
    """A table that is really text: its cells are shown one under another."""


@dataclass(frozen=True, slots=True)
class MarkedReport:
    blocks: list[MarkedBlock]
    unplaced: list[Claim]
    """Claims whose words are not in the text as it reads today. None is ever dropped."""
    language: Language
    """For the browser's choice of font and voice."""


def mark_report(document: Document, claims: Sequence[Claim]) -> MarkedReport:
    text = _Characters(document)
    places = _Places(document.text, text.characters)
    unplaced = [claim for claim in claims if not places.add(claim)]
    cutter = _Cutter(text, places)
    blocks = [
        MarkedBlock(
            block.kind,
            block.level,
            [] if block.rows else cutter.stretches(block),
            [cutter.cells(row, block.rows[0]) for row in block.rows],
            _bullet_length(block) > 0,
            any(map(_is_text, block.rows)),
        )
        for block in document.blocks
    ]
    return MarkedReport(blocks, unplaced, detect_language(document.text))


class _Characters:
    """What stands for each character. Markup, and what lies between blocks, shows nothing."""

    def __init__(self, document: Document) -> None:
        self.characters = [""] * len(document.text)
        self.bold = list(document.bold)
        self._wraps = document.wraps
        for block in document.blocks:
            cells = dict.fromkeys(cell for row in block.rows for cell in row.cells)
            for part in cells or [Cell(block.text, block.start)]:
                self._show(part.text, part.start)
            self._hide(block.start, block.start + _bullet_length(block))

    def _show(self, text: str, start: int) -> None:
        self.characters[start : start + len(text)] = text
        for pattern in (_BOLD, _ITALIC, _LINK):
            for found in pattern.finditer(text):
                self._hide(start + found.start(), start + found.start(1))
                self._hide(start + found.end(1), start + found.end())
                if pattern is _BOLD:
                    self.bold.append((start + found.start(1), start + found.end(1)))
        for pattern, stand_in in ((ESCAPE, ""), (EMPHASIS_TAG, ""), (_BREAK, "\n")):
            for found in pattern.finditer(text):
                self._hide(start + found.start(), start + found.end(), stand_in)
        for found in ENTITY.finditer(text):
            self._hide(start + found.start(), start + found.end(), html.unescape(found[0]))
        for found in _LINE_BREAK.finditer(text):
            left, right = found.span()
            wrapped = start + left in self._wraps
            gap = joint(text[max(0, left - 40) : left], text[right : right + 2])
            self._hide(start + left, start + right, gap if wrapped else "\n")

    def _hide(self, start: int, end: int, stand_in: str = "") -> None:
        if end > start:
            self.characters[start:end] = [stand_in, *[""] * (end - start - 1)]


class _Places:
    """Where each claim stands: on its figure, or else as a badge after its sentence."""

    def __init__(self, text: str, shown: list[str]) -> None:
        self.figures: list[tuple[Span, Fact]] = []
        self.sentences: list[tuple[Span, int]] = []
        self.badges: dict[int, list[Claim]] = defaultdict(list)
        self._text, self._shown = text, shown
        self._taken: set[int] = set()

    def add(self, claim: Claim) -> bool:
        if not (source := claim.source) or (start := quote_start(source, self._text)) is None:
            return False
        figure = None
        if isinstance(claim, Fact):
            figure = figure_span(source.quote, claim.stated, claim.stated_at)
        left, right = figure or (0, len(source.quote))
        visible = [at for at in range(start + left, start + right) if self._shown[at].strip()]
        if not visible:
            return False
        span = visible[0], visible[-1] + 1
        if isinstance(claim, Fact) and figure and self._taken.isdisjoint(visible):
            self._taken.update(visible)
            self.figures.append((span, claim))
        else:
            self.sentences.append((span, claim.id))
            self.badges[span[1]].append(claim)
        return True


class _Cutter:
    """Cuts the text wherever anything starts or ends, so that each piece is alike throughout."""

    def __init__(self, text: _Characters, places: _Places) -> None:
        self._shown, self._badges = text.characters, dict(places.badges)
        spans = [*text.bold, *(span for span, _ in (*places.figures, *places.sentences))]
        self._cuts = sorted({0, *(edge for span in spans for edge in span)})
        self._figures = {cut: fact for span, fact in places.figures for cut in self._inside(*span)}
        self._bold = {cut for span in text.bold for cut in self._inside(*span)}
        self._argued: dict[int, list[int]] = defaultdict(list)
        for span, number in places.sentences:
            for cut in self._inside(*span):
                self._argued[cut].append(number)

    def cells(self, row: Row, top: Row) -> list[MarkedCell]:
        """A merged cell is listed once for each of its columns."""
        cells, column = [], 0
        for cell, repeats in groupby(row.cells):
            span, header = len(list(repeats)), ""
            if row is not top and column < len(top.cells):
                above = top.cells[column]
                if len(above.text) <= _LONG_CELL:
                    header = "".join(self._shown[above.start : above.start + len(above.text)])
            cells.append(
                MarkedCell(self.stretches(cell), span, len(cell.text) > _LONG_CELL, header)
            )
            column += span
        return cells

    def stretches(self, part: Block | Cell) -> list[Stretch]:
        start, end = part.start, part.start + len(part.text)
        stretches: list[Stretch] = []
        for left, right in pairwise(
            [start, *self._inside(start + 1, end), end] if part.text else []
        ):
            cut = self._cuts[bisect_right(self._cuts, left) - 1]
            figure, text = self._figures.get(cut), "".join(self._shown[left:right])
            if not stretches or stretches[-1].figure is not figure or stretches[-1].badges:
                stretches.append(Stretch([], figure))
            stretches[-1].pieces.append(
                MarkedPiece(text, cut in self._bold, tuple(self._argued[cut]))
            )
            stretches[-1].badges.extend(self._badges.pop(right, ()))
        return stretches

    def _inside(self, start: int, end: int) -> list[int]:
        return self._cuts[bisect_left(self._cuts, start) : bisect_left(self._cuts, end)]


def _is_text(row: Row) -> bool:
    prose = [len(cell.text) for cell in set(row.cells) if len(cell.text) > _LONG_CELL]
    return len(prose) > _MOST_PROSE_COLUMNS or max(prose, default=0) > _LONGEST_IN_A_COLUMN


def _bullet_length(block: Block) -> int:
    """A number or an arrow says something, so only a plain bullet gives way to the page's own."""
    marker = MARKER.match(block.text) if block.kind == "item" else None
    bullet = (marker["bullet"] or "") if marker else ""
    return len(bullet) if re.fullmatch(r"[-*+]\s+|[•・\uf0a7\uf0b7\uf0d8\uf0fc]", bullet) else 0
