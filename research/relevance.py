"""How far a sentence bears on each section of a plan."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from moatcheck.reading.sentences import detect_language
from moatcheck.research.data import listed, load
from moatcheck.research.plan import Plan, Section
from moatcheck.research.plan.shapes import SourceFilters
from moatcheck.research.presets import aspects
from moatcheck.research.sources.page import Page, Quotable
from moatcheck.research.sources.papers import ACADEMIC
from moatcheck.research.words import (
    Cues,
    content_words,
    is_place,
    names,
    plain,
    stems,
    synonyms,
    word_list,
)

# A sentence that only fits a section's cues ranks below one with half of the question's words.
CUE_RELEVANCE = 0.3
# Past this many different words, a sentence has the right ones more and more by chance.
USUAL_WORDS = 22
WEAK_WEIGHT = 0.4
NAME_WEIGHT = 2
# For an item under "Our competitors include:", which answers without the word.
LISTED = 0.5
# Where a filing describes the company; its notes use the same words for accounting.
BUSINESS = "Item 1"
RISK_FACTORS = "Item 1A"
# A longer heading is a sentence, and does not name the topic of all that is under it.
TOPIC_HEADING_WORDS = 4
# A figure is said of the words this close before it or after it.
WORDS_BEFORE_FIGURE, WORDS_AFTER_FIGURE = 6, 3

_FIGURE = re.compile(r"[$¥€]\s?\d|\d(?:,\d{3}|\.\d|\s?(?:%|％|percent|[mbt]r?illion|億|万|人))")
_NUMBER = re.compile(r"[$(]*(?!(?:19|20)\d\d\b)\d[\d,.]*\d\)?%?[,.;]?|\$?\d%?")
_FRAGMENT = re.compile(r"^(?:[a-z•]|\(\d\))|(?:[;:]|; and|; or)$")


def primary_keywords(section: Section) -> list[str]:
    """Its own, or for a section that was given no keywords at all, its title's."""
    if section.search_specifications.primary_keywords or cue_words(section):
        return section.search_specifications.primary_keywords
    return content_words(f"{section.title} {section.description}")


def cue_words(section: Section) -> list[str]:
    return [
        *section.search_specifications.secondary_keywords,
        *section.content_requirements.key_concepts,
        *(point for subsection in section.subsections for point in subsection.key_points),
    ]


@dataclass(frozen=True, slots=True)
class Bearing:
    fits: dict[str, float]
    """Its relevance to each section that could take it."""
    keywords: frozenset[str]
    """The plan's keywords that it has."""
    on_topic: float
    """The share of the question's keywords that it has, or zero if too few."""
    cues: int


