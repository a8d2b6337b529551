"""Which addresses a page may be fetched from. Search results are written by strangers."""

import socket
from collections.abc import Collection
from ipaddress import IPv4Address, IPv6Address, IPv6Network, ip_address
from typing import Literal

from moatcheck.research.gather.sources.page import SourceError

AddressClass = Literal["public", "loopback", "link-local", "private"]

# IPv6 ranges whose last four bytes are an IPv4 address: compatible, mapped and NAT64.
_CARRIERS = tuple(map(IPv6Network, ("::/96", "::ffff:0:0/96", "64:ff9b::/96")))


def classify_address(text: str) -> AddressClass:
    """Connects to nothing. Anything that is not on the open internet counts as private."""
    address = ip_address(text)
    if isinstance(address, IPv6Address) and not address.is_loopback:
        if any(address in carrier for carrier in _CARRIERS):
            address = IPv4Address(address.packed[-4:])
        elif address.sixtofour:
            address = address.sixtofour
        elif address.is_site_local:
            return "private"
    if address.is_loopback:
        return "loopback"
    if address.is_link_local:
        return "link-local"
    is_public = address.is_global and not address.is_multicast and not address.is_reserved
    return "public" if is_public else "private"


def permitted_addresses(host: str, port: int, allowed: Collection[str]) -> list[str]:
    """The host's addresses. Connect to these, since its name may resolve otherwise next time."""
    try:
        found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError, OverflowError):
        raise SourceError("its name does not resolve") from None
    addresses = list(dict.fromkeys(str(entry[4][0]) for entry in found))
    if not {"*", host, f"{host}:{port}"} & set(allowed):
        for kind in map(classify_address, addresses):
            if kind != "public":
                raise SourceError(f"refused a {kind} address; --allow-private HOST permits one")
    return addresses
