"""Cut a filing's passages into pieces that the embedder can read whole."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from moatcheck.kb.filings.model import Passage

# About the 128 tokens that the default embedder reads.
CHUNK_CHARACTERS = 600
# However long a table's title and headers are, a chunk holds this much of its rows.
MIN_ROW_CHARACTERS = 300

_SENTENCE_END = re.compile(r"(?<=[a-z0-9%)”\"][.!?;])\s+(?=[A-Z“\"(•])|(?<=。)|\n+")


@dataclass(frozen=True, slots=True)
class FilingChunk:
    passage: Passage
    body: str
    """A substring of the passage: whole sentences, or whole rows."""
    head: str = ""
    """A table's title, unit and headers."""

    @property
    def text(self) -> str:
        return f"{self.head}\n{self.body}".strip()

    @property
    def embedded_text(self) -> str:
        """A paragraph often names its subject only in its heading."""
        return "\n".join((*self.passage.headings[-1:], self.text))


def chunks_of(passage: Passage) -> list[FilingChunk]:
    """No chunk crosses a passage, so none crosses an Item or a section."""
    if passage.rows:
        return [chunk for chunk in _table_chunks(passage) if chunk.text]
    return [FilingChunk(passage, text) for text in _prose_chunks(passage.text) if text]


def _table_chunks(table: Passage) -> Iterator[FilingChunk]:
    lines = table.text.split("\n")
    head_lines = max(len(lines) - len(table.rows), 0) + table.header_rows
    head = "\n".join(lines[:head_lines])
    room = max(CHUNK_CHARACTERS - len(head), MIN_ROW_CHARACTERS)
    rows: list[str] = []
    for row in lines[head_lines:]:
        if rows and sum(map(len, rows)) + len(row) > room:
            yield FilingChunk(table, "\n".join(rows), head)
            rows = []
        rows.append(row)
    yield FilingChunk(table, "\n".join(rows), head)


def _prose_chunks(text: str) -> Iterator[str]:
    start = end = 0
    for cut in _cuts(text):
        if cut - start > CHUNK_CHARACTERS and end > start:
            yield text[start:end].strip()
            start = end
        end = cut
    yield text[start:].strip()


def _cuts(text: str) -> Iterator[int]:
    """The ends of sentences, and spaces inside a sentence that is longer than a chunk."""
    if len(text) <= CHUNK_CHARACTERS:
        return
    last = 0
    for end in [*(match.end() for match in _SENTENCE_END.finditer(text)), len(text)]:
        while end - last > CHUNK_CHARACTERS:
            limit = last + CHUNK_CHARACTERS
            last = text.rfind(" ", last + CHUNK_CHARACTERS // 2, limit) + 1 or limit
            yield last
        last = end
        yield end
