"""A spectator's screens: a match with keys to the other tables, and several matches at once."""

from asyncio import Event, sleep
from contextlib import suppress
from functools import partial
from time import monotonic

from textual import events
from textual.app import ComposeResult
from textual.content import Content
from textual.screen import Screen

from netplay import Table, TableError
from tui.presentation.commentary import format_count
from tui.reviews import estimate_chances
from tui.screens.base import BaseApp, sentence
from tui.screens.match import MatchScreen
from tui.watching.spectator import Spectator
from tui.watching.ticker import FRESH_S, Headline
from tui.widgets.board import make_board
from tui.widgets.canvas import MUTED
from tui.widgets.keys import Key, KeyBar, pointing, press
from tui.widgets.live_board import Tile
from tui.widgets.scene import Scene
from tui.widgets.ticker import format_ticker
from tui.widgets.tiles import Tiles, count_tiles
from tui.widgets.top_line import TopLine

PREPARE_AFTER_S = 0.3


class WatchScreen(MatchScreen):
    """A match, with keys to the other tables and their news in its commentary."""

    def __init__(self, table: Table, spectator: Spectator) -> None:
        super().__init__(table)
        self._spectator = spectator
        self._left = Event()
        self._next_table: Table | None = None

    async def open(self, app: BaseApp) -> Table | None:
        """Show the match. Return the table to go on to, if any: a rematch, or one that was chosen.

        It takes the place of the last match's screen, so that nothing is drawn in between.
        """
        if isinstance(app.screen, WatchScreen):
            app.switch_screen(self)
        else:
            app.push_screen(self)
        await self._left.wait()
        return self._next_table

    def finish(self, result: Table | None = None) -> None:
        if result and result.recording and self in self.app.screen_stack:
            self.app.uncover(self)
        else:
            super().finish()
        self._next_table = result
        self._left.set()

    def on_mount(self) -> None:
        self._spectator.listeners.append(self._tell_news)
        self.run_worker(self._prepare_next())

    def on_unmount(self) -> None:
        self._spectator.listeners.remove(self._tell_news)
        self._left.set()

    def keys(self) -> list[Key]:
        """The match's own keys come before those that leave it, except the one for fresh news."""
        headline, following = self._spectator.find_headline(), self._spectator.find_next()
        news = [Key("x", partial(self._go_to, headline.table), "Go there")] if headline else []
        away = [
            Key("w", partial(self._go_to, following), "Next"),
            Key("z", self._open_tiles, "Tiles"),
        ]
        return [*news, *super().keys(), *(away if following else ())]

    async def _prepare_next(self) -> None:
        """Once this match is on screen, fetch the next, and load what its game needs."""
        await sleep(PREPARE_AFTER_S)
        with suppress(TableError):
            if (table := await self._spectator.prepare_next()) and (recording := table.recording):
                make_board(Scene(recording, recording.moments[-1]))
                estimate_chances(recording.moments)

    def _tell_news(self, headlines: list[Headline]) -> None:
        for headline in headlines:
            self.commentary.add(self.recording.entries, format_ticker([headline]))
            self.set_timer(FRESH_S, self.redraw)
        self.redraw()

    def _open_tiles(self) -> None:
        self.app.push_screen(TilesScreen(self._spectator), self._go_to)

    def _go_to(self, table_id: str | None) -> None:
        if table_id not in (None, self._spectator.at):
            self.run_worker(self._move(str(table_id)), group="move", exclusive=True)
        else:
            self._spectator.tile(())

    async def _move(self, table_id: str) -> None:
        try:
            table = await self._spectator.reach(table_id)
            self._spectator.arrive(table)  # At once, or its link could be dropped meanwhile.
            self.finish(table)
        except TableError as error:
            self._spectator.tile(())
            self.remark(sentence(error), "$warning")
            self.redraw()


class TilesScreen(Screen[str | None]):
    """Live boards, a page at a time. It returns the id of the table that was opened, if any."""

    DEFAULT_CSS = "TilesScreen { background: $background; overflow: hidden; }"
    app: BaseApp

    def __init__(self, spectator: Spectator) -> None:
        super().__init__()
        self._spectator, self._pointed = spectator, spectator.at
        self._top_line, self._tiles, self._key_bar = TopLine(), Tiles(), KeyBar()

    def compose(self) -> ComposeResult:
        yield from (self._top_line, self._tiles, self._key_bar)

    def on_mount(self) -> None:
        self._spectator.listeners.append(self._tell_news)

    def on_unmount(self) -> None:
        self._spectator.listeners.remove(self._tell_news)

    def on_resize(self) -> None:
        self._redraw()

    def on_key(self, event: events.Key) -> None:
        if self.is_active and press([*self._list_keys(), self._back], event.key):
            event.stop()
            event.prevent_default()

    def on_click(self, event: events.Click) -> None:
        for tile in event.widget.ancestors_with_self if event.widget else ():
            if isinstance(tile, Tile) and tile.live.feed:
                self._open(tile.live.feed.id)

    @property
    def _back(self) -> Key:
        return Key("escape z q", partial(self._open, None), "Back")

    def _tell_news(self, headlines: list[Headline]) -> None:
        if headlines:
            self.set_timer(FRESH_S, self._redraw)
        self._redraw()

    def _list_ids(self) -> list[str]:
        return [one.id for one in self._spectator.list_matches()]

    def _redraw(self) -> None:
        room = self.size.with_height(self.size.height - 2)
        ids, per_page = self._list_ids(), count_tiles(room)
        if self._pointed not in ids:
            self._pointed = self._spectator.at
        first = ids.index(self._pointed) // per_page * per_page if self._pointed in ids else 0
        page = ids[first : first + per_page]
        self._tiles.show(self._spectator.tile(page), room)
        for tile, table_id in zip(self._tiles.tiles, page, strict=False):
            tile.point(pointed=table_id == self._pointed)
        news = format_ticker(self._spectator.ticker.list_fresh(monotonic(), besides=page))
        shown = f"{first + 1}-{first + len(page)} of " if len(page) < len(ids) else ""
        count = Content.styled(f"{shown}{format_count(len(ids), 'table')}", MUTED)
        live = Content.styled("● live", "bold $error")
        self._top_line.show(news or Content.styled("Around the room", "bold"), [count, live])
        self._key_bar.show(self._list_keys(), [self._back])

    def _list_keys(self) -> list[Key]:
        feeds = enumerate((tile.live.feed for tile in self._tiles.tiles), 1)
        headline = self._spectator.find_headline()
        return [
            *pointing(self._point, "Point"),
            Key("w tab", partial(self._point, 1, 0)),
            Key("enter", partial(self._open, self._pointed), "Open"),
            *(Key(str(n), partial(self._open, feed.id)) for n, feed in feeds if feed),
            *([Key("x", partial(self._open, headline.table), "Go there")] if headline else []),
        ]

    def _point(self, right: int, down: int) -> None:
        if self._pointed in (ids := self._list_ids()):
            step = right + down * self._tiles.styles.grid_size_columns
            self._pointed = ids[(ids.index(self._pointed) + step) % len(ids)]
            self._redraw()

    def _open(self, table_id: str | None) -> None:
        if self.is_active:
            self.dismiss(table_id)
