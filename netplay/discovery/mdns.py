"""Announcing and browsing tables on the LAN, by multicast DNS.

If this fails, a table can still be joined by address. zeroconf is slow to import, so it is imported
only when it is used.
"""

import asyncio
import os
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from ipaddress import ip_address
from itertools import islice
from secrets import token_hex
from typing import TYPE_CHECKING, Self

from attrs import evolve

from netplay.addresses import split_address
from netplay.limits import MAX_ENTRIES
from netplay.model.listing import MAX_LISTED, Listing, Score
from netplay.net import interfaces

if TYPE_CHECKING:
    from zeroconf import ServiceInfo, Zeroconf

SERVICE = "_sideline._tcp.local."
FORMAT = "1"
RECORD_TTL_S = 8
"""How long an announcement is valid, and so the longest that a closed table stays listed."""
IGNORE_WITHDRAWN_S = RECORD_TTL_S + 2
"""zeroconf delays an answer by over a second, so one can follow a goodbye and revive its record."""
CLOSE_WAIT_S = 0.4
NO_TABLES_HINT_S = 3.0
POLL_S = 1.0
ANSWER_MS = 1500
MAX_VALUE_BYTES = 200
"""A key and its value must fit in 255 bytes. All of a record's should fit in one packet."""
_SEPARATOR = "\t"
_BY_ADDRESS = "join by address"


def is_on() -> bool:
    return os.environ.get("SIDELINE_DISCOVERY", "").strip().lower() != "off"


def hosts_of(listing: Listing) -> list[str]:
    """List the interfaces to announce the table on. One that listens on loopback has none."""
    lan = interfaces.lan_hosts()
    return [host for host, _ in map(split_address, listing.addresses) if host in lan]


def hosts_to_browse() -> list[str]:
    """List the interfaces that a table opened here would listen on."""
    listen = split_address(interfaces.default_host())[0]
    try:
        everywhere = ip_address(listen).is_unspecified
    except ValueError:
        everywhere = listen != "localhost"
    return [host for host in interfaces.lan_hosts() if everywhere or host == listen]


def to_text(listing: Listing) -> dict[str, str]:
    score = listing.score
    return {
        "v": FORMAT,
        "id": listing.id,
        "game": listing.game,
        "opener": listing.opener[:48],
        "free": str(listing.free),
        "started": str(int(listing.started)),
        "open": str(int(listing.open)),
        "at": " ".join(listing.addresses),
        "players": _join(listing.players),
        "sides": _join(score.sides),
        "points": _join(map(str, score.points)),
        "clock": score.clock,
        "news": _join([score.news]),
        "news_at": str(score.news_at),
        "over": str(int(score.over)),
        "watching": str(listing.watching),
        "watchers": _join(listing.watchers),
    }


def _join(texts: Iterable[str]) -> str:
    """Join plain texts, which hold no tab, and cut off what does not fit in a value."""
    return _SEPARATOR.join(texts).encode()[:MAX_VALUE_BYTES].decode(errors="ignore")


def from_text(record: Mapping[bytes, bytes | None]) -> Listing | None:
    """Parse a TXT record; None if it is unusable. Later formats may add keys, which are ignored."""
    text = {
        k.decode(errors="replace"): (v or b"").decode(errors="replace") for k, v in record.items()
    }
    try:
        started, is_open = text["started"] == "1", text["open"] == "1"
        fields = text["id"], text["game"], text["opener"], int(text["free"]), started, is_open
        listing = _read_details(Listing(*fields, tuple(text["at"].split())), text).tidied()
    except (KeyError, ValueError):
        return None
    return listing if listing.addresses else None


