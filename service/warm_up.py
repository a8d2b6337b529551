"""Load what a search will need while other work goes on."""

import importlib
import sys
import threading
from collections.abc import Callable
from contextlib import suppress

from moatcheck.errors import MoatcheckError
from moatcheck.kb.search import shared_embedder
from moatcheck.settings import Settings

# Chroma and llama-index: about two seconds.
VECTOR_STORE = "llama_index.vector_stores.chroma"


def pending_imports() -> Callable[[], None] | None:
    """What is worth doing while another process parses. None once it has been done."""

    def load() -> None:
        importlib.import_module(VECTOR_STORE)

    return None if VECTOR_STORE in sys.modules else load


def start_loading_embedder(settings: Settings) -> None:
    """onnxruntime loads a model without the GIL, so this does use a second core."""

    def load() -> None:
        with suppress(MoatcheckError):  # The node that needs the model will report it.
            shared_embedder(settings).load()

    threading.Thread(target=load, name="moatcheck-warm-up").start()
