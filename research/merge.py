"""Keep what is about the subject, once, and is worth quoting."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from moatcheck.research.extract import Candidate
from moatcheck.research.sources.page import Page, credibility, is_under
from moatcheck.research.subject import Subject
from moatcheck.research.words import core_name, names, plain, stems, word_list

# A page may be about the subject without saying so in its snippet, so a few others are read too.
FEWEST_KEPT = 10
# The share of their words that a reprint and its original have in common.
NEAR_DUPLICATE = 0.85
# A shorter name is part of many an address by chance.
SHORTEST_ALIAS_IN_URL = 5
# A shorter text is a label or a menu item.
FEWEST_WORDS = 3


def _is_about(page: Page, subject: Subject) -> bool:
    """By its site, its address or its words."""
    aliases = [re.sub(r"\W", "", core_name(n).lower()) for n in (subject.name, *subject.aliases)]
    address = re.sub(r"[-_]", "", page.url.lower())
    text = " . ".join([page.title, page.snippet, page.owner, *(q.text for q in page.quotables)])
    return (
        is_under(page.url, subject.official_domains)
        or any(len(alias) >= SHORTEST_ALIAS_IN_URL and alias in address for alias in aliases)
        or subject.named_in(text)
    )


def filter_by_entity(pages: Sequence[Page], subjects: Sequence[Subject]) -> list[Page]:
    """Official sites, then results that name a subject, then the best of the rest up to ten."""
    if not subjects:
        return list(pages)
    domains = [domain for subject in subjects for domain in subject.official_domains]
    named = [p for p in pages if any(_is_about(p, subject) for subject in subjects)]
    named.sort(key=lambda page: not is_under(page.url, domains))
    rest = sorted((p for p in pages if p not in named), key=lambda page: -credibility(page.tier))
    return named + rest[: max(FEWEST_KEPT - len(named), 0)]


@dataclass(frozen=True, slots=True)
class Merged:
    kept: list[Candidate]
    duplicates: int
    low_quality: int


def merge(candidates: Iterable[Candidate]) -> Merged:
    """Of duplicates, the one from the most credible source stays, and notes the others."""
    kept: list[Candidate] = []
    alike: dict[object, list[Candidate]] = {}
    duplicates = low_quality = 0
    for candidate in sorted(candidates, key=lambda c: (-credibility(c.page.tier), c.page.key)):
        if _is_low_quality(candidate):
            low_quality += 1
            continue
        group = alike.setdefault(_must_match(candidate), [])
        first = next((c for c in group if jaccard(c.quote, candidate.quote) > NEAR_DUPLICATE), None)
        if first is None:
            group.append(candidate)
            kept.append(candidate)
            continue
        duplicates += 1
        if candidate.page.url not in (page.url for page in (first.page, *first.repeats)):
            first.repeats.append(candidate.page)
    return Merged(kept, duplicates, low_quality)


def jaccard(one: str, other: str) -> float:
    return len(stems(one) & stems(other)) / (len(stems(one) | stems(other)) or 1)


def _must_match(candidate: Candidate) -> object:
    """Sentences that differ only in a figure, a name or a "not" are no duplicates."""
    text = plain(candidate.quote)
    figures = tuple(re.findall(r"\d+(?:\.\d+)?|[mbt]r?illion|[億万兆]", text.replace(",", "")))
    turns = [word_list(name).found_in(text) for name in ("negation", "rises", "falls")]
    return candidate.about, figures, frozenset(name for at, name in names(text) if at), *turns


def _is_low_quality(candidate: Candidate) -> bool:
    text = candidate.quote
    is_a_question = text.rstrip().endswith(("?", "？")) and text != candidate.page.title
    return (
        len(stems(text)) < FEWEST_WORDS
        or is_a_question
        or word_list("no_information").found_in(text)
    )
