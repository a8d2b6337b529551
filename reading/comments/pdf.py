"""Highlights that carry notes, in a copy of a PDF whose pages stay as they are."""

import io
from collections import defaultdict
from collections.abc import Iterable, Sequence

import pypdf
from pypdf.annotations import Highlight, Text
from pypdf.constants import AnnotationFlag
from pypdf.generic import ArrayObject, FloatObject, NameObject, TextStringObject

from moatcheck.reading.comments import AUTHOR, Comment
from moatcheck.reading.document import Document
from moatcheck.reading.formats.pdf.source import Box, PdfSource

_COLOURS = {"error": "ff8f8f", "slip": "ffc266", "score": "c9e4ff"}
# In points.
_NOTE_SIZE = 20


def with_highlights(data: bytes, document: Document, comments: Sequence[Comment]) -> bytes:
    # Scores are drawn first, so that an error inside a scored sentence is on top.
    comments = sorted(comments, key=lambda comment: comment.kind != "score")
    places = [_origins_by_page(document, comment) for comment in comments]
    wanted: dict[int, set[int]] = defaultdict(set)
    for place in places:
        for number, origins in place.items():
            wanted[number].update(origins)
    boxes = PdfSource(document.name, data).boxes(wanted)
    writer = pypdf.PdfWriter(clone_from=io.BytesIO(data), keep_initial_header=True)
    for comment, place in zip(comments, places, strict=True):
        for number, origins in place.items():
            page = writer.pages[number - 1]
            lines = _lines(boxes[number, origin] for origin in origins)
            note = _highlight(lines, comment) if lines else _margin_note(page, comment)
            note[NameObject("/Contents")] = TextStringObject(comment.text)
            note[NameObject("/Type")] = NameObject("/Annot")
            note.flags = AnnotationFlag.PRINT
            writer.add_annotation(page, note)
    writer.write(saved := io.BytesIO())
    return saved.getvalue()


def _origins_by_page(document: Document, comment: Comment) -> dict[int, list[int]]:
    """A page that was read by OCR has no characters to point at."""
    pages: dict[int, list[int]] = defaultdict(list)
    for offset in range(comment.start, comment.end):
        if (origin := document.origins[offset]) >= 0 and not document.text[offset].isspace():
            pages[document.page_at(offset) or 1].append(origin)
    return pages or {document.page_at(comment.start) or 1: []}


def _lines(characters: Iterable[Box]) -> list[Box]:
    """One box for each stretch of a printed line, whether it runs across the page or up it."""
    lines: list[Box] = []
    for box in characters:
        if lines and _goes_on(lines[-1], box):
            lines[-1] = _around([lines[-1], box])
        else:
            lines.append(box)
    return lines


def _goes_on(line: Box, box: Box) -> bool:
    for along, across in ((0, 1), (1, 0)):
        size = box[across + 2] - box[across]
        level = all(abs(line[side] - box[side]) < size / 3 for side in (across, across + 2))
        if level and max(box[along] - line[along + 2], line[along] - box[along + 2]) < size:
            return True
    return False


def _around(boxes: Sequence[Box]) -> Box:
    left, bottom, right, top = zip(*boxes, strict=True)
    return min(left), min(bottom), max(right), max(top)


def _highlight(lines: Sequence[Box], comment: Comment) -> Highlight:
    corners = [at for x0, y0, x1, y1 in lines for at in (x0, y1, x1, y1, x0, y0, x1, y0)]
    return Highlight(
        rect=_around(lines),
        quad_points=ArrayObject(map(FloatObject, corners)),
        highlight_color=_COLOURS[comment.kind],
        title_bar=AUTHOR,
    )


def _margin_note(page: pypdf.PageObject, comment: Comment) -> Text:
    """Each under the last, down the left edge."""
    left, height = page.cropbox.left, max(page.cropbox.height - _NOTE_SIZE, _NOTE_SIZE)
    top = page.cropbox.top - len(page.annotations or ()) * _NOTE_SIZE % height
    rect = (left, top - _NOTE_SIZE, left + _NOTE_SIZE, top)
    return Text(rect=rect, text=comment.text, title_bar=AUTHOR)
