"""A process's first check spends seconds on imports. The filings are read on a second core then."""

import importlib
import sys
import threading
from collections.abc import Sequence
from contextlib import suppress

from moatcheck.errors import MoatcheckError
from moatcheck.kb.filings.knowledge import CompanyKnowledge
from moatcheck.pipeline.engine import local_engine
from moatcheck.service.filings.second_core import SecondCore
from moatcheck.service.filings.supplied import parse_ahead
from moatcheck.service.progress import OnProgress, Progress
from moatcheck.service.uploads import Upload
from moatcheck.settings import Settings

_RETRIEVER = "moatcheck.kb.search.retriever"
# Fewer are read in less time than a process takes to start.
MANY_FIGURES = 500


def parse_while_loading(
    uploads: Sequence[Upload], settings: Settings, on_progress: OnProgress, core: SecondCore
) -> None:
    if _RETRIEVER not in sys.modules:
        parse_ahead(uploads, settings, on_progress, core, meanwhile=_import_first_half)


def tabulate_while_loading(
    knowledge: CompanyKnowledge, settings: Settings, on_progress: OnProgress, core: SecondCore
) -> None:
    from moatcheck.kb.figures.kept import keep_table, recall_table

    threading.Thread(target=_load_embedder, args=[settings], name="moatcheck-embedder").start()
    company = (knowledge.ticker, knowledge.filings, settings)
    if recall_table(*company):
        return
    on_progress(Progress(f"Reading the figures of {knowledge.ticker}"))
    is_large = any(len(filing.figures) >= MANY_FIGURES for filing in knowledge.filings)
    if is_large and _RETRIEVER not in sys.modules:
        with core.running(keep_table, *company):
            _import_first_half()
            importlib.import_module(_RETRIEVER)
    keep_table(*company)


def _import_first_half() -> None:
    """It takes about as long as parsing a 10-K. llama-index takes as long as its fact table."""
    importlib.import_module("moatcheck.pipeline.workflow")
    importlib.import_module("chromadb")
    local_engine()


def _load_embedder(settings: Settings) -> None:
    from moatcheck.kb.search import shared_embedder

    with suppress(MoatcheckError):  # The node that needs the model will report it.
        shared_embedder(settings).load()
