"""What is on: the tables that can be watched, from a party, the LAN or given addresses."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress

from attrs import evolve, field, frozen

import netplay
from engine import Refused
from netplay import OPEN_CODE, Browser, Listing, Manner, Party, Table, TableError, Trouble
from netplay.frontend import split_address
from tui.launch import listings, planning
from tui.launch.requests import TableFlags
from tui.watching.bulletin import Bulletin, read_bulletin
from tui.watching.showreel import Showreel

REMATCH_WAIT_S = 12.0
_LAN = ""


@frozen
class Listed:
    """A listed table, and how to get in. Without a `code` it can be named, but not watched."""

    listing: Listing
    code: str | None
    flags: TableFlags = field(factory=TableFlags)
    table: Table | None = field(default=None, repr=False)
    """A link to it that is open already. Whoever opened that closes it."""

    @property
    def id(self) -> str:
        return self.listing.id

    @property
    def watchable(self) -> bool:
        return self.listing.started and self.code is not None


class Guide:
    """Holds what it was last given to `show`, and tells its listeners."""

    def __init__(self) -> None:
        self.tables: Sequence[Listed] = ()
        self.bulletin, self.reel = Bulletin(), Showreel()
        self.problem: str | None = None
        """Why there may be tables that are not listed."""
        self.listeners: list[Callable[[], object]] = []

    def show(
        self, tables: Sequence[Listed], bulletin: Bulletin, problem: str | None = None
    ) -> None:
        """Update the list. A table keeps its place, and of two with one id the first counts."""
        new = {one.id: one for one in reversed(tables)}
        order = dict.fromkeys(one.id for one in (*self.tables, *tables))
        tables = tuple(new[key] for key in order if key in new)
        if (tables, bulletin, problem) != (self.tables, self.bulletin, self.problem):
            self.tables, self.bulletin, self.problem = tables, bulletin, problem
            for listener in [*self.listeners]:
                listener()

    async def run(self) -> None:
        """Keep the list up to date, until cancelled. This guide has nothing to do for that."""
        await asyncio.Event().wait()


class NetworkGuide(Guide):
    """Follows some parties and tables by their addresses or, with none, the LAN's tables.

    It goes on asking an address that does not answer, so it outlasts a party's restart. The `code`
    is tried at the LAN's tables on `code_host`, or with None at all of them.
    """

    def __init__(
        self,
        addresses: Sequence[str],
        code: str | None,
        flags: TableFlags,
        code_host: str | None = None,
    ) -> None:
        super().__init__()
        self._addresses, self._code, self._flags = addresses, code, flags
        self._code_host = code_host
        self._found: dict[str, Sequence[Listed]] = {}
        self._problems: dict[str, str | None] = {}
        self._party_bulletin = Bulletin()

    async def run(self) -> None:
        """Raises `TableError` if an address refuses the code before it has ever been let in."""
        work = [*map(self._follow_address, self._addresses)] or [self._browse()]
        try:
            async with asyncio.TaskGroup() as tasks:
                for one in work:
                    tasks.create_task(one)
        except* TableError as errors:
            raise errors.exceptions[0] from None

    def _publish(self, source: str, tables: Sequence[Listed], problem: str | None = None) -> None:
        self._found[source], self._problems[source] = tables, problem
        every = [one for found in self._found.values() for one in found]
        self.show(every, self._party_bulletin, next(filter(None, self._problems.values()), None))

    async def _browse(self) -> None:
        def publish() -> None:
            tables = [Listed(one, self._choose_code(one), self._flags) for one in browser.tables]
            self._publish(_LAN, tables, browser.problem)

        async with Browser(publish) as browser:
            publish()
            await super().run()

    def _choose_code(self, table: Listing) -> str | None:
        hosts = [split_address(address)[0] for address in table.addresses]
        if table.open:
            return OPEN_CODE
        return self._code if self._code_host in (None, *hosts) else None

    async def _follow_address(self, address: str) -> None:
        code, flags, reached = self._code or OPEN_CODE, self._flags, False
        while True:
            try:
                table = await watch_in_background([address], code, flags)
            except Party as party:
                reached, self._party_bulletin = True, read_bulletin(party.bulletin)
                self._publish(address, [Listed(one, code, flags) for one in party.tables])
            except TableError as error:
                if error.trouble in (Trouble.CODE, Trouble.ADDRESS) and not reached:
                    raise
                self._publish(
                    address, (), f"{address} has stopped answering" if reached else str(error)
                )
            else:
                reached = True
                await self._follow_table(address, table)
            await asyncio.sleep(listings.POLL_S)

    async def _follow_table(self, address: str, table: Table) -> None:
        """List a table and then its rematches, until everybody has left it."""
        try:
            with suppress(TableError, Refused, TimeoutError):
                while await self._list_until_rematch(address, table):
                    async with asyncio.timeout(REMATCH_WAIT_S):
                        old, table = table, await table.rematch()
                    await old.close()
        finally:
            await table.close()

    async def _list_until_rematch(self, address: str, table: Table) -> bool:
        """Say whether a player wants a rematch, and has not just gone."""

        def publish(_: object = None) -> None:
            listing = table.make_listing()
            self._publish(address, [Listed(listing, table.code, table=table)] if listing else ())

        unsubscribe = table.subscribe(publish)
        try:
            publish()
            await table.until(lambda: table.view.rematch or not table.connected)
            return table.connected
        finally:
            unsubscribe()


def make_spectator_guide(address: str, code: str, flags: TableFlags, *, is_party: bool) -> Guide:
    """List the other tables for somebody who came in by this address and code.

    They are a party's own, or else the LAN's open ones and those on the same machine.
    """
    return NetworkGuide([address] * is_party, code, flags, split_address(address)[0])


async def watch_in_background(addresses: Sequence[str], code: str, flags: TableFlags) -> Table:
    """Link to a table as a spectator who is not counted yet, and keeps no log."""
    manner: Manner = evolve(planning.manner(flags), log=None, listen=None, background=True)
    name = flags.name or planning.default_name()
    return await netplay.watch(addresses, code, name, manner, flags.wait)
