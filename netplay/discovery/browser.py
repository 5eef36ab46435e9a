"""Listing the tables on the LAN as they come and go."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from itertools import islice
from typing import TYPE_CHECKING, Self

from netplay.discovery import service
from netplay.model.listing import MAX_LISTED, Listing

if TYPE_CHECKING:
    from zeroconf import Zeroconf

PATIENCE_S = 3.0
LOOK_AGAIN_S = 1.0
ANSWER_MS = 1500
_BY_ADDRESS = "join by address"


class Browser:
    """Browses while it is entered with `async with`, and calls `on_change` whenever it has news."""

    def __init__(self, on_change: Callable[[], object] = lambda: None) -> None:
        self.tables: list[Listing] = []
        self.problem: str | None = None
        """Why there may be tables that are not listed."""
        self._on_change = on_change
        self._task: asyncio.Task[None] | None = None

    async def __aenter__(self) -> Self:
        if not service.is_on():
            self.problem = f"looking for tables is turned off (SIDELINE_DISCOVERY): {_BY_ADDRESS}"
        elif hosts := service.hosts_to_browse():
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
        """zeroconf keeps a name for many minutes, so a table counts only while it answers."""
        from zeroconf.asyncio import AsyncServiceBrowser

        stirred, loop = asyncio.Event(), asyncio.get_running_loop()
        began = loop.time()
        asking: dict[str, asyncio.Task[None]] = {}
        found: dict[str, Listing] = {}

        async def ask(name: str) -> None:
            listing = await _ask(zeroconf, name)
            if listing != found.get(name):
                found.update({name: listing}) if listing else found.pop(name)
                stirred.set()

        async with AsyncServiceBrowser(zeroconf, service.SERVICE, [lambda **_: stirred.set()]):
            try:
                while True:
                    stirred.clear()
                    names = _names(zeroconf)
                    asking = {name: task for name, task in asking.items() if not task.done()}
                    for name in names - asking.keys():
                        asking[name] = asyncio.create_task(ask(name))
                    tables = {one.id: one for name, one in sorted(found.items()) if name in names}
                    overdue = not tables and loop.time() - began > PATIENCE_S
                    blocked = f"no table found; if one is open, multicast is blocked: {_BY_ADDRESS}"
                    self._show([*tables.values()], blocked if overdue else None)
                    with suppress(TimeoutError):
                        await asyncio.wait_for(stirred.wait(), LOOK_AGAIN_S)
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
    records = zeroconf.cache.entries_with_name(service.SERVICE)
    names = (getattr(record, "alias", None) for record in records if not record.is_expired(now))
    return set(islice(filter(None, names), MAX_LISTED))


async def _ask(zeroconf: "Zeroconf", name: str) -> Listing | None:
    from zeroconf import BadTypeInNameException
    from zeroconf.asyncio import AsyncServiceInfo

    with suppress(BadTypeInNameException):
        info = AsyncServiceInfo(service.SERVICE, name)
        if await info.async_request(zeroconf, ANSWER_MS):
            return service.from_text(info.properties)
    return None
