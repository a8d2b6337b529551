"""Hybrid search: BM25 beside sentence embeddings that llama-index retrieves from Chroma.

For example:

    index = HybridIndex("rules", [Chunk("r1", "A result is not an advantage.")], settings)
    best = index.search("Margins are high", top_k=5)[0]
"""
