"""Find sources that disagree, and say which to prefer where there is a ground for it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from moatcheck.reading.figures.folding import fold
from moatcheck.reading.figures.periods import find_periods
from moatcheck.reading.figures.quantities import Quantity, find_quantities
from moatcheck.research.attribution import NameBook
from moatcheck.research.data import listed, load
from moatcheck.research.extract import Candidate
from moatcheck.research.sources.page import credibility
from moatcheck.research.words import (
    Cues,
    content_words,
    idea_of,
    is_place,
    names,
    stems,
    word_list,
)

# How much of the shorter sentence's wording the other must have to be about the same thing.
SAME_MATTER = 0.66
# How much of their wording two sentences must share for one to be the other's denial.
SAME_STATEMENT = 0.8
# How far from "about 100" another source may be, and still agree.
HEDGED_TOLERANCE = 0.05


@dataclass(frozen=True, slots=True)
class Conflict:
    first: Candidate
    second: Candidate
    stated: tuple[str, str] | None
    """The two figures, or None where one source denies what the other says."""
    preferred: Candidate | None
    ground: str
    """`tier`, `repeats`, or empty if it stays open."""


@dataclass(frozen=True, slots=True)
class _Statement:
    frame: object
    """Whom, where and which kind of figure. Statements in different frames never conflict."""
    periods: frozenset[object]
    ideas: frozenset[frozenset[str]]
    figures: tuple[tuple[Quantity, str], ...]
    denies: bool
    direction: int


def find_conflicts(
    shown: Sequence[Candidate], pool: Sequence[Candidate], book: NameBook, *, settle: bool
) -> list[Conflict]:
    """Each pair of which at least one is shown: the other side is never left out for space."""
    prose = [c for c in pool if not c.quotable.table_head and not c.admits_gap]
    read = cache(lambda candidate: _read(candidate, book))
    conflicts, done = [], set()
    for first in (candidate for candidate in shown if candidate in prose):
        done.add(first)
        for second in prose:
            # Filings differ from each other by period, which a sentence often leaves unsaid.
            both_filed = first.page.is_filing and second.page.is_filing
            if second in done or second.page.url == first.page.url or both_filed:
                continue
            one, other = read(first), read(second)
            other_period = one.periods and other.periods and one.periods != other.periods
            if one.frame != other.frame or other_period:
                continue
            stated = _differing_figures(one, other)
            if stated or _opposes(one, other):
                preferred, ground = _settle(first, second) if settle else (None, "")
                conflicts.append(Conflict(first, second, stated, preferred, ground))
    return conflicts


def figures_in(quote: str) -> tuple[tuple[Quantity, str], ...]:
    """Each figure that is no date, and how it was typed."""
    return tuple((q, quote[q.start : q.end]) for q in find_quantities(_without_periods(quote)))


def _without_periods(quote: str) -> str:
    text = fold(quote)
    for period in find_periods(text):
        text = text[: period.start] + " " * (period.end - period.start) + text[period.end :]
    return text


def _read(candidate: Candidate, book: NameBook) -> _Statement:
    text, periods = _without_periods(candidate.quote), find_periods(fold(candidate.quote))
    named = [name for at, name in names(candidate.quote) if at or not name.isascii()]
    own = stems(candidate.about)
    others = {n.split()[0] for _, n in book.parties(candidate.quote) if not stems(n) & own}
    places = {name for name in named if is_place(name)}
    kinds = [kind.found_in(candidate.quote) for kind in _qualifiers()]
    ignored = own | stems(" ".join(named))
    words = [
        word
        for word in content_words(re.sub(r"\d", " ", text))
        if not stems(word) <= ignored
        and not any(
            word_list(n).found_in(word) for n in ("reporting", "negation", "rises", "falls")
        )
    ]
    return _Statement(
        frame=(candidate.about, frozenset(others | places), *kinds),
        periods=frozenset((p.year, p.quarter, p.month, p.relative) for p in periods),
        ideas=frozenset(idea_of(word) for word in words),
        figures=figures_in(candidate.quote),
        denies=word_list("negation").found_in(text),
        direction=word_list("rises").found_in(text) - word_list("falls").found_in(text),
    )


@cache
def _qualifiers() -> list[Cues]:
    return [Cues(listed(group)) for group in load("words")["qualifiers"]]


def _differing_figures(one: _Statement, other: _Statement) -> tuple[str, str] | None:
    if len(one.ideas & other.ideas) < SAME_MATTER * max(min(len(one.ideas), len(other.ideas)), 1):
        return None
    pairs = [
        (a, b, (typed_a, typed_b))
        for a, typed_a in one.figures
        for b, typed_b in other.figures
        if (a.unit, a.currency) == (b.unit, b.currency)
    ]
    # With several figures of a kind, there is no telling which goes with which.
    if len(pairs) != 1 or _agree(*pairs[0][:2]):
        return None
    return pairs[0][2]


def _agree(a: Quantity, b: Quantity) -> bool:
    if any(q.high is not None or q.hedge not in (None, "about") for q in (a, b)):
        return True  # A range or a bound is too loose to call a conflict.
    apart = abs(abs(a.value) - abs(b.value))
    is_close = apart <= HEDGED_TOLERANCE * float(abs(a.value))
    return apart < max(a.step, b.step) or (is_close and bool(a.hedge or b.hedge))


def _opposes(one: _Statement, other: _Statement) -> bool:
    shared = len(one.ideas & other.ideas) / (len(one.ideas | other.ideas) or 1)
    is_opposite = one.denies != other.denies or one.direction * other.direction < 0
    return is_opposite and shared >= SAME_STATEMENT and one.periods == other.periods


def _settle(first: Candidate, second: Candidate) -> tuple[Candidate | None, str]:
    if first.page.tier != second.page.tier:
        return max(first, second, key=lambda c: credibility(c.page.tier)), "tier"
    if len(first.repeats) != len(second.repeats):
        return max(first, second, key=lambda c: len(c.repeats)), "repeats"
    return None, ""
