"""A filing's working form, whatever its file was: lines of text and grids of cells."""

from dataclasses import dataclass, field
from decimal import Decimal

from moatcheck.kb.filings.model import FiledUnit
from moatcheck.reading.fiscal import Period
from moatcheck.reading.formats.builder import PLAIN, Look


@dataclass(frozen=True, slots=True)
class Tag:
    """A numeric inline-XBRL fact."""

    value: Decimal
    step: Decimal
    unit: FiledUnit
    currency: str
    printed: str
    period: Period | None
    concept: str
    dimensions: tuple[tuple[str, str], ...]
    anchor: str


@dataclass(slots=True)
class TextBlock:
    text: str
    page: int | None = None
    look: Look = PLAIN
    """What all of its words have in common."""
    centred: bool = False
    lead: str = ""
    """Emphasised words that open it, which may be a run-in heading."""
    tags: list[tuple[int, Tag]] = field(default_factory=list)
    """Each with its offset in `text`."""

    def extend(self, other: "TextBlock", joint: str = " ") -> None:
        shift = len(self.text) + len(joint)
        self.tags = self.tags + [(offset + shift, tag) for offset, tag in other.tags]
        self.text += joint + other.text
        if other.look.emphasis != self.look.emphasis:
            self.look = Look(size=other.look.size)


@dataclass(slots=True)
class FiledCell(TextBlock):
    """Covers the grid's columns from `left` up to, but not including, `right`."""

    left: int = 0
    right: int = 1
    indent: float = 0
    raised: bool = False
    """Wholly in superscript."""
    sign_apart: bool = False
    """Its currency sign stood in a column of its own, to its left."""

    def overlap(self, other: "FiledCell") -> int:
        """How many columns both cover."""
        return max(0, min(self.right, other.right) - max(self.left, other.left))


Row = list[FiledCell]


@dataclass(slots=True)
class Grid:
    rows: list[Row]
    """Empty cells are left out; an empty row is a spacer."""
    page: int | None = None

    @property
    def text(self) -> str:
        return " ".join(cell.text for row in self.rows for cell in row)


Block = TextBlock | Grid


@dataclass(slots=True)
class FilingBlocks:
    blocks: list[Block]
    cover: dict[str, list[str]] = field(default_factory=dict)
    """What tags or a submission's header declare, under the names of the `dei` taxonomy."""
    period: Period | None = None
    """The period of the cover's tags."""
    warnings: list[str] = field(default_factory=list)

    def declared(self, name: str) -> str:
        """The cover's first value under a name, or nothing."""
        return self.cover.get(name, [""])[0]