def _read_details(listing: Listing, text: Mapping[str, str]) -> Listing:
    """Add the players, the score and the spectators, which a record may lack."""

    def split(key: str) -> tuple[str, ...]:
        return tuple(filter(None, text.get(key, "").split(_SEPARATOR)))

    score = Score(
        split("sides"),
        tuple(map(int, split("points"))),
        text.get("clock", ""),
        text.get("news", ""),
        min(max(int(text.get("news_at", 0)), 0), MAX_ENTRIES),
        text.get("over") == "1",
    )
    watching, watchers = int(text.get("watching", 0)), split("watchers")
    return evolve(
        listing, players=split("players"), score=score, watching=watching, watchers=watchers
    )


class Announcer:
    def __init__(self, on_problem: Callable[[str], object] = lambda _: None) -> None:
        self._on_problem = on_problem
        self._listings: tuple[Listing, ...] = ()
        self._changed = asyncio.Event()
        self._task: asyncio.Task[None] | None = None

    def update(self, listings: Iterable[Listing]) -> None:
        """Announce these tables from now on, and no others."""
        listings = tuple(listings)
        if listings != self._listings and is_on():
            self._listings = listings
            self._changed.set()
            if self._task is None or self._task.done():
                self._task = asyncio.create_task(self._announce())

    async def close(self) -> None:
        self.update(())
        if self._task:
            with suppress(TimeoutError):
                async with asyncio.timeout(CLOSE_WAIT_S):
                    await self._task

    @property
    def _hosts(self) -> list[str]:
        return sorted({host for listing in self._listings for host in hosts_of(listing)})

    async def _announce(self) -> None:
        while hosts := self._hosts:
            from zeroconf import Error

            try:
                await self._announce_on(hosts)
            except (OSError, RuntimeError, Error) as error:
                self._on_problem(f"the table cannot be announced ({error}): join it by address")
                return

    async def _announce_on(self, hosts: list[str]) -> None:
        """Announce until the interfaces change. Closing zeroconf withdraws what is left."""
        from zeroconf.asyncio import AsyncZeroconf

        announced: dict[str, Listing] = {}
        tags: dict[str, str] = {}
        repeats: dict[str, asyncio.Future[object]] = {}

        async def send(listing: Listing, *, goodbye: bool) -> None:
            # zeroconf repeats itself for half a second, which would undo a newer message.
            if earlier := repeats.pop(listing.id, None):
                earlier.cancel()
            tag = tags.pop(listing.id) if goodbye else tags.setdefault(listing.id, token_hex(4))
            call = zeroconf.async_unregister_service if goodbye else zeroconf.async_update_service
            repeats[listing.id] = asyncio.ensure_future(await call(self._info(listing, tag)))

        async with AsyncZeroconf(interfaces=hosts) as zeroconf:
            try:
                while hosts == self._hosts:
                    self._changed.clear()
                    repeats = {key: one for key, one in repeats.items() if not one.done()}
                    wanted = {one.id: one for one in self._listings if hosts_of(one)}
                    for gone in announced.keys() - wanted.keys():
                        await send(announced[gone], goodbye=True)
                    for listing in wanted.values():
                        if listing != announced.get(listing.id):
                            await send(listing, goodbye=False)
                    announced = wanted
                    await self._changed.wait()
            finally:
                for key in announced.keys() & repeats.keys():
                    repeats[key].cancel()

    def _info(self, listing: Listing, tag: str) -> "ServiceInfo":
        """Build the record. `tag` keeps its name apart from other peers' and withdrawn ones."""
        from zeroconf import ServiceInfo

        name = f"{listing.id}-{tag}"
        return ServiceInfo(
            SERVICE,
            f"{name}.{SERVICE}",
            port=split_address(listing.addresses[0])[1],
            properties=to_text(listing),
            server=f"sideline-{name}.local.",
            parsed_addresses=hosts_of(listing),
            host_ttl=RECORD_TTL_S,
            other_ttl=RECORD_TTL_S,
        )


