"""What a sentence's place in a filing says about it.

A filing has some sentence for every word, so there a shared word is too little to be quoted for.
"""

import re

from moatcheck.research.data import listed
from moatcheck.research.form import asks
from moatcheck.research.plan import Section
from moatcheck.research.presets import aspects
from moatcheck.research.question import Question
from moatcheck.research.sources.page import Page, Quotable
from moatcheck.research.words import Cues, plain, synonyms, word_list

BUSINESS, RISK_FACTORS = "Item 1", "Item 1A"
# A longer heading is a sentence, and does not name the topic of all that is under it.
TOPIC_HEADING_WORDS = 4
# Away from the items that treat a topic, one cue is a passing mention.
CUES_ELSEWHERE = 2


class InFilings:
    """Each method is for a passage of a filing."""

    def __init__(self, question: Question) -> None:
        self._question = question
        self._skips_formalities = not question.has("formalities")
        self._triggers = {
            name: {word for word in question.keywords if _triggers(aspect.triggers, word)}
            for name, aspect in aspects().items()
        }

    def is_formality(self, page: Page, quotable: Quotable) -> bool:
        """Legal boilerplate and share-price talk, unless that is what was asked about."""
        # Most statements are "in millions, except per share amounts".
        head = re.sub(r"(?i)\bexcept\b[^/)]*", "", quotable.table_head)
        text = f"{page.section} . {head} . {quotable.text}"
        return self._skips_formalities and word_list("formalities").found_in(text)

    def is_about_a_sibling(self, page: Page, text: str) -> bool:
        """In its maker's filing, a bare "Acme" is not short for Acme Cloud."""
        said, subjects = plain(f"{page.section} {text}").casefold(), self._question.subjects
        return bool(subjects) and not any(
            subject.named_in(page.owner)
            or " " not in subject.name
            or subject.name.casefold() in said
            for subject in subjects
        )

    def topic(self, page: Page) -> frozenset[str]:
        """The words of the question's part that the heading, or a list's lead-in, names."""
        over = self._question.keywords_in(f"{_topic_heading(page)} . {page.lead_in}")
        return frozenset(word for part in self._question.parts if part <= over for word in part)

    def implied(self, page: Page) -> frozenset[str]:
        """A sentence among the risk factors need not say "risk"."""
        return self._question.keywords_in("risk" if _item(page) == RISK_FACTORS else "")

    def is_at_home(self, page: Page, section: Section) -> bool:
        """Whether it is in an item that treats the section's topic."""
        return _item(page) in (_home_items(section) or [BUSINESS])

    def backs_up_cue(
        self, page: Page, text: str, words: frozenset[str], section: Section, cues: Cues
    ) -> bool:
        """Whether more than the cue ties it to the section. `words` are its keywords."""
        question = self._question
        if section.lens and question.keywords:
            return self._suits_lens(text, words, section)
        is_away = _home_items(section) and _item(page) and not self.is_at_home(page, section)
        is_passing = cues.count(text) < CUES_ELSEWHERE and not cues.found_in(_topic_heading(page))
        if is_away and is_passing:
            return False
        # For "supplier risks", the section on risks wants those that concern suppliers.
        rests = [part - self._reasons_for(section) for part in question.parts]
        return any(not rest or 2 * len(rest & words) > len(rest) for rest in rests)

    def _suits_lens(self, text: str, words: frozenset[str], section: Section) -> bool:
        question = self._question
        is_idle = not question.wants_hypotheticals and word_list("hypothetical").found_in(text)
        names_nobody = asks(section, "name") and not question.count_other_names(text)
        if question.has_one_answer or is_idle or names_nobody:
            return False
        return any(part <= words for part in question.parts)

    def _reasons_for(self, section: Section) -> set[str]:
        """The question's words that brought the section into the plan, or else any section."""
        return self._triggers.get(section.section_id) or set().union(*self._triggers.values())


def _triggers(triggers: str, word: str) -> bool:
    return Cues(listed(triggers)).found_in(" . ".join(synonyms(word)))


def _home_items(section: Section) -> list[str]:
    aspect = aspects().get(section.section_id)
    return aspect.items if aspect else []


def _topic_heading(page: Page) -> str:
    heading = page.section.rpartition("› ")[2]
    return heading if len(heading.split()) <= TOPIC_HEADING_WORDS else ""


def _item(page: Page) -> str:
    """Empty where the filing does not say. A 10-Q has its risk factors in its second part."""
    item = page.section.partition(" ›")[0]
    if item.endswith(RISK_FACTORS):
        return RISK_FACTORS
    return item if item.startswith(("Item ", "Part ")) else ""
