"""A spectator who moves between tables: the one they are at, the next, and the news of the rest."""

import asyncio
from collections.abc import AsyncIterator, Callable, Collection
from contextlib import asynccontextmanager, suppress
from time import monotonic

from attrs import evolve

from netplay import Stage, Table, TableError, Trouble
from tui.watching.feeds import Feed, Feeds
from tui.watching.guide import Guide, Listed
from tui.watching.ticker import Headline, Ticker


class Spectator:
    """It keeps up with the next table and the latest news's, so that going there is instant.

    `listeners` are called with the new headlines, if any, whenever the list of tables changes.
    """

    def __init__(self, guide: Guide) -> None:
        self.guide, self.feeds, self.ticker = guide, Feeds(), Ticker()
        self.at = ""
        """The id of the table that the spectator is at."""
        self.listeners: list[Callable[[list[Headline]], object]] = []
        self._given: dict[str, Listed] = {}
        """The tables that somebody else has opened, and will close."""
        self._tiled: Collection[str] = ()
        self._known: dict[str, Listed] = {}
        """The latest listing of each table that is listed, or has a feed."""

    @asynccontextmanager
    async def follow(self) -> AsyncIterator[None]:
        self.guide.listeners.append(self._on_change)
        listing = asyncio.create_task(self._run_guide())
        try:
            self._on_change()
            yield
        finally:
            self.guide.listeners.remove(self._on_change)
            listing.cancel()
            await asyncio.wait([listing])
            await self.feeds.close()

    def arrive(self, table: Table) -> None:
        """Note the table whose match the spectator is now shown."""
        listing = table.make_listing()
        if listing and not any(feed.table is table for feed in self.feeds):
            self._given[listing.id] = Listed(listing, table.code, table=table)
        self.at, self._tiled = listing.id if listing else "", ()
        self._link()

    def list_matches(self) -> list[Listed]:
        """List the matches that can be watched, with the spectator's own even if it is over."""
        listed = {one.id for one in self.guide.tables if not one.listing.score.over}
        return [
            one for one in self._known.values() if one.watchable and one.id in {*listed, self.at}
        ]

    def find_next(self) -> str | None:
        ids = [one.id for one in self.list_matches()]
        after = ids.index(self.at) + 1 if self.at in ids else 0
        return next((key for key in [*ids[after:], *ids] if key != self.at), None)

    def find_headline(self) -> Headline | None:
        """Return the latest news from a table that the spectator could go to."""
        fresh = self.ticker.list_fresh(monotonic(), besides={self.at, *self._tiled})
        return next((one for one in fresh if one.table in self._known), None)

    def tile(self, table_ids: Collection[str]) -> list[Feed]:
        """Watch all these tables at once, or with none only the spectator's own."""
        self._tiled = table_ids
        self._link()
        return [*filter(None, map(self.feeds.get, table_ids))]

    async def reach(self, table_id: str) -> Table:
        """Return a table once its match has been fetched. Raises `TableError`."""
        self._link(also=table_id)
        if (feed := self.feeds.get(table_id)) is None:
            raise TableError(Trouble.CLOSED, "that table has closed")
        return await feed.reach()

    async def _run_guide(self) -> None:
        with suppress(TableError):  # Then there are no other tables to go to.
            await self.guide.run()

    def _on_change(self) -> None:
        watchable = (one.listing for one in self.guide.tables if one.code is not None)
        news = self.ticker.read(watchable, monotonic())
        self._link()
        for listener in [*self.listeners]:
            listener([one for one in news if one.table != self.at])

    def _link(self, also: str | None = None) -> None:
        open_tables = self._given.items()
        self._given = {
            k: v for k, v in open_tables if v.table and v.table.view.stage is not Stage.CLOSED
        }
        known = {key: one for key, one in self._known.items() if self.feeds.get(key)}
        known = (
            {one.id: one for one in self.guide.tables}
            | known
            | {one.id: one for one in self.guide.tables}
        )
        for key, given in self._given.items():
            listed = known.get(key, given)
            known[key] = evolve(given, listing=evolve(listed.listing, started=True))
        self._known = known
        headline = self.find_headline()
        wanted = self.at, also, self.find_next(), headline and headline.table, *self._tiled
        self.feeds.follow(known[key] for key in wanted if key in known)
        self.feeds.set_watched(self._tiled or [self.at])
