"""Announcing tables. It is a convenience: if it fails, the table can still be joined by address."""

import asyncio
import secrets
from collections.abc import Callable, Iterable
from contextlib import closing, suppress
from typing import TYPE_CHECKING

from netplay.addresses import split_address
from netplay.discovery import service
from netplay.discovery.records import Records
from netplay.model.listing import Listing

if TYPE_CHECKING:
    from zeroconf import ServiceInfo

CLOSING_S = 0.4


class Announcer:
    def __init__(self, on_problem: Callable[[str], object] = lambda _: None) -> None:
        self._on_problem = on_problem
        self._tag = secrets.token_hex(4)
        self._listings: tuple[Listing, ...] = ()
        self._changed = asyncio.Event()
        self._task: asyncio.Task[None] | None = None

    def update(self, listings: Iterable[Listing]) -> None:
        """Announce these tables from now on, and no others."""
        listings = tuple(listings)
        if listings != self._listings and service.is_on():
            self._listings = listings
            self._changed.set()
            if self._task is None or self._task.done():
                self._task = asyncio.create_task(self._announce())

    async def close(self) -> None:
        self.update(())
        if self._task:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._task, CLOSING_S)

    @property
    def _hosts(self) -> list[str]:
        return sorted({host for listing in self._listings for host in service.hosts_of(listing)})

    async def _announce(self) -> None:
        while hosts := self._hosts:
            from zeroconf import Error

            try:
                await self._announce_on(hosts)
            except (OSError, RuntimeError, Error) as error:
                self._on_problem(f"the table cannot be announced ({error}): join it by address")
                return

    async def _announce_on(self, hosts: list[str]) -> None:
        """Until the interfaces change. Closing says goodbye for whatever is still announced."""
        from zeroconf.asyncio import AsyncZeroconf

        announced: dict[str, Listing] = {}
        async with AsyncZeroconf(interfaces=hosts) as zeroconf:
            with closing(Records(zeroconf)) as records:
                while hosts == self._hosts:
                    self._changed.clear()
                    wanted = {one.id: one for one in self._listings if service.hosts_of(one)}
                    for gone in announced.keys() - wanted.keys():
                        await records.withdraw(self._info(announced[gone]))
                    for listing in wanted.values():
                        if listing != announced.get(listing.id):
                            await records.publish(self._info(listing))
                    announced = wanted
                    await self._changed.wait()

    def _info(self, listing: Listing) -> "ServiceInfo":
        """The name is this announcer's own, so two peers of one table never clash over it."""
        from zeroconf import ServiceInfo

        name = f"{listing.id}-{self._tag}"
        return ServiceInfo(
            service.SERVICE,
            f"{name}.{service.SERVICE}",
            port=split_address(listing.addresses[0])[1],
            properties=service.to_text(listing),
            server=f"sideline-{name}.local.",
            parsed_addresses=service.hosts_of(listing),
            host_ttl=service.LIFE_S,
            other_ttl=service.LIFE_S,
        )
