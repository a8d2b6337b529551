"""Find sources that disagree, and say which to prefer where there is a ground for it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations

from moatcheck.kb.search.bilingual import in_english
from moatcheck.reading.figures.folding import fold
from moatcheck.reading.figures.quantities import Quantity, find_quantities
from moatcheck.research.assess.candidate import RankedQuote
from moatcheck.research.gather.sources.page import credibility
from moatcheck.research.plan.question import looks_ahead, periods_in
from moatcheck.research.subject import Entity
from moatcheck.research.words import content_words, word_list

# How far from "about 100" another source may be, and still agree.
HEDGED_TOLERANCE = 0.05

_CITED = re.compile(r"^[A-Z][\w ]{0,30}? (?:puts?|estimates?|says?)\b|ccording to [^,.]+")
_SHARE_OF_MARKET = re.compile(r"share of the [\w -]{0,40}market")


@dataclass(frozen=True, slots=True)
class Dispute:
    first: RankedQuote
    second: RankedQuote
    stated: tuple[str, str] | None
    """The two figures, or None where one source denies what the other says."""
    preferred: RankedQuote | None
    ground: str
    """`tier`, `repeats`, or empty if it stays open."""


def find_disputes(
    shown: Sequence[RankedQuote], pool: Sequence[RankedQuote], *, settle: bool
) -> list[Dispute]:
    """Each pair of which at least one is shown: the other side is never left out for space."""
    matter = cache(_matter)
    disputes = []
    for first, second in combinations((c for c in pool if not c.quotable.table_head), 2):
        # A company's own figures differ by a segment or a basis that a sentence leaves unsaid.
        is_one_voice = first.page.url == second.page.url or (first.page.owner and second.page.owner)
        is_shown = first in shown or second in shown
        if is_one_voice or not is_shown or matter(first) != matter(second):
            continue
        stated = _differing_figures(first.quote, second.quote)
        if stated or _opposes(first.quote, second.quote):
            preferred, ground = _settle(first, second) if settle else (None, "")
            disputes.append(Dispute(first, second, stated, preferred, ground))
    return disputes


def figures_in(quote: str) -> list[tuple[Quantity, str]]:
    """Each figure that is no date, and how it was typed."""
    return [(q, quote[q.start : q.end]) for q in find_quantities(_without_periods(quote))]


def _without_periods(quote: str) -> str:
    text = fold(quote)
    for period in periods_in(quote):
        text = text[: period.start] + " " * (period.end - period.start) + text[period.end :]
    return text


def _matter(candidate: RankedQuote) -> object:
    """Its subject, metric, scope and period. Every word that is left may narrow the scope."""
    quote, own = candidate.quote, candidate.page.period
    text = Entity(name=candidate.about).removed_from(_CITED.sub(" ", _without_periods(quote)))
    text = _SHARE_OF_MARKET.sub("market share", re.sub(r"\S*\d\S*", " ", text, flags=re.ASCII))
    idle = [word_list(name) for name in ("reporting", "negation", "rises", "falls")]
    terms = {
        t for t in in_english(text) if content_words(t) and not any(w.found_in(t) for w in idle)
    }
    periods = {(p.year, p.quarter, p.month, p.relative) for p in periods_in(quote)}
    is_change = bool(_direction(quote))
    return candidate.about, terms, periods or own, is_change, looks_ahead(quote)


def _differing_figures(one: str, other: str) -> tuple[str, str] | None:
    pairs = [
        (a, b, (typed_a, typed_b))
        for a, typed_a in figures_in(one)
        for b, typed_b in figures_in(other)
        if (a.unit, a.currency) == (b.unit, b.currency)
    ]
    # With several figures of a kind, there is no telling which goes with which.
    return pairs[0][2] if len(pairs) == 1 and not _agree(*pairs[0][:2]) else None


def _agree(a: Quantity, b: Quantity) -> bool:
    if any(q.high is not None or q.hedge not in (None, "about") for q in (a, b)):
        return True  # A range or a bound is too loose to dispute.
    apart = abs(abs(a.value) - abs(b.value))
    is_close = apart <= HEDGED_TOLERANCE * float(abs(a.value))
    return apart < max(a.step, b.step) or (is_close and bool(a.hedge or b.hedge))


def _direction(text: str) -> int:
    return word_list("rises").found_in(text) - word_list("falls").found_in(text)


def _opposes(one: str, other: str) -> bool:
    denies = word_list("negation").found_in
    return denies(one) != denies(other) or _direction(one) * _direction(other) < 0


def _settle(first: RankedQuote, second: RankedQuote) -> tuple[RankedQuote | None, str]:
    if first.page.tier != second.page.tier:
        return max(first, second, key=lambda c: credibility(c.page.tier)), "tier"
    if len(first.repeats) != len(second.repeats):
        return max(first, second, key=lambda c: len(c.repeats)), "repeats"
    return None, ""
