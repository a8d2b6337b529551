"""What the finder returns. Every reference to a sentence is an index into the report's."""

from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from moatcheck.schemas.thesis import AsideKind, Driver, EventKind


class FoundEvent(NamedTuple):
    kind: EventKind
    sentence: int


class FoundAssumption(NamedTuple):
    driver: Driver
    stated: str | None = None
    sentence: int | None = None
    """Where the number stands."""
    words: str = ""
    """The input's name and number, as typed."""


class FoundCall(NamedTuple):
    day: date | None
    rating: tuple[str, int] | None
    """As typed, and its sentence."""
    cagr: tuple[str, int] | None


class FoundAside(NamedTuple):
    sentence: int
    kind: AsideKind
    reason: str
    label: str


@dataclass(frozen=True, slots=True)
class FoundAdvantage:
    sentence: int
    label: str
    """In the report's own words."""
    support: tuple[int, ...]
    """The sentences whose facts it rests on, its own included."""
    mentions: tuple[int, ...] = ()
    history: tuple[FoundEvent, ...] = ()


@dataclass(frozen=True, slots=True)
class FoundLink:
    sentence: int
    label: str
    advantage: int | None
    """An index into the advantages."""
    support: tuple[int, ...]
    assumption: FoundAssumption | None = None


@dataclass(frozen=True, slots=True)
class Theses:
    advantages: tuple[FoundAdvantage, ...] = ()
    links: tuple[FoundLink, ...] = ()
    warnings: tuple[str, ...] = ()
    """Where later entries stretch, undercut or give up the thesis."""
    calls: tuple[FoundCall, ...] = ()
    assumptions: tuple[FoundAssumption, ...] = ()
    """The inputs of the note's newest growth build-up."""
    set_aside: tuple[FoundAside, ...] = ()
