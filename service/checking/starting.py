"""Before a check's first node: the second core embeds the report while the filings are read."""

from contextlib import suppress

from moatcheck.errors import MoatcheckError
from moatcheck.kb.filings.knowledge import CompanyKnowledge, filings_collection
from moatcheck.kb.search.models.embedder import shared_embedder
from moatcheck.kb.search.vectors import VectorCollection
from moatcheck.reading.document import Document
from moatcheck.reading.sentences import sentences
from moatcheck.second_core import ahead, is_standing_by, stand_down
from moatcheck.service.filings.stored import MANY_FILINGS, with_figures
from moatcheck.service.progress import OnProgress
from moatcheck.settings import Settings

# In characters. A longer one unpacks most of a kept table, so many filings leave no memory for a
# second process.
LONG_REPORT = 10_000


def prepare(
    report: Document, knowledge: CompanyKnowledge, settings: Settings, on_progress: OnProgress
) -> None:
    if len(knowledge.filings) > MANY_FILINGS and len(report.text) > LONG_REPORT:
        stand_down()
    if is_standing_by():
        with suppress(MoatcheckError):  # The node that needs the model will report it.
            _search_ahead(report, knowledge, settings)
    with_figures(knowledge, settings, on_progress)


def _search_ahead(report: Document, knowledge: CompanyKnowledge, settings: Settings) -> None:
    embedder = shared_embedder(settings)
    # On first use this converts the model, here, where the user sees it and can stop it.
    if embedder.fingerprint:
        ahead(embedder.embed, [""])  # It loads while the sentences are chosen.
    from moatcheck.kb.figures.kept import recall_table
    from moatcheck.kb.rulebook.index import COLLECTION
    from moatcheck.pipeline.extract.theses.reading import surely_embedded

    texts = surely_embedded(sentences(report), (knowledge.ticker, knowledge.company), settings)
    # Reading the figures takes longer than embedding, so it keeps a core to itself.
    busy_cores = 0 if recall_table(knowledge.ticker, knowledge.filings, settings) else 1
    ahead(embedder.embed, texts, busy_cores)
    ahead(filings_collection(knowledge.ticker, settings).create)
    ahead(VectorCollection(COLLECTION, settings).create)
