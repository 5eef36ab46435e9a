"""What is announced, and where."""

import os
from collections.abc import Mapping
from ipaddress import ip_address

from netplay.addresses import split_address
from netplay.model.listing import Listing
from netplay.net import interfaces

SERVICE = "_sideline._tcp.local."
FORMAT = "1"
LIFE_S = 8
"""How long an announcement holds, and so how long a table that died stays on a list."""


def is_on() -> bool:
    return os.environ.get("SIDELINE_DISCOVERY", "").strip().lower() != "off"


def hosts_of(listing: Listing) -> list[str]:
    """The interfaces to announce it on. A table that listens on loopback has none."""
    lan = interfaces.lan_hosts()
    return [host for host, _ in map(split_address, listing.addresses) if host in lan]


def hosts_to_browse() -> list[str]:
    """The interfaces that a table opened here would listen on."""
    listen = split_address(interfaces.default_host())[0]
    try:
        everywhere = ip_address(listen).is_unspecified
    except ValueError:
        everywhere = listen != "localhost"
    return [host for host in interfaces.lan_hosts() if everywhere or host == listen]


def to_text(listing: Listing) -> dict[str, str]:
    return {
        "v": FORMAT,
        "id": listing.id,
        "game": listing.game,
        "opener": listing.opener[:48],
        "free": str(listing.free),
        "started": str(int(listing.started)),
        "open": str(int(listing.open)),
        "at": " ".join(listing.addresses),
    }


def from_text(record: Mapping[bytes, bytes | None]) -> Listing | None:
    """Later formats may add keys, so only a record that lacks some of these is passed over."""
    text = {
        k.decode(errors="replace"): (v or b"").decode(errors="replace") for k, v in record.items()
    }
    try:
        started, is_open = text["started"] == "1", text["open"] == "1"
        fields = text["id"], text["game"], text["opener"], int(text["free"]), started, is_open
        listing = Listing(*fields, tuple(text["at"].split())).tidied()
    except (KeyError, ValueError):
        return None
    return listing if listing.addresses else None
