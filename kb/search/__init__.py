"""Hybrid search: BM25 beside sentence embeddings that llama-index retrieves from Chroma.

For example:

    index = HybridIndex("rules", [Chunk("r1", "A result is not an advantage.")], settings)
    best = index.search("Margins are high", top_k=5)[0]
"""

from moatcheck.kb.search.hybrid import Chunk, Hit, HybridIndex
from moatcheck.kb.search.lexical import BM25, tokenize
from moatcheck.kb.search.models.embedder import Embedder, shared_embedder

__all__ = ["BM25", "Chunk", "Embedder", "Hit", "HybridIndex", "shared_embedder", "tokenize"]
