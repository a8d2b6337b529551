"""Read the page behind a search result."""

import threading
import warnings
from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from urllib.parse import urljoin

import httpx

from moatcheck.errors import InputError
from moatcheck.reading.formats import decode_text, read_document
from moatcheck.reading.sentences import sentences
from moatcheck.research.gather.sources.addresses import permitted_addresses
from moatcheck.research.gather.sources.http import Limits, Pace, Received, send
from moatcheck.research.gather.sources.page import (
    Page,
    Quotable,
    SourceError,
    UnreachableError,
    host_of,
    is_under,
    printable,
    quotables_of,
    tier_of_site,
)

MOST_REDIRECTS = 5
MOST_SENTENCES = 1_500
# A host often has an IPv6 address and an IPv4 one, of which this machine may reach only one.
ADDRESSES_TRIED = 2


class PageReader:
    def __init__(self, limits: Limits, allowed_private: Collection[str], identity: str) -> None:
        self._limits = limits
        self._identity = identity.strip()
        self._allowed = [host.strip().lower() for host in allowed_private]
        self._paces: dict[str, Pace] = {}
        # One page is parsed at a time: it bounds memory, and PDFium is not thread-safe.
        self._parsing = threading.Lock()

    def read(self, page: Page) -> Page:
        """The page with its text. Its address and tier are those of where the text really is."""
        url = page.url
        for _ in range(1 + MOST_REDIRECTS):
            received = self._get(url)
            if not received.is_redirect:
                with self._parsing:
                    quotables = _quotables(received)[:MOST_SENTENCES]
                if not quotables:
                    raise SourceError("it has no readable text")
                tier = page.tier if url == page.url else tier_of_site(url)
                return replace(page, url=url, tier=tier, quotables=quotables, to_fetch=False)
            try:
                url = urljoin(url, received.headers["Location"])
            except ValueError:
                raise SourceError("it redirects to a malformed address") from None
        raise SourceError(f"more than {MOST_REDIRECTS} redirects")

    def _get(self, address: str) -> Received:
        try:
            url = httpx.URL(address)
            host = url.raw_host.decode("ascii")
        except (httpx.InvalidURL, UnicodeError):
            raise SourceError("a malformed address") from None
        if not host_of(address) or url.userinfo:
            raise SourceError("not a plain http or https address")
        headers = {"Host": url.netloc.decode("ascii")}
        if is_under(address, ["sec.gov"]):
            # The SEC blocks an address from which requests come without one.
            if not (self._identity and self._identity.isascii()):
                raise SourceError("sec.gov wants your firm and email in MOATCHECK_EDGAR_IDENTITY")
            headers["User-Agent"] = self._identity
        port = url.port or (443 if url.scheme == "https" else 80)
        *first, last = permitted_addresses(host, port, self._allowed)[:ADDRESSES_TRIED]
        self._paces.setdefault(host, Pace(self._limits.interval)).wait()

        def get_from(number: str) -> Received:
            request = httpx.Request(
                "GET",
                url.copy_with(host=number),
                headers=headers,
                extensions={"sni_hostname": host},
            )
            # A proxy would connect for us, to wherever it liked.
            return send(request, self._limits, direct=True)

        for number in first:
            with suppress(UnreachableError):
                return get_from(number)
        return get_from(last)


def _quotables(received: Received) -> tuple[Quotable, ...]:
    kind, _, parameters = received.headers.get("Content-Type", "text/html").lower().partition(";")
    try:
        if received.body.startswith(b"%PDF"):
            found = sentences(read_document("page.pdf", received.body))
            return tuple(
                Quotable(printable(s.text), s.paragraph) for s in found if s.kind == "prose"
            )
        if not kind.startswith("text/") and "xhtml" not in kind:
            raise SourceError("it is not a text, HTML or PDF page")
        text = _decode(received.body, parameters.partition("charset=")[2].strip("\"' "))
    except InputError:
        raise SourceError("it has no readable text") from None
    if "html" not in kind:
        return quotables_of(text)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # On import it laments a SOCKS library that we never use.
        import trafilatura

    return quotables_of(trafilatura.extract(text, include_comments=False, fast=True) or "")


def _decode(body: bytes, charset: str) -> str:
    try:
        return body.decode(charset or "utf-8")
    except (LookupError, ValueError):
        return decode_text("page", body)
