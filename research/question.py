"""What a plan's question asks, in the terms that sentences are measured by."""

import re

from moatcheck.research.data import listed, load
from moatcheck.research.keywords import has_one_answer, is_telling, primary_keywords
from moatcheck.research.plan import Plan
from moatcheck.research.words import Cues, is_place, names, synonyms, word_list


class Question:
    def __init__(self, plan: Plan) -> None:
        objective = plan.research_objective
        self.text = objective.main_question
        self.subjects, self.keywords = objective.subjects, objective.keywords
        of_sections = [primary_keywords(section) for section in plan.structure_plan.sections]
        telling = frozenset(filter(is_telling, self.keywords))
        parts = [part for words in of_sections if (part := telling.intersection(words))]
        self.parts = parts or [telling]
        """The telling words of each thing that it asks. No one sentence need answer them all."""
        self.has_one_answer = has_one_answer(plan)
        self.wants_hypotheticals = self.has("asks_what_if")
        self.wants_count = self.has("asks_count")
        self.wants_whole_year = bool(re.search(r"\d{4}", self.text)) and not self.has("part_year")
        words = set(self.keywords).union(*of_sections)
        self._ideas = {word: Cues(synonyms(word)) for word in words}
        asked = self.text.lower()
        senses = [s for s in listed(load("words")["other_senses"]) if s.lower() not in asked]
        self._other_senses = re.compile("|".join(map(re.escape, senses)) or "(?!)", re.IGNORECASE)

    def has(self, list_name: str) -> bool:
        """Whether it has a word from this list of words.toml."""
        return word_list(list_name).found_in(self.text)

    def keywords_in(self, text: str) -> frozenset[str]:
        """The plan's keywords that the text has, themselves or as a synonym."""
        text = self.without_other_senses(text)
        return frozenset(word for word, idea in self._ideas.items() if idea.found_in(text))

    def has_a_part_in(self, text: str) -> bool:
        words = self.keywords_in(text)
        return any(part <= words for part in self.parts)

    def without_other_senses(self, text: str) -> str:
        """Less phrases such as "cost of sales", in which a keyword means something else."""
        return self._other_senses.sub(" ", text)

    def without_subjects(self, text: str) -> str:
        for subject in self.subjects:
            text = subject.removed_from(text)
        return text

    def count_other_names(self, text: str) -> int:
        """Initials are more often a technology than a company, so together they count once."""
        found = {n for at, n in names(self.without_subjects(text)) if at and not is_place(n)}
        return sum(not name.isupper() for name in found) + any(map(str.isupper, found))
