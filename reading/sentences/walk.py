"""One pass over a document's blocks, giving its sentences and the dates of its parts."""

import itertools
import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from typing import Literal

from moatcheck.reading.document import Block, Cell, Document, Sentence
from moatcheck.reading.limits import MAX_QUOTE_CHARACTERS
from moatcheck.reading.lines import FIGURE, MARKER, plain, trimmed, width
from moatcheck.reading.sentences.boundaries import sentence_spans
from moatcheck.reading.sentences.dates import NOT_WRITING, DateReader
from moatcheck.reading.sentences.outline import Outline, Title
from moatcheck.reading.sentences.tables import BodyRow, body_rows, cell_text, is_prose
from moatcheck.reading.sentences.titles import Line, lead_in, title_style
from moatcheck.schemas.base import Language

_BREAK = re.compile(r"\\?(?:\r\n?|\n)|<br\s?/?>|</?(?:li|ul|ol|p)>", re.IGNORECASE)
_BOLD = re.compile(r"(\*{2,3}|__|<b>|<strong>)(.{1,300}?)(\*{2,3}|__|</b>|</strong>)", re.DOTALL)
_WORD = re.compile(r"[^\W_]")
# A report's own date stands among its first lines, or signs it off.
_OPENING_LINES, _CLOSING_BLOCKS = 12, 2
_LONGEST_HEADING = 200


