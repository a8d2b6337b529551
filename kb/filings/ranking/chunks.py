"""Cut a filing's passages into pieces that the embedder can read whole."""

from collections.abc import Iterator
from dataclasses import dataclass

from moatcheck.kb.filings.model import Passage
from moatcheck.reading.sentences.boundaries import passage_spans, split_passage

# About the 128 tokens that the default embedder reads.
CHUNK_CHARACTERS = 600
# However long a table's title and headers are, a chunk holds this much of its rows.
MIN_ROW_CHARACTERS = 300


@dataclass(frozen=True, slots=True)
class FilingChunk:
    passage: Passage
    body: str
    """A substring of the passage: whole sentences, or whole rows."""
    header: str = ""
    """A table's title, unit and headers."""

    @property
    def text(self) -> str:
        return f"{self.header}\n{self.body}".strip()

    @property
    def embedded_text(self) -> str:
        """A paragraph often names its subject only in its heading."""
        return "\n".join((*self.passage.headings[-1:], self.text))


def chunks_of(passage: Passage) -> list[FilingChunk]:
    """No chunk crosses a passage, so none crosses an Item or a section."""
    if not passage.rows:
        return [FilingChunk(passage, text) for text in _prose_chunks(passage.text) if text]
    lines = passage.text.split("\n")
    top = _cells("|".join(passage.rows[0]))
    first_row = next((i for i, line in enumerate(lines) if _cells(line) == top), 0)
    # A filing that came cut into parts can have prose above the table in the same passage.
    captions = [line for line in lines[:first_row] if line in (passage.title, passage.unit)]
    prose = "\n".join(lines[: first_row - len(captions)])
    body = first_row + passage.header_rows
    header = "\n".join([*captions, *lines[first_row:body]])
    room = max(CHUNK_CHARACTERS - len(header), MIN_ROW_CHARACTERS)
    chunks = [
        *(FilingChunk(passage, text) for text in _prose_chunks(prose)),
        *(FilingChunk(passage, rows, header) for rows in _row_chunks(lines[body:], room)),
    ]
    return [chunk for chunk in chunks if chunk.text]


def sentences_of(passage: Passage) -> list[str]:
    return [] if passage.rows else split_passage(passage.text)


def _cells(line: str) -> list[str]:
    return [cell.strip() for cell in line.split("|") if cell.strip()]


def _row_chunks(lines: list[str], room: int) -> Iterator[str]:
    rows: list[str] = []
    for row in lines:
        if rows and sum(map(len, rows)) + len(row) > room:
            yield "\n".join(rows)
            rows = []
        rows.append(row)
    yield "\n".join(rows)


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
    for end in [*(end for _, end in passage_spans(text)), len(text)]:
        while end - last > CHUNK_CHARACTERS:
            limit = last + CHUNK_CHARACTERS
            last = text.rfind(" ", last + CHUNK_CHARACTERS // 2, limit) + 1 or limit
            yield last
        last = end
        yield end
