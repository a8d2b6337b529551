"""Pages into headings, paragraphs and tables that run on across columns and pages."""

import itertools
import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from moatcheck.reading.formats.builder import Builder, GridCell, TextRun, text_of
from moatcheck.reading.formats.pdf.aligned import cells_of, table_at
from moatcheck.reading.formats.pdf.columns import Rows, regions
from moatcheck.reading.formats.pdf.grids import BoxedCell, PdfGrid, with_grids
from moatcheck.reading.formats.pdf.margins import remove_margins
from moatcheck.reading.formats.pdf.paragraphs import PrintedLine, Typesetting, printed
from moatcheck.reading.formats.pdf.shapes import PdfPage, TextSpan, in_rows, joined
from moatcheck.reading.lines import MARKER, ends_sentence, is_next_item, width

# Times the body's size: 12 points over 10.5 is a heading, and 11 over 10 is not.
_HEADING_SIZE = 1.12
# In columns of text. Only a cell of prose is long enough to be cut by a page break.
_LONG_CELL = 100


@dataclass(slots=True)
class _PdfParagraph:
    runs: list[TextRun]
    first: PrintedLine
    last: PrintedLine
    opening: TextSpan
    """The start of its latest typed line."""


@dataclass(slots=True)
class _PdfTable:
    rows: list[list[GridCell]]
    last_lines: list[PrintedLine | None] = field(default_factory=list)
    """For a ruled table, the last line of each cell in its last row."""


def write_pages(name: str, pages: Sequence[PdfPage]) -> Builder:
    remove_margins(pages)
    placed = [(page, regions(with_grids(page), page.levels)) for page in pages]
    prose = [_prose_lines(region) for _, found in placed for region in found]
    cells = [_lines(in_rows(cell.spans)) for _, found in placed for cell in _boxes(found)]
    flow = _Flow(Typesetting([*prose, *cells]), pages)
    for page, found in placed:
        for region in found:
            flow.read([cells_of(row) for row in region], page, whole_page=len(found) == 1)
    return flow.write(name)


def _lines(rows: Rows) -> list[TextSpan]:
    return [joined(row) for row in rows]


def _prose_lines(rows: Rows) -> list[TextSpan]:
    return _lines([row for row in rows if not any(isinstance(span, PdfGrid) for span in row)])


def _boxes(found: Sequence[Rows]) -> list[BoxedCell]:
    grids = (span for rows in found for row in rows for span in row if isinstance(span, PdfGrid))
    return [cell for grid in grids for row in grid.rows for cell in row]


