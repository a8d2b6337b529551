"""A small classifier over sentence embeddings and words, fitted in a moment from its examples.

Nothing trained is shipped, so it serves any embedder and any team's examples.
"""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from moatcheck.kb.rulebook.cues import fold
from moatcheck.kb.search.kept import Matrix, kept, kept_vectors
from moatcheck.kb.search.models.embedder import shared_embedder
from moatcheck.settings import Settings

WordRow = tuple[NDArray[np.intp], Matrix]

# How far the fit is kept from following single examples, and what shared words count for.
RIDGE, WORDS_WEIGHT = 1.0, 2.0
# Near examples count for more than in proportion to their cosine.
LOCALITY, MEANING_WEIGHT = 1.5, 1 / 3
# A word's first letters stand for it, so that its inflections count as one.
STEM = 6
_SHARPNESS = np.linspace(1, 16, 31)
_NUMBER = re.compile(r"\d[\d,.]*")
_WORD = re.compile(r"[a-z]+|\S")


class Classifier:
    """Kernel ridge regression, with probabilities calibrated by leaving each example out."""

    def __init__(self, examples: Mapping[str, Sequence[str]], settings: Settings) -> None:
        self._settings = settings
        self._labels = list(examples)
        texts = [text for label in self._labels for text in examples[label]]
        truth = np.repeat(np.eye(len(examples)), [len(e) for e in examples.values()], axis=0)
        vectors = kept_vectors(texts, settings)
        self._centre = vectors.mean(axis=0)
        self._examples = self._centred(vectors)
        words = [_words(text) for text in texts]
        counts = Counter(word for found in words for word in found)
        self._columns = {word: column for column, word in enumerate(counts)}
        occurrences = np.array(list(counts.values()))
        self._rarity = 1 + np.log((1 + len(texts)) / (1 + occurrences))
        rows = [self._word_row(found) for found in words]
        self._prior = truth.mean(axis=0)
        recipe = [RIDGE, WORDS_WEIGHT, LOCALITY, MEANING_WEIGHT, dict(examples), list(counts)]
        fitted = kept(recipe, lambda: self._fit(truth, _overlaps(rows, occurrences)), settings)
        self._dual, self._typical, self._sharpness = fitted[:-2], fitted[-2], fitted[-1]
        self._word_weights = np.zeros((len(counts), len(examples)))
        for (columns, values), dual in zip(rows, self._dual, strict=True):
            self._word_weights[columns] += WORDS_WEIGHT * values[:, None] * dual

    def _fit(self, truth: Matrix, overlaps: Matrix) -> Matrix:
        """A row of weights for each example, then a typical meaning's scores and the sharpness."""
        nearness = self._nearness(self._examples)
        inverse = np.linalg.inv(nearness + WORDS_WEIGHT * overlaps + RIDGE * np.eye(len(truth)))
        dual = inverse @ (truth - self._prior)
        left_out = truth - dual / np.diag(inverse)[:, None]
        sharpness = max(
            _SHARPNESS, key=lambda s: float((np.log(_softmax(s * left_out)) * truth).sum())
        )
        return np.vstack([dual, nearness.mean(axis=0) @ dual, np.full(truth.shape[1], sharpness)])

    def probabilities(self, texts: Sequence[str]) -> list[dict[str, float]]:
        if not texts:
            return []
        return self._chances(texts, self._nearness(self.meanings(texts)) @ self._dual)

    def guesses(self, texts: Sequence[str]) -> list[dict[str, float]]:
        """From the words alone, which costs no embedding."""
        return self._chances(texts, self._typical) if texts else []

    def meanings(self, texts: Sequence[str]) -> Matrix:
        """Unit vectors. Unrelated sentences come out near 0, whichever embedder is used."""
        return self._centred(shared_embedder(self._settings).embed(texts).astype(np.float64))

    def _chances(self, texts: Sequence[str], by_meaning: Matrix) -> list[dict[str, float]]:
        rows = (self._word_row(_words(text)) for text in texts)
        by_words = np.array([values @ self._word_weights[columns] for columns, values in rows])
        # Rounded, so that the order of a machine's sums cannot tip a verdict.
        chances = _softmax(self._sharpness * (by_meaning + by_words + self._prior)).round(4)
        return [dict(zip(self._labels, row, strict=True)) for row in chances.tolist()]

    def _nearness(self, centred: Matrix) -> Matrix:
        return np.asarray(MEANING_WEIGHT * np.exp(LOCALITY * (centred @ self._examples.T)))

    def _word_row(self, words: Sequence[str]) -> WordRow:
        columns = np.array([self._columns[w] for w in words if w in self._columns], dtype=np.intp)
        values = self._rarity[columns]
        return columns, values / (np.linalg.norm(values) or 1.0)

    def _centred(self, vectors: Matrix) -> Matrix:
        centred = vectors - self._centre
        return np.asarray(centred / np.linalg.norm(centred, axis=1, keepdims=True).clip(min=1e-9))


@lru_cache(8192)
def _words(text: str) -> list[str]:
    """Words or Japanese characters, and pairs of them.

    Unlike search, this keeps "should" and particles: they tell a forecast from a result.
    """
    words = [word[:STEM] for word in _WORD.findall(_NUMBER.sub("0", fold(text)))]
    return list(dict.fromkeys([*words, *map(" ".join, pairwise(words))]))


def _overlaps(rows: Sequence[WordRow], counts: NDArray[np.intp]) -> Matrix:
    """The cosines between rows. Most words occur once, and so touch only the diagonal."""
    shared = counts > 1
    places = np.cumsum(shared) - 1
    dense = np.zeros((len(rows), int(shared.sum())))
    for row, (columns, values) in enumerate(rows):
        dense[row, places[columns[shared[columns]]]] = values[shared[columns]]
    overlaps = dense @ dense.T
    np.fill_diagonal(overlaps, 1)
    return overlaps


def _softmax(scores: Matrix) -> Matrix:
    raised = np.exp(scores - scores.max(axis=1, keepdims=True))
    return np.asarray(raised / raised.sum(axis=1, keepdims=True))
