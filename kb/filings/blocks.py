"""What every source format is read into: lines of text and grids of cells."""

import re
from dataclasses import dataclass, field
from decimal import Decimal
from typing import NamedTuple

from moatcheck.kb.filings.model import FiledUnit
from moatcheck.reading.fiscal import Period

_INVISIBLE = re.compile("[\u200b\u200c\u200d\u2060\ufeff\u00ad\x00]")


def tidy(text: str) -> str:
    """With single spaces, and without the characters that print as nothing."""
    return " ".join(_INVISIBLE.sub("", text).split())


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
class Text:
    text: str
    page: int | None = None
    look: Look = PLAIN
    """What all of its words have in common."""
    centred: bool = False
    lead: str = ""
    """Emphasised words that open it, which may be a run-in heading."""
    tags: list[tuple[int, Tag]] = field(default_factory=list)
    """Each with its offset in `text`."""

    def extend(self, other: "Text", joint: str = " ") -> None:
        shift = len(self.text) + len(joint)
        self.tags = self.tags + [(offset + shift, tag) for offset, tag in other.tags]
        self.text += joint + other.text
        if other.look.emphasis != self.look.emphasis:
            self.look = Look(size=other.look.size)


@dataclass(slots=True)
class GridCell(Text):
    """Covers the grid's columns from `left` up to, but not including, `right`."""

    left: int = 0
    right: int = 1
    indent: float = 0
    raised: bool = False
    """Wholly in superscript."""

    def overlap(self, other: "GridCell") -> int:
        """How many columns both cover."""
        return max(0, min(self.right, other.right) - max(self.left, other.left))


Row = list[GridCell]


@dataclass(slots=True)
class Grid:
    rows: list[Row]
    """Empty cells are left out; an empty row is a spacer."""
    page: int | None = None

    @property
    def text(self) -> str:
        return " ".join(cell.text for row in self.rows for cell in row)


Block = Text | Grid


@dataclass(slots=True)
class Source:
    blocks: list[Block]
    cover: dict[str, list[str]] = field(default_factory=dict)
    """What tags or a submission's header declare, under the names of the `dei` taxonomy."""
    period: Period | None = None
    """The period of the cover's tags."""
    warnings: list[str] = field(default_factory=list)

    def declared(self, name: str) -> str:
        """The cover's first value under a name, or nothing."""
        return self.cover.get(name, [""])[0]
