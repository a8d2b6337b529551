"""Whom each sentence of a page is about."""

import re
from collections.abc import Iterator, Sequence

from moatcheck.research.gather.sources.page import Page, Quotable
from moatcheck.research.subject import Entity, is_place, names
from moatcheck.research.words import plain

_REPORTED_BY = re.compile(
    r"(?:'s)?(?: \w+)? (?:estimat|puts?\b|says?\b|said|survey|data\b|research\b|analysts?\b)"
    r"|によ[るれ]|の(?:推計|推定|調査)"
)


def parties(sentence: str) -> list[tuple[int, str]]:
    """The names in a sentence, less places and whoever is only cited as its source."""
    text = plain(sentence)
    return [
        (at, name)
        for at, name in names(text)
        if not is_place(name)
        and not text[:at].lower().endswith(("according to ", " in ", "near "))
        and not _REPORTED_BY.match(text[at + len(name) :])
        # One plain word may have its capital only for opening the sentence.
        and (at or not name.isascii() or " " in name or text.startswith(f"{name}'s"))
    ]


def attribute(page: Page, subjects: Sequence[Entity]) -> Iterator[tuple[Quotable, Entity]]:
    """A company's own document is all about it. Elsewhere, a sentence that names nobody is about
    whom its paragraph, heading or title last named.
    """
    if owner := next(filter(page.is_by, subjects), None):
        yield from ((quotable, owner) for quotable in page.quotables)
        return
    title = page.title.replace("_", " ")
    in_title = _first_named(subjects, f"{page.section} . {title} . {title.title()}")
    paragraph, current = None, in_title
    for quotable in page.quotables:
        if quotable.paragraph != paragraph:
            paragraph, current = quotable.paragraph, in_title
        named = _first_named(subjects, quotable.text)
        if named or (current and any(at <= len("The ") for at, _ in parties(quotable.text))):
            current = named
        if current:
            yield quotable, current
        if page.owner:
            current = in_title  # Its next sentence is about the company again.


def _first_named(subjects: Sequence[Entity], text: str) -> Entity | None:
    places = [(at, n) for n, s in enumerate(subjects) if (at := s.position_in(text)) is not None]
    return subjects[min(places)[1]] if places else None
