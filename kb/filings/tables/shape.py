"""A table whose rows and columns have been told apart."""

from dataclasses import dataclass, field
from typing import NamedTuple

from moatcheck.kb.filings.blocks import FiledCell, Row
from moatcheck.kb.filings.tables.cells import Printed
from moatcheck.reading.formats.builder import PLAIN, Look


class Column(NamedTuple):
    headers: tuple[str, ...]
    """Top first."""
    band: "Band"
    place: int
    """Orders the columns of a band from left to right."""


@dataclass(frozen=True, slots=True, eq=False)
class Band:
    """A run of rows under one set of headers."""

    corner: tuple[str, ...]
    """The header cells above the row labels."""
    subjects: tuple[str, ...]
    """Of those, the ones above the first column."""
    headers: tuple[tuple[FiledCell, ...], ...]
    columns: dict[tuple[int, int, bool], Column] = field(default_factory=dict, init=False)
    """Those found so far, by a cell's edges and whether its sign stood apart."""


@dataclass(slots=True)
class NumberCell:
    cell: FiledCell
    index: int
    """Its place in the printed row."""
    printed: Printed | None
    """None for a cell with words around its tagged numbers."""
    column: Column
    label: str = ""
    """Set where two lists stand side by side, for the one on the right."""


@dataclass(slots=True)
class LineItem:
    """A row below the headers. Without values, it heads a group."""

    row: int
    label: str
    indent: float = 0
    look: Look = PLAIN
    centred: bool = False
    values: list[NumberCell] = field(default_factory=list)
    groups: tuple[str, ...] = ()
    banner: str = ""
    """The last row above that names a period and nothing else."""


@dataclass(slots=True)
class Table:
    rows: list[Row]
    header_rows: int
    lines: list[LineItem]
    """Only those with values."""
