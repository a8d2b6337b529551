"""A small classifier over sentence embeddings and words, fitted in a moment from its examples.

Nothing trained is shipped, so it serves any embedder and any team's examples.
"""

import contextlib
import hashlib
import json
import uuid
from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from moatcheck.kb.search import shared_embedder, tokenize
from moatcheck.settings import Settings

Matrix = NDArray[np.float64]

RIDGE = 1.0
WORDS_WEIGHT = 1.0
_SHARPNESS = np.linspace(1, 16, 31)


class Head:
    """Kernel ridge regression, with probabilities calibrated by leaving each example out."""

    def __init__(self, examples: Mapping[str, Sequence[str]], settings: Settings) -> None:
        self._settings = settings
        self._labels = list(examples)
        texts = [text for label in self._labels for text in examples[label]]
        truth = np.repeat(np.eye(len(examples)), [len(e) for e in examples.values()], axis=0)
        vectors = kept_vectors(texts, settings)
        self._centre = vectors.mean(axis=0)
        words = dict.fromkeys(word for text in texts for word in tokenize(text))
        self._columns = {word: column for column, word in enumerate(words)}
        features = self._features(texts, vectors)
        inverse = np.linalg.inv(features @ features.T + RIDGE * np.eye(len(texts)))
        dual = inverse @ (truth - truth.mean(axis=0))
        self._prior = truth.mean(axis=0)
        self._weights = features.T @ dual
        left_out = truth - dual / np.diag(inverse)[:, None]
        self._sharpness = max(
            _SHARPNESS, key=lambda s: float((np.log(_softmax(s * left_out)) * truth).sum())
        )

    def probabilities(self, texts: Sequence[str]) -> list[dict[str, float]]:
        if not texts:
            return []
        vectors = shared_embedder(self._settings).embed(texts).astype(np.float64)
        scores = self._features(texts, vectors) @ self._weights + self._prior
        # Rounded, so that the order of a machine's sums cannot tip a verdict.
        rows = _softmax(self._sharpness * scores).round(4).tolist()
        return [dict(zip(self._labels, row, strict=True)) for row in rows]

    def similarities(self, texts: Sequence[str], others: Sequence[str]) -> Matrix:
        """A row for each text. Unrelated sentences come out near 0, whichever embedder is used."""
        vectors = shared_embedder(self._settings).embed([*texts, *others]).astype(np.float64)
        centred = self._centred(vectors)
        return np.asarray((centred[: len(texts)] @ centred[len(texts) :].T).round(4))

    def _features(self, texts: Sequence[str], vectors: Matrix) -> Matrix:
        words = np.zeros((len(texts), len(self._columns)))
        for row, text in enumerate(texts):
            tokens = set(tokenize(text))
            known = [self._columns[token] for token in tokens if token in self._columns]
            words[row, known] = WORDS_WEIGHT / max(len(tokens), 1) ** 0.5
        return np.hstack([self._centred(vectors), words])

    def _centred(self, vectors: Matrix) -> Matrix:
        centred = vectors - self._centre
        return np.asarray(centred / np.linalg.norm(centred, axis=1, keepdims=True).clip(min=1e-9))


def kept_vectors(texts: Sequence[str], settings: Settings) -> Matrix:
    """Embeddings of a rulebook's fixed texts, kept beside the model so as to be made once."""
    embedder = shared_embedder(settings)
    digest = hashlib.sha256(json.dumps([embedder.fingerprint, *texts]).encode()).hexdigest()[:24]
    path = settings.model_cache / "examples" / f"{digest}.npy"
    with contextlib.suppress(OSError, ValueError, EOFError):
        return np.asarray(np.load(path), dtype=np.float64)
    vectors = embedder.embed(texts)
    with contextlib.suppress(OSError):  # A read-only cache only costs time.
        path.parent.mkdir(parents=True, exist_ok=True)
        draft = path.with_name(f"{uuid.uuid4().hex}.npy")
        np.save(draft, vectors)
        draft.replace(path)
    return vectors.astype(np.float64)


def _softmax(scores: Matrix) -> Matrix:
    raised = np.exp(scores - scores.max(axis=1, keepdims=True))
    return np.asarray(raised / raised.sum(axis=1, keepdims=True))
