"""Embed on a second core what a check will search. onnxruntime works without the GIL."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from moatcheck.errors import MoatcheckError
from moatcheck.kb.filings.knowledge import CompanyKnowledge
from moatcheck.kb.search import shared_embedder
from moatcheck.settings import Settings


@contextmanager
def embedding_ahead(knowledge: CompanyKnowledge | None, settings: Settings) -> Iterator[None]:
    """While the block runs, load the embedder and embed what `knowledge` is likely to need."""
    ended = threading.Event()

    def work() -> None:
        with suppress(MoatcheckError):  # The node that needs the model will report it.
            embedder = shared_embedder(settings)
            embedder.load()
            # From the last, since a search that catches up starts from the first.
            for text in reversed(knowledge.likely_to_embed() if knowledge else []):
                if ended.is_set():
                    return
                embedder.embed([text])

    threading.Thread(target=work, name="moatcheck-embed-ahead").start()
    try:
        yield
    finally:
        ended.set()
