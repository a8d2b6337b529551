"""EDGAR's three kinds of reply, through sec-edgar-downloader and its rate limit.

The library's `Downloader.get` prints a failed download and goes on, and saves any reply as a
filing. So the functions beneath it are called instead, and every reply is checked.
"""

import re
from collections.abc import Callable
from functools import cached_property
from typing import TypeVar
from urllib.parse import urlsplit

import requests
from sec_edgar_downloader import _orchestrator, _sec_gateway
from tenacity import RetryCallState, Retrying, retry_if_exception, stop_after_attempt

from moatcheck.errors import InputError, OutsideServiceError
from moatcheck.kb.edgar.transport import MAX_BYTES, TooLargeError, limited_requests
from moatcheck.settings import Settings

T = TypeVar("T")

ATTEMPTS = 3
# Asked to wait longer than this, it is better to tell the user than to seem to hang.
MAX_WAIT_SECONDS = 30

_IDENTITY = re.compile(r"[!-~][ -~]* <?[!-~]+@[!-~]+\.[!-~]+")
_IDENTITY_EXAMPLE = 'MOATCHECK_EDGAR_IDENTITY="Your Firm you@example.com"'
_TRY_LATER = "Try again later."
_BLOCKED = "Try again in ten minutes."


class EdgarError(OutsideServiceError):
    def __init__(self, cause: str, advice: str = _TRY_LATER, wait: float | None = None) -> None:
        super().__init__(f"EDGAR {cause}. {advice}")
        self.wait = wait
        """The least pause before another attempt. None if that would be of no use."""


class Edgar:
    def __init__(self, settings: Settings) -> None:
        self._identity = settings.edgar_identity.strip()
        self._settings = settings
        if not _IDENTITY.fullmatch(self._identity):
            raise InputError(
                "The SEC asks for a name and an email address, in ASCII, with every request to "
                f"EDGAR. Set {_IDENTITY_EXAMPLE}."
            )
        if settings.edgar_url and not _is_web_address(settings.edgar_url):
            raise InputError(
                "MOATCHECK_EDGAR_URL is not a web address. Write it like http://localhost:8080."
            )

    def cik_of(self, ticker: str) -> str:
        """Ten digits. EDGAR writes a share class with a hyphen, as in BRK-B."""
        cik = self._ciks.get(re.sub(r"[./]", "-", ticker.upper()))
        if cik is None:
            raise InputError(
                f"EDGAR lists no company with the ticker {ticker}. Check the ticker; for a "
                "delisted company, add its filings with `moatcheck filings add`."
            )
        return cik

    def listing(self, page: str, read: Callable[[bytes], T]) -> T:
        """A page of a company's filings. `read` raises ValueError if it is something else."""
        url = _orchestrator.URL_SUBMISSIONS.format(submission=page)  # type: ignore[attr-defined]
        return self._call(
            lambda: read(_sec_gateway._call_sec(url, self._identity, "data.sec.gov").content)
        )

    def submission(self, cik: str, accession: str) -> bytes:
        """A whole filing with its exhibits, in EDGAR's SGML."""
        url = _orchestrator.get_to_download(cik, accession, "").raw_filing_uri

        def download() -> bytes:
            data: bytes = _sec_gateway.download_filing(url, self._identity)
            if b"<SEC-DOCUMENT>" not in data[:2_000]:
                raise _refusal(data) or EdgarError("sent another page for the filing", wait=0)
            if b"</SEC-DOCUMENT>" not in data[-2_000:]:
                raise EdgarError("sent only a part of the filing", wait=0)
            return data

        return self._call(download)

    @cached_property
    def _ciks(self) -> dict[str, str]:
        return self._call(lambda: _orchestrator.get_ticker_to_cik_mapping(self._identity))

    def _call(self, request: Callable[[], T]) -> T:
        retrying = Retrying(
            retry=retry_if_exception(lambda e: isinstance(e, EdgarError) and e.wait is not None),
            stop=stop_after_attempt(ATTEMPTS),
            wait=self._pause,
            reraise=True,
        )
        return retrying(lambda: self._attempt(request))

    def _pause(self, state: RetryCallState) -> float:
        error = state.outcome.exception() if state.outcome else None
        asked = error.wait if isinstance(error, EdgarError) else None
        return max(asked or 0, self._settings.edgar_retry_pause * 2.0 ** (state.attempt_number - 1))

    def _attempt(self, request: Callable[[], T]) -> T:
        timeout = self._settings.edgar_timeout
        try:
            with limited_requests(self._settings.edgar_url, timeout):
                return request()
        except requests.HTTPError as error:
            raise _status_error(error.response) from error
        except requests.Timeout as error:
            raise EdgarError(f"did not answer within {timeout:g} s", wait=0) from error
        except TooLargeError as error:
            raise EdgarError(
                f"sent more than {MAX_BYTES // 10**6} MB",
                "Save the filing's main document and add it with `moatcheck filings add`.",
            ) from error
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            page = getattr(error, "doc", "").encode(errors="replace")
            raise _refusal(page) or EdgarError("sent another page for a list", wait=0) from error
        except requests.RequestException as error:
            raise EdgarError(
                "could not be reached, or the connection broke", "Check the connection.", wait=0
            ) from error


def document_url(cik: str, accession: str, file_name: str) -> str:
    return str(_orchestrator.get_to_download(cik, accession, file_name).primary_doc_uri)


def _status_error(response: requests.Response | None) -> EdgarError:
    if response is None:
        return EdgarError("failed", wait=0)
    status = response.status_code
    if status == 429 or status >= 500:
        asked = response.headers.get("Retry-After", "").strip()
        wait = float(asked) if asked.isdecimal() else 0
        advice = _BLOCKED if status == 429 else _TRY_LATER
        cause = "is limiting requests" if status == 429 else "failed"
        return EdgarError(
            f"{cause} (HTTP {status})", advice, wait if wait <= MAX_WAIT_SECONDS else None
        )
    return _refusal(response.content) or EdgarError(f"refused the request (HTTP {status})")


def _refusal(page: bytes) -> EdgarError | None:
    """Neither is tried again: more requests only lengthen a block."""
    if b"Request Rate Threshold Exceeded" in page:
        return EdgarError("has blocked this address for sending too many requests", _BLOCKED)
    if b"Undeclared Automated Tool" in page:
        return EdgarError("did not accept the identity", f"Set {_IDENTITY_EXAMPLE}.")
    return None


def _is_web_address(url: str) -> bool:
    try:
        parts = urlsplit(url)
        return parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False
