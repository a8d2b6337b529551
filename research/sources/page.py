"""What every source takes and gives."""

import re
from dataclasses import dataclass, field
from datetime import date
from typing import Literal, Protocol
from urllib.parse import urlsplit

from moatcheck.reading.sentences.boundaries import sentence_spans
from moatcheck.research.data import load

Tier = Literal["primary", "secondary", "tertiary"]
# The two sources on this machine.
FILINGS, DOCUMENTS = "filings", "documents"

# Control characters, which DOCX and terminals cannot take, and halves of surrogate pairs.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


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
    is_name: bool = False
    """It only names a lead, of whom a third company's filings say nothing to the purpose."""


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
    lead_in: str = ""
    """For an item of a list, the sentence that opens the list."""
    passage: int = 0
    page: int | None = None
    owner: str = ""
    """Who "we" is."""
    published: date | None = None
    details: dict[str, str] = field(default_factory=dict, hash=False)

    @property
    def key(self) -> tuple[str, int]:
        return self.url, self.passage

    @property
    def is_filing(self) -> bool:
        return self.provider == FILINGS

    @property
    def is_private(self) -> bool:
        """From the user's own documents."""
        return self.provider == DOCUMENTS


class Source(Protocol):
    name: str
    outside: bool
    """Whether its queries leave the machine."""

    def search(self, query: Query) -> list[Page]:
        """Best first, or empty if there is nothing. Raises `SourceError` if the search failed."""


def printable(text: str) -> str:
    return _UNPRINTABLE.sub(" ", text)


def split_sentences(text: str) -> tuple[Quotable, ...]:
    """The sentences of a text that has a paragraph to each line."""
    return tuple(
        Quotable(line[start:end], number)
        for number, line in enumerate(printable(text).splitlines())
        for start, end in sentence_spans(line)
    )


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
