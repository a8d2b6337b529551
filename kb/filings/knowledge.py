"""KB4: search one company's filings.

knowledge = CompanyKnowledge("ACME", [filing], settings)
best = knowledge.search("Customers rarely switch", top_k=3)[0]
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from moatcheck.kb.filings.chunks import FilingChunk, chunks_of
from moatcheck.kb.filings.model import Filing, Passage
from moatcheck.kb.search.embedder import shared_embedder
from moatcheck.kb.search.hybrid import best, blend, cosines
from moatcheck.kb.search.lexical import BM25
from moatcheck.kb.search.vectors import Entry, VectorCollection
from moatcheck.settings import Settings

__all__ = ["CompanyKnowledge", "PassageHit"]

BUSINESS_CHUNKS = 80
INDEX_BATCH = 256


@dataclass(frozen=True, slots=True)
class PassageHit:
    filing: Filing
    passage: Passage
    text: str
    """The matching chunk. Prose: a substring of the passage. A table: its head and some rows."""
    score: float
    """From 0 to 1."""


class CompanyKnowledge:
    """Nothing is indexed, loaded or opened before the first search."""

    def __init__(
        self,
        ticker: str,
        filings: Sequence[Filing],
        settings: Settings,
        failed: Sequence[str] = (),
    ) -> None:
        self.ticker = ticker
        self.filings = tuple(filings)
        self.failed = tuple(failed)
        """The names of sources that could not be fetched or read."""
        self._settings = settings
        self._collection = VectorCollection(f"filings {ticker}", settings)

    @property
    def company(self) -> str:
        """Empty if no filing names it."""
        return next((filing.company for filing in self.filings if filing.company), "")

    @property
    def chunk_count(self) -> int:
        return len(self._chunks)

    def shortlist(self, query: str, top_k: int) -> list[PassageHit]:
        """The best passages by their words alone. Loads no model."""
        scores = self._bm25.scores(query)
        return self._hits([(i, scores[i]) for i in best(scores, 10 * top_k) if scores[i]], top_k)

    def search(self, query: str, top_k: int) -> list[PassageHit]:
        """The best passages by words and meaning, best first, each at most once."""
        return self.search_many([query], top_k)[0]

    def search_many(self, queries: Sequence[str], top_k: int) -> list[list[PassageHit]]:
        business = [i for i, (_, c) in enumerate(self._chunks) if c.passage.item == "Item 1"]
        lexical = [self._bm25.scores(query) for query in queries]
        lists = [
            sorted({*business[:BUSINESS_CHUNKS], *(i for i in best(s, 2 * top_k) if s[i])})
            for s in lexical
        ]
        self._collection.vectors([self._entry(i) for i in sorted(set().union(*lists))])
        found = []
        for query, scores, listed in zip(queries, lexical, lists, strict=True):
            if not listed or not query.strip():
                found.append([])
                continue
            vectors = self._collection.vectors([self._entry(i) for i in listed])
            meaning = cosines(vectors, shared_embedder(self._settings).embed([query])[0])
            both = blend(scores[np.array(listed)], meaning, 0.6)
            found.append(self._hits([(listed[i], both[i]) for i in best(both, len(both))], top_k))
        return found

    def complete_index(self, progress: Callable[[int, int], None] | None = None) -> None:
        """Embed every chunk, so that later searches need not. Reports (done, total) chunks."""
        total = self.chunk_count
        for start in range(0, total, INDEX_BATCH):
            end = min(start + INDEX_BATCH, total)
            self._collection.vectors([self._entry(i) for i in range(start, end)])
            if progress:
                progress(end, total)

    @cached_property
    def _chunks(self) -> list[tuple[Filing, FilingChunk]]:
        return [(f, c) for f in self.filings for p in f.passages for c in chunks_of(p)]

    @cached_property
    def _bm25(self) -> BM25:
        return BM25([chunk.embedded_text for _, chunk in self._chunks])

    def _entry(self, position: int) -> Entry:
        filing, chunk = self._chunks[position]
        return Entry(filing.id, chunk.embedded_text)

    def _hits(self, ranked: list[tuple[int, float]], top_k: int) -> list[PassageHit]:
        hits: dict[tuple[str, int], PassageHit] = {}
        for position, score in ranked:
            filing, chunk = self._chunks[position]
            hit = PassageHit(filing, chunk.passage, chunk.text, float(score))
            hits.setdefault((filing.id, chunk.passage.id), hit)
        return list(hits.values())[:top_k]
