"""What a run used, and how it went."""

from datetime import date, datetime
from typing import Literal

from moatcheck.schemas.base import Language, Shape

EDGAR = "SEC EDGAR"
"""The source of a query for another company's facts."""


class FilingUsed(Shape):
    id: str
    name: str
    form: str
    period_end: date | None = None


class ModelUsage(Shape):
    """What was asked of the language model. Tokens are as its server counted them."""

    requests: int
    cached: int
    """Answers that came from the workspace, at no cost."""
    failed: int
    """Questions that got no usable answer."""
    prompt_tokens: int
    reply_tokens: int


class NodeTime(Shape):
    node: str
    seconds: float
    engine: str = "local"
    llm: ModelUsage | None = None
    """Null if no language model was asked. A node that fell back keeps what it had spent."""


class QuerySent(Shape):
    """A search that left the machine."""

    query: str
    source: str
    status: Literal["found", "empty", "failed"]


class Run(Shape):
    id: str
    started_at: datetime
    language: Language
    as_of: date
    engine: str = "local"
    models: dict[str, str] = {}
    """Model names by role, such as `embedder`."""
    rulebook_version: str
    filings: list[FilingUsed] = []
    nodes: list[NodeTime] = []
    warnings: list[str] = []
    queries: list[QuerySent] = []
    """Everything that `--research` sent out, and each other company that was named to EDGAR."""
