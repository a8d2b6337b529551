import json
import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from itertools import combinations
from pathlib import Path

import numpy as np
import onnx
import pytest
from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer
from tokenizers.models import WordLevel
from tokenizers.pre_tokenizers import Whitespace

from moatcheck.errors import InputError, OutsideServiceError
from moatcheck.kb.search.hybrid import Chunk, HybridIndex
from moatcheck.kb.search.models import model_cache
from moatcheck.kb.search.models.embedder import Embedder, shared_embedder
from moatcheck.kb.search.models.tokenizer import SavedTokenizer
from moatcheck.settings import Settings

TEXTS = [
    "Members renew at a rate above 90%, year after year.",
    "Net sales | 159,514 | 152,669",
    "同社の物流網は競合が短期間で再現できない。",
    "Customers who have built their work around our software seldom leave. " * 40,
]


def test_the_converted_model_agrees_with_sentence_transformers():
    # Its cosines between each two of the texts, in full precision.
    theirs = [0.253, 0.081, 0.079, 0.177, 0.124, 0.248]
    vectors = shared_embedder(Settings()).embed(TEXTS)
    assert [a @ b for a, b in combinations(vectors, 2)] == pytest.approx(theirs, abs=0.03)


def test_a_text_is_cut_as_by_the_whole_vocabulary():
    settings = Settings()
    shared_embedder(settings).load()
    ours = SavedTokenizer(model_cache.model_folder(settings.embedder, settings.model_cache))
    theirs = Tokenizer.from_file(hf_hub_download(settings.embedder, "tokenizer.json"))
    theirs.no_padding()
    odd = ["Nestlé’s β is ±1.2", "ＲＯＥ１５％、ｶﾀｶﾅ", "\u2e80 😀", "Газпром", "a<s>b <mask>", ""]
    for text in [*TEXTS, *odd]:
        assert ours.ids(text) == theirs.encode(text).ids
        assert ours.ids(TEXTS[0], text) == theirs.encode(TEXTS[0], text).ids


def test_a_text_has_the_same_vector_alone_and_among_others():
    alone = Embedder(Settings()).embed(TEXTS[:1])
    assert np.array_equal(alone[0], shared_embedder(Settings()).embed(TEXTS)[0])


def test_blank_and_broken_text_can_be_embedded():
    vectors = shared_embedder(Settings()).embed(["", "\ud800 half a character", "a\0b"])
    assert np.linalg.norm(vectors, axis=1) == pytest.approx(1, abs=0.01)


@pytest.fixture
def own_model(tmp_path):
    """A tiny model in a folder, of no known architecture, with vectors 300 units long."""
    words = ["[UNK]", "patents", "stores", "members", "drugs"]
    folder = tmp_path / "model"
    (folder / "onnx").mkdir(parents=True)
    (folder / "pooling").mkdir()
    tokenizer = Tokenizer(WordLevel({word: n for n, word in enumerate(words)}, "[UNK]"))
    tokenizer.pre_tokenizer = Whitespace()
    tokenizer.save(str(folder / "tokenizer.json"))
    network = onnx.parser.parse_model("""<ir_version: 8, opset_import: ["": 17]>
        words (int64[1, n] input_ids, int64[1, n] attention_mask) => (float[1, n, 5] tokens) {
            tokens = Gather(table, input_ids)
        }""")
    table = onnx.numpy_helper.from_array(300 * np.eye(5, dtype=np.float32), "table")
    network.graph.initializer.append(table)
    onnx.save(network, folder / "onnx" / "model.onnx")
    for name, content in {
        "config.json": {"model_type": "words"},
        "modules.json": [
            {"type": "Transformer", "path": ""},
            {"type": "Pooling", "path": "pooling"},
        ],
        "pooling/config.json": {"pooling_mode_mean_tokens": True},
        "sentence_bert_config.json": {"max_seq_length": 16},
    }.items():
        (folder / name).write_text(json.dumps(content))
    return Settings(embedder=str(folder), model_cache=tmp_path / "models")


def test_unnormalised_vectors_still_rank_the_relevant_chunk_first(own_model):
    chunks = [Chunk("shops", "stores members"), Chunk("pharma", "patents drugs")]
    for _ in ("embedded", "read from Chroma"):
        first, second = HybridIndex("own", chunks, own_model).search("patents", 2)
        assert first.chunk.id == "pharma"
        assert 0 <= second.score < 0.4 < first.score <= 1


@pytest.mark.parametrize("damaged", [model_cache.DIGEST_FILE, model_cache.NETWORK_FILE])
def test_a_damaged_model_is_converted_again(damaged, own_model):
    expected = Embedder(own_model).embed(["patents"])
    file = model_cache.model_folder(own_model.embedder, own_model.model_cache) / damaged
    sound = file.read_bytes()
    file.write_bytes(sound[:-1] + bytes([sound[-1] ^ 1]))
    assert np.array_equal(Embedder(own_model).embed(["patents"]), expected)
    assert file.read_bytes() == sound


@pytest.mark.parametrize(
    ("file", "content", "cause"),
    [
        ("onnx/model.onnx", None, "it has no onnx/model.onnx"),
        ("modules.json", '[{"type": "models.Dense", "path": ""}]', "Dense module is not supported"),
        ("pooling/config.json", '{"pooling_mode": "max"}', "pools neither"),
    ],
)
def test_a_model_that_cannot_be_run_is_refused_with_the_cause(file, content, cause, own_model):
    path = Path(own_model.embedder, file)
    path.write_text(content) if content else path.unlink()
    with pytest.raises(OutsideServiceError, match=cause):
        Embedder(own_model).embed(["patents"])


def test_a_model_cache_that_cannot_be_written_is_named(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(InputError, match="MOATCHECK_MODEL_CACHE"):
        Embedder(Settings(model_cache=tmp_path / "file")).embed(["text"])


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
assert not {"onnx", "huggingface_hub"} & set(sys.modules)
assert not attempts, attempts
"""


def test_with_the_model_cached_a_whole_check_opens_no_connection():
    shared_embedder(Settings()).load()
    run = subprocess.run(
        [sys.executable, "-P", "-c", NO_CONNECTION], env=os.environ, capture_output=True, text=True
    )
    assert (run.returncode, run.stderr) == (0, "")


def test_a_processor_without_vnni_gives_the_same_vectors(monkeypatch):
    texts = ["Customers rarely switch suppliers.", "自社の物流網が強みである。"]
    usual = Embedder(Settings()).embed(texts)
    monkeypatch.setattr("moatcheck.kb.search.models.embedder._has_vnni", lambda: False)
    assert np.array_equal(Embedder(Settings()).embed(texts), usual)
