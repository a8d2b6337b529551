"""Whom each sentence of a page is about."""

import re
from collections.abc import Iterator, Sequence

from moatcheck.research.sources.page import Page, Quotable
from moatcheck.research.subject import Subject
from moatcheck.research.words import is_place, names, plain

_FIRST_PERSON = re.compile(r"\b(?:[Ww]e|[Oo]ur|[Tt]he Company)\b|当社|弊社")
_REPORTED_BY = re.compile(
    r"(?:'s)?(?: \w+)? (?:estimat|puts?\b|says?\b|said|survey|data\b|research\b|analysts?\b)"
    r"|によ[るれ]|の(?:推計|推定|調査)"
)


class NameBook:
    """Tells a name from a word that only opens a sentence, by how the texts use it elsewhere."""

    def __init__(self, *, wary: bool = False) -> None:
        """`wary`: take every opening word that could be a name for one."""
        self._wary = wary
        self._lower_case: set[str] = set()
        self._inside_sentences: set[str] = set()

    def learn(self, page: Page) -> None:
        for quotable in page.quotables:
            self._lower_case.update(re.findall(r"\b[a-z]+\b", quotable.text))
            if not quotable.table_head:
                self._inside_sentences.update(n.split()[0] for at, n in names(quotable.text) if at)

    def parties(self, sentence: str) -> list[tuple[int, str]]:
        """The names in a sentence, less places and whoever is only cited as its source."""
        text = plain(sentence)
        return [
            (at, name)
            for at, name in names(text)
            if not is_place(name)
            and not set(name.lower().split()) <= self._lower_case
            and (at or self._is_name(name, text[len(name) :]))
            and not text[:at].lower().endswith(("according to ", " in ", "near "))
            and not _REPORTED_BY.match(text[at + len(name) :])
        ]

    def _is_name(self, opener: str, rest: str) -> bool:
        is_plain_word = opener.isascii() and " " not in opener and not rest.startswith("'s")
        return self._wary or not is_plain_word or opener in self._inside_sentences


def attribute(
    page: Page, subjects: Sequence[Subject], book: NameBook
) -> Iterator[tuple[Quotable, Subject | None]]:
    """A sentence that names nobody is about whom its paragraph, heading or title last named."""
    title = page.title.replace("_", " ")
    in_title = _first_named(subjects, f"{page.section} . {title} . {title.title()}")
    owner = _first_named(subjects, page.owner)
    paragraph, current = None, in_title
    for quotable in page.quotables:
        if quotable.paragraph != paragraph:
            paragraph, current = quotable.paragraph, in_title
        if named := _first_named(subjects, quotable.text):
            current = named
        elif any(at <= len("The ") for at, _ in book.parties(quotable.text)):
            # A filing speaks of its company's products and segments by their names.
            current = in_title if page.is_filing else None
        elif owner and _FIRST_PERSON.search(quotable.text):
            current = owner
        yield quotable, current


def _first_named(subjects: Sequence[Subject], text: str) -> Subject | None:
    places = [(at, n) for n, s in enumerate(subjects) if (at := s.position_in(text)) is not None]
    return subjects[min(places)[1]] if places else None
