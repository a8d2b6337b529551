"""How far a sentence bears on each section of a plan.

A sentence fits by a section's keywords or by its cues. All of the keywords are worth 1, and the
other amounts only put sentences in order.
"""

from dataclasses import dataclass
from typing import NamedTuple

from moatcheck.reading.sentences import detect_language
from moatcheck.research.form import directness, likeness_to_answer
from moatcheck.research.in_filings import InFilings
from moatcheck.research.keywords import cue_words, primary_keywords, share_as_written, share_found
from moatcheck.research.plan import Plan, Section
from moatcheck.research.plan.shapes import SourceFilters
from moatcheck.research.question import Question
from moatcheck.research.sources.page import Page, Quotable
from moatcheck.research.sources.papers import ACADEMIC
from moatcheck.research.words import Cues

# A sentence that only fits a section's cues ranks below one with half of the question's words.
CUE_RELEVANCE = 0.3
EACH_CUE, MOST_CUES = 0.08, 3
# For an item under "Our competitors include:", which answers without the word.
LISTED = 0.5


@dataclass(frozen=True, slots=True)
class Bearing:
    fits: dict[str, float]
    """Its relevance to each section that could take it."""
    keywords: frozenset[str]
    """The plan's keywords that it has."""
    on_topic: float
    """The share of the question's keywords that it has, or zero if too few."""
    cues: int


class _Keywords(NamedTuple):
    """The plan's keywords in and around a sentence."""

    held: frozenset[str]
    """In its own words, or implied."""
    implied: frozenset[str]
    in_title: frozenset[str]
    in_topic: frozenset[str]
    """In a filing's heading that names what the question asks."""


class Relevance:
    def __init__(self, plan: Plan) -> None:
        self._question = Question(plan)
        self._in_filings = InFilings(self._question)
        self._sections = [
            (section, primary_keywords(section), Cues(cue_words(section), derived=False))
            for section in plan.structure_plan.sections
        ]

    def is_formality(self, page: Page, quotable: Quotable) -> bool:
        return page.is_filing and self._in_filings.is_formality(page, quotable)

    def of(self, page: Page, quotable: Quotable) -> Bearing:
        question, words = self._question, self._keywords(page, quotable)
        if question.subjects:
            on_topic = share_found(question.keywords, words.held)
        elif self._is_on_topic(words.held | words.in_title):
            on_topic = share_found(question.keywords, words.held | words.in_title)
        else:
            return Bearing({}, words.held, 0, 0)
        text = question.without_other_senses(quotable.text)
        is_sibling = page.is_filing and self._in_filings.is_about_a_sibling(page, quotable.text)
        fits, all_cues = {}, 0
        for section, wanted, cues in self._sections:
            relevance = self._by_keywords(page, quotable, section, wanted, words)
            found = cues.count(text)
            all_cues += 0 if section.lens else found
            if found and (by_cues := self._by_cues(page, text, section, cues, words, on_topic)):
                relevance = max(relevance, by_cues) + EACH_CUE * min(found, MOST_CUES)
            if relevance and _passes(section.search_specifications.source_filters, page, text):
                relevance *= directness(question, section, quotable)
                fits[section.section_id] = relevance / 2 if is_sibling else relevance
        return Bearing(fits, words.held, on_topic, all_cues)

    def _keywords(self, page: Page, quotable: Quotable) -> _Keywords:
        keywords_in = self._question.keywords_in
        own = keywords_in(quotable.text)
        if quotable.table_head and own:
            own |= keywords_in(quotable.table_head)
        topic = implied = frozenset[str]()
        if page.is_filing:
            topic = self._in_filings.topic(page)
            implied = (topic or self._in_filings.implied(page)) - own
        in_title = keywords_in(f"{page.title} . {page.section}")
        return _Keywords(own | implied, implied, in_title, topic)

    def _is_on_topic(self, words: frozenset[str]) -> bool:
        """With nobody to be about, it needs a third of the keywords, and two if there are two."""
        wanted = self._question.keywords
        return len(words.intersection(wanted)) >= max(min(2, len(wanted)), len(wanted) / 3)

    def _by_keywords(
        self, page: Page, quotable: Quotable, section: Section, wanted: list[str], words: _Keywords
    ) -> float:
        if not (relevance := share_found(wanted, words.held)):
            return 0
        relevance += 0.15 * share_as_written(wanted, quotable.text)
        relevance += 0.1 * share_found(wanted, words.in_title)
        relevance += 0.15 * (not words.in_topic.isdisjoint(wanted))
        relevance -= 0.2 * share_found(wanted, words.implied)
        relevance += LISTED * share_found(wanted, self._question.keywords_in(page.lead_in))
        return relevance * likeness_to_answer(self._question, section, quotable)

    def _by_cues(
        self, page: Page, text: str, section: Section, cues: Cues, words: _Keywords, on_topic: float
    ) -> float:
        """For a sentence that has one of the section's cues. Zero if that is not enough."""
        if section.lens and self._question.keywords and not on_topic:
            return 0
        relevance = CUE_RELEVANCE + 0.3 * on_topic + 0.1 * cues.found_in(page.section)
        if not page.is_filing:
            return relevance
        if not self._in_filings.backs_up_cue(page, text, words.held, section, cues):
            return 0
        return relevance + 0.1 * self._in_filings.is_at_home(page, section)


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
    sign = filters.publication_year[:-4].strip() or "="
    return (">" if beyond > 0 else "<" if beyond < 0 else "=") in sign
