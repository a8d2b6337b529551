"""A cross-encoder: it reads a question and a passage together, in English or Japanese."""

import os
import threading
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache, lru_cache
from pathlib import Path

import numpy as np

from moatcheck.kb.search.models import model_cache
from moatcheck.kb.search.models.embedder import (
    MAX_CHARACTERS,
    MAX_THREADS,
    REMEMBERED_TEXTS,
    Network,
    Vectors,
    encodable,
)
from moatcheck.kb.search.postings import Scores
from moatcheck.settings import Settings

_loading = threading.Lock()


class Reranker:
    """Thread-safe."""

    def __init__(self, name: str, models: Path) -> None:
        folder = model_cache.model_folder(name, models)
        model_cache.ensure_converted(name, folder, "reranker")
        self._network = Network(folder)
        self._classifier = dict(np.load(folder / model_cache.CLASSIFIER_FILE))
        self._of_pair = lru_cache(REMEMBERED_TEXTS)(self._read)

    def log_odds(self, question: str, passages: Sequence[str]) -> Scores:
        """That each passage answers it. An answer mostly scores over -3."""
        with ThreadPoolExecutor(min(os.cpu_count() or 1, MAX_THREADS)) as pool:
            return np.array(list(pool.map(lambda text: self._of_pair(question, text), passages)))

    def _read(self, question: str, passage: str) -> float:
        vector = self._network.pooled(encodable(question), encodable(passage[:MAX_CHARACTERS]))
        return float(self._layer("out_proj", np.tanh(self._layer("dense", vector)))[0])

    def _layer(self, name: str, vector: Vectors) -> Vectors:
        weight, bias = (self._classifier[f"classifier.{name}.{p}"] for p in ("weight", "bias"))
        return np.asarray(weight @ vector + bias)


def shared_reranker(settings: Settings) -> Reranker:
    """This process's one reranker, loaded on first use."""
    with _loading:
        return _loaded(settings.reranker, settings.model_cache)


_loaded = cache(Reranker)
