"""How long work tells its caller where it is."""

from collections.abc import Callable
from dataclasses import dataclass

from moatcheck.schemas.trace import NODES, Node, NodeTrace

NODE_TITLES: dict[Node, str] = {
    "extract_claims": "Extracting claims",
    "apply_rules": "Applying the rules",
    "check_facts": "Checking facts",
    "verify_claims": "Verifying the scores",
    "write_report": "Writing the report",
    "verify_report": "Verifying the report",
}


@dataclass(frozen=True, slots=True)
class Progress:
    task: str
    """Such as `Checking facts`."""
    done: int = 0
    total: int | None = None
    trace: NodeTrace | None = None
    """Set when one of the six nodes starts or ends."""


OnProgress = Callable[[Progress], None]


def ignore_progress(progress: Progress) -> None:
    pass


def node_progress(trace: NodeTrace) -> Progress:
    done = trace.position if trace.status == "succeeded" else trace.position - 1
    return Progress(NODE_TITLES[trace.node], done, len(NODES), trace)
