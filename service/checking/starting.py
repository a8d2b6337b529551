"""Before a check's first node: the second core embeds the report while the filings are read."""

from contextlib import suppress

from moatcheck.errors import MoatcheckError
from moatcheck.kb.filings.knowledge import CompanyKnowledge
from moatcheck.kb.search import shared_embedder
from moatcheck.reading.document import Document
from moatcheck.reading.sentences import sentences
from moatcheck.second_core import ahead, is_standing_by
from moatcheck.service.filings.stored import with_figures
from moatcheck.service.progress import OnProgress
from moatcheck.settings import Settings


def prepare(
    report: Document, knowledge: CompanyKnowledge, settings: Settings, on_progress: OnProgress
) -> None:
    if is_standing_by():
        with suppress(MoatcheckError):  # The node that needs the model will report it.
            _embed_ahead(report, (knowledge.ticker, knowledge.company), settings)
    with_figures(knowledge, settings, on_progress)


def _embed_ahead(report: Document, own_names: tuple[str, str], settings: Settings) -> None:
    embedder = shared_embedder(settings)
    # On first use this converts the model, here, where the user sees it and can stop it.
    if embedder.fingerprint:
        ahead(embedder.embed, [""])  # It loads while the sentences are chosen.
    from moatcheck.pipeline.extract.theses.reading import surely_embedded

    ahead(embedder.embed, surely_embedded(sentences(report), own_names, settings))
