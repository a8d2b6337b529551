"""Keep each thing that is said once."""

import re
from collections.abc import Iterable

from moatcheck.research.assess.candidate import RankedQuote
from moatcheck.research.gather.sources.page import credibility
from moatcheck.research.subject import names
from moatcheck.research.words import plain, stems, word_list

# The share of their words that a reprint and its original have in common.
NEAR_DUPLICATE = 0.85


def without_duplicates(candidates: Iterable[RankedQuote]) -> list[RankedQuote]:
    """The one from the most credible source stays, and notes the others."""
    alike: dict[object, list[RankedQuote]] = {}
    for candidate in sorted(candidates, key=lambda c: (-credibility(c.page.tier), -c.relevance)):
        group = alike.setdefault(_must_match(candidate), [])
        first = next((c for c in group if jaccard(c.quote, candidate.quote) > NEAR_DUPLICATE), None)
        if first is None:
            group.append(candidate)
        elif candidate.page.url not in (page.url for page in (first.page, *first.repeats)):
            first.repeats.append(candidate.page)
    return sorted((c for group in alike.values() for c in group), key=lambda c: -c.relevance)


def jaccard(one: str, other: str) -> float:
    return len(stems(one) & stems(other)) / (len(stems(one) | stems(other)) or 1)


def _must_match(candidate: RankedQuote) -> object:
    """Sentences that differ only in a figure, a name or a "not" are no duplicates."""
    text = plain(candidate.quote)
    figures = tuple(re.findall(r"\d+(?:\.\d+)?|[mbt]r?illion|[億万兆]", text.replace(",", "")))
    turns = [word_list(name).found_in(text) for name in ("negation", "rises", "falls")]
    return candidate.about, figures, frozenset(name for at, name in names(text) if at), *turns
