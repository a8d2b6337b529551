"""The user's own files, as a source."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path

from moatcheck.errors import InputError
from moatcheck.kb.search.hybrid import best
from moatcheck.kb.search.lexical import BM25
from moatcheck.reading.document import Document
from moatcheck.reading.sentences import sentences
from moatcheck.research.data import listed, load
from moatcheck.research.sources.page import DOCUMENTS, Page, Query, Quotable, Tier, printable
from moatcheck.research.words import Cues, is_place, names

SUFFIXES = frozenset({".md", ".markdown", ".txt", ".text", ".pdf", ".docx", ".htm", ".html"})
MOST_FILES = 2_000
SENTENCES_PER_PASSAGE = 12
_OPENING = 20_000


class Documents:
    name = DOCUMENTS
    outside = False

    def __init__(self, pages: Sequence[Page]) -> None:
        self.pages = pages
        self._index = BM25(
            [
                " . ".join(
                    [page.title, page.section, page.owner, *(q.text for q in page.quotables)]
                )
                for page in pages
            ]
        )

    def search(self, query: Query) -> list[Page]:
        scores = self._index.scores(" . ".join([query.text, *query.also]))
        return [self.pages[at] for at in best(scores, query.limit) if scores[at]]


def files_under(path: Path) -> list[Path]:
    """A file, or a folder's documents at any depth, leaving out hidden ones and earlier briefs."""
    if not path.is_dir():
        return [path]
    found = [
        file
        for file in sorted(path.rglob("*"))
        if file.suffix.lower() in SUFFIXES
        and file.is_file()
        and not any(part.startswith((".", "~$")) for part in file.relative_to(path).parts)
        and not _is_our_output(file, path)
    ]
    if not found:
        raise InputError(f"{path} has no Markdown, text, PDF, DOCX or HTML file. Check the path.")
    if len(found) > MOST_FILES:
        raise InputError(
            f"{path} has {len(found):,} documents, and the limit is {MOST_FILES:,}. "
            "Name a folder inside it."
        )
    return found


def _is_our_output(file: Path, root: Path) -> bool:
    """A brief that is read back would seem to confirm its own sources."""
    folder = file.parent
    is_kept = folder.name in ("drafts", "sources") and folder != root
    if is_kept or file.stem == "brief":
        return ((folder.parent if is_kept else folder) / "research.json").exists()
    return file.stem == "report" and (folder / "claims.json").exists()


def pages_of(document: Document, path: Path) -> Iterator[Page]:
    found = sentences(document)
    name = printable(path.name)
    heading = found[0].text.strip("#*= ") if found and found[0].kind == "heading" else ""
    label = f"{re.sub(r'[_-]+', ' ', Path(name).stem)} {Path(name).stem} {heading}"
    url, tier, owner = path.resolve().as_uri(), _tier(label), _owner(document.text)
    number = 0
    for _, group in groupby((s for s in found if s.kind != "heading"), lambda s: s.paragraph):
        paragraph = list(group)
        for start in range(0, len(paragraph), SENTENCES_PER_PASSAGE):
            part = paragraph[start : start + SENTENCES_PER_PASSAGE]
            number += 1
            yield Page(
                url=url,
                title=printable(f"{heading} ({name})" if heading else name),
                provider=Documents.name,
                tier=tier,
                quotables=tuple(
                    Quotable(printable(s.text), s.start if s.cells else 0, " | ".join(s.columns))
                    for s in part
                ),
                section=printable(" › ".join(h for h in part[0].headings[-2:] if h != heading)),
                passage=number,
                page=part[0].page,
                owner=owner,
            )


def _tier(label: str) -> Tier:
    tiers = load("tiers")
    if Cues(listed(tiers["tertiary_documents"])).found_in(label):
        return "tertiary"
    return "primary" if Cues(listed(tiers["primary_documents"])).found_in(label) else "secondary"


def _owner(text: str) -> str:
    """The name that the document's opening uses most; of equals, the first."""
    opening = text[:_OPENING]
    lower_case = set(re.findall(r"\b[a-z]+\b", opening))
    found = [name for line in opening.splitlines() for _, name in names(line)]
    found = [n for n in found if not is_place(n) and not set(n.lower().split()) <= lower_case]
    uses = Counter(name.split()[0].casefold() for name in found)
    return max(found, key=lambda name: uses[name.split()[0].casefold()], default="")
