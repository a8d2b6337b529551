"""A BERT model's weights as an ONNX network. Exporting them through torch would need gigabytes."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import ModelProto, NodeProto, TensorProto, helper, numpy_helper


def is_bert(config: Mapping[str, Any]) -> bool:
    """The plain architecture, which MiniLM, E5 and BGE share."""
    return (
        config.get("model_type") == "bert"
        and config.get("hidden_act") == "gelu"
        and config.get("position_embedding_type", "absolute") == "absolute"
    )


def bert_network(config: Mapping[str, Any], weights: Mapping[str, NDArray[Any]]) -> ModelProto:
    """From the ids of one unpadded text to a vector for each of them."""
    nodes: list[NodeProto] = []
    constants: list[TensorProto] = []
    heads, width = config["num_attention_heads"], config["hidden_size"]

    def op(kind: str, *inputs: Any, **attributes: Any) -> str:
        """Adds a node, and names its output. An input is such a name, or an array."""
        names = []
        for each in inputs:
            if not isinstance(each, str):
                constants.append(numpy_helper.from_array(np.asarray(each), f"c{len(constants)}"))
            names.append(each if isinstance(each, str) else constants[-1].name)
        nodes.append(helper.make_node(kind, names, [f"n{len(nodes)}"], **attributes))
        return str(nodes[-1].output[0])

    def weight(name: str, part: str = "weight") -> NDArray[np.float32]:
        return weights[f"{name}.{part}"].astype(np.float32, copy=False)

    def dense(x: str, name: str) -> str:
        return op("Add", weight(name, "bias"), op("MatMul", x, weight(name).T))

    def normalised(x: str, name: str) -> str:
        scale, bias = weight(f"{name}.LayerNorm"), weight(f"{name}.LayerNorm", "bias")
        return op("LayerNormalization", x, scale, bias, epsilon=config["layer_norm_eps"])

    def attention(x: str, name: str) -> str:
        def by_head(part: str, order: list[int]) -> str:
            split = op("Reshape", dense(x, f"{name}.{part}"), [1, -1, heads, width // heads])
            return op("Transpose", split, perm=order)

        scale = np.float32((width // heads) ** -0.25)
        query = op("Mul", by_head("query", [0, 2, 1, 3]), scale)
        key = op("Mul", by_head("key", [0, 2, 3, 1]), scale)
        shares = op("Softmax", op("MatMul", query, key))
        mixed = op("MatMul", shares, by_head("value", [0, 2, 1, 3]))
        return op("Reshape", op("Transpose", mixed, perm=[0, 2, 1, 3]), [1, -1, width])

    def gelu(x: str) -> str:
        curve = op("Add", op("Erf", op("Div", x, np.float32(2**0.5))), np.float32(1))
        return op("Mul", op("Mul", x, curve), np.float32(0.5))

    positions = op("Range", 0, op("Gather", op("Shape", "input_ids"), 1), 1)
    x = op("Gather", weight("embeddings.word_embeddings"), "input_ids")
    x = op("Add", x, op("Gather", weight("embeddings.token_type_embeddings"), "token_type_ids"))
    x = op("Add", x, op("Gather", weight("embeddings.position_embeddings"), positions))
    x = normalised(x, "embeddings")
    for number in range(config["num_hidden_layers"]):
        layer = f"encoder.layer.{number}"
        attended = dense(attention(x, f"{layer}.attention.self"), f"{layer}.attention.output.dense")
        x = normalised(op("Add", attended, x), f"{layer}.attention.output")
        fed = dense(gelu(dense(x, f"{layer}.intermediate.dense")), f"{layer}.output.dense")
        x = normalised(op("Add", fed, x), f"{layer}.output")

    inputs = [
        helper.make_tensor_value_info(name, TensorProto.INT64, [1, "tokens"])
        for name in ("input_ids", "token_type_ids")
    ]
    output = helper.make_tensor_value_info(x, TensorProto.FLOAT, [1, "tokens", width])
    graph = helper.make_graph(nodes, "bert", inputs, [output], constants)
    return helper.make_model_gen_version(graph, opset_imports=[helper.make_opsetid("", 17)])
