"""Where a claim stands in its report, for the review page and the annotated copy alike."""

import re

from moatcheck.schemas.source import Source

Span = tuple[int, int]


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
    whole = list(re.finditer(rf"(?<![\d.,]){re.escape(stated)}(?![.,]?\d)", quote))
    return whole[0].span() if len(whole) == 1 else None
