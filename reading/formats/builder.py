"""Lays out the text of a format that has none of its own, such as DOCX, PDF or a sheet."""

import re
from array import array
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any, Literal, NamedTuple

from moatcheck.reading.document import Block, Cell, Document, Row
from moatcheck.reading.formats.text import read_text
from moatcheck.reading.formats.text.tables import has_tab
from moatcheck.reading.limits import MAX_TABLE_COLUMNS, MAX_TEXT_CHARACTERS, refuse_over
from moatcheck.reading.lines import FIGURE, MAIL_FIELD, ends_sentence, joint

_INVISIBLE = re.compile("[\x00-\x08\x0b-\x1f\u00ad\u200b\u2060\ufeff\ud800-\udfff]")
_DIGITS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
# A raised E, F or P marks an estimate, and "st" or "th" an ordinal.
_MARK = re.compile(
    r"(?:[(（\[]?(?:[注※*]? ?\d{1,3}+|[a-dg-oq-zA-DG-OQ-Z](?![a-z])|[ivx]{2,4}|[*†‡§¶#※注]++"
    r"|(?<=[(\[])[a-zA-Z])[)）\]]?[-–,、 ]*+){1,6}+"
)
# In a font that has them, a mark is a character of its own.
_TYPED_MARK = re.compile(rf"(?<=[\d%)])[⁽{_DIGITS}][⁽⁾˒{_DIGITS}]*(?:,[{_DIGITS}]+)*")
_LENGTH = re.compile(r"(?:\d| |/)(?:[kc]?m|ft)$")
# A longer cell is prose, whose claims would be checked once for each row.
_LONGEST_LABEL = 40


class Look(NamedTuple):
    bold: bool = False
    italic: bool = False
    underlined: bool = False
    size: float = 0
    """In points; 0 if the source does not say."""

    @property
    def emphasis(self) -> tuple[bool, bool, bool]:
        """All but the size."""
        return self.bold, self.italic, self.underlined

    @property
    def emphasised(self) -> bool:
        return self.bold or self.italic or self.underlined


PLAIN = Look()


class TextRun(NamedTuple):
    """Text in one style. A line feed in it is a line break that the author made."""

    text: str
    look: Look = PLAIN
    page: int = 0
    raised: bool = False
    origins: Sequence[int] = ()
    """Where each character came from, as the format's reader counts. It may be cut short."""
    fact: Any = None
    """The element of an inline-XBRL number, which opens at the next word."""

    def part(self, start: int, end: int | None = None) -> "TextRun":
        return self._replace(text=self.text[start:end], origins=self.origins[start:end])


class Word(NamedTuple):
    """At its place on a page, in points. `y` grows downward."""

    text: str
    left: float
    right: float
    y: float
    size: float
    look: Look


@dataclass(slots=True)
class GridCell:
    runs: list[TextRun] = field(default_factory=list)
    span: int = 1
    continues: bool = False
    """It is merged with the cell above."""
    indent: float = 0
    """In points."""
    centred: bool = False


def text_of(runs: Iterable[TextRun]) -> str:
    return "".join(run.text for run in runs)


def _as_one(runs: Iterable[TextRun]) -> TextRun:
    """What shows of them, with an origin for each character."""
    text, origins = "", array("i")
    for run in runs:
        text += run.text
        origins.extend(run.origins[: len(text) - len(origins)])
        origins.extend([-1] * (len(text) - len(origins)))
    if _INVISIBLE.search(text):
        origins = array(
            "i", (at for c, at in zip(text, origins, strict=True) if not _INVISIBLE.match(c))
        )
    return TextRun(_INVISIBLE.sub("", text), origins=origins)


def _stripped(run: TextRun, spaces: str | None = None) -> TextRun:
    return run.part(len(run.text) - len(run.text.lstrip(spaces)), len(run.text.rstrip(spaces)))


