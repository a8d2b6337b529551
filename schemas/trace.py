"""The six nodes by name, and the record that each leaves."""

from typing import Any, Literal, get_args

from moatcheck.schemas.base import Shape

Node = Literal[
    "extract_claims", "apply_rules", "check_facts", "verify_claims", "write_report", "verify_report"
]
NODES: tuple[Node, ...] = get_args(Node)


class NodeTrace(Shape):
    position: int
    """From 1 to 6."""
    node: Node
    engine: str
    status: Literal["running", "succeeded", "failed"]
    error: str | None = None
    seconds: float = 0
    inputs: dict[str, Any]
    """What the node was given, by reference: `{"output_of": node}` is an earlier node's output."""
    output: dict[str, Any] | None = None
