"""A named collection of embedded texts in Chroma, and searches of it."""

import hashlib
import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from moatcheck.kb.search.chroma import embedded_folder, in_memory, with_chroma
from moatcheck.kb.search.kept import kept_vectors
from moatcheck.kb.search.models.embedder import Vectors, encodable, on_grid, shared_embedder
from moatcheck.second_core import on_second_core
from moatcheck.settings import Settings

if TYPE_CHECKING:
    from chromadb.api import ClientAPI

# Well under the 5,461 records that Chroma takes in one call.
BATCH = 2_000


class StoredText(NamedTuple):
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


class VectorSearch(NamedTuple):
    query: str
    among: Sequence[StoredText]
    """Only these are searched, so the answer does not depend on what else is stored."""
    top_k: int


class VectorCollection:
    """Whatever Chroma lacks is embedded and added. Opens nothing until it is used."""

    def __init__(self, name: str, settings: Settings, *, shipped: bool = False) -> None:
        """`shipped` texts come with moatcheck, so all workspaces can share their vectors."""
        # Chroma refuses names such as `V` and `BRK/B`.
        readable = re.sub(r"[^a-z0-9]+", "-", name.lower())[:40]
        digest = hashlib.sha256(encodable(name).encode()).hexdigest()[:8]
        self._name = f"moatcheck-{readable}-{digest}"
        self._settings = settings
        self._shipped = shipped
        self._stored: set[StoredText] = set()
        # By text alone: a filing repeats much of last year's, which need not be embedded again.
        self._vectors: dict[str, Vectors] = {}

    @on_second_core
    def nearest(self, searches: Sequence[VectorSearch]) -> list[dict[StoredText, float]]:
        """For each search, the entries nearest in meaning with their cosines, nearest first."""
        entries = list(dict.fromkeys(entry for search in searches for entry in search.among))
        if not entries:
            return [{} for _ in searches]
        from moatcheck.kb.search.retriever import index_of, retrieve

        # Shipped texts have their vectors in a file, which is quicker to read than Chroma.
        self._embed(entries if self._shipped else self.missing(entries))
        queries = shared_embedder(self._settings).embed([search.query for search in searches])
        name = self._versioned_name()

        def search_all(client: "ClientAPI") -> list[dict[StoredText, float]]:
            collection = _open(client, name)
            # All of them, since the cache may have been deleted or rebuilt since it was read.
            stored = self._store(collection, entries)
            index, found = index_of(collection), []
            for search, query in zip(searches, queries, strict=True):
                by_id = {entry.id: entry for entry in search.among if entry in stored}
                near = retrieve(index, query, list(by_id), search.top_k)
                found.append({by_id[node]: cosine for node, cosine in near})
            return found

        return with_chroma(self._name, self._settings, search_all) or in_memory(search_all)

    def create(self) -> None:
        """Make a missing database now. That takes longer than the first search of it."""
        if self._is_absent():
            name = self._versioned_name()
            with_chroma(self._name, self._settings, lambda db: _open(db, name))

    def vectors(self, entries: Sequence[StoredText]) -> Vectors:
        """One row for each entry: the same whether it was stored or has just been embedded."""
        if missing := self.missing(entries):
            self._embed(missing)
            name = self._versioned_name()
            with_chroma(
                self._name, self._settings, lambda db: self._store(_open(db, name), missing)
            )
        if not entries:
            return np.zeros((0, 0), dtype=np.float32)
        return np.stack([self._vectors[entry.text] for entry in entries])

    def missing(self, entries: Sequence[StoredText]) -> list[StoredText]:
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
                    collection.delete(where={"document_id": source})

        if not self._is_absent():
            with_chroma(self._name, self._settings, delete)

    def _is_absent(self) -> bool:
        settings = self._settings
        return not settings.chroma_url and not embedded_folder(self._name, settings).exists()

    def _versioned_name(self) -> str:
        return f"{self._name}-{shared_embedder(self._settings).fingerprint}"

    def _read(self, entries: list[StoredText]) -> dict[StoredText, Vectors]:
        if self._is_absent():
            return {}
        name = self._versioned_name()
        by_id = {entry.id: entry for entry in entries}
        ids = list(by_id)

        def read(client: "ClientAPI") -> dict[StoredText, Vectors]:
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

    def _embed(self, entries: Sequence[StoredText]) -> None:
        if texts := [entry.text for entry in entries if entry.text not in self._vectors]:
            if self._shipped:
                vectors = kept_vectors(texts, self._settings).astype(np.float32)
            else:
                vectors = shared_embedder(self._settings).embed(texts)
            self._vectors.update(zip(texts, vectors, strict=True))

    def _store(self, collection: Any, entries: Sequence[StoredText]) -> set[StoredText]:
        """Add those that the collection lacks. Gives those that it then holds."""
        from moatcheck.kb.search.retriever import add

        # A vector of zeros has no direction, and would be read back as damage.
        usable = [entry for entry in entries if self._vectors[entry.text].any()]
        for start in range(0, len(usable), BATCH):
            lacking = {entry.id: entry for entry in usable[start : start + BATCH]}
            for held in collection.get(list(lacking), include=[])["ids"]:
                del lacking[held]
            add(collection, {entry: self._vectors[entry.text] for entry in lacking.values()})
        self._stored.update(entries)
        return set(usable)


def _open(client: "ClientAPI", name: str) -> Any:
    # Chroma's own embedding function would download a model.
    return client.get_or_create_collection(
        name, configuration={"hnsw": {"space": "cosine"}}, embedding_function=None
    )
