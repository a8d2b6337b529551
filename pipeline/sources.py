"""Where the report says something."""

import re

from moatcheck.reading.document import Sentence
from moatcheck.schemas.source import Source

Span = tuple[int, int]


def source_of(sentence: Sentence) -> Source:
    return Source(
        quote=sentence.text,
        line=sentence.line,
        page=sentence.page,
        offset=sentence.start,
        section=sentence.headings[-1] if sentence.headings else None,
        section_date=sentence.section_date,
        later_review=sentence.later_review,
    )


def quote_start(source: Source, text: str) -> int | None:
    """The nearest to its stored offset: a later release may lay the same file out differently."""
    offset = source.offset or 0
    if text.startswith(source.quote, offset):
        return offset
    places = (found.start() for found in re.finditer(re.escape(source.quote), text))
    return min(places, key=lambda place: abs(place - offset), default=None)


def figure_span(quote: str, stated: str | None, at: int | None) -> Span | None:
    """In the quote. None where there is doubt which figure it is."""
    if not stated:
        return None
    if at is not None and quote.startswith(stated, at):
        return at, at + len(stated)
    # Not the 5% inside 15%.
    whole = list(re.finditer(rf"(?<![\d.,]){re.escape(stated)}(?![.,]?\d)", quote))
    return whole[0].span() if len(whole) == 1 else None
