"""llama.cpp with SmolLM2-135M-Instruct. It proves the protocol; its opinions are worth nothing."""

import json
import os
import shutil
import socket
import subprocess
import time
from contextlib import suppress
from pathlib import Path
from typing import Literal

import httpx
import numpy as np
import pytest
from pydantic import BaseModel

from moatcheck.llm import TooLongError, connect
from moatcheck.llm.providers import open_chat
from moatcheck.llm.spec import parse_spec
from moatcheck.pipeline.model_engine import replies
from moatcheck.service import api

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
CONTEXT = 4096


def write_gguf(path):
    """The model's weights and tokenizer, in llama.cpp's format."""
    import gguf
    from huggingface_hub import hf_hub_download
    from safetensors import deserialize

    config, tokenizer, chat = (
        json.loads(Path(hf_hub_download(MODEL, f"{name}.json")).read_bytes())
        for name in ("config", "tokenizer", "tokenizer_config")
    )
    heads = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}
    writer = gguf.GGUFWriter(path, "llama")
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(heads["q_proj"])
    writer.add_head_count_kv(heads["k_proj"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])

    vocabulary, merges = tokenizer["model"]["vocab"], tokenizer["model"]["merges"]
    tokens = sorted(vocabulary, key=vocabulary.get)
    special = {token["content"] for token in tokenizer["added_tokens"]}
    kinds = gguf.TokenType
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types([kinds.CONTROL if t in special else kinds.NORMAL for t in tokens])
    writer.add_token_merges([m if isinstance(m, str) else " ".join(m) for m in merges])
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_chat_template(chat["chat_template"])

    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    for name, tensor in deserialize(Path(hf_hub_download(MODEL, "model.safetensors")).read_bytes()):
        assert tensor["dtype"] == "BF16"  # The upper half of a float32.
        halves = np.frombuffer(tensor["data"], np.uint16).reshape(tensor["shape"])
        data = (halves.astype(np.uint32) << 16).view(np.float32)
        if count := heads.get(name.split(".")[-2]):
            # llama.cpp rotates neighbouring rows, where transformers pairs each head's halves.
            data = data.reshape(count, 2, -1, data.shape[1]).swapaxes(1, 2).reshape(data.shape)
        writer.add_tensor(names.get_name(name, try_suffixes=(".weight",)), data)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


@pytest.fixture(scope="module")
def spec(tmp_path_factory):
    if not (program := shutil.which("llama-server")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("llama.cpp is not installed")
    folder = tmp_path_factory.mktemp("llama")
    write_gguf(folder / "model.gguf")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [program, "--model", "model.gguf", "--host", "127.0.0.1", "--port", str(port)]
    # One thread: several wait for each other whenever the machine has anything else to do.
    command += ["--ctx-size", str(CONTEXT), "--parallel", "1", "--threads", "1"]
    # A portable build is fast only in 32 bits, which it hands to BLAS.
    command += ["--cache-type-k", "f32", "--cache-type-v", "f32", "--flash-attn", "off"]
    url, log = f"http://127.0.0.1:{port}", folder / "server.log"
    with (
        log.open("wb") as output,
        subprocess.Popen(command, cwd=folder, stdout=output, stderr=output) as server,
    ):
        try:
            while not is_ready(url):
                assert server.poll() is None, log.read_text()[-2000:]
                time.sleep(0.2)
            yield f"openai:smollm2@{url}/v1"
        finally:
            server.kill()
    (folder / "model.gguf").unlink()


def is_ready(url):
    with suppress(httpx.TransportError):
        return httpx.get(f"{url}/health").is_success
    return False


def test_the_server_answers_in_the_schema(spec):
    class Capital(BaseModel):
        city: Literal["Paris", "Tokyo", "Lima"]

    model = connect(spec, api.Settings())
    assert (
        model.answer("Answer briefly.", "What is the capital of France?", Capital).city == "Paris"
    )
    assert model.usage.requests == 1
    assert model.usage.prompt_tokens > model.usage.reply_tokens > 0


def test_a_reply_or_a_prompt_that_does_not_fit_is_detected(spec):
    class Essay(BaseModel):
        first_paragraph: str
        second_paragraph: str
        third_paragraph: str

    model = connect(spec, api.Settings(llm_reply_tokens=16))
    with pytest.raises(TooLongError, match="cut off at 16 tokens"):
        model.answer("Write at length.", "Describe Paris.", Essay)
    with pytest.raises(TooLongError, match="too long"):
        model.answer("Write at length.", "Paris " * CONTEXT, Essay)


@pytest.mark.parametrize(
    "schema",
    [
        replies.ProposedClaims,
        replies.ProposedScores,
        replies.ProposedFrames,
        replies.ProposedLines,
    ],
)
def test_the_server_takes_each_nodes_schema(spec, schema):
    """Below `answer`, which would ask again without a schema that the server had refused."""
    settings = api.Settings(llm_reply_tokens=16)
    reply = open_chat(parse_spec(spec, settings), settings)([("user", "Hello.")], schema)
    # Nothing in the prompt names the first field, so the server has enforced the schema.
    opening = '{"' + next(iter(schema.model_fields))[:3]
    assert "".join(reply.text.split()).startswith(opening)