def without_marks(runs: Iterable[TextRun]) -> list[TextRun]:
    """Without footnote marks, which would lengthen a figure or part it from its "million"."""
    kept: list[TextRun] = []
    for high, same in groupby((run for run in runs if run.text), lambda run: run.raised):
        group = list(same)
        text, before = text_of(group), text_of(kept[-3:])[-4:]
        if not (high and _MARK.fullmatch(text.strip())):
            kept += (part for run in group for part in _between_typed_marks(run))
        elif text.strip() in ("2", "3") and _LENGTH.search(before):
            # Without its power, "40 m²" would be 40 million.
            kept.append(TextRun(text.replace("2", "²").replace("3", "³"), page=group[0].page))
        elif text.endswith(" "):
            kept.append(TextRun(" ", page=group[0].page))
    return kept


def _between_typed_marks(run: TextRun) -> list[TextRun]:
    edges = [0, *(at for mark in _TYPED_MARK.finditer(run.text) for at in mark.span()), None]
    return [run.part(start or 0, end) for start, end in zip(edges[::2], edges[1::2], strict=True)]


class Builder:
    def __init__(self, name: str) -> None:
        self._name = name
        self._parts: list[str] = []
        self._size = 0
        self._origins = array("i")
        self._blocks: list[Block] = []
        self._bold: list[tuple[int, int]] = []
        self._turns: list[tuple[int, int]] = []
        self._tabbed: list[Sequence[TextRun]] = []
        """The latest paragraphs, held back while they may be the rows of a table."""

    def add_paragraph(self, runs: Sequence[TextRun]) -> None:
        """A typed paragraph. Several in a row that line figures up with tabs are a table."""
        lines = [line.strip() for line in text_of(runs).strip().split("\n")]
        if all(map(_may_be_row, lines)):
            self._tabbed.append(runs)
        else:
            self.add("paragraph", runs)

    def add(
        self, kind: Literal["heading", "paragraph", "item"], runs: Sequence[TextRun], level: int = 0
    ) -> None:
        if not _INVISIBLE.sub("", text_of(runs)).strip():
            return
        self._end_tabbed()
        self._part_from_last(kind)
        cell = self._write_runs(runs)
        if kind == "heading":
            self._parts[-1] = cell.text.replace("\n", " ")
        self._blocks.append(Block(kind, self._parts[-1], cell.start, level))
        self._write("\n")

    def add_table(self, grid: Iterable[Sequence[GridCell]]) -> None:
        """Rows are written as Markdown writes them, so a quote looks the same in every format."""
        self._end_tabbed()
        rows: list[Row] = []
        # A label merged down several rows is written again in each.
        label: list[TextRun] = []
        for cells in grid:
            columns = sum(cell.span for cell in cells)
            refuse_over(MAX_TABLE_COLUMNS, columns, self._name, "columns in a table")
            if not any(text_of(cell.runs).strip() for cell in cells):
                continue
            if not cells[0].continues:
                text = text_of(cells[0].runs)
                brief = len(text) <= _LONGEST_LABEL and not FIGURE.search(text)
                label = cells[0].runs if brief else []
            first = GridCell(label, cells[0].span) if cells[0].continues else cells[0]
            if not rows:
                self._part_from_last("table")
            rows.append(self._write_row(_with_symbols([first, *cells[1:]])))
        if rows:
            text = "\n".join(row.text for row in rows)
            self._blocks.append(Block("table", text, rows[0].start, rows=tuple(rows)))

    def add_text(self, typed: TextRun) -> None:
        """Plain text that stands inside another format, with its hard wraps and typed tables."""
        inner = read_text(self._name, typed.text)
        for block in inner.blocks:
            if block.kind == "table":
                self.add_table(
                    [GridCell([typed.part(c.start, c.start + len(c.text))]) for c in row.cells]
                    for row in block.rows
                )
            else:
                self.add(block.kind, _unwrapped(typed, block, inner.wraps), block.level)

    def document(self, warnings: Sequence[str] = ()) -> Document:
        self._end_tabbed()
        return Document(
            self._name,
            "".join(self._parts),
            tuple(self._blocks),
            tuple(warnings),
            bold=tuple(self._bold),
            page_turns=tuple(self._turns),
            origins=self._origins,
        )

    def _end_tabbed(self) -> None:
        paragraphs, self._tabbed = self._tabbed, []
        if not paragraphs:
            return
        lines = _as_one(
            r for runs in paragraphs for r in (_stripped(_as_one(runs), "\n"), TextRun("\n"))
        )
        if re.search(r"\t[^\t\d]{0,5}\d", lines.text.partition("\n")[2]):
            self.add_text(lines)
        else:
            for runs in paragraphs:
                self.add("paragraph", runs)

    def _write(self, text: str, origins: Sequence[int] = ()) -> None:
        self._parts.append(text)
        self._origins.extend(origins or [-1] * len(text))
        self._size += len(text)
        refuse_over(MAX_TEXT_CHARACTERS, self._size, self._name, "characters or more")

    def _part_from_last(self, kind: str) -> None:
        """As in Markdown, a blank line parts all blocks but the items of a list."""
        if self._blocks and not kind == self._blocks[-1].kind == "item":
            self._write("\n")

    def _turn(self, offset: int, page: int) -> None:
        if page and (not self._turns or self._turns[-1][1] != page):
            self._turns.append((offset, page))

    def _write_row(self, cells: Sequence[GridCell]) -> Row:
        start, first = self._size, len(self._parts)
        self._turn(start, next((run.page for cell in cells for run in cell.runs), 0))
        written: list[Cell] = []
        for cell in cells:
            self._write(" | " if written else "| ")
            written += [self._write_runs(cell.runs)] * cell.span
        self._write(" |")
        row = Row("".join(self._parts[first:]), start, tuple(written))
        self._write("\n")
        return row

    def _write_runs(self, runs: Sequence[TextRun]) -> Cell:
        """Writes their text, and notes where bold words stand and where the page turns."""
        texts = [_INVISIBLE.sub("", run.text) for run in runs]
        whole = "".join(texts)
        text, start = whole.strip(), self._size
        position = start - (len(whole) - len(whole.lstrip()))
        open_bold = False
        for run, piece in zip(runs, texts, strict=True):
            for words in re.finditer(r"\n|\S(?:[^\n]*\S)?", piece):
                left, right = position + words.start(), position + words.end()
                if words[0] == "\n":
                    open_bold = False
                    continue
                self._turn(left, run.page)
                if run.look.bold:
                    self._bold.append((self._bold.pop()[0] if open_bold else left, right))
                open_bold = run.look.bold
            position += len(piece)
        self._write(text, _stripped(_as_one(runs)).origins)
        return Cell(text, start)


