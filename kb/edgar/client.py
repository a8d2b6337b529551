"""EDGAR's replies, through sec-edgar-downloader and its rate limit.

The library's `Downloader.get` prints a failed download and goes on, and saves any reply as a
filing. So the functions beneath it are called instead, and every reply is checked.
"""

import json
import re
import time
from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple, TypeVar
from urllib.parse import urljoin, urlsplit

import requests
from filelock import FileLock
from sec_edgar_downloader import _orchestrator, _sec_gateway
from tenacity import RetryCallState, Retrying, retry_if_exception, stop_after_attempt

from moatcheck.errors import InputError, OutsideServiceError
from moatcheck.kb.edgar.block import RateBlock
from moatcheck.kb.edgar.transport import MAX_BYTES, TooLargeError, limited_requests
from moatcheck.settings import Settings

T = TypeVar("T")

ATTEMPTS = 3
# Ten requests a second is the SEC's limit, and the library keeps it only within one process.
TURN_SECONDS = 0.1
# Asked to wait longer than this, it is better to tell the user than to seem to hang.
MAX_WAIT_SECONDS = 30

_IDENTITY = re.compile(r"[!-~][ -~]* <?[!-~]+@[!-~]+\.[!-~]+")
_IDENTITY_EXAMPLE = 'MOATCHECK_EDGAR_IDENTITY="Your Firm you@example.com"'
_TRY_LATER = "Try again later."
_BLOCKED = "has blocked this address for sending too many requests"
# The SEC's refusals are pages of a few kilobytes.
_LONGEST_REFUSAL = 50_000


class EdgarError(OutsideServiceError):
    def __init__(self, cause: str, advice: str = _TRY_LATER, wait: float | None = None) -> None:
        super().__init__(f"EDGAR {cause}. {advice}")
        self.wait = wait
        """The least pause before another attempt. None if that would be of no use."""


class NotFoundError(EdgarError):
    pass


class ListedCompany(NamedTuple):
    cik: str
    """Ten digits."""
    name: str
    ticker: str


