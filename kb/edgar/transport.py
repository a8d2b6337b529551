"""Give sec-edgar-downloader's requests what they lack: time limits, a size limit and a mirror."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlsplit

import requests
from sec_edgar_downloader import _sec_gateway

# A large bank's 10-K, with every exhibit, is about a third of this.
MAX_BYTES = 500_000_000
# However steadily bytes arrive, a download may take this many times the timeout.
TIMEOUTS_PER_DOWNLOAD = 20

_lock = threading.Lock()


class TooLargeError(Exception):
    pass


@dataclass(frozen=True)
class _Requests:
    mirror: str
    timeout: float

    def get(self, url: str, headers: dict[str, str]) -> requests.Response:
        if self.mirror:
            url = self.mirror.rstrip("/") + urlsplit(url).path
        deadline = time.monotonic() + TIMEOUTS_PER_DOWNLOAD * self.timeout
        body = bytearray()
        with requests.get(url, headers=headers, timeout=self.timeout, stream=True) as response:
            for block in response.iter_content(2**16):
                body += block
                if len(body) > MAX_BYTES:
                    raise TooLargeError
                if time.monotonic() > deadline:
                    raise requests.Timeout
        response._content = bytes(body)
        return response


@contextmanager
def limited_requests(mirror: str, timeout: float) -> Iterator[None]:
    """The library takes no session, so its `requests` is replaced for the length of one call."""
    gateway: Any = _sec_gateway
    with _lock:
        original, gateway.requests = gateway.requests, _Requests(mirror, timeout)
        try:
            yield
        finally:
            gateway.requests = original
