"""Word comments, in a copy of a DOCX file whose text and formatting stay as they are."""

import io
from bisect import bisect_right
from collections.abc import Sequence
from copy import deepcopy
from typing import Any

import docx
from docx.oxml.ns import qn
from docx.text.run import Run

from moatcheck.reading.comments import AUTHOR, Comment
from moatcheck.reading.document import Document
from moatcheck.reading.formats.office.docx import origins_of


def with_comments(data: bytes, document: Document, comments: Sequence[Comment]) -> bytes:
    word = docx.Document(io.BytesIO(data))
    body = word.element.body
    places = [[at for at in document.origins[c.start : c.end] if at >= 0] or [0] for c in comments]
    spans = [(min(place), max(place) + 1) for place in places]
    # A comment holds whole runs. Cut from the end, each earlier piece keeps its place.
    pieces = _Pieces(body)
    for cut in sorted({edge for span in spans for edge in span}, reverse=True):
        _cut(*pieces.at(cut))
    pieces = _Pieces(body)
    for comment, (start, end) in zip(comments, spans, strict=True):
        runs = [Run(_outermost_run(pieces.at(at)[0]), word) for at in (start, end - 1)]
        word.add_comment(runs, comment.text, author=AUTHOR, initials="mc")
    word.save(saved := io.BytesIO())
    return saved.getvalue()


class _Pieces:
    def __init__(self, body: Any) -> None:
        origins = origins_of(body)
        self._pieces, self._starts = list(origins), list(origins.values())

    def at(self, origin: int) -> tuple[Any, int]:
        """The piece that holds a character, and how far into it that is."""
        index = bisect_right(self._starts, origin) - 1
        return self._pieces[index], origin - self._starts[index]


def _outermost_run(piece: Any) -> Any:
    """A comment on words in a text box goes on the box's anchor, where every program shows it."""
    return [piece, *piece.iterancestors(qn("w:r"))][-1]


def _cut(piece: Any, offset: int) -> None:
    """Makes a run start at this character."""
    run = piece.getparent()
    if run.tag != qn("w:r") or run is not _outermost_run(piece):
        return
    moved = list(piece.itersiblings())
    if not offset:
        moved.insert(0, piece)
    elif piece.tag == qn("w:t") and offset < len(piece.text or ""):
        rest = deepcopy(piece)
        piece.text, rest.text = piece.text[:offset], piece.text[offset:]
        for half in (piece, rest):
            half.set(qn("xml:space"), "preserve")
        moved.insert(0, rest)
    if moved and any(child.tag != qn("w:rPr") and child not in moved for child in run):
        second = run.makeelement(run.tag, run.attrib)
        second.extend([*map(deepcopy, run.findall(qn("w:rPr"))), *moved])
        run.addnext(second)
