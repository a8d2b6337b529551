"""The analyst's own DOCX or PDF file, with a comment on each error, slip and scored claim."""

import logging
import re
from collections.abc import Iterator

from moatcheck.errors import InputError
from moatcheck.pipeline.sources import Span, figure_span, quote_start
from moatcheck.pipeline.write_report.margin_notes import MarginNote, margin_notes
from moatcheck.reading.comments import Comment
from moatcheck.reading.document import Document
from moatcheck.reading.formats import file_kind, read_document
from moatcheck.schemas.stages import CheckedClaims
from moatcheck.service.uploads import Upload

logger = logging.getLogger(__name__)

_NOT_IN_XML = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")


def annotated_files(
    report: Upload, claims: CheckedClaims, document: Document | None = None
) -> dict[str, bytes]:
    """The annotated copy by its name, if there can be one. The check stands without it."""
    try:
        name = annotated_name(report)
        return {name: annotate(report, claims, document)} if name else {}
    except InputError as error:
        logger.warning("%s", error)
        return {}


def annotated_name(report: Upload) -> str | None:
    """None for a format that has no comments."""
    kind = file_kind(report.name, report.data)
    return f"annotated.{kind}" if kind in ("docx", "pdf") else None


def annotate(report: Upload, claims: CheckedClaims, document: Document | None = None) -> bytes:
    """`document` spares reading the report again."""
    if annotated_name(report) == "annotated.pdf":
        from moatcheck.reading.comments.pdf import with_highlights as write
    else:
        from moatcheck.reading.comments.docx import with_comments as write

    document = document or read_document(report.name, report.data)
    comments = sorted(_comments(claims, document.text), key=lambda comment: comment.start)
    try:
        return write(report.data, document, comments)
    except Exception as error:  # The libraries that write are stricter than our readers.
        raise InputError(
            f"{report.name} cannot be given comments: it is damaged, holds macros or is in Word's "
            "Strict format. Save it as a plain DOCX or PDF file and check that."
        ) from error


def _comments(claims: CheckedClaims, text: str) -> Iterator[Comment]:
    for note in margin_notes(claims):
        words = _NOT_IN_XML.sub("", "\n".join(note.lines))
        yield Comment(note.kind, *_span(note, text), words)


def _span(note: MarginNote, text: str) -> Span:
    """The figure, or its sentence if there is doubt which it is. Failing that, the first word."""
    if not note.source or (start := quote_start(note.source, text)) is None:
        return 0, len(text.split(maxsplit=1)[0])
    quote = note.source.quote
    left, right = figure_span(quote, note.stated, note.stated_at) or (0, len(quote))
    return start + left, start + right