def _may_be_row(line: str) -> bool:
    return has_tab(line) and not ends_sentence(line) and not MAIL_FIELD.match(line)


def _unwrapped(typed: TextRun, block: Block, wraps: frozenset[int]) -> list[TextRun]:
    lines: list[TextRun] = []
    for found in re.finditer(r"[^\r\n]+", block.text):
        start = block.start + found.start()
        line = _stripped(typed.part(start, block.start + found.end()))
        if lines:
            lines.append(TextRun(joint(lines[-1].text, line.text) if start - 1 in wraps else "\n"))
        lines.append(line)
    return lines


def _with_symbols(cells: list[GridCell]) -> list[GridCell]:
    """Financial tables keep "$", ")" and "%" in cells of their own, beside the number."""
    texts = [text_of(cell.runs).strip() for cell in cells]
    for index in range(1, len(cells)):
        left, right = texts[index - 1], texts[index]
        if left in ("$", "¥", "€", "£", "(", "$(") and index > 1 and re.match(r"[(\d]", right):
            keep = index
        elif right in (")", "%", ")%", "%)") and left[-1:].isdigit():
            keep = index - 1
        else:
            continue
        whole = _as_one(_stripped(_as_one(cell.runs)) for cell in cells[index - 1 : index + 1])
        whole = whole._replace(page=cells[index].runs[0].page)
        for position in (index - 1, index):
            texts[position] = left + right if position == keep else ""
            cells[position] = GridCell([whole.part(0, len(texts[position]))], cells[position].span)
    return cells
