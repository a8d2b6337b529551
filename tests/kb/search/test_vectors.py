import shutil
import subprocess
import sys

import numpy as np
import pytest

from moatcheck.errors import InputError, OutsideServiceError
from moatcheck.kb.search.hybrid import Chunk, HybridIndex
from moatcheck.kb.search.models.embedder import Embedder, shared_embedder
from moatcheck.kb.search.vectors import StoredText, VectorCollection, VectorSearch
from moatcheck.settings import Settings

ENTRIES = [
    StoredText("a", "We own 40 patents."),
    StoredText("a", "Stores"),
    StoredText("b", "会員制"),
]


def forbid_embedding(monkeypatch):
    def embed(self, texts):
        assert not texts, "embedded again"
        return np.zeros((0, 0))

    monkeypatch.setattr(Embedder, "embed", embed)


def test_stored_vectors_come_back_exactly_and_are_not_embedded_again(monkeypatch):
    fresh = VectorCollection("V", Settings()).vectors(ENTRIES)
    forbid_embedding(monkeypatch)
    assert np.array_equal(VectorCollection("V", Settings()).vectors(ENTRIES), fresh)


def test_names_that_chroma_refuses_or_that_look_alike_get_collections_of_their_own():
    for count, name in enumerate(["BRK/B", "BRK.B", "../トヨタ"], start=1):
        VectorCollection(name, Settings()).vectors(ENTRIES[:count])
        assert VectorCollection(name, Settings()).count() == count


def test_dropping_a_source_leaves_the_others():
    collection = VectorCollection("V", Settings())
    collection.vectors(ENTRIES)
    collection.drop("a")
    assert collection.count() == 1


def nearest(collection, among=ENTRIES):
    return collection.nearest([VectorSearch("特許を持つ", among, 2)])[0]


def test_a_search_gives_cosines_nearest_first_and_only_among_the_entries_named():
    collection = VectorCollection("V", Settings())
    found = nearest(collection)
    cosines = collection.vectors(list(found)) @ shared_embedder(Settings()).embed(["特許を持つ"])[0]
    assert (len(found), next(iter(found))) == (2, ENTRIES[0])
    assert list(found.values()) == pytest.approx(cosines, abs=1e-3)
    assert set(nearest(collection, ENTRIES[1:])) == set(ENTRIES[1:])


def test_a_search_is_the_same_after_the_cache_has_been_deleted_under_it(home):
    collection = VectorCollection("V", Settings())
    before = nearest(collection)
    shutil.rmtree(home / "cache")
    assert nearest(collection) == before


def test_a_text_that_another_source_has_stored_is_not_embedded_again(monkeypatch):
    (stored,) = VectorCollection("V", Settings()).vectors(ENTRIES[:1])
    forbid_embedding(monkeypatch)
    collection = VectorCollection("V", Settings())
    _, repeated = collection.vectors([ENTRIES[0], StoredText("later", ENTRIES[0].text)])
    assert np.array_equal(repeated, stored)
    collection.drop("a")
    assert collection.count() == 1


def test_a_chunk_whose_text_changed_is_found_by_its_new_text():
    other = Chunk("other", "Dividends were paid in March.")
    HybridIndex("rules", [Chunk("r", "Dividends"), other], Settings()).search("dividends", 1)
    index = HybridIndex("rules", [other, Chunk("r", "Patents protect our drugs.")], Settings())
    assert index.search("医薬品の特許", 1)[0].chunk.id == "r"
    assert index.search("  ", 1) == []


def overwrite(folder):
    for file in folder.rglob("*"):
        if file.is_file():
            file.write_bytes(b"junk" * 1000)


def truncate(folder):
    database = folder / "chroma.sqlite3"
    database.write_bytes(database.read_bytes()[:20_000])


def damage_the_index(folder):
    for index in folder.iterdir():
        if index.is_dir():
            overwrite(index)


def kill_a_writer(folder):
    folder.with_name(f"{folder.name}.open").touch()


def replace_by_a_file(folder):
    shutil.rmtree(folder)
    folder.touch()


@pytest.mark.parametrize(
    "damage",
    [shutil.rmtree, overwrite, truncate, damage_the_index, kill_a_writer, replace_by_a_file],
)
def test_a_damaged_cache_is_rebuilt(damage, home):
    expected = VectorCollection("V", Settings()).vectors(ENTRIES)
    damage(next(path for path in (home / "cache" / "chroma").iterdir() if path.is_dir()))
    collection = VectorCollection("V", Settings())
    assert np.array_equal(collection.vectors(ENTRIES), expected)
    assert collection.count() == len(ENTRIES)


def test_a_cache_that_cannot_be_written_only_costs_time(home, caplog):
    home.mkdir(exist_ok=True)
    (home / "cache").touch()
    assert len(VectorCollection("V", Settings()).vectors(ENTRIES)) == len(ENTRIES)
    assert next(iter(nearest(VectorCollection("V", Settings())))) == ENTRIES[0]
    assert "Cannot use the vector cache" in caplog.text


WRITER = """
import sys
from moatcheck.kb.search.vectors import StoredText, VectorCollection
from moatcheck.settings import Settings

collection = VectorCollection("shared", Settings())
collection.vectors([StoredText("both", "warm")])
print(flush=True)
sys.stdin.readline()
for batch in range(5):
    collection.vectors([StoredText(sys.argv[1], f"{batch} {n}") for n in range(12)])
"""


def test_two_processes_writing_at_once_lose_nothing(monkeypatch):
    shared_embedder(Settings()).load()
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    writers = [subprocess.Popen([sys.executable, "-P", "-c", WRITER, n], **pipes) for n in "ab"]
    for writer in writers:
        writer.stdout.readline()
    for writer in writers:
        writer.stdin.close()
    assert [writer.wait(timeout=300) for writer in writers] == [0, 0]
    forbid_embedding(monkeypatch)
    written = [StoredText(s, f"{batch} {n}") for s in "ab" for batch in range(5) for n in range(12)]
    assert len(VectorCollection("shared", Settings()).vectors(written)) == 120


def test_a_chroma_server_holds_the_vectors_and_is_named_when_it_stops(
    chroma_server, home, monkeypatch
):
    url, server = chroma_server
    settings = Settings(chroma_url=url)
    fresh = VectorCollection("V", settings).vectors(ENTRIES)
    assert next(iter(nearest(VectorCollection("V", settings)))) == ENTRIES[0]
    forbid_embedding(monkeypatch)
    assert np.array_equal(VectorCollection("V", settings).vectors(ENTRIES), fresh)
    assert not (home / "cache" / "chroma").exists()
    server.kill()
    server.wait()
    with pytest.raises(OutsideServiceError, match=r"Chroma server at 127\.0\.0\.1:\d+ failed"):
        VectorCollection("V", settings).vectors(ENTRIES)


def test_a_chroma_url_that_is_no_web_address_is_refused():
    with pytest.raises(InputError, match="MOATCHECK_CHROMA_URL"):
        VectorCollection("V", Settings(chroma_url="chroma")).vectors(ENTRIES)
