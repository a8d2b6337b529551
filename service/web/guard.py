"""What every request passes before a route sees it or its body is read."""

import hashlib
import hmac
import ipaddress
import re
import socket
from collections.abc import Callable

from fastapi import Request, Response
from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from moatcheck.errors import InputError
from moatcheck.reading.limits import MEGABYTE
from moatcheck.service.web.errors import route_path
from moatcheck.settings import Settings

# These need the Bearer key. Pages, which are everything else, need their own login.
API_PATHS = re.compile(r"/(api|v1|retrieval)(/|$)")
NO_BEARER = "Send `Authorization: Bearer KEY`."
MAX_BODY_MB = 2
"""For a body that holds no files."""
SAFE_HEADERS = {
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "SAMEORIGIN",
    # With `no-referrer`, browsers would send our own forms with `Origin: null`.
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}
_AUTHORITY = re.compile(r"(?:\[([0-9a-f:.]+)\]|([\w.-]+))(?::\d{1,5})?", re.ASCII)


def is_loopback(host: str) -> bool:
    address = _address(host)
    return address.is_loopback if address else host.lower() == "localhost"


def is_key(given: str, settings: Settings) -> bool:
    """Takes the same time wherever the two differ."""
    key = settings.api_key.get_secret_value().strip()
    digests = (hashlib.sha256(text.encode(errors="replace")).digest() for text in (given, key))
    return bool(key) and hmac.compare_digest(*digests)


def has_key(settings: Settings) -> bool:
    key = settings.api_key.get_secret_value().strip()
    if not (key.isascii() and key.isprintable()):
        raise InputError("MOATCHECK_API_KEY cannot be sent in a header. Use only ASCII in it.")
    return bool(key)


def named_hosts(settings: Settings) -> set[str]:
    """`MOATCHECK_ALLOWED_HOSTS`, without the schemes and ports that people paste."""
    typed = settings.allowed_hosts.replace(",", " ").split()
    names = {_host_name(entry.rpartition("://")[2].rstrip("/")) for entry in typed}
    if "" in names:
        raise InputError(
            "MOATCHECK_ALLOWED_HOSTS is not a list of host names. "
            "Write it like moat.example.com,host.docker.internal."
        )
    if names and not has_key(settings):
        raise InputError("MOATCHECK_ALLOWED_HOSTS lets other machines in. Set MOATCHECK_API_KEY.")
    return names


class Guard:
    """`refuse` answers a request that is turned away."""

    def __init__(
        self, app: ASGIApp, settings: Settings, refuse: Callable[[Request, HTTPException], Response]
    ) -> None:
        self._app = app
        self._settings = settings
        self._refuse = refuse
        self._keyed = has_key(settings)
        self._named = named_hosts(settings)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        headers = Headers(scope=scope)
        has_files = headers.get("content-type", "").lower().startswith("multipart/form-data")
        megabytes = self._settings.max_upload_mb if has_files else MAX_BODY_MB
        received = 0

        async def counted() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            _require_within(megabytes, received)
            return message

        async def with_safe_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                for name, value in SAFE_HEADERS.items():
                    MutableHeaders(scope=message).setdefault(name, value)
            await send(message)

        try:
            self._require_our_own_site(scope, headers)
            self._require_key(scope, headers)
            if (length := headers.get("content-length", "")).isdecimal():
                _require_within(megabytes, int(length))
        except HTTPException as refusal:
            return await self._refuse(Request(scope), refusal)(scope, receive, send)
        return await self._app(scope, counted, with_safe_headers)

    def _require_our_own_site(self, scope: Scope, headers: Headers) -> None:
        """Keeps out other sites that the user's browser has open, and names rebound to us."""
        host, origin = headers.get("host", "").lower(), headers.get("origin", "").lower()
        if not self._serves(_host_name(host)):
            raise HTTPException(
                400, "This service does not answer to that Host. See MOATCHECK_ALLOWED_HOSTS."
            )
        # The server may have been started without `serve`, which refuses such an address.
        local = _address((scope.get("server") or ("",))[0])
        if not self._keyed and local and not local.is_loopback:
            raise HTTPException(403, "Only this machine is served until MOATCHECK_API_KEY is set.")
        authority = origin.partition("://")[2]
        # A proxy may rewrite Host, and then only its public name is ours.
        proxied = is_loopback(_host_name(host)) and _host_name(authority) in self._named
        writes = scope["method"] not in ("GET", "HEAD")
        is_cross_site = writes and headers.get("sec-fetch-site") == "cross-site"
        if is_cross_site or (origin and authority != host and not proxied):
            raise HTTPException(403, "Requests from another site's pages are refused.")

    def _serves(self, name: str) -> bool:
        if is_loopback(name) or name in self._named:
            return True
        # No attacker can rebind an address, or this machine's own name.
        return self._keyed and (bool(_address(name)) or name == socket.gethostname().lower())

    def _require_key(self, scope: Scope, headers: Headers) -> None:
        if not self._keyed or not API_PATHS.match(route_path(scope)):
            return
        scheme, _, token = headers.get("authorization", "").partition(" ")
        well_formed = scheme.lower() == "bearer" and bool(token.strip())
        if not (well_formed and is_key(token.strip(), self._settings)):
            message = "The key is wrong." if well_formed else NO_BEARER
            raise HTTPException(401, message, {"WWW-Authenticate": "Bearer"})


def _require_within(megabytes: int, size: int) -> None:
    if size > megabytes * MEGABYTE:
        raise HTTPException(
            413, f"The request is over the limit of {megabytes} MB. Send less at once."
        )


def _host_name(authority: str) -> str:
    parts = _AUTHORITY.fullmatch(authority.lower())
    return (parts[1] or parts[2]) if parts else ""


def _address(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address
