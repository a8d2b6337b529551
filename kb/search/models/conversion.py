"""Convert an embedder or a reranker to int8 ONNX: `python -m ...conversion ROLE MODEL FOLDER`.

It runs as a process of its own, so that its memory is given back.
"""

import json
import sys
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from huggingface_hub import snapshot_download
from onnxruntime.quantization import QuantType, quantize_dynamic
from safetensors.numpy import load_file
from tokenizers import Tokenizer

from moatcheck.kb.search.models.bert import bert_network, is_bert
from moatcheck.kb.search.models.model_cache import (
    CLASSIFIER_FILE,
    NETWORK_FILE,
    POOLING_FILE,
    TOKENIZER_FILE,
)
from moatcheck.kb.search.models.tokenizer import save_tokenizer

_POOLINGS = {"mean": "pooling_mode_mean_tokens", "cls": "pooling_mode_cls_token"}
# A reranker's time grows with length, and a passage's point is near its start.
RERANKED_TOKENS = 192


def convert(name: str, folder: Path) -> None:
    source = _file(name, "modules.json").parent
    (folder / POOLING_FILE).write_text(_pooling(source))
    _write(folder, _network(name, _json(source / "config.json")), _tokenizer(source))


def convert_reranker(name: str, folder: Path) -> None:
    """XLM-RoBERTa is BERT with its positions counted from 2, here under a classifier."""
    source = _file(name, "model.safetensors").parent
    config, weights = _json(source / "config.json"), load_file(source / "model.safetensors")
    if config.get("architectures") != ["XLMRobertaForSequenceClassification"]:
        raise ValueError("it is no XLM-RoBERTa cross-encoder")
    body = {key.removeprefix("roberta."): value for key, value in weights.items()}
    positions = "embeddings.position_embeddings.weight"
    body[positions] = body[positions][2:]
    classifier: dict[str, Any] = {k: v for k, v in weights.items() if k.startswith("classifier.")}
    np.savez(folder / CLASSIFIER_FILE, **classifier)
    (folder / POOLING_FILE).write_text("cls")
    _write(folder, bert_network(config, body), _tokenizer(source, RERANKED_TOKENS))


def _write(folder: Path, network: onnx.ModelProto, tokenizer: Tokenizer) -> None:
    save_tokenizer(tokenizer, folder)
    quantize_dynamic(
        network,
        folder / NETWORK_FILE,
        per_channel=True,
        weight_type=QuantType.QInt8,
        # In a file of their own, the weights are mapped into memory and not read.
        use_external_data_format=True,
    )


def _file(name: str, path: str) -> Path:
    """One of the model's files. From the hub, its settings and its tokenizer come with it."""
    folder = Path(name)
    if not folder.is_dir():
        repository = name if "/" in name else f"sentence-transformers/{name}"
        folder = Path(snapshot_download(repository, allow_patterns=["*.json", path]))
    if not (folder / path).is_file():
        raise ValueError(f"it has no {path}")
    return folder / path


def _network(name: str, config: dict[str, Any]) -> onnx.ModelProto:
    if is_bert(config):
        return bert_network(config, load_file(_file(name, "model.safetensors")))
    return onnx.load(_file(name, "onnx/model.onnx"))


def _pooling(source: Path) -> str:
    modules = {m["type"].rpartition(".")[2]: m["path"] for m in _json(source / "modules.json")}
    if others := modules.keys() - {"Transformer", "Pooling", "Normalize"}:
        raise ValueError(f"its {min(others)} module is not supported")
    config = _json(source / modules["Pooling"] / "config.json")
    for mode, flag in _POOLINGS.items():
        if config.get(flag) or config.get("pooling_mode") == mode:
            return mode
    raise ValueError("it pools neither by the mean nor by the first token")


def _tokenizer(source: Path, most_tokens: int = 0) -> Tokenizer:
    tokenizer: Tokenizer = Tokenizer.from_file(str(source / TOKENIZER_FILE))
    tokenizer.no_padding()
    tokenizer.enable_truncation(
        most_tokens
        or _json(source / "sentence_bert_config.json").get("max_seq_length")
        or _json(source / "tokenizer_config.json")["model_max_length"]
    )
    return tokenizer


def _json(file: Path) -> Any:
    return json.loads(file.read_bytes())


if __name__ == "__main__":
    try:
        (convert_reranker if sys.argv[1] == "reranker" else convert)(sys.argv[2], Path(sys.argv[3]))
    except Exception as error:  # The caller shows the last line.
        sys.exit((str(error).strip() or type(error).__name__).splitlines()[0][:200])
