"""Arrays that follow from the embedder, kept beside it so that no workspace makes them again."""

import hashlib
import io
import json
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from moatcheck.kb.cache_files import read_sound, write_whole
from moatcheck.kb.search.models.embedder import shared_embedder
from moatcheck.settings import Settings

Matrix = NDArray[np.float64]


def kept_vectors(texts: Sequence[str], settings: Settings) -> Matrix:
    """Embeddings of a rulebook's fixed texts."""
    return kept(texts, lambda: shared_embedder(settings).embed(texts), settings)


def kept(recipe: Sequence[object], make: Callable[[], NDArray[Any]], settings: Settings) -> Matrix:
    """What `make` gives, which must follow from the embedder and `recipe` alone."""
    path = _path(recipe, settings)
    if data := read_sound(path):
        return np.asarray(np.load(io.BytesIO(data)), dtype=np.float64)
    np.save(file := io.BytesIO(), array := make())
    write_whole(path, file.getvalue, "the rulebook's vectors")
    return array.astype(np.float64)


def _path(recipe: Sequence[object], settings: Settings) -> Path:
    key = json.dumps([shared_embedder(settings).fingerprint, *recipe])
    digest = hashlib.sha256(key.encode()).hexdigest()[:24]
    return settings.model_cache / "examples" / digest
