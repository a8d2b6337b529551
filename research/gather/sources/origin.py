"""Whose call or release a file is, and which quarter it reports. Its passages inherit both."""

import re
from collections import Counter
from datetime import date
from typing import NamedTuple

from moatcheck.reading.dates import find_dates
from moatcheck.reading.fiscal import Slot
from moatcheck.research.plan.question import periods_in
from moatcheck.research.subject import Entity, is_place, names
from moatcheck.research.words import exact_list, plain

# In characters. An advertisement and the operator may come before the welcome.
OPENING = 4_000
# "Fourth quarter and full year 2024" has its year this far from its quarter, at most.
YEAR_WITHIN = 30

_WELCOME = re.compile(
    r"(?i:welcome (?:\w+ )?to|facilitator today for) (?:[Tt]he )?"
    r"(?P<name>.{2,50}?)(?=(?:['.\s]+s?)?\s(?i:fiscal|first|second|third|fourth|Q\d|\d|quarterly"
    r"|\w+ quarter|earnings|conference))(?P<rest>.{0,120})"
)
_ANNOUNCES = re.compile(
    r"(?P<name>[A-Z].{1,50}?) (?:Announces|Reports)(?P<rest> .{0,100}Results.*)"
)
_TICKER = re.compile(r"[A-Z]{1,5}(?=[-_ ]|$)")


class Origin(NamedTuple):
    owner: Entity | None
    period: Slot | None
    day: date | None


def origin_of(file_name: str, title: str, text: str, *, is_primary: bool) -> Origin:
    opening, label = text[:OPENING], re.sub("[_-]+", " ", file_name)
    ticker = found[0] if (found := _TICKER.match(file_name)) else ""
    said = _WELCOME.search(plain(opening)) or _ANNOUNCES.search(opening)
    period = _quarter_in(said["rest"] if said else "") or _quarter_in(f"{title} . {label}")
    name = _name_in(said["name"], last=True) if said else ""
    is_call = re.search(r"(?i)\b(?:today's|this) (?:call|presentation)\b", opening)
    if not name and (is_primary or is_call):
        name = _name_in(title) or _spelt_by(ticker, text) or _in_possessive(opening)
        name = name or _name_in(label)
    day = next((day for _, day in find_dates(f"{file_name} {title}") if day), None)
    return Origin(Entity.company(name, [ticker] if ticker else []) if name else None, period, day)


def _quarter_in(text: str) -> Slot | None:
    periods = periods_in(text)
    for period in (period for period in periods if period.quarter):
        for other in (period, *periods):
            if other.year and abs(other.start - period.start) <= YEAR_WITHIN:
                return Slot(other.year, period.quarter or 4, 1)
    return None


def _name_in(text: str, *, last: bool = False) -> str:
    """The first name, less the words that only say what kind of document it is."""
    kept = [w for w in text.split() if w.casefold() not in exact_list("kinds_of_document")]
    found = [name for _, name in names(" ".join(kept)) if not is_place(name)]
    return found[-1 if last else 0] if found else ""


def _in_possessive(text: str) -> str:
    said = plain(text)
    return next((name for at, name in names(text) if said.startswith(f"{name}'s", at)), "")


def _spelt_by(ticker: str, text: str) -> str:
    """The most used name that has the ticker's letters in order, as AcmeFlow has AMF."""
    letters = re.compile(f"(?i).?{'.*'.join(ticker)}")
    used = Counter(name for at, name in names(text) if ticker and at and letters.match(name))
    return max(used, key=used.__getitem__, default="")
