"""Rank a small set of chunks by their words and their meaning together."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from moatcheck.kb.search.lexical import BM25
from moatcheck.kb.search.postings import Scores
from moatcheck.kb.search.vectors import StoredText, VectorCollection, VectorSearch
from moatcheck.settings import Settings

# Meaning counts for more, since a claim is seldom in the words of the rule that it falls under.
LEXICAL_WEIGHT = 0.4


@dataclass(frozen=True, slots=True)
class Chunk:
    id: str
    text: str
    """The embedder reads only its start (128 tokens by default), so put the gist first."""
    title: str = ""


@dataclass(frozen=True, slots=True)
class Hit:
    chunk: Chunk
    score: float
    """From 0 to 1."""


class HybridIndex:
    """Every chunk is embedded, on the first search."""

    def __init__(
        self, name: str, chunks: Sequence[Chunk], settings: Settings, *, shipped: bool = False
    ) -> None:
        self.chunks = tuple(chunks)
        self._collection = VectorCollection(name, settings, shipped=shipped)

    def search(self, query: str, top_k: int) -> list[Hit]:
        return self.search_many([query], top_k)[0]

    def search_many(self, queries: Sequence[str], top_k: int) -> list[list[Hit]]:
        """The best chunks for each query, best first. A blank query finds nothing."""
        asked = [query for query in dict.fromkeys(queries) if query.strip()]
        hits: dict[str, list[Hit]] = {}
        if asked and self.chunks:
            entries = [StoredText(chunk.id, chunk.text) for chunk in self.chunks]
            found = self._collection.nearest(
                [VectorSearch(q, entries, len(entries)) for q in asked]
            )
            for query, near in zip(asked, found, strict=True):
                scores = blend(self._bm25.scores(query), cosines(near, entries), LEXICAL_WEIGHT)
                hits[query] = [Hit(self.chunks[i], float(scores[i])) for i in best(scores, top_k)]
        return [list(hits.get(query, ())) for query in queries]

    @cached_property
    def _bm25(self) -> BM25:
        return BM25([chunk.text for chunk in self.chunks])


def cosines(near: Mapping[StoredText, float], entries: Sequence[StoredText]) -> Scores:
    """From 0 to 1: an opposite meaning is no better than an unrelated one."""
    return np.clip([near.get(entry, 0.0) for entry in entries], 0, 1)


def blend(lexical: Scores, semantic: Scores, lexical_weight: float) -> Scores:
    return np.round(lexical_weight * lexical + (1 - lexical_weight) * semantic, 6)


def best(scores: Scores, count: int) -> list[int]:
    """The positions of the highest scores. Of equals, the earlier comes first."""
    return [int(position) for position in np.argsort(-scores, kind="stable")[: max(count, 0)]]
