"""Find the tables that have a row which a query names, such as "Total assets"."""

from collections import Counter, defaultdict
from collections.abc import Sequence, Set
from functools import cache

import numpy as np

from moatcheck.kb.filings.model import Passage
from moatcheck.kb.filings.ranking.terms import filing_terms, is_compound
from moatcheck.kb.search.postings import Scores

# A label of this many words counts in full; a shorter one may be named by chance.
TELLING_WORDS = 3
# So many labels named in full give the top score.
ENOUGH_LABELS = 1.5


class RowLabels:
    def __init__(self, passages: Sequence[Passage]) -> None:
        self._count = len(passages)
        # Each label is kept under one of its words, so that a query meets few of them.
        self._labels: dict[str, Counter[tuple[frozenset[str], int]]] = defaultdict(Counter)
        words_of = cache(_words)  # Every filing repeats the labels of the one before.
        for position, passage in enumerate(passages):
            for label in (row[0] for row in passage.rows if row):
                if words := words_of(label):
                    self._labels[min(words)][words, position] += 1

    def scores(self, terms: Set[str]) -> Scores:
        """One for each passage, from 0 to 1."""
        named = np.zeros(self._count)
        for term in terms:
            for (words, position), rows in self._labels.get(term, {}).items():
                if words <= terms:
                    named[position] += rows * min(len(words), TELLING_WORDS)
        return np.minimum(named / TELLING_WORDS / ENOUGH_LABELS, 1)


def _words(label: str) -> frozenset[str]:
    return frozenset(t for t in filing_terms(label) if t[0].isalpha() and not is_compound(t))
