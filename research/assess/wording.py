"""Match a question's words to passages that put them otherwise, or leave them understood."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from moatcheck.kb.search.bilingual import heard_in, in_english, is_loanword
from moatcheck.kb.search.lexical import BM25
from moatcheck.kb.search.postings import Scores
from moatcheck.research.assess.candidate import RankedQuote
from moatcheck.research.plan.question import Question, looks_ahead
from moatcheck.research.words import content_words, stems

# A speaker names a product or a region once, and goes on for about this many sentences.
NAME_HOLDS_FOR = 3


class QuestionWords:
    def __init__(self, question: Question, sources: Sequence[str]) -> None:
        topic = question.topic
        self._words = content_words(topic)
        self._heard = {word: heard_in(word, sources) for word in self._words if is_loanword(word)}
        self._terms = [term for term in in_english(topic) if content_words(term)]
        # The other words are such as "fell", and Japanese whose English is not known.
        self._spellings = [
            [
                found
                for form in (word, " ".join(in_english(word)), *self._heard.get(word, ()))
                if (found := stems(form))
            ]
            for word in self._words
            if in_english(word) or word in self._heard
        ]

    def scores(self, texts: Sequence[str]) -> Scores:
        """From 0 to 1: BM25 with the glossary's terms for both languages, and how many words match.

        Among a few texts no word is rare, so BM25 alone cannot tell a good match from a poor one.
        """
        if not texts:
            return np.zeros(0)
        heard = [word for words in self._heard.values() for word in words]
        query = f"{' '.join([*self._words, *heard])} . {' '.join(self._terms)}"
        bm25 = BM25(list(map(_with_terms, texts))).scores(query)
        shares = np.array([self._share_in(stems(_with_terms(text))) for text in texts])
        return np.asarray(bm25 / (bm25.max() or 1) * (shares + shares.max()) / 2)

    def spelt_out(self, passage: RankedQuote) -> str:
        """After those of the question's words that it means without saying, as a model cannot."""
        text = passage.in_context
        lacking = [word for word in self._words if not stems(word) <= stems(text)]
        meant = [word for word in lacking if word.isascii() and self._means(word, passage)]
        return f"{' '.join(meant)}: {text}" if meant else text

    def lacks_a_word(self, texts: Sequence[str]) -> bool:
        """Whether something is asked about that no text mentions, as typed or in English."""
        said = frozenset().union(*(stems(_with_terms(text)) for text in texts))
        return self._share_in(said) < 1

    def _share_in(self, said: frozenset[str]) -> float:
        found = [any(spelling <= said for spelling in word) for word in self._spellings]
        return sum(found) / len(found) if found else 1

    def _means(self, word: str, passage: RankedQuote) -> bool:
        terms = set(in_english(word))
        if terms and terms <= set(in_english(passage.quote)):
            return True
        if looks_ahead(word):
            return looks_ahead(passage.quote)
        if passage.quotable.table_head or stems(" ".join(self._words)).isdisjoint(
            stems(passage.quote)
        ):
            return False
        quotables = passage.page.quotables
        at, reach = quotables.index(passage.quotable), NAME_HOLDS_FOR if word[0].isupper() else 1
        return any(stems(word) <= stems(earlier.text) for earlier in quotables[:at][-reach:])


@lru_cache(20_000)
def _with_terms(text: str) -> str:
    return f"{text} . {' '.join(in_english(text))}"