class Relevance:
    def __init__(self, plan: Plan) -> None:
        objective = plan.research_objective
        self._subjects = objective.subjects
        self._has_subject = bool(objective.subjects)
        self._keywords = objective.keywords
        self._sections = [
            (section, primary_keywords(section), Cues(cue_words(section)))
            for section in plan.structure_plan.sections
        ]
        words = {*self._keywords, *(word for _, own, _ in self._sections for word in own)}
        self._ideas = {word: Cues(synonyms(word)) for word in words}
        question = objective.main_question
        senses = [
            s for s in listed(load("words")["other_senses"]) if s.lower() not in question.lower()
        ]
        self._other_senses = re.compile("|".join(map(re.escape, senses)) or "(?!)", re.IGNORECASE)
        self._skips_formalities = not word_list("formalities").found_in(question)
        self._wants_hypotheticals = word_list("asks_what_if").found_in(question)
        self._wants_count = word_list("asks_count").found_in(question)
        self._wants_year = bool(re.search(r"\d{4}", question)) and not _is_part_year(question)
        triggers = Cues(word for aspect in aspects().values() for word in listed(aspect.triggers))
        self._telling = {word for word in self._keywords if weight(word) >= 1}
        # A question in two parts asks two things, and no one sentence need have the words of both.
        parts = [frozenset(self._telling.intersection(own)) for _, own, _ in self._sections]
        self._parts = list(filter(None, parts)) or [frozenset(self._telling)]
        self._particulars = [
            {word for word in part if not triggers.found_in(" . ".join(synonyms(word)))}
            for part in self._parts
        ]

    def is_formality(self, page: Page, quotable: Quotable) -> bool:
        """Legal boilerplate and share-price talk, unless that is what was asked about."""
        if not self._skips_formalities or page.provider != "filings":
            return False
        # Most statements are "in millions, except per share amounts".
        head = re.sub(r"(?i)\bexcept\b[^/)]*", "", quotable.table_head)
        text = f"{page.section} . {head} . {quotable.text}"
        return word_list("formalities").found_in(text)

    def of(self, page: Page, quotable: Quotable) -> Bearing:
        text = quotable.text
        words = self._keywords_in(text)
        if quotable.table_head and words:
            words |= self._keywords_in(quotable.table_head)
        in_title = self._keywords_in(f"{page.title} . {page.section}")
        topic = self._topic_over(page)
        implied = (topic or self._implied(page)) - words
        words |= implied
        on_topic = _share(self._keywords, words if self._has_subject else words | in_title)
        # With nobody to be about, a sentence must be on the topic, by itself or by its title.
        known = (words | in_title).intersection(self._keywords)
        least = max(min(2, len(self._keywords)), len(self._keywords) / 3)
        if not self._has_subject and len(known) < least:
            return Bearing({}, words, 0, 0)
        fits, all_cues, meant = {}, 0, self._other_senses.sub(" ", text)
        for section, own, cues in self._sections:
            share, found = _share(own, words), cues.count(meant)
            all_cues += 0 if section.lens else found
            relevance = 0.0
            if share:
                relevance = share + 0.15 * _as_written(own, text) + 0.1 * _share(own, in_title)
                relevance += 0.15 * bool(topic.intersection(own)) - 0.2 * _share(own, implied)
                relevance += LISTED * _share(own, self._keywords_in(page.lead_in))
                relevance *= self._answerlike(quotable, section)
            is_open = on_topic or not section.lens or not self._keywords
            if found and is_open and self._is_particular(page, text, words, section):
                by_cues = CUE_RELEVANCE + 0.3 * on_topic + 0.1 * cues.found_in(page.section)
                home = RISK_FACTORS if section.section_id == "risks" else BUSINESS
                by_cues += 0.1 * (page.section.partition(" ›")[0] == home)
                relevance = max(relevance, by_cues) + 0.08 * min(found, 3)
            if relevance and _passes(section.search_specifications.source_filters, page, text):
                relevance *= self._directness(quotable, section)
                fits[section.section_id] = relevance * (0.5 if self._is_sibling(page, text) else 1)
        return Bearing(fits, words, on_topic, all_cues)

    def _is_sibling(self, page: Page, text: str) -> bool:
        """In its maker's filing, a bare "Acme" is not short for Acme Cloud."""
        if page.provider != "filings" or not self._subjects:
            return False
        said = plain(f"{page.section} {text}").casefold()
        return not any(
            subject.named_in(page.owner)
            or " " not in subject.name
            or subject.name.casefold() in said
            for subject in self._subjects
        )

    def _implied(self, page: Page) -> frozenset[str]:
        """What a filing's sentence need not say, for where it stands."""
        return self._keywords_in("risk") if page.section.startswith(RISK_FACTORS) else frozenset()

    def _topic_over(self, page: Page) -> frozenset[str]:
        """The words of the question's part that a filing's heading, or a list's lead-in, names."""
        if page.provider != "filings":
            return frozenset()
        heading = page.section.rpartition("› ")[2]
        is_topic = len(heading.split()) <= TOPIC_HEADING_WORDS
        over = self._keywords_in(f"{heading if is_topic else ''} . {page.lead_in}")
        return frozenset(word for part in self._parts if part <= over for word in part)

    def _is_particular(
        self, page: Page, text: str, words: frozenset[str], section: Section
    ) -> bool:
        """A filing has every cue somewhere, so there a cue counts only beside what was asked."""
        if page.provider != "filings":
            return True
        if section.lens and self._keywords:
            is_idle = not self._wants_hypotheticals and word_list("hypothetical").found_in(text)
            return any(part <= words for part in self._parts) and not is_idle
        return any(not each or 2 * len(each & words) > len(each) for each in self._particulars)

    def _keywords_in(self, text: str) -> frozenset[str]:
        text = self._other_senses.sub(" ", text)
        return frozenset(word for word, idea in self._ideas.items() if idea.found_in(text))

    def _has_a_part(self, text: str) -> bool:
        words = self._keywords_in(text)
        return any(part <= words for part in self._parts)

    def _answerlike(self, quotable: Quotable, section: Section) -> float:
        """It has the kind of thing that was asked for, and opens with what was asked about."""
        text, factor = quotable.text, 1.0
        wants_figure = word_list("asks_figure").found_in(section.title)
        if wants_figure and self._wants_year and _is_part_year(f"{quotable.table_head} {text}"):
            factor = 0.75
        opening = self._without_subjects(text.strip("| ").partition("|")[0])
        first = [word for word in content_words(opening) if weight(word) >= 1]
        if quotable.table_head:
            # A region's row is not the company's, unless the region was asked about.
            places = filter(is_place, content_words(opening))
            if not all(map(self._keywords_in, (*first, *places))):
                return factor * 0.6
            is_whole = self._has_a_part(text if first else quotable.table_head)
            return factor * (1.6 if wants_figure and is_whole else 1.2)
        if word_list("asks_name").found_in(section.title):
            factor *= (0.8, 1, 1.3, 1.5)[min(self._count_names(text), 3)]
        elif wants_figure and not word_list("asks_reason").found_in(section.title):
            factor *= 1.3 if self._gives_figure(text) else 0.9 if _FIGURE.search(text) else 0.75
        elif word_list("asks_reason").found_in(section.title):
            factor *= 1.3 if word_list("gives_reason").found_in(text) else 0.9
        return factor * (1.15 if self._keywords_in(" ".join(first[:1])) else 1)

    def _gives_figure(self, text: str) -> bool:
        """A figure stands right beside the words that were asked about."""
        words = text.split()
        return any(
            self._has_a_part(
                " ".join(words[max(at - WORDS_BEFORE_FIGURE, 0) : at + 1 + WORDS_AFTER_FIGURE])
            )
            for at, word in enumerate(words)
            if _NUMBER.fullmatch(word) and not (self._wants_count and re.search("[$%]", word))
            if _FIGURE.search(" ".join(words[at : at + 2])) or (self._wants_count and len(word) > 3)
        )

    def _without_subjects(self, text: str) -> str:
        for subject in self._subjects:
            text = subject.removed_from(text)
        return text

    def _count_names(self, text: str) -> int:
        """Of others. Initials are more often a technology than a company, and count once."""
        found = {n for at, n in names(self._without_subjects(text)) if at and not is_place(n)}
        return sum(not name.isupper() for name in found) + any(map(str.isupper, found))

    def _directness(self, quotable: Quotable, section: Section) -> float:
        """A plain statement beats a long one, a fragment of a list, and a "we may"."""
        text = quotable.text
        if quotable.table_head:
            return 0.9
        directness = min(USUAL_WORDS / len(stems(text) or "-"), 1) ** 0.5
        if word_list("asks_name").found_in(section.title) and self._count_names(text) > 2:
            directness = 1  # A list of names is the answer, however it is set out.
        elif _FRAGMENT.search(text):
            directness *= 0.6
        is_welcome = self._wants_hypotheticals or section.section_id in ("risks", "limits")
        if not is_welcome and word_list("hypothetical").found_in(text):
            directness *= 0.65
        return float(directness)


