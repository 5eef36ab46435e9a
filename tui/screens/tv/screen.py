"""The TV's screen: a bar, whichever view the station has chosen, and a ticker."""

from collections.abc import Callable
from functools import partial
from time import monotonic

from textual import events
from textual.app import ComposeResult
from textual.content import Content
from textual.geometry import Region
from textual.screen import Screen
from textual.strip import Strip
from textual.widget import Widget

from tui.launch.listings import format_watchers
from tui.presentation.registry import presenter
from tui.reports import Outline
from tui.screens.base import BaseApp, sentence
from tui.screens.tv.best import BestView
from tui.screens.tv.match import LiveView, ReplayView, ResultView, TilesView
from tui.screens.tv.room import LeadersView
from tui.screens.tv.standings import StandingsView
from tui.screens.tv.tournament import BracketView
from tui.screens.tv.view import View
from tui.screens.tv.welcome import WelcomeView
from tui.watching.breaks import BREAKS, LEADERS, STANDINGS, TOURNAMENT
from tui.watching.director import BEST, LIVE, REPLAY, RESULT, TILES, WELCOME, Segment
from tui.watching.station import Station
from tui.widgets.breakpoints import set_breakpoints
from tui.widgets.canvas import MUTED, Canvas, fit
from tui.widgets.flat import FlatContainer, render_flat
from tui.widgets.keys import Key, draw_keys, press, width_of
from tui.widgets.live_board import Picture
from tui.widgets.ticker import format_ticker

VIEWS: dict[str, Callable[[Station], View]] = {
    LIVE: LiveView,
    REPLAY: ReplayView,
    RESULT: ResultView,
    TILES: TilesView,
    WELCOME: WelcomeView,
    BEST: BestView,
    STANDINGS: StandingsView,
    TOURNAMENT: BracketView,
    LEADERS: LeadersView,
}
"""The view of each kind of segment."""
_BADGES = {
    LIVE: (" ● LIVE ", "$error"),
    TILES: (" ● LIVE ", "$error"),
    REPLAY: (" ◄◄ REPLAY ", "$accent"),
    BEST: (" ◄◄ REPLAY ", "$accent"),
    RESULT: (" RESULT ", "$secondary"),
}
_REDRAW_S = 1.0