class Edgar:
    def __init__(self, settings: Settings) -> None:
        self._identity = settings.edgar_identity.strip()
        self._settings = settings
        self._block = RateBlock(settings.home)
        self._refusal: EdgarError | None = None
        self.received = 0
        """Bytes so far, after decompression."""
        if not _IDENTITY.fullmatch(self._identity):
            raise InputError(
                "The SEC asks for a name and an email address, in ASCII, with every request to "
                f"EDGAR. Set {_IDENTITY_EXAMPLE}."
            )
        if settings.edgar_url and not _is_web_address(settings.edgar_url):
            raise InputError(
                "MOATCHECK_EDGAR_URL is not a web address. Write it like http://localhost:8080."
            )

    @cached_property
    def companies(self) -> list[ListedCompany]:
        """Every company that has a ticker. Asking for the list names none of them."""
        url = _sec_gateway.URL_CIK_MAPPING  # type: ignore[attr-defined]
        return self._get(url, "www.sec.gov", _read_companies)

    def company(self, ticker: str) -> ListedCompany:
        """EDGAR writes a share class with a hyphen, as in BRK-B."""
        wanted = re.sub(r"[./]", "-", ticker.upper())
        if found := next((each for each in self.companies if each.ticker == wanted), None):
            return found
        raise InputError(
            f"EDGAR lists no company with the ticker {ticker}. Check the ticker; for a "
            f"delisted company, run `moatcheck filings fetch {ticker} --cik NUMBER`."
        )

    def listing(self, page: str, read: Callable[[bytes], T]) -> T:
        """A page of a company's filings. `read` raises ValueError if it is something else."""
        return self._get(_listing_url(page), "data.sec.gov", read)

    def company_facts(self, cik: str) -> bytes:
        """Raises NotFoundError for a company that has filed no XBRL."""
        url = urljoin(_listing_url(""), f"/api/xbrl/companyfacts/CIK{cik}.json")
        return self._get(url, "data.sec.gov", bytes)

    def archived(self, cik: str, accession: str, file_name: str, read: Callable[[bytes], T]) -> T:
        return self._get(document_url(cik, accession, file_name), "www.sec.gov", read)

    def _get(self, url: str, host: str, read: Callable[[bytes], T]) -> T:
        retrying = Retrying(
            retry=retry_if_exception(lambda e: isinstance(e, EdgarError) and e.wait is not None),
            stop=stop_after_attempt(ATTEMPTS),
            wait=self._pause,
            reraise=True,
        )
        return retrying(lambda: self._attempt(url, host, read))

    def _pause(self, state: RetryCallState) -> float:
        error = state.outcome.exception() if state.outcome else None
        asked = error.wait if isinstance(error, EdgarError) else None
        return max(asked or 0, self._settings.edgar_retry_pause * 2.0 ** (state.attempt_number - 1))

    def _attempt(self, url: str, host: str, read: Callable[[bytes], T]) -> T:
        # The SEC counts by address, so a workspace's threads and processes take turns.
        with FileLock(self._settings.home / "edgar.lock"):
            if advice := self._block.advice():
                raise EdgarError(_BLOCKED, advice)
            if self._refusal:
                raise self._refusal
            turn_ends = time.monotonic() + TURN_SECONDS
            response = self._send(url, host)
            fault = self._fault_in(response)
            time.sleep(max(0, turn_ends - time.monotonic()))
        self.received += len(response.content)
        if fault:
            raise fault
        try:
            return read(response.content)
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            raise EdgarError("sent another page than the one asked for", wait=0) from error

    def _send(self, url: str, host: str) -> requests.Response:
        timeout = self._settings.edgar_timeout
        try:
            with limited_requests(self._settings.edgar_url, timeout):
                response: requests.Response = _sec_gateway._call_sec(url, self._identity, host)
        except requests.Timeout as error:
            raise EdgarError(f"did not answer within {timeout:g} s", wait=0) from error
        except TooLargeError as error:
            raise EdgarError(
                f"sent more than {MAX_BYTES // 10**6} MB",
                "Save the filing's main document and add it with `moatcheck filings add`.",
            ) from error
        except requests.RequestException as error:
            if isinstance(error, requests.HTTPError) and error.response is not None:
                return error.response
            raise EdgarError(
                "could not be reached, or the connection broke", "Check the connection.", wait=0
            ) from error
        return response

    def _fault_in(self, response: requests.Response) -> EdgarError | None:
        status = response.status_code
        page = response.content if len(response.content) < _LONGEST_REFUSAL else b""
        asked = response.headers.get("Retry-After", "").strip()
        wait = float(asked) if asked.isdecimal() else None
        if status == 429 or b"Request Rate Threshold Exceeded" in page:
            self._block.begin(wait)
            self._refusal = EdgarError(_BLOCKED, self._block.advice() or _TRY_LATER)
        elif b"Undeclared Automated Tool" in page:
            self._refusal = EdgarError("did not accept the identity", f"Set {_IDENTITY_EXAMPLE}.")
        elif status >= 500:
            is_short = (wait or 0) <= MAX_WAIT_SECONDS
            return EdgarError(f"failed (HTTP {status})", wait=wait or 0 if is_short else None)
        elif status >= 400:
            kind = NotFoundError if status == 404 else EdgarError
            return kind(f"refused the request (HTTP {status})")
        return self._refusal


def document_url(cik: str, accession: str, file_name: str) -> str:
    return str(_orchestrator.get_to_download(cik, accession, file_name).primary_doc_uri)


def _listing_url(page: str) -> str:
    return str(_orchestrator.URL_SUBMISSIONS.format(submission=page))  # type: ignore[attr-defined]


def _read_companies(data: bytes) -> list[ListedCompany]:
    reply = json.loads(data)
    cik, name, ticker = map(reply["fields"].index, ListedCompany._fields)
    return [
        ListedCompany(f"{int(row[cik]):010}", str(row[name]), str(row[ticker]).upper())
        for row in reply["data"]
    ]


def _is_web_address(url: str) -> bool:
    try:
        parts = urlsplit(url)
        return parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False