class Browser:
    """Lists the LAN's tables inside `async with`, and calls `on_change` when the list changes."""

    def __init__(self, on_change: Callable[[], object] = lambda: None) -> None:
        self.tables: list[Listing] = []
        self.problem: str | None = None
        """Why there may be tables that are not listed."""
        self._on_change = on_change
        self._task: asyncio.Task[None] | None = None

    async def __aenter__(self) -> Self:
        if not is_on():
            self.problem = f"looking for tables is turned off (SIDELINE_DISCOVERY): {_BY_ADDRESS}"
        elif hosts := hosts_to_browse():
            self._task = asyncio.create_task(self._browse(hosts))
        else:
            self.problem = f"there is no network to look for tables on: {_BY_ADDRESS}"
        return self

    async def __aexit__(self, *_: object) -> None:
        if self._task:
            self._task.cancel()
            await asyncio.wait([self._task])

    async def _browse(self, hosts: list[str]) -> None:
        from zeroconf import Error
        from zeroconf.asyncio import AsyncZeroconf

        try:
            async with AsyncZeroconf(interfaces=hosts) as zeroconf:
                await self._follow(zeroconf.zeroconf)
        except (OSError, RuntimeError, Error) as error:
            self._show([], f"multicast failed ({error}): {_BY_ADDRESS}")

    async def _follow(self, zeroconf: "Zeroconf") -> None:
        """Keep `tables` current. zeroconf caches names for minutes, so each must still answer."""
        from zeroconf import ServiceStateChange
        from zeroconf.asyncio import AsyncServiceBrowser

        woken, loop = asyncio.Event(), asyncio.get_running_loop()
        began = loop.time()
        asking: dict[str, asyncio.Task[None]] = {}
        found: dict[str, Listing] = {}
        ignored_until: dict[str, float] = {}

        def on_change(name: str, state_change: ServiceStateChange, **_: object) -> None:
            if state_change is ServiceStateChange.Removed:
                ignored_until[name] = loop.time() + IGNORE_WITHDRAWN_S
            woken.set()

        async def ask(name: str) -> None:
            listing = await _ask(zeroconf, name)
            if listing != found.get(name):
                found.update({name: listing}) if listing else found.pop(name)
                woken.set()

        async with AsyncServiceBrowser(zeroconf, SERVICE, [on_change]):
            try:
                while True:
                    woken.clear()
                    ignored_until = {k: at for k, at in ignored_until.items() if at > loop.time()}
                    names = _names(zeroconf) - ignored_until.keys()
                    asking = {name: task for name, task in asking.items() if not task.done()}
                    for name in names - asking.keys():
                        asking[name] = asyncio.create_task(ask(name))
                    tables = {one.id: one for name, one in sorted(found.items()) if name in names}
                    overdue = not tables and loop.time() - began > NO_TABLES_HINT_S
                    blocked = f"no table found; if one is open, multicast is blocked: {_BY_ADDRESS}"
                    self._show([*tables.values()], blocked if overdue else None)
                    with suppress(TimeoutError):
                        async with asyncio.timeout(POLL_S):
                            await woken.wait()
            finally:
                for task in asking.values():
                    task.cancel()

    def _show(self, tables: list[Listing], problem: str | None) -> None:
        tables.sort(key=lambda table: (table.started, table.opener, table.id))
        if (tables, problem) != (self.tables, self.problem):
            self.tables, self.problem = tables, problem
            self._on_change()


def _names(zeroconf: "Zeroconf") -> set[str]:
    from zeroconf import current_time_millis

    now = current_time_millis()
    records = zeroconf.cache.entries_with_name(SERVICE)
    names = (getattr(record, "alias", None) for record in records if not record.is_expired(now))
    return set(islice(filter(None, names), MAX_LISTED))


async def _ask(zeroconf: "Zeroconf", name: str) -> Listing | None:
    from zeroconf import BadTypeInNameException
    from zeroconf.asyncio import AsyncServiceInfo

    with suppress(BadTypeInNameException):
        info = AsyncServiceInfo(SERVICE, name)
        if await info.async_request(zeroconf, ANSWER_MS):
            return from_text(info.properties)
    return None
