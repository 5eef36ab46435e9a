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
    """Links to the table on show, the next one and the latest headline's, so a move is instant.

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
        self._unreachable: set[str] = set()
        """These come last, so that a dead table does not bar the way to the rest."""
        self._awaited: list[str] = []
        self._looks_ahead = False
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
        self.at, self._tiled, self._looks_ahead = listing.id if listing else "", (), False
        self.ticker.forget(self.at)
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
        others = [key for key in [*ids[after:], *ids] if key != self.at]
        return min(others, key=self._unreachable.__contains__, default=None)

    def find_headline(self) -> Headline | None:
        """Return the latest news from a table that the spectator could go to."""
        fresh = self.ticker.list_fresh(monotonic(), besides={self.at, *self._tiled})
        return next((one for one in fresh if one.table in self._known), None)

    def tile(self, table_ids: Collection[str]) -> list[Feed]:
        """Watch all these tables at once, or with none only the spectator's own."""
        self._tiled = table_ids
        self._link()
        return [*filter(None, map(self.feeds.get, table_ids))]

    async def prepare_next(self) -> Table | None:
        """Keep up with the next table from now on, and return it. Raises `TableError`."""
        self._looks_ahead = True
        return await self.reach(following) if (following := self.find_next()) else None

    async def reach(self, table_id: str) -> Table:
        """Return a table once its match has been fetched. Raises `TableError`."""
        self._awaited.append(table_id)
        try:
            self._link()
            if (feed := self.feeds.get(table_id)) is None:
                raise TableError(Trouble.CLOSED, "that table has closed")
            table = await feed.reach()
            self._unreachable.discard(table_id)
            return table
        except TableError:
            self._unreachable.add(table_id)
            raise
        finally:
            self._awaited.remove(table_id)

    async def _run_guide(self) -> None:
        with suppress(TableError):  # Then there are no other tables to go to.
            await self.guide.run()

    def _on_change(self) -> None:
        watchable = (one.listing for one in self.guide.tables if one.code is not None)
        news = self.ticker.read(watchable, monotonic())
        self.ticker.forget(self.at)
        self._link()
        for listener in [*self.listeners]:
            listener([one for one in news if one.table != self.at])

    def _link(self) -> None:
        self._note_tables()
        headline = self.find_headline()
        ahead = self.find_next() if self._looks_ahead else None
        wanted = self.at, *self._awaited, ahead, headline and headline.table, *self._tiled
        self.feeds.follow(self._known[key] for key in wanted if key in self._known)
        self.feeds.set_watched(self._tiled or [self.at])

    def _note_tables(self) -> None:
        listed = {one.id: one for one in self.guide.tables}
        unlisted = {
            k: one for k, one in self._known.items() if k not in listed and self.feeds.get(k)
        }
        self._known = listed | unlisted
        for key, given in [*self._given.items()]:
            if given.table and given.table.view.stage is not Stage.CLOSED:
                listing = evolve(listed.get(key, given).listing, started=True)
                self._known[key] = evolve(given, listing=listing)
            else:
                del self._given[key]
