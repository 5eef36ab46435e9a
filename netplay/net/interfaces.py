"""This machine on its networks: where to listen, and how others can reach that."""

import asyncio
import os
import socket
from ipaddress import IPv4Interface, ip_address
from pathlib import Path

from attrs import frozen

from netplay.addresses import DEFAULT_PORT, PORTS, join_address, split_address
from netplay.errors import TableError, Trouble
from netplay.limits import MAX_ADDRESSES
from netplay.net.codes import OPEN_CODE, read_code

EVERYWHERE = "0.0.0.0"
_SYSFS = Path("/sys/class/net")
_LOCALLY_ADMINISTERED = 0x02
"""The bit of a MAC address's first byte that is set if no manufacturer assigned it."""


@frozen
class Interface:
    """A network interface, as far as it tells whether the LAN is reached through it."""

    addresses: tuple[IPv4Interface, ...]
    connected: bool
    tunnel: bool
    hardware: bool

    @property
    def doubts(self) -> tuple[bool, ...]:
        """The reasons to think that this is not the LAN, the strongest first.

        Names differ from system to system, and a VPN may hold the default route, so neither counts.
        A machine that makes a network for its containers gives itself the first address in it.
        """
        address = self.addresses[0]
        alone = address.network.num_addresses <= 2
        is_gateway = int(address.ip) == int(address.network.network_address) + 1
        no_lease = address.is_link_local
        return not self.connected, self.tunnel or alone, is_gateway, no_lease, not self.hardware


def default_host(before: str = "") -> str:
    return os.environ.get("SIDELINE_LISTEN") or before or EVERYWHERE


def list_interfaces() -> list[Interface]:
    """List the interfaces that have an IPv4 address other than loopback."""
    import psutil

    found, all_addresses, all_stats = [], psutil.net_if_addrs(), psutil.net_if_stats()
    for name, addresses in all_addresses.items():
        ipv4 = (one for one in addresses if one.family == socket.AF_INET)
        networks = (IPv4Interface(f"{one.address}/{one.netmask or 32}") for one in ipv4)
        if not (usable := tuple(one for one in networks if not one.ip.is_loopback)):
            continue
        device = name.partition(":")[0]  # Linux lists a labelled address as `eth0:1`.
        links = (
            one for one in all_addresses.get(device, addresses) if one.family == psutil.AF_LINK
        )
        mac, stats = next((link.address for link in links), ""), all_stats.get(device)
        point_to_point = stats is not None and "pointopoint" in stats.flags
        assigned = bool(mac) and not int(mac[:2], 16) & _LOCALLY_ADMINISTERED
        # Linux knows more: a TAP device has a MAC, and a Wi-Fi card may make its own up.
        tunnel = point_to_point or not mac or (_SYSFS / device / "tun_flags").exists()
        hardware = assigned or (_SYSFS / device / "device").exists()
        found.append(Interface(usable, stats is None or stats.isup, tunnel, hardware))
    return found


def lan_hosts() -> list[str]:
    """List this machine's IPv4 addresses, real networks before containers and tunnels."""
    ranked = sorted(list_interfaces(), key=lambda one: (one.doubts, one.addresses))
    return [str(address.ip) for interface in ranked for address in interface.addresses]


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
        lasting = before in ("", EVERYWHERE, "::", "::1") or before.startswith("127.")
        before = before if lasting or before in lan_hosts() else ""
        return await look_up(asked or default_host(before))
