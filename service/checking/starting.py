"""Before a check's first node: the second core embeds the report while the filings are read."""

from contextlib import suppress

from moatcheck.errors import MoatcheckError
from moatcheck.kb.filings.knowledge import CompanyKnowledge
from moatcheck.reading.document import Document
from moatcheck.second_core import ahead, is_standing_by
from moatcheck.service.progress import OnProgress, Progress
from moatcheck.settings import Settings


def prepare(
    report: Document, knowledge: CompanyKnowledge, settings: Settings, on_progress: OnProgress
) -> None:
    from moatcheck.kb.figures.kept import keep_table, recall_table
    from moatcheck.kb.search import shared_embedder
    from moatcheck.pipeline.extract.theses.reading import surely_embedded
    from moatcheck.reading.sentences import sentences

    if is_standing_by():
        with suppress(MoatcheckError):  # The node that needs the model will report it.
            names = (knowledge.ticker, knowledge.company)
            texts = surely_embedded(sentences(report), names, settings)
            ahead(shared_embedder(settings).embed, texts)
    if not recall_table(knowledge.ticker, knowledge.filings, settings):
        on_progress(Progress(f"Reading the figures of {knowledge.ticker}"))
        keep_table(knowledge.ticker, knowledge.filings, settings)