class TvScreen(Screen[None]):
    AUTO_FOCUS = ""
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (176, "-wide")]  # noqa: RUF012
    VERTICAL_BREAKPOINTS = [(0, "-short"), (30, "-tall"), (48, "-huge")]  # noqa: RUF012
    DEFAULT_CSS = """
    TvScreen {
        background: $background;
        overflow: hidden;
        & > .bar { height: 1; background: $panel; }
    }
    """
    app: BaseApp

    def __init__(self, station: Station) -> None:
        super().__init__()
        self.station = station
        self.view: View | None = None
        self._segment: Segment | None = None
        self._outline: Outline | None = None
        """That of the table on show. A table that is linked afresh has a new one."""
        self._bars = Picture(self._paint_top, "bar"), Picture(self._paint_ticker, "bar")
        self._stage = FlatContainer()

    def on_compose(self) -> None:
        set_breakpoints(self)

    def render_lines(self, crop: Region) -> list[Strip]:
        return render_flat(self, crop)

    def compose(self) -> ComposeResult:
        yield from (self._bars[0], self._stage, self._bars[1])

    def on_mount(self) -> None:
        self.station.listeners.append(self.redraw)
        self.station.is_playing_out = lambda: self.view is not None and self.view.is_playing_out
        self.set_interval(_REDRAW_S, self.redraw)
        self.redraw()

    def on_unmount(self) -> None:
        self.station.listeners.remove(self.redraw)

    def on_view_changed(self) -> None:
        self._bars[0].redraw()

    def on_key(self, event: events.Key) -> None:
        if self.is_active and press(self._list_keys(), event.key):
            event.stop()
            event.prevent_default()

    def redraw(self) -> None:
        outline = self.station.feed.outline if self.station.feed else None
        if self.station.segment != self._segment or outline not in (None, self._outline):
            self._segment, self._outline = self.station.segment, outline
            self.view = VIEWS[self._segment.kind](self.station)
            self.call_next(self._cut_to, self.view)
        elif self.view and self.view.is_mounted:
            self.view.redraw()
        for bar in self._bars:
            bar.redraw()

    async def _cut_to(self, view: Widget) -> None:
        if view is self.view:
            async with self._stage.batch():
                await self._stage.remove_children()
                await self._stage.mount(view)

    def _list_keys(self) -> list[Key]:
        station = self.station
        return [
            Key("space p", station.toggle_pin, "Unpin" if station.schedule.pinned else "Pin"),
            Key("right l w", station.pin_next, "View", "←→"),
            Key("left h", partial(station.pin_next, -1)),
            Key("z", self._toggle_tiles, "Tiles"),
            Key("q escape", self.dismiss, "Quit"),
        ]

    def _toggle_tiles(self) -> None:
        if self.station.segment.kind == TILES:
            self.station.toggle_pin()
        else:
            self.station.pin(Segment(TILES))

    def _paint_top(self, canvas: Canvas) -> None:
        station, kind = self.station, self.station.segment.kind
        x = canvas.write(0, 0, " SIDELINE TV ", "bold $primary reverse")
        if kind in _BADGES:
            x = canvas.write(x, 0, _BADGES[kind][0], f"bold {_BADGES[kind][1]} reverse")
        feed, end = station.feed, canvas.width
        if station.schedule.pinned:
            end = canvas.right(0, " PINNED ", "bold $warning reverse")
        title = Content.styled(BREAKS[kind].title if kind in BREAKS else "", "bold")
        if feed and feed.recording:
            title = Content.styled(presenter(feed.recording.game.name).title, "bold")
        title = (self.view.headline() if self.view else None) or title
        if trouble := self._find_trouble():
            text = fit(trouble, end - x - 14)
            end -= text.cell_length + 1
            canvas.write(end, 0, text, "bold $warning")
        x = canvas.write(x + 1, 0, fit(title, end - x - 2))
        others = feed and feed.view.watching > 1 and format_watchers(feed.listing)
        for aside in (
            self.view.format_aside() if self.view else None,
            Content.styled(others or "", MUTED),
        ):
            if aside and aside.cell_length + 3 <= end - x:
                end -= aside.cell_length + 1
                canvas.write(end, 0, aside)
                end -= 2

    def _find_trouble(self) -> str | None:
        """Say what the match on show is waiting for. The welcome tells of the guide's by itself."""
        feed, problem = self.station.feed, self.station.guide.problem
        if problem and self.station.segment.kind != WELCOME:
            return sentence(problem)
        return feed.trouble if feed and self.station.segment.kind == LIVE else None

    def _paint_ticker(self, canvas: Canvas) -> None:
        """Draw the news, or with none the line to join by. The keys take what room is left."""
        station, keys = self.station, self._list_keys()
        shown = self.view.list_tables() if self.view else ()
        news = format_ticker(station.ticker.list_fresh(monotonic(), besides=shown))
        bulletin = station.guide.bulletin
        if (
            not (news or station.schedule.pinned or station.segment.kind == WELCOME)
            and bulletin.ssh
        ):
            code = (("  code ", MUTED), (bulletin.code, "bold")) if bulletin.code else ()
            news = Content.assemble((" Join: ", MUTED), (bulletin.ssh, "bold"), *code)
        room = canvas.width - canvas.write(0, 0, fit(news, canvas.width)) - 1
        keys = keys if width_of(keys) <= room else [keys[0], keys[-1]]
        if width_of(keys) <= room:
            draw_keys(canvas, canvas.width - width_of(keys) + 1, 0, keys)
