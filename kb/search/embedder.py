"""Sentence embeddings, loaded on first use."""

import os
import threading
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from pathlib import Path

import numpy as np

from moatcheck.kb.search import export, model_cache
from moatcheck.kb.search.encoders import Encoder, OnnxEncoder, TorchEncoder, Vectors
from moatcheck.settings import Settings

# Vectors lie on this grid. They then come back from Chroma, which renormalises them, bit for
# bit, and their dot products are exact in float64, however the sum is ordered.
GRID = 2**14
# About 20 MB of vectors.
REMEMBERED_TEXTS = 10_000
# More than any sentence model reads; it only spares the tokenizer a huge text.
MAX_CHARACTERS = 8_000
MAX_THREADS = 8


class Embedder:
    """Thread-safe. A text has the same vector in every call, whatever is embedded with it."""

    def __init__(self, settings: Settings) -> None:
        self._name = settings.embedder
        self._folder = model_cache.export_folder(settings.embedder, settings.model_cache)
        self._lock = threading.RLock()
        self._fingerprint = ""
        self._exported = False
        self._encoder: Encoder | None = None
        self._vector = lru_cache(REMEMBERED_TEXTS)(self._encode)

    @property
    def fingerprint(self) -> str:
        """Differs between embedders whose vectors must not be mixed."""
        if not self._fingerprint:
            with self._lock:
                digest = model_cache.ensure_export(self._name, self._folder)
                self._exported = digest is not None
                self._fingerprint = (digest or self._folder.name[-12:])[:12]
        return self._fingerprint

    @property
    def is_cached(self) -> bool:
        """Whether it has been downloaded and exported."""
        return (self._folder / export.MANIFEST_FILE).exists()

    def embed(self, texts: Sequence[str]) -> Vectors:
        """One unit vector to a row."""
        if not texts:
            return np.zeros((0, 0), dtype=np.float32)
        self.load()
        if len(texts) == 1:
            return np.stack([self._vector(texts[0])])
        distinct = list(dict.fromkeys(texts))
        with ThreadPoolExecutor(min(os.cpu_count() or 1, MAX_THREADS)) as pool:
            vectors = dict(zip(distinct, pool.map(self._vector, distinct), strict=True))
        return np.stack([vectors[text] for text in texts])

    def load(self) -> Encoder:
        """Load the model now, as a service does before its first request."""
        with self._lock:
            if self._encoder is None:
                try:
                    self._encoder = self._open()
                except Exception:
                    # onnxruntime and tokenizers raise bare Exceptions for a damaged file.
                    if not self._exported:
                        raise
                    model_cache.discard_export(self._folder)
                    self._fingerprint = ""
                    self._encoder = self._open()
            return self._encoder

    def _open(self) -> Encoder:
        if self.fingerprint and self._exported:
            return OnnxEncoder(self._folder)
        os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
        try:
            return TorchEncoder(export.load_source(self._name))
        except Exception as error:
            raise model_cache.not_loaded(self._name, export.first_line(error)) from error

    def _encode(self, text: str) -> Vectors:
        return on_grid(self.load().encode(encodable(text[:MAX_CHARACTERS])))


def on_grid(vectors: Vectors) -> Vectors:
    return (np.round(vectors * GRID) / GRID).astype(np.float32)


def encodable(text: str) -> str:
    """Without the lone surrogates that a PDF can hold and that native libraries refuse."""
    return text.encode(errors="replace").decode()


_shared: dict[tuple[str, Path], Embedder] = {}


def shared_embedder(settings: Settings) -> Embedder:
    """This process's one embedder for the model that `settings` names."""
    key = (settings.embedder, settings.model_cache)
    return _shared.get(key) or _shared.setdefault(key, Embedder(settings))
