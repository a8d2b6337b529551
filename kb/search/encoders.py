"""Two ways to turn a text into a unit vector.

Both take one text at a time: padding, and the int8 scale that is chosen for a whole batch,
would make a text's vector depend on its neighbours.
"""

import os
import threading
from pathlib import Path
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from moatcheck.kb.search.export import NETWORK_FILE
from moatcheck.kb.search.word_pieces import WordPieces

Vectors = NDArray[np.float32]


class Encoder(Protocol):
    def encode(self, text: str) -> Vectors: ...


class OnnxEncoder:
    def __init__(self, folder: Path) -> None:
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        import onnxruntime

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        # Texts run side by side instead, which is faster and the same on any number of cores.
        options.intra_op_num_threads = 1
        options.log_severity_level = 3
        # Without this, int8 sums overflow on x86 processors that lack VNNI.
        options.add_session_config_entry("session.x64quantprecision", "1")
        self._session = onnxruntime.InferenceSession(
            str(folder / NETWORK_FILE), options, providers=["CPUExecutionProvider"]
        )
        self._pieces = WordPieces(folder)

    def encode(self, text: str) -> Vectors:
        input_ids = self._pieces.ids(text)[np.newaxis]
        return _unit(self._session.run(None, {"input_ids": input_ids})[0][0])


class TorchEncoder:
    """For a model that cannot be exported."""

    def __init__(self, model: Any) -> None:
        self._model = model
        self._lock = threading.Lock()

    def encode(self, text: str) -> Vectors:
        with self._lock:
            return _unit(self._model.encode([text], show_progress_bar=False)[0])


def _unit(vector: Vectors) -> Vectors:
    return (vector / (np.linalg.norm(vector) or 1.0)).astype(np.float32)
