"""Which passages belong in a section of the plan."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from moatcheck.reading.sentences import detect_language
from moatcheck.research.assess.candidate import Key, RankedQuote
from moatcheck.research.assess.draft import ALWAYS_QUOTED, in_turn, room
from moatcheck.research.assess.timeliness import timeliness
from moatcheck.research.data.presets import aspects
from moatcheck.research.gather.sources.page import Page
from moatcheck.research.gather.sources.papers import ACADEMIC
from moatcheck.research.plan.question import Question, read_question
from moatcheck.research.plan.shapes import Plan, Section, SourceFilters
from moatcheck.research.words import Cues, plain

# Away from where a filing treats a topic, one cue is a passing mention.
CUES_ELSEWHERE = 2
# The Item that describes the business may touch on its topics under any heading.
BUSINESS = "Item 1"
_NOTE_OR_LEAD_IN = re.compile(r"^\(\d\)|:$")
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
                own = [c for c in free if c.about == side]
                ranked = _ranked(section.section_id, question, own, rank)
                found += ranked
                left = ranked[room(section) :]
                spare += [
                    c for c in left if c.is_direct and section.section_id not in c.page.topics
                ]
        placed |= {c.key: replace(c, section=section.section_id) for c in found}
    return list(placed.values())


def _ranked(
    topic: str, question: Question, candidates: Sequence[RankedQuote], rank: Rank
) -> list[RankedQuote]:
    """Whatever a filing says in its own section on a topic answers a broad question about that."""
    is_itemised = topic in aspects() and aspects()[topic].itemised
    points = [
        c
        for c in timeliness(question, candidates if is_itemised else ())
        if topic in c.page.topics and c.page.opens_heading and c.quotable == c.page.quotables[0]
    ]

    def order(candidate: RankedQuote) -> tuple[bool, int, int]:
        """A 10-Q only adds to the 10-K's list, which is in the filer's own order."""
        page = candidate.page
        is_addition = page.section.startswith("Part II") and not question.wants_latest
        return is_addition, -page.period.ordinal if page.period else 0, page.passage

    points.sort(key=order)
    first = [replace(c, relevance=1 - n / len(points)) for n, c in enumerate(points)]
    is_whole = len(points) >= ALWAYS_QUOTED
    others = [c for c in candidates if not (c.page.is_filing if is_whole else c in points)]
    return [
        replace(c, is_direct=c.is_direct or topic in c.page.topics)
        for c in in_turn([first, rank(question, others)])
    ]


def _wording(section: Section) -> str:
    """Its title or description, and any keywords that a user has added to the plan."""
    text = section.description if section.cues and section.description else section.title
    added = [word for word in section.primary_keywords if word not in plain(text)]
    return " ".join([text, *added])


def _admitted(section: Section, candidates: Sequence[RankedQuote]) -> list[RankedQuote]:
    """Where a company's filings have a section on the topic, the rest of them is left out."""
    filters = section.search_specifications.source_filters
    candidates = [c for c in candidates if _passes(filters, c.page, c.quote)]
    if section.primary_keywords:
        return candidates
    topic, cues = section.section_id, Cues(section.cues)
    items = aspects()[topic].filed_under if topic in aspects() else {}
    treated = {c.about for c in candidates if topic in c.page.topics}

    def belongs(candidate: RankedQuote) -> bool:
        page, item = candidate.page, candidate.page.section.partition(" › ")[0]
        if topic in page.topics:
            return not _NOTE_OR_LEAD_IN.search(candidate.quote)
        is_away = items and page.is_filing and not (item == BUSINESS and item in items)
        if is_away and candidate.about in treated:
            return False
        said = _OTHER_SENSES.sub("", f"{page.lead_in} {candidate.quote}")
        return cues.count(said) >= (CUES_ELSEWHERE if is_away else 1)

    return list(filter(belongs, candidates))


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
