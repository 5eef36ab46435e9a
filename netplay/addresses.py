"""Addresses as people type them and as peers pass them on: `HOST:PORT`, IPv6 in brackets."""

from collections.abc import Iterable
from functools import lru_cache
from ipaddress import ip_address
from itertools import islice

from netplay.errors import TableError, Trouble
from netplay.limits import MAX_ADDRESSES

DEFAULT_PORT = 7447
PORTS = range(DEFAULT_PORT, DEFAULT_PORT + 100)
"""A table takes the first of these that is free, so that a firewall needs one rule."""


def split_address(address: str) -> tuple[str, int | None]:
    """Return the host, which may be empty, and the port if one is given."""
    address = address.strip()
    bare_ipv6 = address.count(":") > 1 and not address.startswith("[")
    if bare_ipv6 or ":" not in address or address.endswith("]"):
        return address.strip("[]"), None
    host, _, port = address.rpartition(":")
    if not (port.isascii() and port.isdigit() and len(port) < 6 and int(port) < 2**16):
        problem = f"{address!r} is not an address: write HOST or HOST:PORT, with a port up to 65535"
        raise TableError(Trouble.ADDRESS, problem)
    return host.strip("[]"), int(port)


def join_address(host: str, port: int) -> str:
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def keep_dialable(addresses: Iterable[str]) -> tuple[str, ...]:
    """Keep the first few of another peer's addresses that are safe to dial."""
    return tuple(islice(filter(_is_numeric, dict.fromkeys(addresses)), MAX_ADDRESSES))


@lru_cache(maxsize=256)
def _is_numeric(address: str) -> bool:
    """Say whether this is one machine's IP address and a port, needing no DNS lookup."""
    try:
        host, port = split_address(address)
        ip = ip_address(host)
    except (TableError, ValueError):
        return False
    usable = not (ip.is_unspecified or ip.is_multicast or "%" in host)
    return usable and bool(port) and address == join_address(host, port or 0)