class Walk:
    def __init__(self, document: Document, language: Language) -> None:
        self.sentences: list[Sentence] = []
        self.datelines: list[tuple[bool, date]] = []
        """Dates of the report as a whole, each with whether it names the day."""
        self._document = document
        self._dates = DateReader(document.text, language)
        self._bold = dict(document.bold)
        self._line_starts = [0, *(m.end() for m in re.finditer(r"\r\n?|\n", document.text))]
        self._outline = Outline()
        self._block = self._paragraph = self._lines_read = 0
        self._read_blocks(document.blocks)

    def _read_blocks(self, blocks: Sequence[Block]) -> None:
        lines = [
            self._lines(b.text, b.start, b.level) if b.kind in ("paragraph", "item") else []
            for b in blocks
        ]
        for self._block, block in enumerate(blocks):
            if block.kind == "heading":
                self._read_heading(block)
            elif block.kind == "table":
                self._read_table(block)
            else:
                after = lines[self._block + 1][:1] if self._block + 1 < len(blocks) else []
                self._read_lines(lines[self._block], after, in_cell=False)

    def _lines(self, text: str, offset: int, depth: int) -> list[Line]:
        wraps = self._document.wraps
        breaks = [m.span() for m in _BREAK.finditer(text) if offset + m.end() - 1 not in wraps]
        starts, ends = [0, *(end for _, end in breaks)], [*(s for s, _ in breaks), len(text)]
        lines = []
        for left, right in zip(starts, ends, strict=True):
            start, end = trimmed(text, left, right)
            if _WORD.search(text, start, end):
                indent = depth or width(text[left:start]) // 2 + 1
                lines.append(self._line(text[start:end], offset + start, indent, not lines))
        return [*lines[:-1], replace(lines[-1], last=True)] if lines else []

    def _line(self, text: str, start: int, depth: int, first: bool) -> Line:
        marker = MARKER.match(text)
        body = marker.end() if marker else 0
        bold = None
        if marked := _BOLD.match(text, body):
            bold = (*marked.span(2), marked.end())
            marker = marker or MARKER.match(marked[2])
        elif (end := self._bold.get(start + body, self._bold.get(start, 0)) - start) > body:
            bold = (body, min(end, len(text)), min(end, len(text)))
        kind = (marker.lastgroup or "") if marker else ""
        if marker and kind in ("bullet", "square"):
            kind += marker[0][0].replace("*", "-")
        return Line(text, start, kind, body, bold, depth, first, last=False)

    def _read_heading(self, block: Block) -> None:
        stamp = self._dates.stamp(block.text)
        day = stamp.day if stamp and (stamp.exact or stamp.apart) and self._of_writing() else None
        if stamp and day and not self.sentences:
            self.datelines.append((stamp.exact, day))
            day = None
        title = Title(plain(block.text)[:_LONGEST_HEADING], "marked", max(1, block.level), day)
        self._lines_read += 1
        self._add_title(title, block.text, block.start)

    def _of_writing(self) -> bool:
        return not any(NOT_WRITING.search(title.text) for title in self._outline.titles[-1:])

    def _add_title(self, title: Title, text: str, start: int) -> None:
        """A heading's sentence is not among its own headings, but it has its date."""
        self._paragraph += 1
        outline = self._outline.under(title)
        self._outline = Outline((*outline.titles[:-1], replace(title, text="")))
        whole = _BOLD.fullmatch(text)
        if whole and "**" not in whole[2]:
            text, start = whole[2], start + whole.start(2)
        fits = len(text) <= MAX_QUOTE_CHARACTERS
        for left, right in [trimmed(text, 0, len(text))] if fits else sentence_spans(text):
            self._add("heading", text[left:right], start + left)
        self._outline = outline
        self._paragraph += 1

    def _read_lines(self, lines: Sequence[Line], after: Sequence[Line], in_cell: bool) -> None:
        for line, following in zip(lines, [*lines[1:], *after, None], strict=False):
            self._lines_read += 1
            if line.first or line.marker or in_cell:
                self._paragraph += 1
            day, alone = self._entry_date(line, in_cell)
            opens = not self.sentences
            style = "date" if day and alone else title_style(line, following, opens)
            if in_cell and style == "bare":
                style = None
            if style:
                name = plain(line.words if line.marker.startswith("square") else line.text)
                level = 1 if opens and style in ("bare", "bold ", "capitals") else 0
                self._add_title(
                    Title(name.rstrip(".:："), style, level, day), line.text, line.start
                )
            else:
                if day and in_cell:
                    self._outline = self._outline.under(Title("", "date", day=day))
                self._read_prose(line, day)

    def _entry_date(self, line: Line, in_cell: bool) -> tuple[date | None, bool]:
        """The date of the entry that this line opens, and whether the line is only its title."""
        stamp = self._dates.stamp(line.words)
        if not stamp or not self._of_writing():
            return None, False
        titled = line.all_bold or line.marker.startswith("square") or (line.first and line.last)
        titled = titled and width(line.text) <= 70 and not FIGURE.search(line.text)
        opening = self._lines_read <= _OPENING_LINES and not self._outline.day
        opening = opening and not any(title.level > 1 for title in self._outline.titles)
        closing = self._block >= len(self._document.blocks) - _CLOSING_BLOCKS and stamp.alone
        closing = closing and line.last and not self._outline.day and not self.datelines
        if stamp.apart and not (in_cell or line.marker) and (opening or closing):
            is_section = titled and not stamp.opens and self.sentences
            if not (is_section or (self.datelines and stamp.alone and not line.last)):
                self.datelines.append((stamp.exact, stamp.day))
                return None, False
        if stamp.alone and (stamp.apart or stamp.exact) and not line.marker.startswith("bullet"):
            return stamp.day, True
        if titled and stamp.apart and stamp.exact and not line.marker.startswith("bullet"):
            return stamp.day, True
        entry = stamp.opens and stamp.exact and (in_cell or stamp.apart)
        return (stamp.day if entry else None), False

    def _read_prose(self, line: Line, day: date | None) -> None:
        if line.first or line.marker:
            self._outline = self._outline.beside(line.marker, line.depth)
        outer = self._outline
        label, start = lead_in(line)
        if line.bold and start > line.body:
            left, right = trimmed(line.text, *line.bold[:2])
            self._add("heading", line.text[left:right], line.start + left)
        self._outline = outer.below(Title(label, "label", day=day))
        for left, right in sentence_spans(line.text[start:]):
            self._add("prose", line.text[start + left : start + right], line.start + start + left)
        self._outline = outer
        name = plain(line.words[:_LONGEST_HEADING])
        if line.marker:
            self._outline = outer.below(Title(name, line.marker, line.depth, day))
        elif name.endswith((":", "：")) or line.all_bold or day:
            parent = Title("" if day else name.rstrip(":："), "introduction", 0, day)
            self._outline = Outline(outer.titles, (parent,))

    def _read_table(self, block: Block) -> None:
        outer = self._outline
        self._paragraph += 1
        table = self._paragraph
        for body in body_rows(block.rows):
            cells = body.row.cells
            if self._lines_read < _OPENING_LINES:
                self._read_dateline(cells)
            short = next((i for i, cell in enumerate(cells) if is_prose(cell)), len(cells))
            figures = [
                i for i, c in enumerate(cells) if re.search(r"\d", c.text) and not is_prose(c)
            ]
            # A long label, or a comment between figures, stays in its row.
            if figures and figures[-1] > 0 and len(body.row.text) <= MAX_QUOTE_CHARACTERS:
                short = max(short, figures[-1] + 1)
            stamp = self._dates.stamp(cells[0].text) if short else None
            day = stamp.day if stamp and stamp.alone and stamp.exact else None
            self._outline = outer.inside(body.group)
            if any(0 < index < short for index in figures):
                for sentence in self._rows(body, short):
                    self.sentences.append(replace(sentence, paragraph=table))
            else:
                short = 0
            label = "" if is_prose(cells[0]) or len(cells) == 1 else cell_text(cells[0])
            for index, cell in list(enumerate(cells))[short:]:
                column = body.columns[index] if index < len(body.columns) else ""
                names = (body.group, label if index else "", column)
                self._outline = outer.inside(*names, day=day if self._of_writing() else None)
                self._read_lines(self._lines(cell.text, cell.start, 0), [], in_cell=True)
        self._outline = Outline(outer.titles)

    def _read_dateline(self, cells: Sequence[Cell]) -> None:
        """A cover table may give the date as "Date | 22 July 2025"."""
        for label, value in itertools.pairwise(cells):
            stamp = self._dates.stamp(f"{label.text[:40]}: {value.text[:40]}")
            if stamp and stamp.alone and stamp.apart and not re.search(r"\d", label.text):
                self.datelines.append((stamp.exact, stamp.day))

    def _rows(self, body: BodyRow, count: int) -> Iterator[Sentence]:
        """The first `count` cells, in several pieces if too long to quote; each keeps the label."""
        row, cells = body.row, body.row.cells
        columns = body.columns + ("",) * (count - len(body.columns))
        if count == len(cells) and len(row.text) <= MAX_QUOTE_CHARACTERS:
            whole = self._sentence("row", row.text, row.start)
            yield replace(whole, cells=cells, columns=columns[:count])
            return
        first = 0
        while first < count:
            start, last = cells[first].start, first + 1
            while last < count and _end(cells[last]) - start <= MAX_QUOTE_CHARACTERS:
                last += 1
            kept = [0, *range(max(first, 1), last)]
            end = min(_end(cells[last - 1]), start + MAX_QUOTE_CHARACTERS)
            if text := self._document.text[start:end].rstrip():
                yield replace(
                    self._sentence("row", text, start),
                    cells=tuple(cells[index] for index in kept),
                    columns=tuple(columns[index] for index in kept),
                )
            first = last

    def _add(self, kind: Literal["heading", "prose"], text: str, start: int) -> None:
        if _WORD.search(text):
            self.sentences.append(self._sentence(kind, text, start))

    def _sentence(
        self, kind: Literal["heading", "prose", "row"], text: str, start: int
    ) -> Sentence:
        page = self._document.page_at(start)
        return Sentence(
            kind,
            text,
            start,
            self._paragraph,
            self._block,
            line=None if page else bisect_right(self._line_starts, start),
            page=page,
            headings=self._outline.headings,
            section_date=self._outline.day,
        )


def _end(cell: Cell) -> int:
    return cell.start + len(cell.text)
