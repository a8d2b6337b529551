"""Load the embedder on a second core while a check starts. onnxruntime works without the GIL."""

import threading
from contextlib import suppress

from moatcheck.errors import MoatcheckError
from moatcheck.kb.search import shared_embedder
from moatcheck.settings import Settings


def load_ahead(settings: Settings) -> None:
    def load() -> None:
        with suppress(MoatcheckError):  # The node that needs the model will report it.
            shared_embedder(settings).load()

    threading.Thread(target=load, name="moatcheck-load-ahead").start()
