"""A named collection of embedded texts in Chroma."""

import hashlib
import re
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from moatcheck.kb.search.chroma import embedded_folder, with_chroma
from moatcheck.kb.search.embedder import encodable, on_grid, shared_embedder
from moatcheck.kb.search.encoders import Vectors
from moatcheck.kb.search.kept import kept_vectors
from moatcheck.settings import Settings

if TYPE_CHECKING:
    from chromadb.api import ClientAPI

# Well under the 5,461 records that Chroma takes in one call.
BATCH = 2_000


class Entry(NamedTuple):
    source: str
    """What it came from, such as a filing's id. A source's entries are dropped together."""
    text: str

    @property
    def id(self) -> str:
        """By content, so that changed text never meets an old vector, and adding is upserting."""
        return hashlib.sha256(encodable(f"{self.source}\n{self.text}").encode()).hexdigest()[:32]

    @property
    def storable_text(self) -> str:
        return encodable(self.text).replace("\0", " ")


Record = tuple[Entry, Vectors]


class VectorCollection:
    """A cache: whatever Chroma lacks is embedded and added. Opens nothing until it is used."""

    def __init__(self, name: str, settings: Settings, *, shipped: bool = False) -> None:
        """`shipped` texts come with moatcheck, so all workspaces can share their vectors."""
        # Chroma refuses names such as `V` and `BRK/B`.
        readable = re.sub(r"[^a-z0-9]+", "-", name.lower())[:40]
        digest = hashlib.sha256(encodable(name).encode()).hexdigest()[:8]
        self._name = f"moatcheck-{readable}-{digest}"
        self._settings = settings
        self._shipped = shipped
        self._stored: set[Entry] = set()
        # By text alone: a filing repeats much of last year's, which need not be embedded again.
        self._vectors: dict[str, Vectors] = {}

    def vectors(self, entries: Sequence[Entry]) -> Vectors:
        """One row for each entry: the same whether it was stored or has just been embedded."""
        self._fill(entries, _add_rows)
        if not entries:
            return np.zeros((0, 0), dtype=np.float32)
        return np.stack([self._vectors[entry.text] for entry in entries])

    def index(self, entries: Sequence[Entry]) -> None:
        """Store them ahead of any search."""
        self._fill(entries, _add_nodes)

    def missing(self, entries: Sequence[Entry]) -> list[Entry]:
        """Those that Chroma lacks, each once."""
        if wanted := [entry for entry in dict.fromkeys(entries) if entry not in self._stored]:
            found = self._read(wanted)
            self._vectors.update({entry.text: vector for entry, vector in found.items()})
            self._stored.update(found)
        return [entry for entry in wanted if entry not in self._stored]

    def count(self) -> int:
        """How many vectors Chroma holds."""
        if self._is_absent():
            return 0
        name = self._versioned_name()
        return with_chroma(self._name, self._settings, lambda db: _open(db, name).count()) or 0

    def drop(self, source: str) -> None:
        """Delete a source's texts and vectors, whichever model embedded them."""

        def delete(client: "ClientAPI") -> None:
            for collection in client.list_collections():
                if collection.name.startswith(f"{self._name}-"):
                    _store(collection).delete(source)

        if not self._is_absent():
            with_chroma(self._name, self._settings, delete)

    def _is_absent(self) -> bool:
        settings = self._settings
        return not settings.chroma_url and not embedded_folder(self._name, settings).exists()

    def _versioned_name(self) -> str:
        return f"{self._name}-{shared_embedder(self._settings).fingerprint}"

    def _read(self, entries: list[Entry]) -> dict[Entry, Vectors]:
        if self._is_absent():
            return {}
        name = self._versioned_name()
        by_id = {entry.id: entry for entry in entries}
        ids = list(by_id)

        def read(client: "ClientAPI") -> dict[Entry, Vectors]:
            # llama-index's own `get_nodes` leaves the embeddings out.
            collection = _open(client, name)
            found = {}
            for start in range(0, len(ids), BATCH):
                rows = collection.get(ids[start : start + BATCH], include=["embeddings"])
                for row_id, row in zip(rows["ids"], rows["embeddings"], strict=True):
                    if not abs(np.linalg.norm(row) - 1) < 0.01:
                        raise ValueError(f"the collection {name} holds a damaged vector")
                    found[by_id[row_id]] = on_grid(row)
            return found

        return with_chroma(self._name, self._settings, read) or {}

    def _fill(self, entries: Sequence[Entry], add: Callable[[Any, list[Record]], None]) -> None:
        if not (missing := self.missing(entries)):
            return
        if texts := [entry.text for entry in missing if entry.text not in self._vectors]:
            self._vectors.update(zip(texts, self._embed(texts), strict=True))
        # A vector of zeros has no direction, and would be read back as damage.
        records = [
            (entry, vector) for entry in missing if (vector := self._vectors[entry.text]).any()
        ]
        name = self._versioned_name()

        def write(client: "ClientAPI") -> None:
            collection = _open(client, name)
            for start in range(0, len(records), BATCH):
                add(collection, records[start : start + BATCH])

        with_chroma(self._name, self._settings, write)
        self._stored.update(missing)

    def _embed(self, texts: list[str]) -> Vectors:
        if self._shipped:
            return kept_vectors(texts, self._settings).astype(np.float32)
        return shared_embedder(self._settings).embed(texts)


def _add_nodes(collection: Any, records: list[Record]) -> None:
    """Through llama-index, whose import a whole filing's indexing can afford."""
    from llama_index.core.schema import NodeRelationship, RelatedNodeInfo, TextNode

    nodes = [
        TextNode(
            id_=entry.id,
            text=entry.storable_text,
            embedding=vector.tolist(),
            relationships={NodeRelationship.SOURCE: RelatedNodeInfo(node_id=entry.source)},
        )
        for entry, vector in records
    ]
    _store(collection).add(nodes)


def _add_rows(collection: Any, records: list[Record]) -> None:
    """Rows that llama-index reads and drops as its own, without the 1.5 s of importing it."""
    collection.add(
        ids=[entry.id for entry, _ in records],
        documents=[entry.storable_text for entry, _ in records],
        embeddings=[vector for _, vector in records],
        metadatas=[{"document_id": entry.source} for entry, _ in records],
    )


def _open(client: "ClientAPI", name: str) -> Any:
    # Chroma's own embedding function would download a model.
    return client.get_or_create_collection(
        name, configuration={"hnsw": {"space": "cosine"}}, embedding_function=None
    )


def _store(collection: Any) -> Any:
    from llama_index.vector_stores.chroma import ChromaVectorStore

    return ChromaVectorStore(chroma_collection=collection)
