"""What every source takes and gives."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import date
from typing import Literal, Protocol
from urllib.parse import urlsplit

from moatcheck.reading.fiscal import Slot
from moatcheck.reading.sentences.boundaries import sentence_spans
from moatcheck.research.data import load
from moatcheck.research.subject import Entity

Tier = Literal["primary", "secondary", "tertiary"]
# The two sources on this machine.
FILINGS, DOCUMENTS = "filings", "documents"

# Control characters, which DOCX and terminals cannot take, and halves of surrogate pairs.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
# A sentence that opens so cannot be read without the one before it.
_GOES_ON = re.compile(
    r"[a-z\d]|(?:This|That|These|Both|Due|Driven|Down|Up|Primarily|Partially)\b"
    r"|(?:The |Our )?(?:\w+ )?(?i:increase|decrease|decline|growth|reduction|improvement) was\b"
    r"|これ|その"
)
LONGEST_STATEMENT = 600


class SourceError(Exception):
    """A search or a page failed, which is not the same as finding nothing."""

    def __init__(
        self, problem: str, *, status: int | None = None, passing: bool = False, wait: float = 0
    ) -> None:
        super().__init__(problem)
        self.status = status
        """The HTTP status, if the server answered with an error."""
        self.passing = passing
        """A retry may succeed."""
        self.wait = wait
        """The seconds that the server asked for."""


class UnreachableError(SourceError):
    """No connection could be made or kept."""


@dataclass(frozen=True, slots=True)
class Query:
    text: str
    """Short: it may leave the machine."""
    also: tuple[str, ...] = ()
    """Further words, for sources on this machine only."""
    limit: int = 10
    extra_sources: tuple[str, ...] = ()
    private: bool = False
    """Its words come from the user's own documents, so it stays on this machine."""
    subjects: tuple[Entity, ...] = ()
    """Whom it is about."""
    year: int | None = None
    """The fiscal year that was asked about."""
    topic: str = ""
    """An aspect, such as `risks`. A filing gives all of its own section on that."""


@dataclass(frozen=True, slots=True)
class Quotable:
    text: str
    paragraph: int = 0
    table_head: str = ""
    """For a table's row: the title, unit and headers without which it cannot be read."""


@dataclass(frozen=True, slots=True)
class Page:
    """A web page, a record, or a passage of a file."""

    url: str
    title: str
    provider: str
    tier: Tier
    quotables: tuple[Quotable, ...] = ()
    """Verbatim from the text that was read. A search engine's snippet is never among them."""
    snippet: str = ""
    to_fetch: bool = False
    """Its text is at `url`, and has not been read yet."""
    section: str = ""
    topics: frozenset[str] = frozenset()
    """The aspects that its section of a filing is about."""
    opens_heading: bool = False
    lead_in: str = ""
    """For an item of a list, the sentence that opens the list."""
    passage: int = 0
    page: int | None = None
    owner: Entity | None = None
    """The company whose own filing, call or release it is."""
    period: Slot | None = None
    """The fiscal quarter that its document reports on."""
    published: date | None = None
    details: dict[str, str] = field(default_factory=dict, hash=False)

    @property
    def key(self) -> tuple[str, int]:
        return self.url, self.passage

    @property
    def text(self) -> str:
        return " ".join(quotable.text for quotable in self.quotables)

    @property
    def is_firsthand(self) -> bool:
        """It needs no second source."""
        return self.tier == "primary" or self.owner is not None

    def is_by(self, subject: Entity) -> bool:
        return self.owner is not None and self.owner.is_same(subject)

    @property
    def is_filing(self) -> bool:
        return self.provider == FILINGS

    @property
    def is_private(self) -> bool:
        """From the user's own documents."""
        return self.provider == DOCUMENTS


class SearchSource(Protocol):
    name: str
    outside: bool
    """Whether its queries leave the machine."""

    def search(self, query: Query) -> list[Page]:
        """Best first, or empty if there is nothing. Raises `SourceError` if the search failed."""


def printable(text: str) -> str:
    return _UNPRINTABLE.sub(" ", text)


def quotables_of(text: str) -> tuple[Quotable, ...]:
    """The statements of a text that has a paragraph to each line."""
    return tuple(
        Quotable(statement, number)
        for number, line in enumerate(printable(text).splitlines())
        for statement in statements(line, sentence_spans(line))
    )


def statements(text: str, sentences: Iterable[tuple[int, int]]) -> Iterator[str]:
    """Each sentence with those that go on from it, such as "This was due to …". Verbatim."""
    start = end = 0
    for next_start, next_end in sentences:
        if end and (next_end - start > LONGEST_STATEMENT or not _GOES_ON.match(text, next_start)):
            yield text[start:end]
            end = 0
        start, end = start if end else next_start, next_end
    if end:
        yield text[start:end]


def host_of(url: str) -> str:
    """Empty for anything but a well-formed web address."""
    try:
        parts = urlsplit(url)
        is_web = parts.scheme in ("http", "https") and url.isprintable()
        return (parts.hostname or "") if is_web else ""
    except ValueError:
        return ""


def is_under(url: str, domains: list[str]) -> bool:
    host = f".{host_of(url)}"
    return any(host.endswith(f".{domain.lower()}") for domain in domains)


def tier_of_site(url: str) -> Tier:
    hosts = load("tiers")["hosts"]
    if is_under(url, hosts["primary"]):
        return "primary"
    return "secondary" if is_under(url, hosts["secondary"]) else "tertiary"


def credibility(tier: Tier) -> float:
    return float(load("tiers")["credibility"][tier])
