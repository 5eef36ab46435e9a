"""Read-only links to listed tables. Each keeps trying by itself, and its trouble stays its own."""

import asyncio
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from time import monotonic

from attrs import evolve

from netplay import (
    Appended,
    Changed,
    Failed,
    Listing,
    Notice,
    Recording,
    Rewound,
    Stage,
    Table,
    TableError,
    View,
)
from tui.presentation.commentary import tell_absence
from tui.reports import Outline
from tui.reports.score import make_score
from tui.watching.guide import Listed, watch_in_background

RETRY_S = 2.0
MAX_RETRY_S = 16.0
MAX_FEEDS = 32
"""The most tables that one screen links to."""


class Feed:
    """One table's match, as it grows. It never passes on the table's chat."""

    def __init__(self, listed: Listed) -> None:
        self.listed = listed
        self.table: Table | None = None
        self._view: View | None = View(stage=Stage.CONNECTING)
        self.outline: Outline | None = None
        """Set once the feed has caught up with the match."""
        self.moved_at = 0.0
        """When the latest step came, by `time.monotonic`."""
        self.listeners: list[Callable[[], object]] = []
        self._error: TableError | None = None
        self._watched = False
        self._task = asyncio.create_task(self._run())
        self._lookups: set[asyncio.Task[None]] = set()

    @property
    def id(self) -> str:
        return self.listed.id

    @property
    def view(self) -> View:
        """The table's latest view. It is built only when asked for, as most feeds are not shown."""
        if self._view is None:
            self._view = self.table.view if self.table else View(stage=Stage.CONNECTING)
        return self._view

    @property
    def recording(self) -> Recording | None:
        return self.outline.recording if self.outline else None

    @property
    def listing(self) -> Listing:
        """The table's listing, with the score from its log once there is one."""
        if self.outline is None:
            return self.listed.listing
        score, view = make_score(self.outline, self.outline.recording.entries), self.view
        listing = evolve(self.listed.listing, game=self.outline.recording.game.name, score=score)
        return evolve(listing, watching=view.watching, watchers=view.watchers)

    @property
    def trouble(self) -> str | None:
        """Why the match is not moving, if it is not over."""
        if self.recording and self.recording.finished:
            return None
        if self._error:
            return "The table cannot be reached."
        if self.view.paused_by:
            return f"Paused by {self.view.paused_by}."
        return tell_absence(self.view.away[0]) if self.view.away else None

    def update(self, listed: Listed) -> None:
        """Take a newer listing, whose peer may have come back at another address."""
        moved = set(listed.listing.addresses) - set(self.listed.listing.addresses)
        self.listed = listed
        for address in moved if self.table and self.view.away else ():
            self._lookups.add(task := asyncio.create_task(self._try_address(address)))
            task.add_done_callback(self._lookups.discard)

    def set_watched(self, watched: bool) -> None:
        """Say whether somebody is looking, and so counts among the table's spectators."""
        if watched != self._watched and self.table:
            self.table.set_background(not watched)
        self._watched = watched

    async def reach(self) -> Table:
        """Wait until the feed has caught up. Raises the `TableError` of a try that fails."""
        changed = asyncio.Event()
        self.listeners.append(changed.set)
        try:
            while not (self.table and self.outline):
                if self._error:
                    raise self._error
                await changed.wait()
                changed.clear()
        finally:
            self.listeners.remove(changed.set)
        return self.table

    def close(self) -> asyncio.Task[None]:
        """Drop the link. The task ends when that is done."""
        self.set_watched(False)
        self._task.cancel()
        return self._task

    async def _run(self) -> None:
        wait_s = RETRY_S
        while True:
            try:
                await self._link()
            except TableError as error:
                self._error = error
                self._notify()
            await asyncio.sleep(wait_s)
            wait_s = min(2 * wait_s, MAX_RETRY_S)

    async def _link(self) -> None:
        listed = self.listed
        addresses, code = listed.listing.addresses, listed.code or ""
        table = listed.table or await watch_in_background(addresses, code, listed.flags)
        unsubscribe = table.subscribe(self._receive)
        try:
            self.table, self._error = table, None
            table.set_background(not self._watched)
            self._receive(Changed())
            await table.until(lambda: False)
        finally:
            unsubscribe()
            self._view, self.table = self.view, None
            if table is not listed.table:
                await table.close()

    async def _try_address(self, address: str) -> None:
        with suppress(TableError):
            await self.table.try_address(address) if self.table else None

    def _receive(self, notice: Notice) -> None:
        if self.table is None or not isinstance(notice, Changed | Appended | Rewound | Failed):
            return
        if isinstance(notice, Changed):
            self._view = None
        if isinstance(notice, Appended) and notice.moment.events:
            self.moved_at = monotonic()
        recording = self.table.recording
        if self.outline and recording is self.outline.recording:
            self.outline.catch_up()
        elif recording and not self.table.view.catching_up:
            self.outline = Outline(recording)
        self._notify()

    def _notify(self) -> None:
        for listener in [*self.listeners]:
            listener()


class Feeds:
    """A feed for each table that is wanted. `on_change` is called with any that has changed."""

    def __init__(self, on_change: Callable[[Feed], object] = lambda _: None) -> None:
        self._on_change = on_change
        self._feeds: dict[str, Feed] = {}
        self._closing: set[asyncio.Task[None]] = set()

    def __iter__(self) -> Iterator[Feed]:
        return iter([*self._feeds.values()])

    def get(self, table_id: str) -> Feed | None:
        return self._feeds.get(table_id)

    def follow(self, tables: Iterable[Listed]) -> None:
        """Link to these tables, and drop all others."""
        wanted = dict([*{one.id: one for one in tables if one.watchable}.items()][:MAX_FEEDS])
        for feed in self:
            listed = wanted.get(feed.id)
            if listed and listed.table in (None, feed.listed.table, feed.table):
                feed.update(listed)
            else:
                self._closing.add(closing := self._feeds.pop(feed.id).close())
                closing.add_done_callback(self._closing.discard)
        for listed in wanted.values():
            if listed.id not in self._feeds:
                self._add(Feed(listed))

    def set_watched(self, table_ids: Collection[str]) -> None:
        """Count this screen among the spectators of these tables, and of no others."""
        for feed in self:
            feed.set_watched(feed.id in table_ids)

    async def close(self) -> None:
        self.follow(())
        if self._closing:
            await asyncio.wait(self._closing)

    def _add(self, feed: Feed) -> None:
        self._feeds[feed.id] = feed
        feed.listeners.append(lambda: self._on_change(feed))
