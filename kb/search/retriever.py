"""llama-index over a Chroma collection. Importing it takes over a second."""

import math
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from llama_index.core import MockEmbedding, QueryBundle, VectorStoreIndex
from llama_index.core.schema import NodeRelationship, RelatedNodeInfo, TextNode
from llama_index.vector_stores.chroma import ChromaVectorStore

from moatcheck.kb.search.models.embedder import Vectors

if TYPE_CHECKING:
    from moatcheck.kb.search.vectors import StoredText

# Every node and query brings its vector. Left unset, llama-index would load OpenAI's embedder
# and a sentence splitter.
_UNUSED = MockEmbedding(embed_dim=1)


def add(collection: Any, vectors: Mapping["StoredText", Vectors]) -> None:
    nodes: list[Any] = [
        TextNode(
            id_=entry.id,
            text=entry.storable_text,
            embedding=vector.tolist(),
            relationships={NodeRelationship.SOURCE: RelatedNodeInfo(node_id=entry.source)},
        )
        for entry, vector in vectors.items()
    ]
    ChromaVectorStore(chroma_collection=collection).add(nodes)


def index_of(collection: Any) -> VectorStoreIndex:
    store = ChromaVectorStore(chroma_collection=collection)
    return VectorStoreIndex.from_vector_store(store, _UNUSED, transformations=[_UNUSED])


def retrieve(
    index: VectorStoreIndex, query: Vectors, ids: list[str], top_k: int
) -> list[tuple[str, float]]:
    """Of the nodes with these ids, the nearest, each with its cosine."""
    if not ids or top_k < 1:
        return []
    retriever = index.as_retriever(similarity_top_k=top_k, vector_store_kwargs={"ids": ids})
    # The store scores a node by exp(-distance). Rounding keeps float32 noise from ordering them.
    found = [
        (hit.node_id, round(1 + math.log(hit.get_score()), 4))
        for hit in retriever.retrieve(QueryBundle("", embedding=query.tolist()))
    ]
    return sorted(found, key=lambda pair: (-pair[1], pair[0]))
