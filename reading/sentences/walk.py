"""One pass over a document's blocks, giving its sentences with their headings and dates."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from typing import Literal

from moatcheck.reading.document import Block, Cell, Document, Sentence
from moatcheck.reading.limits import MAX_QUOTE_CHARACTERS
from moatcheck.reading.lines import plain, trimmed
from moatcheck.reading.sentences.boundaries import sentence_spans
from moatcheck.reading.sentences.entries import Entries
from moatcheck.reading.sentences.outline import MARKED, NoteOutline, Title
from moatcheck.reading.sentences.tables import (
    BodyRow,
    body_rows,
    cell_text,
    figure_cells,
    is_prose,
    quotable_rows,
)
from moatcheck.reading.sentences.titles import (
    introduces,
    lead_in,
    stands_as_title,
    style_in_cell,
    title_style,
)
from moatcheck.reading.sentences.typed_lines import BOLD, WORD, LineReader, TypedLine

# A report's own date stands in its cover lines or mail header, or in its sign-off.
_OPENING_LINES, _CLOSING_BLOCKS = 12, 2
# Each sentence carries its headings, so a paragraph in a heading's style is cut short.
_LONGEST_HEADING = 200
# In a dated entry, a line set tight above a list heads that list and nothing after it.
_OVER_A_LIST = "over a list"
_ASSUMPTIONS = re.compile("CAGR")


class SentenceReader:
    """Reads the document when it is made, and leaves the result in `sentences`."""

    def __init__(self, document: Document, entries: Entries) -> None:
        self.sentences: list[Sentence] = []
        self._document = document
        self._entries = entries
        self._reader = LineReader(document)
        self._line_starts = [0, *(m.end() for m in re.finditer(r"\r\n?|\n", document.text))]
        self._marks_headings = sum(block.kind == "heading" for block in document.blocks) > 1
        self._outline = NoteOutline()
        self._block = self._paragraph = self._lines_read = self._headings_read = 0
        self._cell: int | None = None
        self._read_blocks(document.blocks)

    def _read_blocks(self, blocks: Sequence[Block]) -> None:
        lines = [
            self._reader.lines(b.text, b.start, b.level) if b.kind in ("paragraph", "item") else []
            for b in blocks
        ]
        for index, block in enumerate(blocks):
            self._block = index
            if block.kind == "heading":
                self._read_heading(block)
            elif block.kind == "table":
                self._read_table(block)
            else:
                after = lines[index + 1][:1] if index + 1 < len(blocks) else []
                for line, following in zip(
                    lines[index], [*lines[index][1:], *after, None], strict=False
                ):
                    self._read_line(line, following)

    def _read_heading(self, block: Block) -> None:
        self._lines_read += 1
        self._headings_read += 1
        title = Title(plain(block.text)[:_LONGEST_HEADING], MARKED, max(1, block.level))
        above = NoteOutline(self._outline.under(title).titles[:-1])
        day = self._entries.of_heading(block.text, above, opens_document=not self.sentences)
        last = self.sentences[-1] if self.sentences else None
        follows_date = last and last.kind == "heading" and self._outline.titles[-1:]
        if follows_date and not day and (date_line := self._outline.titles[-1]).day:
            is_outside = 0 < date_line.level < title.level
            self._outline = self._outline if is_outside else self._outline.dating(title.level)
        self._add_title(replace(title, day=day), block.text, block.start)

    def _read_line(self, line: TypedLine, following: TypedLine | None) -> None:
        self._lines_read += 1
        self._paragraph += bool(line.first or line.marker)
        blocks, opens = self._document.blocks, not self.sentences
        opening = self._lines_read <= _OPENING_LINES and self._headings_read <= 2
        closing = self._block >= len(blocks) - _CLOSING_BLOCKS
        entry = self._entries.in_text(line, self._outline, opening, closing)
        style = "date" if entry.titles else title_style(line, following)
        next_kind = blocks[self._block + 1].kind if self._block + 1 < len(blocks) else ""
        if not style and stands_as_title(line, following, next_kind, opens, self._marks_headings):
            is_tight = following and self._line_at(following.start) - self._line_at(line.start) < 2
            is_list = following and following.marker and is_tight and self._outline.day
            style = _OVER_A_LIST if is_list else "bare"
        if line.first and not line.marker:
            self._outline = self._outline.without(_OVER_A_LIST)
        # A dateline as a heading would lend its month to every figure under it.
        if style and not (entry.dateline and not (opens and len(line.text) > 24)):
            level = int(opens and style in ("bare", "bold ", "capitals"))
            self._add_line_title(line, style, entry.day, level)
        else:
            self._read_prose(line, entry.day)

    def _read_cell(self, cell: Cell) -> None:
        lines = self._reader.lines(cell.text, cell.start)
        for line, following in zip(lines, [*lines[1:], None], strict=False):
            self._paragraph += 1
            entry = self._entries.in_cell(line, self._outline)
            style = "date" if entry.titles else following and style_in_cell(line, following)
            if style:
                self._add_line_title(line, style, entry.day, 0)
                continue
            if entry.day:
                self._outline = self._outline.under(Title("", "date", day=entry.day))
            self._read_prose(line, entry.day)

    def _add_line_title(self, line: TypedLine, style: str, day: date | None, level: int) -> None:
        name = plain(line.words if line.squared else line.text).rstrip(".:：")
        self._add_title(Title(name, style, level, day), line.text, line.start)

    def _add_title(self, title: Title, text: str, start: int) -> None:
        """A heading's sentence is not among its own headings, but it has its date."""
        self._paragraph += 1
        title = replace(title, opens=title.level == 1 and not self.sentences)
        outline = self._outline.under(title)
        self._outline = NoteOutline((*outline.titles[:-1], replace(title, text="")))
        whole = BOLD.fullmatch(text)
        if whole and "**" not in whole[2]:
            text, start = whole[2], start + whole.start(2)
        fits = len(text) <= MAX_QUOTE_CHARACTERS
        for left, right in [trimmed(text, 0, len(text))] if fits else sentence_spans(text):
            self._add("heading", text[left:right], start + left)
        self._outline = outline
        self._paragraph += 1

    def _read_prose(self, line: TypedLine, day: date | None) -> None:
        if line.first or line.marker:
            self._outline = self._outline.beside(line.marker, line.depth)
        if not line.bulleted and any(t.style == line.marker != "" for t in self._outline.titles):
            # ④ ends the title ③, although it is a sentence.
            self._outline = self._outline.under(Title("", line.marker))
        label, start = lead_in(line)
        if label.startswith("【") and not line.marker:
            # 「【所見】…」 ends the last title of its kind, although its text is on the same line.
            style = "bold " if line.bold else "【"
            self._outline = self._outline.under(Title("", style))
        outer = self._outline
        if line.bold and start > line.body:
            left, right = trimmed(line.text, *line.bold[:2])
            self._add("heading", line.text[left:right], line.start + left)
        self._outline = outer.below(Title(label, "label", day=day))
        for left, right in sentence_spans(line.text[start:]):
            text = line.text[start + left : start + right]
            self._add("prose", text, line.start + start + left, line.marker)
        self._outline = outer
        name = plain(line.words[:_LONGEST_HEADING])
        if line.marker:
            self._outline = outer.below(Title(name, line.marker, line.depth, day))
        elif introduces(line) or day or label.startswith("【"):
            name = label if label.startswith("【") else name.rstrip(":：")
            parent = Title("" if day else name, "introduction", 0, day)
            self._outline = NoteOutline(outer.titles, (parent,))

    def _read_table(self, block: Block) -> None:
        outer = self._outline.beside("table", 0)
        self._paragraph += 1
        table, first = self._paragraph, len(self.sentences)
        for body in body_rows(block.rows):
            count = figure_cells(body.row)
            self._outline = outer.inside(body.group)
            for row, columns in quotable_rows(body, count, self._document.text):
                sentence = self._sentence("row", row.text, row.start)
                self.sentences.append(
                    replace(sentence, paragraph=table, cells=row.cells, columns=columns)
                )
            self._read_prose_cells(body, count, outer)
        if self._lines_read < _OPENING_LINES:
            for row in block.rows[:_OPENING_LINES]:
                self._entries.read_cover_row(row.cells)
        # A table of dated reports is a section by itself: its title does not reach the entries.
        is_section = len({each.section_date for each in self.sentences[first:]} - {None}) > 1
        last = outer.titles[-1] if outer.titles else None
        has_title = last and not (last.opens or last.day)
        self._outline = NoteOutline(outer.titles[: -1 if is_section and has_title else None])

    def _read_prose_cells(self, body: BodyRow, first: int, outer: NoteOutline) -> None:
        cells = body.row.cells
        for index in range(first, len(cells)):
            label = "" if index == 0 or is_prose(cells[0]) else cell_text(cells[0])
            column = body.columns[index] if index < len(body.columns) else ""
            # A cell without a header says in its first lines that it holds the assumptions.
            if not column and (opening := _ASSUMPTIONS.search(cells[index].text[:40])):
                column = opening[0]
            above = outer.inside(body.group, *body.columns[:1])
            days = (self._entries.of_label(text, above) for text in (label, column))
            day = next(filter(None, days), None) if is_prose(cells[index]) else None
            self._outline = outer.inside(body.group, label, column, day=day)
            self._cell = cells[index].start
            self._read_cell(cells[index])
        self._cell = None

    def _add(
        self, kind: Literal["heading", "prose"], text: str, start: int, marker: str = ""
    ) -> None:
        if WORD.search(text):
            self.sentences.append(self._sentence(kind, text, start, marker))

    def _sentence(
        self, kind: Literal["heading", "prose", "row"], text: str, start: int, marker: str = ""
    ) -> Sentence:
        page, line = self._document.page_at(start), self._line_at(start)
        line_before = self._line_at(self.sentences[-1].end - 1) if self.sentences else line
        return Sentence(
            kind,
            text,
            start,
            self._paragraph,
            self._block,
            line=None if page else line,
            page=page,
            headings=self._outline.headings,
            section_date=self._outline.day,
            marker=marker,
            cell=self._cell,
            after_gap=line - line_before > 1,
        )

    def _line_at(self, offset: int) -> int:
        return bisect_right(self._line_starts, offset)
