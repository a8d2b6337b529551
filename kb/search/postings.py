"""BM25's two factors, kept apart so that a ranking can weigh each term of a query as it likes."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

Scores = NDArray[np.float64]
TermIds = NDArray[np.int32]


class TermNumbers:
    """Numbers terms in the order in which they are first met."""

    def __init__(self) -> None:
        self._ids: dict[str, int] = {}

    def add(self, terms: Iterable[str]) -> TermIds:
        ids = self._ids
        return np.array([ids.setdefault(term, len(ids)) for term in terms], dtype=np.int32)

    def known(self, terms: Iterable[str]) -> dict[str, int]:
        return {term: self._ids[term] for term in terms if term in self._ids}


class Postings:
    """Which texts hold each term. `k1` limits what repeats add; `b` marks down long texts."""

    def __init__(self, texts: Sequence[TermIds], k1: float, b: float) -> None:
        self._count = count = len(texts)
        self._k1 = k1
        lengths = np.array([len(text) for text in texts], dtype=np.int64)
        # Ten years of filings hold millions of terms, so they are sorted in place.
        mentions = np.concatenate([np.zeros(0, dtype=np.int32), *texts], dtype=np.int64)
        mentions *= count
        mentions += np.repeat(np.arange(count, dtype=np.int32), lengths)
        mentions.sort()
        last = mentions[-1] // count if mentions.size else 0
        self._starts = np.searchsorted(mentions, np.arange(last + 2) * count)
        mentions %= max(count, 1)
        self._texts = mentions.astype(np.int32)
        self._damping = k1 * (1 - b + b * (lengths * count / max(len(mentions), 1)))

    def rarity(self, terms: Sequence[int]) -> Scores:
        """Each term's inverse document frequency."""
        holding = np.array([len(self._mentions(term)[0]) for term in terms])
        return np.asarray(np.log((self._count + 1) / (holding + 0.5)))

    def presence(self, terms: Sequence[int]) -> Scores:
        """A row to a term and a column to a text: 1 for one mention in a text of usual length."""
        matrix = np.zeros((len(terms), self._count))
        for row, (texts, repeats) in zip(matrix, map(self._mentions, terms), strict=True):
            row[texts] = repeats * (self._k1 + 1) / (repeats + self._damping[texts])
        return matrix

    def _mentions(self, term: int) -> tuple[NDArray[np.int32], NDArray[np.intp]]:
        """The texts that hold it, and how often each does."""
        start, end = self._starts.take([term, term + 1], mode="clip")
        return np.unique(self._texts[start:end], return_counts=True)
