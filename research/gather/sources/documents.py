"""The user's own files, as a source."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path

from moatcheck.errors import InputError
from moatcheck.kb.search.hybrid import best
from moatcheck.kb.search.lexical import BM25
from moatcheck.reading.document import Document, Sentence
from moatcheck.reading.folders import documents_in
from moatcheck.reading.sentences import sentences
from moatcheck.research.data import listed, load
from moatcheck.research.gather.sources.origin import origin_of
from moatcheck.research.gather.sources.page import (
    DOCUMENTS,
    Page,
    Query,
    Quotable,
    Tier,
    printable,
    statements,
)
from moatcheck.research.words import Cues

MOST_FILES = 2_000
QUOTES_PER_PASSAGE = 12
# A web result is a whole page. As much text is taken from the files.
PASSAGES_PER_RESULT = 30


class Documents:
    name = DOCUMENTS
    outside = False

    def __init__(self, pages: Sequence[Page]) -> None:
        self._pages = pages
        self._index = BM25([f"{page.section} . {page.text}" for page in pages])

    def search(self, query: Query) -> list[Page]:
        """By words, but all of a named company's own passages count: they only say "we"."""
        scores = self._index.scores(" . ".join([query.text, *query.also]))
        scores += [any(map(page.is_by, query.subjects)) for page in self._pages]
        if query.year:
            scores += [bool(page.period and page.period.year == query.year) for page in self._pages]
        # A Japanese question may share no word with its answer.
        return [
            self._pages[at]
            for at in best(scores, PASSAGES_PER_RESULT * query.limit)
            if scores[at] or not query.text.isascii()
        ]


def files_under(path: Path) -> list[Path]:
    """A file, or a folder's documents at any depth, leaving out hidden ones and our own results."""
    if not path.is_dir():
        return [path]
    found = sorted(filter(Path.is_file, documents_in(path)))
    if not found:
        raise InputError(f"{path} has no Markdown, text, PDF, DOCX or HTML file. Check the path.")
    if len(found) > MOST_FILES:
        raise InputError(
            f"{path} has {len(found):,} documents, and the limit is {MOST_FILES:,}. "
            "Name a folder inside it."
        )
    return found


def pages_of(document: Document, path: Path) -> Iterator[Page]:
    found = sentences(document)
    name = printable(path.name)
    heading = found[0].text.strip("#*= ") if found and found[0].kind == "heading" else ""
    label = f"{heading} . {re.sub(r'[_-]+', ' ', Path(name).stem)}"
    url, tier = path.resolve().as_uri(), _tier(f"{label} {Path(name).stem}")
    origin = origin_of(Path(name).stem, heading, document.text, is_primary=tier == "primary")
    number = 0
    for _, group in groupby((s for s in found if s.kind != "heading"), lambda s: s.paragraph):
        paragraph = list(group)
        quotables = _quotables(document, paragraph)
        for start in range(0, len(quotables), QUOTES_PER_PASSAGE):
            first = paragraph[min(start, len(paragraph) - 1)]
            number += 1
            yield Page(
                url=url,
                title=printable(f"{heading} ({name})" if heading else name),
                provider=Documents.name,
                tier=tier,
                quotables=quotables[start : start + QUOTES_PER_PASSAGE],
                section=printable(" › ".join(h for h in first.headings[-2:] if h != heading)),
                passage=number,
                page=first.page,
                owner=origin.owner,
                # Each entry of a running note has a date of its own.
                period=origin.period if origin.owner or not first.section_date else None,
                published=first.section_date or origin.day,
            )


def _quotables(document: Document, paragraph: Sequence[Sentence]) -> tuple[Quotable, ...]:
    if any(sentence.cells for sentence in paragraph):
        return tuple(Quotable(printable(s.text), s.start, " | ".join(s.columns)) for s in paragraph)
    spans = [(sentence.start, sentence.end) for sentence in paragraph]
    return tuple(Quotable(printable(text)) for text in statements(document.text, spans))


def _tier(label: str) -> Tier:
    tiers = load("tiers")
    if Cues(listed(tiers["tertiary_documents"])).found_in(label):
        return "tertiary"
    return "primary" if Cues(listed(tiers["primary_documents"])).found_in(label) else "secondary"
