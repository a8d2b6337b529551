"""What the finder returns. Every reference to a sentence is an index into the report's."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class FoundAdvantage:
    sentence: int
    label: str
    """In the report's own words."""
    support: tuple[int, ...]
    """The sentences offered as evidence for it, its own included."""


@dataclass(frozen=True, slots=True)
class FoundLink:
    sentence: int
    label: str
    advantage: int | None
    """An index into the advantages."""
    support: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Theses:
    advantages: tuple[FoundAdvantage, ...] = ()
    links: tuple[FoundLink, ...] = ()
    warnings: tuple[str, ...] = ()
    """Where later reviews stretch or undercut the initial thesis."""