class _Flow:
    def __init__(self, typesetting: Typesetting, pages: Sequence[PdfPage]) -> None:
        self._type = typesetting
        self._parts: list[_PdfParagraph | _PdfTable] = []
        self._widest = max((span.right for page in pages for span in page.spans), default=0.0)

    def read(self, rows: Rows, page: PdfPage, whole_page: bool) -> None:
        """Reads one region of a page."""
        if len(rows) > 1 and self._repeats_header(rows[0]) and isinstance(rows[1][0], PdfGrid):
            rows = rows[1:]
        left = min(row[0].left for row in rows)
        right = max(row[-1].right for row in rows)
        if sum(row[-1].right > right - 3 * row[-1].size for row in rows) < 3:
            # Few lines are full, so the longest need not show where the margin is.
            right = max(right, min(self._widest, page.width - left) * whole_page, left + 150)
        lines = printed(
            [joined(row) if all(s.runs for s in row) else row[0] for row in rows], left, right
        )
        index = 0
        while index < len(rows):
            row = rows[index]
            table, after = table_at(rows, index)
            if grids := [span for span in row if isinstance(span, PdfGrid)]:
                for span in row:
                    if isinstance(span, PdfGrid):
                        self._add_grid(span, index == 0 and span is grids[0])
                    else:
                        self._add_line(PrintedLine(span, span.left, right), opens=False)
            elif table:
                self._add_table(_PdfTable(table), index == 0)
            else:
                self._add_line(lines[index], opens=index == 0)
            index = max(after, index + 1)

    def _repeats_header(self, row: Sequence[TextSpan]) -> bool:
        """Where a table goes on, its header is printed again but is not tagged as part of it."""
        table = self._parts[-1] if self._parts else None
        if not isinstance(table, _PdfTable):
            return False
        header = [text_of(cell.runs).strip() for cell in table.rows[0] if cell.runs]
        return header == [span.text for span in row]

    def _add_line(self, line: PrintedLine, opens: bool) -> None:
        """`opens` is set for the first line of a column or page."""
        open_one = self._interrupted(line.span) if opens else next(iter(self._parts[-1:]), None)
        if isinstance(open_one, _PdfParagraph):
            above = open_one.last
            close = not opens and self._type.adjacent(above.span, line.span)
            # What opens a column may be a table's header, and not the rest of the sentence.
            header = line.span.width < (line.right - line.left) / 2 and not re.search(
                r"[.。!?、%]|^[a-zぁ-ん]", line.span.text
            )
            unfinished = opens and not header and not ends_sentence(above.span.text)
            goes_on = (close or unfinished) and not _is_next_item(open_one.opening, line.span)
            if goes_on and self._type.wrapped(above, line.span):
                self._type.join(open_one.runs, line.span)
                open_one.last = line
                return
            listed = MARKER.match(line.span.text) or MARKER.match(open_one.first.span.text)
            if close and not listed:
                open_one.runs += [TextRun("\n"), *line.span.runs]
                open_one.last, open_one.opening = line, line.span
                return
        self._parts.append(_PdfParagraph(list(line.span.runs), line, line, line.span))

    def _interrupted(self, line: TextSpan) -> _PdfParagraph | _PdfTable | None:
        """The last paragraph, looking past footnotes in smaller type."""
        for part in self._parts[:-9:-1]:
            if isinstance(part, _PdfTable) or part.last.span.size > 0.92 * line.size:
                return part
        return None

    def _add_table(self, table: _PdfTable, opens: bool) -> _PdfTable | None:
        """Returns the table that it goes on from, if it does."""
        before = self._parts[-1] if self._parts and opens else None
        if not isinstance(before, _PdfTable) or _size(before.rows[-1]) != _size(table.rows[0]):
            self._parts.append(table)
            return None
        repeated = 0
        for old, new in zip(before.rows[:3], table.rows, strict=False):
            if [text_of(cell.runs) for cell in old] != [text_of(cell.runs) for cell in new]:
                break
            repeated += 1
        values = [text_of(cell.runs) for cell in table.rows[0][1:]]
        if not repeated and not any(re.search(r"[\d.。]|^$", value) for value in values):
            self._parts.append(table)
            return None
        del table.rows[:repeated]
        before.rows += table.rows
        return before

    def _add_grid(self, grid: PdfGrid, opens: bool) -> None:
        lines = [[self._cell_lines(cell) for cell in row] for row in grid.rows]
        rows = [
            [
                GridCell(self._cell_runs(found), cell.columns, cell.continues)
                for cell, found in zip(*pair, strict=True)
            ]
            for pair in zip(grid.rows, lines, strict=True)
        ]
        table = _PdfTable(rows, [found[-1] if found else None for found in lines[-1]])
        before = self._add_table(table, opens)
        if before is None or not table.rows:
            return
        place = len(before.rows) - len(table.rows)
        upper, lower = before.rows[place - 1], before.rows[place]
        if len(upper) == len(lower) == len(before.last_lines) and _is_one_row(upper, lower):
            rests = lines[-len(table.rows)]
            for cell, above, rest in zip(upper, before.last_lines, rests, strict=True):
                if rest:
                    first = rest[0].span
                    self._extend(cell.runs, first, bool(above and self._type.wrapped(above, first)))
                    cell.runs += self._cell_runs(rest)[len(first.runs) :]
            del before.rows[place]
        before.last_lines = table.last_lines

    def _cell_lines(self, cell: BoxedCell) -> list[PrintedLine]:
        lines = _lines([cells_of(row) for row in in_rows(cell.spans)])
        padding = min((min(line.left - cell.left, 8.0) for line in lines), default=0.0)
        return [PrintedLine(line, cell.left, cell.right - padding) for line in lines]

    def _cell_runs(self, lines: Sequence[PrintedLine]) -> list[TextRun]:
        runs = list(lines[0].span.runs) if lines else []
        for above, line in itertools.pairwise(lines):
            parted = self._type.parted(above.span, line.span)
            self._extend(runs, line.span, not parted and self._type.wrapped(above, line.span))
        return runs

    def _extend(self, runs: list[TextRun], line: TextSpan, wrapped: bool) -> None:
        if wrapped:
            self._type.join(runs, line)
        else:
            runs += [TextRun("\n"), *line.runs]

    def write(self, name: str) -> Builder:
        builder = Builder(name)
        paragraphs = (part for part in self._parts if isinstance(part, _PdfParagraph))
        sizes = sorted({round(p.first.span.size) for p in paragraphs if self._is_heading(p)})[::-1]
        for part in self._parts:
            if isinstance(part, _PdfTable):
                builder.add_table(part.rows)
            elif self._is_heading(part):
                builder.add("heading", part.runs, sizes.index(round(part.first.span.size)) + 1)
            elif MARKER.match(part.first.span.text):
                indent = (part.first.span.left - part.first.left) / part.first.span.size
                builder.add("item", part.runs, 1 + round(indent / 1.2))
            else:
                builder.add("paragraph", part.runs)
        return builder

    def _is_heading(self, paragraph: _PdfParagraph) -> bool:
        text = text_of(paragraph.runs).strip()
        large = paragraph.first.span.size >= _HEADING_SIZE * self._type.size
        statement = ends_sentence(text) and width(text) > 40 and not text.endswith(("?", "？"))
        return large and width(text) <= 160 and not statement


def _is_next_item(first: TextSpan, line: TextSpan) -> bool:
    """It opens with the same bullet, in the same place, as the paragraph's `first` line."""
    marker = MARKER.match(first.text)
    same = (marker and line.text.startswith(marker[0])) or is_next_item(first.text, line.text)
    return bool(same) and abs(line.left - first.left) < 1


def _size(row: Sequence[GridCell]) -> int:
    return sum(cell.span for cell in row)


def _is_one_row(upper: Sequence[GridCell], lower: Sequence[GridCell]) -> bool:
    """A row of prose that a page break cut in two: no short cell starts anew below it."""
    long = [width(text_of(a.runs + b.runs)) > _LONG_CELL for a, b in zip(upper, lower, strict=True)]
    return any(long) and all(
        is_long or not cell.runs for is_long, cell in zip(long, lower, strict=True)
    )
