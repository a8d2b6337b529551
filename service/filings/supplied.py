"""Read the filings that a user has supplied, before anything is stored."""

import importlib
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from moatcheck.kb.filings.cache import load_filing
from moatcheck.kb.filings.model import Filing
from moatcheck.kb.search import shared_embedder
from moatcheck.service.filings.parse_ahead import parse_ahead
from moatcheck.service.progress import OnProgress, Progress
from moatcheck.service.uploads import Upload
from moatcheck.settings import Settings


@dataclass(frozen=True, slots=True)
class Supplied:
    """A filing that has been read, but not yet stored."""

    filing: Filing
    data: bytes


def parse_uploads(
    uploads: Sequence[Upload], settings: Settings, on_progress: OnProgress, *, to_search: bool
) -> list[Supplied]:
    """If they are `to_search`, the model for that is loaded in the meantime."""
    files = [(upload.name, upload.data) for upload in uploads]
    parse_ahead(files, settings, _pending_loads(settings) if to_search else None, on_progress)
    supplied = []
    for name, data in files:
        on_progress(Progress(f"Reading {name}"))
        supplied.append(Supplied(load_filing(name, data, settings), data))
    return supplied


def most_telling_first(supplied: Sequence[Supplied]) -> list[Filing]:
    """A filing that names its company can vouch for one that gives only a CIK or a name."""
    return sorted((item.filing for item in supplied), key=lambda f: (not f.tickers, not f.cik))


def _pending_loads(settings: Settings) -> Callable[[], None] | None:
    """What is worth doing while another process parses. None once it has been done."""

    def load() -> None:
        # A download can wait until the input is known to be good.
        if shared_embedder(settings).is_cached:
            shared_embedder(settings).load()
        importlib.import_module("moatcheck.pipeline.workflow")

    return None if "chromadb" in sys.modules else load
