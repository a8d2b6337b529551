"""Arrays that follow from the embedder, kept beside it so that no workspace makes them again."""

import hashlib
import json
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from moatcheck.kb.search.array_files import read_arrays, write_arrays
from moatcheck.kb.search.embedder import shared_embedder
from moatcheck.settings import Settings

Matrix = NDArray[np.float64]


def kept_vectors(texts: Sequence[str], settings: Settings) -> Matrix:
    """Embeddings of a rulebook's fixed texts."""
    return kept(texts, lambda: shared_embedder(settings).embed(texts), settings)


def kept(recipe: Sequence[object], make: Callable[[], NDArray[Any]], settings: Settings) -> Matrix:
    """What `make` gives, which must follow from the embedder and `recipe` alone."""
    path = _path(recipe, settings)
    if (arrays := read_arrays(path)) is None:
        arrays = [make()]
        write_arrays(path, arrays)
    return arrays[0].astype(np.float64)


def _path(recipe: Sequence[object], settings: Settings) -> Path:
    key = json.dumps([shared_embedder(settings).fingerprint, *recipe])
    digest = hashlib.sha256(key.encode()).hexdigest()[:24]
    return settings.model_cache / "examples" / f"{digest}.npz"
