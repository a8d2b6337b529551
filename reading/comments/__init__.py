"""A remark to be written into a copy of the file that a document was read from."""

from dataclasses import dataclass
from typing import Literal

AUTHOR = "moatcheck"


@dataclass(frozen=True, slots=True)
class Comment:
    kind: Literal["error", "slip", "score"]
    start: int
    end: int
    """With `start`, the words that it is about, in the document's text."""
    text: str
