import numpy as np
import pytest

from moatcheck.kb.cache_files import read_sound, write_whole
from moatcheck.kb.search.models.embedder import Embedder
from moatcheck.kb.search.vectors import StoredText, VectorCollection
from moatcheck.settings import Settings

DATA = np.arange(1000.0).tobytes()


@pytest.mark.parametrize(
    "damage",
    [lambda data: b"", lambda data: data[:4000], lambda data: data[:4000] + b"!" + data[4001:]],
)
def test_a_damaged_file_is_never_read(damage, tmp_path):
    path = tmp_path / "kept"
    write_whole(path, lambda: DATA, "it")
    assert read_sound(path) == DATA
    path.write_bytes(damage(path.read_bytes()))
    assert read_sound(path) is None


def test_a_file_that_cannot_be_written_leaves_no_draft(tmp_path):
    (tmp_path / "kept").mkdir()
    write_whole(tmp_path / "kept", lambda: DATA, "it")
    assert [path.name for path in tmp_path.iterdir()] == ["kept"]


def test_a_new_workspace_does_not_embed_shipped_texts_again(tmp_path, monkeypatch):
    entries = [StoredText("rule", "A result is not an advantage.")]
    expected = VectorCollection("rules", Settings()).vectors(entries)
    VectorCollection("rules", Settings(home=tmp_path / "a"), shipped=True).vectors(entries)
    monkeypatch.delattr(Embedder, "embed")
    later = VectorCollection("rules", Settings(home=tmp_path / "b"), shipped=True)
    assert np.array_equal(later.vectors(entries), expected)
    assert later.count() == 1
