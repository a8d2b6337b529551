"""Requests with a pace, a deadline and a size cap."""

import json
import ssl
import threading
import time
import zlib
from dataclasses import dataclass
from functools import cache
from typing import Any

import httpx
from pydantic import Field

from moatcheck.research.gather.sources.page import SourceError, UnreachableError
from moatcheck.schemas.base import Shape

# SearXNG's limiter takes a request for a bot's unless it accepts HTML and names a language.
HEADERS = {
    "User-Agent": "moatcheck (research for equity analysts)",
    "Accept": "application/json, text/html, */*;q=0.8",
    "Accept-Language": "en, ja",
    "Accept-Encoding": "gzip",
}
_PASSING_STATUSES = frozenset({408, 429, 500, 502, 503, 504})


class Limits(Shape):
    url: str = Field(default="", pattern=r"^(https?://[^\s/?#@]+[^\s?#]*)?$")
    interval: float = Field(ge=0)
    """Seconds from one request to the next."""
    timeout: float = Field(gt=0)
    most_bytes: int = Field(gt=0)


class Pace:
    """Keeps requests apart, whichever threads send them."""

    def __init__(self, interval: float) -> None:
        self._interval = interval
        self._lock = threading.Lock()
        self._next = 0.0

    def wait(self) -> None:
        with self._lock:
            now = time.monotonic()
            turn = max(now, self._next)
            self._next = turn + self._interval
        time.sleep(turn - now)


@dataclass(frozen=True, slots=True)
class Received:
    body: bytes
    headers: httpx.Headers
    is_redirect: bool

    def json(self) -> Any:
        return json.loads(self.body)


def send(request: httpx.Request, limits: Limits, *, direct: bool = False) -> Received:
    """One request; redirects are not followed. No error repeats the URL, which may hold a key."""
    for name, value in HEADERS.items():
        request.headers.setdefault(name, value)
    request.extensions = {**request.extensions, "timeout": httpx.Timeout(limits.timeout).as_dict()}
    deadline = time.monotonic() + limits.timeout
    try:
        with httpx.Client(verify=_certificates(), trust_env=not direct) as client:
            response = client.send(request, stream=True)
            _refuse_errors(response)
            is_redirect = response.has_redirect_location
            body = b"" if is_redirect else _read(response, limits, deadline)
            return Received(body, response.headers, is_redirect)
    except httpx.TimeoutException:
        raise SourceError(f"no answer in {limits.timeout:g} s", passing=True) from None
    except (httpx.HTTPError, httpx.InvalidURL, zlib.error) as error:
        problem = f"the connection failed ({type(error).__name__})"
        raise UnreachableError(problem, passing=True) from None


@cache
def _certificates() -> ssl.SSLContext:
    return httpx.create_ssl_context()


def _refuse_errors(response: httpx.Response) -> None:
    if response.is_error:
        wait = response.headers.get("Retry-After", "")
        raise SourceError(
            f"HTTP {response.status_code}",
            status=response.status_code,
            passing=response.status_code in _PASSING_STATUSES,
            wait=float(wait) if wait.isdecimal() else 0,
        )


def _read(response: httpx.Response, limits: Limits, deadline: float) -> bytes:
    # Unpacked here, a little at a time, so that a small reply cannot swell past the cap.
    is_packed = response.headers.get("Content-Encoding", "").lower() == "gzip"
    unpacker = zlib.decompressobj(zlib.MAX_WBITS | 16)
    body = bytearray()
    for chunk in response.iter_raw():
        body += unpacker.decompress(chunk, limits.most_bytes + 1) if is_packed else chunk
        if len(body) > limits.most_bytes:
            raise SourceError(f"a reply of more than {limits.most_bytes:,} bytes")
        if time.monotonic() > deadline:
            raise httpx.ReadTimeout("The reply trickles.")
    return bytes(body)
