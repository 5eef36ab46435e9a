"""This machine on its networks: where to listen, and how others can reach that."""

import asyncio
import os
import socket
from ipaddress import ip_address

import ifaddr
from attrs import frozen

from netplay.addresses import DEFAULT_PORT, PORTS, join_address, split_address
from netplay.errors import TableError, Trouble
from netplay.limits import MAX_ADDRESSES
from netplay.net.codes import OPEN_CODE, read_code

EVERYWHERE = "0.0.0.0"
_VIRTUAL = ("docker", "br-", "virbr", "vbox", "vmnet", "tun", "utun", "tailscale", "wg", "zt")


def default_host() -> str:
    return os.environ.get("SIDELINE_LISTEN") or EVERYWHERE


def lan_hosts() -> list[str]:
    """List this machine's IPv4 addresses, real networks before containers and tunnels."""
    found = [
        (adapter.name.startswith(_VIRTUAL), ip_address(ip.ip).is_link_local, ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not ip_address(ip.ip).is_loopback
    ]
    return [host for *_, host in sorted(found)]


def reachable(host: str, port: int) -> tuple[str, ...]:
    """List the addresses at which others reach a socket bound here, the likeliest first."""
    hosts = (lan_hosts() or ["127.0.0.1"]) if ip_address(host).is_unspecified else [host]
    return tuple(join_address(host, port) for host in hosts[:MAX_ADDRESSES])


async def look_up(host: str) -> str:
    """Resolve a host name to an IP address, IPv4 if it has one."""
    try:
        return str(ip_address(host))
    except ValueError:
        pass
    try:
        found = await asyncio.get_running_loop().getaddrinfo(host, None, type=socket.SOCK_STREAM)
    except (OSError, ValueError):
        problem = f"no machine is called {host!r}: check the spelling, or use its IP address"
        raise TableError(Trouble.ADDRESS, problem) from None
    return str(min(found, key=lambda info: info[0] != socket.AF_INET)[4][0])


async def resolve(address: str) -> str:
    """Turn a typed address into `IP:PORT`."""
    host, port = split_address(address)
    ip = await look_up(host or "127.0.0.1")
    return join_address("127.0.0.1" if ip == EVERYWHERE else ip, port or DEFAULT_PORT)


@frozen
class Endpoint:
    """A table's join code and where to listen: at `listen` if given, else preferably `before`."""

    code: str
    listen: str | None
    listens: bool = True
    before: str | None = None
    others: tuple[str, ...] = ()
    """The other peers' last addresses. Their ports are avoided, as they may resume here too."""

    @property
    def is_open(self) -> bool:
        return read_code(self.code) == read_code(OPEN_CODE)

    @property
    def ports(self) -> list[int]:
        """The ports to try, in order. Port 0 is any that is free."""
        asked, before = split_address(self.listen or "")[1], split_address(self.before or "")[1]
        theirs = {split_address(address)[1] for address in self.others}
        spare = (port for port in PORTS if port not in theirs)
        return [*filter(None, [before]), *spare, 0] if asked is None else [asked]

    async def host(self) -> str:
        """Choose the IP address to listen on. Reuse `before` only if the machine still has it."""
        asked, before = split_address(self.listen or "")[0], split_address(self.before or "")[0]
        ours = (EVERYWHERE, "::", "::1", *lan_hosts())
        before = before if before in ours or before.startswith("127.") else ""
        return await look_up(asked or before or default_host())
