"""Sentence embeddings, loaded on first use."""

import os
import threading
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property, lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from moatcheck.kb.search.models import model_cache
from moatcheck.second_core import on_second_core
from moatcheck.settings import Settings

Vectors = NDArray[np.float32]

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
        self._settings = settings
        self._folder = model_cache.model_folder(settings.embedder, settings.model_cache)
        self._lock = threading.RLock()
        self._network: Network | None = None
        self._vector = lru_cache(REMEMBERED_TEXTS)(self._encode)

    def __reduce__(self) -> tuple[object, ...]:
        return shared_embedder, (self._settings,)

    @cached_property
    def fingerprint(self) -> str:
        """Differs between embedders whose vectors must not be mixed."""
        return (model_cache.recorded_digest(self._folder) or self._ensure_converted())[:12]

    @on_second_core
    def embed(self, texts: Sequence[str], spared_cores: int = 0) -> Vectors:
        """One unit vector to a row."""
        if not texts:
            return np.zeros((0, 0), dtype=np.float32)
        self.load()
        if len(texts) == 1:
            return np.stack([self._vector(texts[0])])
        distinct = list(dict.fromkeys(texts))
        cores = max((os.cpu_count() or 1) - spared_cores, 1)
        with ThreadPoolExecutor(min(cores, MAX_THREADS)) as pool:
            vectors = dict(zip(distinct, pool.map(self._vector, distinct), strict=True))
        return np.stack([vectors[text] for text in texts])

    def load(self) -> "Network":
        """Load the model now, as a service does before its first request."""
        with self._lock:
            if self._network is None:
                self._ensure_converted()
                self._network = Network(self._folder)
            return self._network

    def _ensure_converted(self) -> str:
        return model_cache.ensure_converted(self._settings.embedder, self._folder)

    def _encode(self, text: str) -> Vectors:
        return on_grid(self.load().encode(encodable(text[:MAX_CHARACTERS])))


class Network:
    def __init__(self, folder: Path) -> None:
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        import onnxruntime

        from moatcheck.kb.search.models.tokenizer import SavedTokenizer

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        # Texts run side by side instead, which is faster and the same on any number of cores.
        options.intra_op_num_threads = 1
        options.log_severity_level = 3
        if not _has_vnni():
            # Otherwise int8 sums overflow on x86. It gives the same vectors, a third more slowly.
            options.add_session_config_entry("session.x64quantprecision", "1")
        self._session = onnxruntime.InferenceSession(
            str(folder / model_cache.NETWORK_FILE), options, providers=["CPUExecutionProvider"]
        )
        self._inputs = [each.name for each in self._session.get_inputs()]
        self._tokenizer = SavedTokenizer(folder)
        self._by_mean = (folder / model_cache.POOLING_FILE).read_text() == "mean"

    def encode(self, text: str) -> Vectors:
        vector = self.pooled(text)
        return (vector / (np.linalg.norm(vector) or 1.0)).astype(np.float32)

    def pooled(self, text: str, pair: str | None = None) -> Vectors:
        """Alone: padding, and a batch's int8 scale, would make it depend on its neighbours."""
        ids = np.array([self._tokenizer.ids(text, pair)], dtype=np.int64)
        given = {"input_ids": ids, "attention_mask": ids * 0 + 1, "token_type_ids": ids * 0}
        tokens = self._session.run(None, {name: given[name] for name in self._inputs})[0][0]
        vector: Vectors = tokens.mean(axis=0) if self._by_mean else tokens[0]
        return vector


def _has_vnni() -> bool:
    """Those instructions are part of what numpy calls the Ice Lake set."""
    return "AVX512_ICL" in np.show_config("dicts").get("SIMD Extensions", {}).get("found", ())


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