def _is_part_year(text: str) -> bool:
    return word_list("part_year").found_in(text)


def _share(wanted: Sequence[str], found: frozenset[str]) -> float:
    """Zero unless enough of them are there: a year alone, or one word of many, says nothing."""
    present = found.intersection(wanted)
    telling = [word for word in wanted if weight(word) >= 1] or wanted
    if len(present.intersection(telling)) < (1 if len(telling) <= 3 else 2):
        return 0
    return sum(map(weight, present)) / sum(map(weight, wanted))


def is_vague(keyword: str) -> bool:
    return " " not in keyword and word_list("weak").found_in(keyword)


@lru_cache(2_000)
def weight(keyword: str) -> float:
    is_date = re.fullmatch(r"(?:FY|Q)?\d+|fiscal", keyword, re.IGNORECASE)
    if is_date or is_place(keyword) or is_vague(keyword):
        return WEAK_WEIGHT
    return NAME_WEIGHT if names(keyword) and keyword.isascii() else 1


def _as_written(wanted: Sequence[str], text: str) -> float:
    """The question's own words count for a little more than their synonyms, as do its pairs."""
    pairs = [f"{first} {second}".lower() for first, second in pairwise(wanted)]
    exact = sum(stems(word) <= stems(text) for word in wanted)
    adjacent = sum(pair in plain(text).lower() for pair in pairs)
    return (exact + adjacent) / (len(wanted) + len(pairs))


def _passes(filters: SourceFilters, page: Page, text: str) -> bool:
    if filters.languages and detect_language(text) not in filters.languages:
        return False
    kinds = {page.tier, page.provider, "academic" if page.provider in ACADEMIC else ""}
    kinds |= {"industry_report"} if page.provider == "documents" else set()
    if filters.source_types and not kinds.intersection(filters.source_types):
        return False
    if not filters.publication_year or not page.published:
        return True
    beyond = page.published.year - int(filters.publication_year[-4:])
    sign = filters.publication_year[:-4].strip() or "="
    return (">" if beyond > 0 else "<" if beyond < 0 else "=") in sign
