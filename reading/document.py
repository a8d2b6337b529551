"""A file as located blocks of text, whatever its format."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from operator import itemgetter
from typing import Literal


@dataclass(frozen=True, slots=True)
class Cell:
    text: str
    start: int


@dataclass(frozen=True, slots=True)
class Row:
    text: str
    start: int
    cells: tuple[Cell, ...]


@dataclass(frozen=True, slots=True)
class Block:
    """`text` stands verbatim at `start` in the document's text, as does each row and cell."""

    kind: Literal["heading", "paragraph", "item", "table"]
    text: str
    start: int
    level: int = 0
    """A heading's depth, or a list item's."""
    rows: tuple[Row, ...] = ()
    """A table's rows, header first."""


@dataclass(frozen=True, slots=True)
class Document:
    name: str
    text: str
    blocks: tuple[Block, ...]
    warnings: tuple[str, ...] = ()
    wraps: frozenset[int] = frozenset()
    """Where `text` has a line feed that only wraps a line. Any other ends a sentence."""
    bold: tuple[tuple[int, int], ...] = ()
    """The start and end of each bold run that opens a line, where `text` has no markup for it."""
    page_turns: tuple[tuple[int, int], ...] = ()
    """Each offset at which the page changes, and the page. Cells that span pages turn back."""
    scanned_pages: frozenset[int] = frozenset()
    """Pages read by OCR, where a digit may not be the one that the author typed."""
    origins: Sequence[int] = field(default=(), compare=False, repr=False)
    """For each character of a DOCX or PDF, its place in the file. -1 if it has none."""

    def page_at(self, offset: int) -> int | None:
        """None for a format without pages."""
        if not self.page_turns:
            return None
        turn = bisect_right(self.page_turns, offset, key=itemgetter(0))
        return self.page_turns[max(turn - 1, 0)][1]


@dataclass(frozen=True, slots=True)
class Sentence:
    """What a claim can quote: a sentence, a heading, or a row of a table of figures."""

    kind: Literal["heading", "prose", "row"]
    text: str
    start: int
    paragraph: int
    """Shared by the sentences of one paragraph, list item, table, or line of a long cell."""
    block: int
    line: int | None = None
    page: int | None = None
    headings: tuple[str, ...] = ()
    """Outermost first, without markup. In a long cell: also its column header and inner titles."""
    section_date: date | None = None
    """When its part of the report was written, where that part has a date of its own."""
    marker: str = ""
    """The kind of bullet or number that opens its line, if any."""
    cell: int | None = None
    """Where the cell starts, if it stands in one that is read as prose."""
    after_gap: bool = False
    """A line that is blank, or holds no sentence, parts it from the sentence before."""
    later_review: bool = False
    """It was added after the initial report."""
    cells: tuple[Cell, ...] = ()
    """For a row, its cells; `columns` then holds the header above each."""
    columns: tuple[str, ...] = ()

    @property
    def end(self) -> int:
        return self.start + len(self.text)
