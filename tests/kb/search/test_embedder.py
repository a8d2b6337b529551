import hashlib
import json
import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import numpy as np
import pytest

from moatcheck.errors import OutsideServiceError
from moatcheck.kb.search import Chunk, Embedder, HybridIndex, export, model_cache, shared_embedder
from moatcheck.settings import Settings

TEXTS = [
    "Members renew at a rate above 90%, year after year.",
    "Net sales | 159,514 | 152,669",
    "同社の物流網は競合が短期間で再現できない。",
    "Customers who have built their work around our software seldom leave. " * 40,
]


def test_the_export_agrees_with_sentence_transformers():
    settings = Settings()
    ours = shared_embedder(settings).embed(TEXTS)
    theirs = export.load_source(settings.embedder).encode(TEXTS, normalize_embeddings=True)
    assert model_cache.export_folder(settings.embedder, settings.model_cache).is_dir()
    assert (ours * theirs).sum(axis=1).min() > 0.98


def test_a_text_has_the_same_vector_alone_and_among_others():
    alone = Embedder(Settings()).embed(TEXTS[:1])
    assert np.array_equal(alone[0], shared_embedder(Settings()).embed(TEXTS)[0])


def test_blank_and_broken_text_can_be_embedded():
    vectors = shared_embedder(Settings()).embed(["", "\ud800 half a character", "a\0b"])
    assert np.linalg.norm(vectors, axis=1) == pytest.approx(1, abs=0.01)


@pytest.fixture
def own_model(tmp_path):
    """A model in a folder, whose vectors are hundreds of units long and which has no export."""
    from sentence_transformers import SentenceTransformer
    from sentence_transformers.sentence_transformer.modules import BoW

    words = ["patents", "stores", "members", "drugs"]
    model = SentenceTransformer(modules=[BoW(words, dict.fromkeys(words, 300.0))], device="cpu")
    model.save(str(tmp_path / "model"), create_model_card=False)
    assert np.linalg.norm(model.encode("patents")) > 100
    return Settings(embedder=str(tmp_path / "model"), model_cache=tmp_path / "models")


def test_unnormalised_vectors_still_rank_the_relevant_chunk_first(own_model):
    chunks = [Chunk("shops", "stores members"), Chunk("pharma", "patents drugs")]
    for _ in ("embedded", "read from Chroma"):
        first, second = HybridIndex("own", chunks, own_model).search("patents", 2)
        assert first.chunk.id == "pharma"
        assert 0 <= second.score < 0.4 < first.score <= 1


@pytest.mark.parametrize("damaged", ["manifest", "length", "content"])
def test_a_damaged_export_is_made_again(damaged, tmp_path, monkeypatch):
    expected = shared_embedder(Settings()).embed(TEXTS[:1])
    sound = model_cache.export_folder(Settings().embedder, Settings().model_cache)
    settings = Settings(model_cache=tmp_path)
    folder = model_cache.export_folder(settings.embedder, tmp_path)
    folder.mkdir(parents=True)
    digest = hashlib.sha256(b"junk").hexdigest()
    manifest = {"sha256": digest, "sizes": {export.NETWORK_FILE: 4 + (damaged == "length")}}
    (folder / export.NETWORK_FILE).write_bytes(b"junk")
    (folder / export.MANIFEST_FILE).write_text(
        "{" if damaged == "manifest" else json.dumps(manifest)
    )

    def link_the_sound_export(name, folder):  # A real export takes half a minute.
        for file in sound.iterdir():
            (folder / file.name).unlink(missing_ok=True)
            (folder / file.name).symlink_to(file)

    monkeypatch.setattr(model_cache, "_export", link_the_sound_export)
    assert np.array_equal(Embedder(settings).embed(TEXTS[:1]), expected)


def test_weights_that_changed_but_would_still_load_are_exported_again(tmp_path, monkeypatch):
    def write(name, folder):
        (folder / export.NETWORK_FILE).write_bytes(b"sound")

    manifest = {"sha256": hashlib.sha256(b"sound").hexdigest(), "sizes": {export.NETWORK_FILE: 5}}
    (tmp_path / export.MANIFEST_FILE).write_text(json.dumps(manifest))
    (tmp_path / export.NETWORK_FILE).write_bytes(b"s0und")
    monkeypatch.setattr(model_cache, "_export", write)
    assert model_cache.ensure_export("acme/model", tmp_path) == manifest["sha256"]
    assert (tmp_path / export.NETWORK_FILE).read_bytes() == b"sound"


def test_a_model_that_cannot_be_downloaded_gets_one_clear_line(tmp_path, monkeypatch):
    class EmptyHub(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_error(404)

        do_HEAD = do_GET

    with HTTPServer(("127.0.0.1", 0), EmptyHub) as hub:
        threading.Thread(target=hub.serve_forever, daemon=True).start()
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{hub.server_port}")
        monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path / "hub"))
        with pytest.raises(OutsideServiceError) as failure:
            Embedder(Settings(embedder="acme/absent", model_cache=tmp_path)).embed(["text"])
        hub.shutdown()
    assert "acme/absent could not be downloaded" in str(failure.value)
    assert "MOATCHECK_EMBEDDER" in str(failure.value)
    assert "\n" not in str(failure.value)


NO_CONNECTION = """
import sys
attempts = []

def refuse(event, arguments):
    if event in ("socket.connect", "socket.getaddrinfo", "socket.sendto", "subprocess.Popen"):
        attempts.append((event, arguments))
        raise OSError("refused by the test")

sys.addaudithook(refuse)
from moatcheck.kb.filings.knowledge import CompanyKnowledge
from moatcheck.kb.filings.model import Filing, Passage
from moatcheck.settings import Settings

filing = Filing("1", "10-K.htm", "10-K", (Passage(0, "We sell anvils."),), ())
knowledge = CompanyKnowledge("ACME", [filing], Settings())
assert knowledge.shortlist("anvils", 1)
assert not {"chromadb", "llama_index", "onnxruntime"} & set(sys.modules)
assert knowledge.search("anvils", 1)

from moatcheck.service import api

assert api.demo().claims.facts
assert not {"torch", "huggingface_hub"} & set(sys.modules)
assert not attempts, attempts
"""


def test_with_the_model_cached_a_whole_check_opens_no_connection_and_loads_no_torch():
    shared_embedder(Settings()).load()
    run = subprocess.run(
        [sys.executable, "-P", "-c", NO_CONNECTION], env=os.environ, capture_output=True, text=True
    )
    assert (run.returncode, run.stderr) == (0, "")
