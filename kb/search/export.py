"""Export a sentence-transformers model to int8 ONNX: `python -m ...export MODEL FOLDER`.

It runs as a process of its own, so that torch's memory and chatter stay out of the caller's.
"""

import hashlib
import json
import sys
from pathlib import Path
from typing import Any

NETWORK_FILE = "model.onnx"
TOKENIZER_FILE = "tokenizer.json"
MANIFEST_FILE = "manifest.json"

EXIT_NOT_LOADED = 3
EXIT_UNSUPPORTED = 4

# A sound per-channel export scores about 0.99; a wrong tokenizer or pooling scores far less.
MIN_COSINE = 0.97
PROBES = (
    "Revenue",
    "Operating margin rose to 31.4% in fiscal 2024, from 28.0% a year earlier.",
    "規模の経済と高いスイッチングコストが競争優位の源泉である。",
    "Our distribution network delivers parts to each store several times a day. " * 60,
)


def load_source(name: str) -> Any:
    """The sentence-transformers model, from the local cache if it is there."""
    from sentence_transformers import SentenceTransformer

    try:
        model = SentenceTransformer(name, device="cpu", local_files_only=True)
    except (OSError, ValueError):
        model = SentenceTransformer(name, device="cpu")
    return model.float().eval()


def export(model: Any, folder: Path) -> None:
    """Write the files that `OnnxEncoder` reads. Raises ValueError if it disagrees with `model`."""
    from moatcheck.kb.search.encoders import OnnxEncoder

    _write_network(model, folder)
    tokenizer = model.tokenizer.backend_tokenizer
    tokenizer.no_padding()
    tokenizer.enable_truncation(model.max_seq_length)
    tokenizer.save(str(folder / TOKENIZER_FILE), pretty=False)

    encoder = OnnxEncoder(folder)
    expected = model.encode(list(PROBES), normalize_embeddings=True)
    worst = min(
        float(encoder.encode(probe) @ vector)
        for probe, vector in zip(PROBES, expected, strict=True)
    )
    if not worst >= MIN_COSINE:
        raise ValueError(f"the export agrees with the model only to a cosine of {worst:.3f}")

    with (folder / NETWORK_FILE).open("rb") as network:
        digest = hashlib.file_digest(network, "sha256").hexdigest()
    sizes = {name: (folder / name).stat().st_size for name in (NETWORK_FILE, TOKENIZER_FILE)}
    (folder / MANIFEST_FILE).write_text(json.dumps({"sha256": digest, "sizes": sizes}))


def _write_network(model: Any, folder: Path) -> None:
    import torch
    from onnxruntime.quantization import QuantType, quantize_dynamic

    class Pooled(torch.nn.Module):
        """Every module of the model, pooling included, for one unpadded text."""

        def __init__(self) -> None:
            super().__init__()
            self.model = model

        def forward(self, input_ids: Any) -> Any:
            features = {"input_ids": input_ids, "attention_mask": torch.ones_like(input_ids)}
            return self.model(features)["sentence_embedding"]

    full_precision = folder / "float32.onnx"
    with torch.no_grad():
        torch.onnx.export(
            Pooled().eval(),
            (torch.tensor([model.tokenizer(PROBES[1])["input_ids"]]),),
            str(full_precision),
            input_names=["input_ids"],
            output_names=["embedding"],
            dynamic_axes={"input_ids": {1: "tokens"}},
            opset_version=17,
            dynamo=False,
        )
    quantize_dynamic(
        full_precision, folder / NETWORK_FILE, per_channel=True, weight_type=QuantType.QInt8
    )
    full_precision.unlink()


def main(name: str, folder: str) -> int:
    """The last line on standard error gives the cause of a failure."""
    try:
        model = load_source(name)
    except Exception as error:
        print(first_line(error), file=sys.stderr)
        return EXIT_NOT_LOADED
    try:
        export(model, Path(folder))
    except (OSError, MemoryError):
        raise  # This may pass, so it must not mark the model as unsupported.
    except Exception as error:
        print(first_line(error), file=sys.stderr)
        return EXIT_UNSUPPORTED
    return 0


def first_line(error: BaseException) -> str:
    return (str(error).strip() or type(error).__name__).splitlines()[0][:200]


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
