"""A section's keywords: which they are, what each weighs, and how many of them a text has."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from moatcheck.research.plan import Plan, Section
from moatcheck.research.words import content_words, is_place, names, plain, stems, word_list

# A date, a place or a vague word narrows a question, but answers nothing. A name nearly settles it.
WEAK_WEIGHT, NAME_WEIGHT = 0.4, 2
# Among more telling words than this, one alone may be there by chance.
FEW_WORDS = 3


def primary_keywords(section: Section) -> list[str]:
    """Its own, or for a section that was given no keywords at all, its title's."""
    if section.search_specifications.primary_keywords or cue_words(section):
        return section.search_specifications.primary_keywords
    return content_words(f"{section.title} {section.description}")


def cue_words(section: Section) -> list[str]:
    """Words of which any one may bring a sentence into the section."""
    return [
        *section.search_specifications.secondary_keywords,
        *section.content_requirements.key_concepts,
        *(point for subsection in section.subsections for point in subsection.key_points),
    ]


def has_one_answer(plan: Plan) -> bool:
    """Each part of the question asks for a count or a name, which needs no why or how."""
    titles = [s.title for s in plan.structure_plan.sections if primary_keywords(s)]
    return bool(titles) and all(
        word_list("asks_count").found_in(title) or word_list("asks_name").found_in(title)
        for title in titles
    )


def is_vague(keyword: str) -> bool:
    return " " not in keyword and word_list("weak").found_in(keyword)


@lru_cache(2_000)
def weight(keyword: str) -> float:
    is_date = re.fullmatch(r"(?:FY|Q)?\d+|fiscal", keyword, re.IGNORECASE)
    if is_date or is_place(keyword) or is_vague(keyword):
        return WEAK_WEIGHT
    return NAME_WEIGHT if names(keyword) and keyword.isascii() else 1


def is_telling(keyword: str) -> bool:
    return weight(keyword) > WEAK_WEIGHT


def share_found(wanted: Sequence[str], found: frozenset[str]) -> float:
    """By weight. Zero unless enough are there: a year alone, or one word of many, says nothing."""
    present = found.intersection(wanted)
    telling = list(filter(is_telling, wanted)) or wanted
    if len(present.intersection(telling)) < (1 if len(telling) <= FEW_WORDS else 2):
        return 0
    return sum(map(weight, present)) / sum(map(weight, wanted))


def share_as_written(wanted: Sequence[str], text: str) -> float:
    """Of the words and their neighbouring pairs, those that the text has with no synonym's help."""
    pairs = [f"{first} {second}".lower() for first, second in pairwise(wanted)]
    exact = sum(stems(word) <= stems(text) for word in wanted)
    adjacent = sum(pair in plain(text).lower() for pair in pairs)
    return (exact + adjacent) / (len(wanted) + len(pairs))
