"""Which passages belong in a section of the plan."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from moatcheck.reading.sentences import detect_language
from moatcheck.research.assess.candidate import Key, RankedQuote
from moatcheck.research.assess.draft import room
from moatcheck.research.data.presets import aspects
from moatcheck.research.gather.sources.page import Page
from moatcheck.research.gather.sources.papers import ACADEMIC
from moatcheck.research.plan.question import Question, read_question
from moatcheck.research.plan.shapes import Plan, Section, SourceFilters
from moatcheck.research.words import Cues, plain

# Away from the items that treat a topic, one cue in a filing is a passing mention.
CUES_ELSEWHERE = 2
_OTHER_SENSES = re.compile(r"(?i)\b(?:tak\w+|took) advantage|cost of sales|income tax")

Rank = Callable[[Question, Sequence[RankedQuote]], list[RankedQuote]]


def place(candidates: Sequence[RankedQuote], plan: Plan, rank: Rank) -> list[RankedQuote]:
    """Each passage at most once, in the most important section that it answers."""
    objective, sections = plan.research_objective, plan.structure_plan.sections
    asked = read_question(objective.main_question, objective.subjects)
    sides = [subject.name for subject in objective.subjects] or [""]
    placed: dict[Key, RankedQuote] = {}
    # A lens shows answers that had no room, or with no question to answer, any sentence.
    is_asked = objective.keywords and not all(section.lens for section in sections)
    spare = [] if is_asked else [replace(c, relevance=1, is_direct=True) for c in candidates]
    for section in sorted(sections, key=lambda section: (section.lens, -section.priority)):
        if section.lens:
            found = _admitted(section, spare)
            spare = [candidate for candidate in spare if candidate not in found]
        else:
            free = _admitted(section, [c for c in candidates if c.key not in placed])
            part = read_question(_wording(section), objective.subjects)
            # "In 2024" at the end of a question holds for all its parts.
            question = (
                part
                if part.year
                else replace(asked, topic=part.topic, with_subject=part.with_subject)
            )
            question = replace(question, is_broad=not section.primary_keywords)
            found = []
            for side in sides:
                ranked = rank(question, [c for c in free if c.about == side])
                found += ranked
                spare += [c for c in ranked[room(section) :] if c.is_direct]
        placed |= {c.key: replace(c, section=section.section_id) for c in found}
    return list(placed.values())


def _wording(section: Section) -> str:
    """Its title or description, and any keywords that a user has added to the plan."""
    text = section.description if section.cues and section.description else section.title
    added = [word for word in section.primary_keywords if word not in plain(text)]
    return " ".join([text, *added])


def _admitted(section: Section, candidates: Sequence[RankedQuote]) -> list[RankedQuote]:
    filters = section.search_specifications.source_filters
    candidates = [c for c in candidates if _passes(filters, c.page, c.quote)]
    if section.primary_keywords:
        return candidates
    cues, aspect = Cues(section.cues), aspects().get(section.section_id)
    items = tuple(f"{item} " for item in aspect.items) if aspect else ()

    def needed(page: Page) -> int:
        is_away = items and page.section.startswith("Item") and page.is_filing
        return CUES_ELSEWHERE if is_away and not f"{page.section} ".startswith(items) else 1

    return [c for c in candidates if cues.count(_OTHER_SENSES.sub("", c.quote)) >= needed(c.page)]


def _passes(filters: SourceFilters, page: Page, text: str) -> bool:
    if filters.languages and detect_language(text) not in filters.languages:
        return False
    kinds = {page.tier, page.provider, "academic" if page.provider in ACADEMIC else ""}
    kinds |= {"industry_report"} if page.is_private else set()
    if filters.source_types and not kinds.intersection(filters.source_types):
        return False
    if not filters.publication_year or not page.published:
        return True
    beyond = page.published.year - int(filters.publication_year[-4:])
    comparison = filters.publication_year[:-4].strip() or "="
    return (">" if beyond > 0 else "<" if beyond < 0 else "=") in comparison
