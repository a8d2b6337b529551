import numpy as np
import pytest

from moatcheck.kb.search import Embedder
from moatcheck.kb.search.array_files import read_arrays, write_arrays
from moatcheck.kb.search.vectors import Entry, VectorCollection
from moatcheck.settings import Settings

ARRAY = np.arange(1000.0)


@pytest.mark.parametrize(
    "damage",
    [lambda data: b"", lambda data: data[:4000], lambda data: data[:4000] + b"!" + data[4001:]],
)
def test_a_damaged_array_is_never_read(damage, tmp_path):
    path = tmp_path / "kept.npz"
    write_arrays(path, [ARRAY])
    assert np.array_equal(read_arrays(path), [ARRAY])
    path.write_bytes(damage(path.read_bytes()))
    assert read_arrays(path) is None


def test_an_array_that_cannot_be_written_leaves_no_draft(tmp_path):
    (tmp_path / "kept.npz").mkdir()
    write_arrays(tmp_path / "kept.npz", [ARRAY])
    assert [path.name for path in tmp_path.iterdir()] == ["kept.npz"]


def test_a_new_workspace_does_not_embed_shipped_texts_again(tmp_path, monkeypatch):
    entries = [Entry("rule", "A result is not an advantage.")]
    expected = VectorCollection("rules", Settings()).vectors(entries)
    VectorCollection("rules", Settings(home=tmp_path / "a"), shipped=True).vectors(entries)
    monkeypatch.delattr(Embedder, "embed")
    later = VectorCollection("rules", Settings(home=tmp_path / "b"), shipped=True)
    assert np.array_equal(later.vectors(entries), expected)
    assert later.count() == 1
