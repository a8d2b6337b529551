"""What the outside sources share: one request at a time, and paging."""

import html
import re
import threading
from abc import ABC, abstractmethod
from datetime import date
from typing import Any, ClassVar

import httpx

from moatcheck.reading.dates import possible_days
from moatcheck.research.gather.sources.http import Limits, Pace, Received, send
from moatcheck.research.gather.sources.page import (
    Page,
    Query,
    Quotable,
    SourceError,
    Tier,
    host_of,
    printable,
    quotables_of,
)

MOST_RESULT_PAGES = 3
# A reply that lacks what the service documents is a failed search, not an empty one.
_MALFORMED = (ValueError, LookupError, TypeError, AttributeError, SyntaxError, RecursionError)

Batch = tuple[list[Page], str | int | None]
"""Some results, and where the next ones start, if there are any."""


class Service(ABC):
    name: str
    outside = True
    needs_key: ClassVar[bool] = False

    def __init__(self, limits: Limits, key: str = "") -> None:
        self.url = limits.url.rstrip("/")
        self.limits = limits
        self.key = key
        self.pace = Pace(limits.interval)
        self._turn = threading.Lock()

    def search(self, query: Query) -> list[Page]:
        found: dict[str, Page] = {}
        cursor: str | int | None = None
        for _ in range(MOST_RESULT_PAGES):
            try:
                pages, cursor = self.batch(query, cursor)
            except (SourceError, *_MALFORMED) as error:
                if found:
                    break  # The best results are in hand.
                if isinstance(error, SourceError):
                    raise
                raise SourceError("a malformed reply", passing=True) from None
            fresh = {p.url: p for p in pages if host_of(p.url) and p.url not in found}
            found |= fresh
            if cursor is None or not fresh or len(found) >= query.limit:
                break
        return list(found.values())[: query.limit]

    @abstractmethod
    def batch(self, query: Query, cursor: Any) -> Batch:
        """One page of results. `cursor` is None for the first."""

    def get(self, path: str, **parameters: str | int) -> Received:
        given = {name: value for name, value in parameters.items() if value != ""}
        return self._send(httpx.Request("GET", self.url + path, params=given))

    def post(self, path: str, body: object, headers: dict[str, str] | None = None) -> Received:
        # Both services that take a POST want one call at a time.
        with self._turn:
            return self._send(httpx.Request("POST", self.url + path, json=body, headers=headers))

    def record(
        self, url: str, title: object, text: object, tier: Tier, day: object, **details: object
    ) -> Page:
        """A result whose title and text came with it, and so can be quoted."""
        heading = without_markup(title)
        return Page(
            url=url,
            title=heading or url,
            provider=self.name,
            tier=tier,
            quotables=(Quotable(heading), *quotables_of(without_markup(text))),
            published=day_of(day),
            details={name: without_markup(value) for name, value in details.items() if value},
        )

    def _send(self, request: httpx.Request) -> Received:
        self.pace.wait()
        received = send(request, self.limits)
        if received.is_redirect:
            raise SourceError("it redirects; set its address to the new one")
        return received


def exact_words(query: str) -> list[str]:
    """For a service with a query syntax, in which GLP-1 unquoted would mean "GLP but not 1"."""
    words = re.findall(r"\w+(?:[&.-]\w+)*", query)
    return [word if word.isalnum() else f'"{word}"' for word in words]


def without_markup(value: object) -> str:
    text = re.sub(r"<(?:jats:)?title>[^<]*</(?:jats:)?title>", " ", str(value or ""))
    text = re.sub(r"</?(?:jats:)?(?:p|br|sec)\b[^<>]*>", " ", text)
    return " ".join(printable(html.unescape(re.sub(r"</?[A-Za-z][^<>]*>", "", text))).split())


def day_of(value: object) -> date | None:
    """From `2024`, `2024-3`, `2024-03-05T…` or `20240305T…`."""
    day = str(value or "").partition("T")[0]
    return min(possible_days(day + "-1" * (2 - day.count("-")) * (len(day) < 8)), default=None)


def next_offset(offset: int | None, received: int, total: object) -> int | None:
    following = (offset or 0) + received
    return following if following < int(str(total or 0)) else None
