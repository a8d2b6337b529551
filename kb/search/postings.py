"""BM25's two factors, kept apart so that a ranking can weigh each term of a query as it likes."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

Scores = NDArray[np.float64]
TermIds = NDArray[np.int64]


class TermNumbers:
    """Numbers terms in the order in which they are first met."""

    def __init__(self) -> None:
        self._ids: dict[str, int] = {}

    def add(self, terms: Iterable[str]) -> TermIds:
        ids = self._ids
        return np.array([ids.setdefault(term, len(ids)) for term in terms], dtype=np.int64)

    def known(self, terms: Iterable[str]) -> dict[str, int]:
        return {term: self._ids[term] for term in terms if term in self._ids}


class Postings:
    """Which texts hold each term. `k1` limits what repeats add; `b` marks down long texts."""

    def __init__(self, texts: Sequence[TermIds], k1: float, b: float) -> None:
        self._count = count = len(texts)
        lengths = np.array([len(text) for text in texts], dtype=np.int64)
        terms = np.concatenate([np.zeros(0, dtype=np.int64), *texts])
        pairs, repeats = np.unique(
            terms * count + np.repeat(np.arange(count), lengths), return_counts=True
        )
        self._terms, self._texts = np.array(np.divmod(pairs, max(count, 1)), dtype=np.int32)
        relative_length = lengths[self._texts] * count / max(len(terms), 1)
        self._presence = repeats * (k1 + 1) / (repeats + k1 * (1 - b + b * relative_length))

    def rarity(self, terms: Sequence[int]) -> Scores:
        """Each term's inverse document frequency."""
        starts, ends = self._spans(terms)
        return np.log((self._count + 1) / (ends - starts + 0.5))

    def presence(self, terms: Sequence[int]) -> Scores:
        """A row to a term and a column to a text: 1 for one mention in a text of usual length."""
        matrix = np.zeros((len(terms), self._count))
        for row, start, end in zip(matrix, *self._spans(terms), strict=True):
            row[self._texts[start:end]] = self._presence[start:end]
        return matrix

    def _spans(self, terms: Sequence[int]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        ids = np.array(terms, dtype=np.int32)
        return np.searchsorted(self._terms, ids), np.searchsorted(self._terms, ids, "right")
