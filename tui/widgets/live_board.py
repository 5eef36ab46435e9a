"""A feed's match on its game's board: alone, as a captioned tile, or as a list's preview."""

from collections.abc import Callable
from typing import Any

from attrs import evolve
from textual.app import ComposeResult
from textual.content import Content
from textual.message import Message
from textual.timer import Timer

from netplay import Listing, Recording
from tui.launch.listings import format_clock, format_players, format_title, format_watchers
from tui.presentation.commentary import format_count
from tui.reports.score import make_score
from tui.watching.feeds import Feed, Feeds
from tui.watching.guide import Listed
from tui.widgets.board import Board, make_board
from tui.widgets.canvas import MUTED, Canvas, fit
from tui.widgets.canvas_widget import CanvasWidget
from tui.widgets.flat import FlatContainer
from tui.widgets.scene import Scene
from tui.widgets.seats import format_name

PREVIEW_DELAY_S = 0.12
"""A cursor that only passes over a table does not link to it."""


class Picture(CanvasWidget):
    """A widget that a function paints."""

    def __init__(self, paint: Callable[[Canvas], object], classes: str = "") -> None:
        super().__init__()
        self._paint_with = paint
        self.set_classes(classes)

    def paint(self, canvas: Canvas) -> None:
        self._paint_with(canvas)


class LiveBoard(FlatContainer):
    """Follows a feed on a board, which it makes once the feed has caught up."""

    DEFAULT_CSS = "LiveBoard { width: 1fr; height: 1fr; }"

    class Changed(Message):
        """What the board has told, or the state of its feed, may be different."""

    def __init__(self, feed: Feed | None = None) -> None:
        super().__init__()
        self.feed = feed
        self.board: Board[Any] | None = None
        self._recording: Recording | None = None
        self._stale = False

    @property
    def listing(self) -> Listing | None:
        """The table's listing, with the score only as far as the board has shown it."""
        feed, board = self.feed, self.board
        if feed and feed.outline and board and self._recording is feed.recording:
            n = min(board.told.n, feed.outline.recording.entries)
            return evolve(feed.listing, score=make_score(feed.outline, n))
        return feed.listing if feed else None

    def follow(self, feed: Feed | None) -> None:
        if feed is not self.feed:
            self.on_unmount()
            self.feed = feed
            self.on_mount()

    def on_mount(self) -> None:
        if self.feed:
            self.feed.listeners.append(self._receive)
        self._catch_up()

    def on_unmount(self) -> None:
        if self.feed and self._receive in self.feed.listeners:
            self.feed.listeners.remove(self._receive)

    def on_board_changed(self, event: Board.Changed) -> None:
        event.stop()
        self.post_message(self.Changed())

    def _receive(self) -> None:
        """A burst of changes causes one redraw."""
        if not self._stale:
            self._stale = True
            self.call_next(self._catch_up)

    def _catch_up(self) -> None:
        self._stale, recording = False, self.feed.recording if self.feed else None
        scene = Scene[Any](recording, recording.moments[-1]) if recording else None
        if recording is not self._recording:
            self._recording, self.board = recording, make_board(scene) if scene else None
            self.remove_children()
            self.mount_all(filter(None, [self.board]))
        elif self.board and scene:
            moving = self.app.animation_level != "none" and self.screen.is_active
            self.board.show(scene, animate=moving)
        self.post_message(self.Changed())


class Tile(FlatContainer):
    """A live board under a line with its score. Without a board, it says why."""

    DEFAULT_CSS = """
    Tile {
        & > .caption { height: 1; }
        & > .blank { height: 1fr; }
    }
    """

    def __init__(self, feed: Feed | None = None, label: str = "") -> None:
        super().__init__()
        self.live, self.pointed = LiveBoard(feed), False
        self._label = label
        self._caption = Picture(self._paint_caption, "caption")
        self._blank = Picture(self._paint_blank, "blank")

    @property
    def listing(self) -> Listing | None:
        return self.live.listing

    def compose(self) -> ComposeResult:
        yield from (self._caption, self.live, self._blank)

    def point(self, *, pointed: bool) -> None:
        self.pointed = pointed
        self._caption.redraw()

    def on_live_board_changed(self, event: LiveBoard.Changed) -> None:
        event.stop()
        self.redraw()

    def redraw(self) -> None:
        self.live.display = self.live.board is not None
        self._blank.display = not self.live.display
        self._caption.redraw()
        self._blank.redraw()

    def explain_blank(self) -> list[Content]:
        feed = self.live.feed
        return [Content.styled(feed.trouble or "Tuning in…", MUTED)] if feed else []

    def _paint_caption(self, canvas: Canvas) -> None:
        if (listing := self.listing) is None:
            return
        style = "bold $primary reverse" if self.pointed else "on $panel"
        canvas = canvas.part(0, 0, canvas.width, 1, style)
        trouble = self.live.feed.trouble if self.live.feed and self.live.board else None
        clock = "Waiting" if trouble else format_clock(listing)
        end = canvas.right(0, f"{clock} ", "" if self.pointed else "$accent")
        label = f"{'►' if self.pointed else ' '}{self._label} " if self._label else " "
        x = canvas.write(0, 0, label, "" if self.pointed else MUTED)
        x = canvas.write(x, 0, fit(format_players(listing), end - x - 1), "bold")
        aside = trouble or format_watchers(listing)
        if len(aside) + 4 <= end - x:
            canvas.write(x + 2, 0, fit(aside, end - x - 3), "" if self.pointed else MUTED)

    def _paint_blank(self, canvas: Canvas) -> None:
        lines = self.explain_blank()[: canvas.height]
        for y, line in enumerate(lines, (canvas.height - len(lines)) // 2):
            canvas.centre(y, line)


class Preview(Tile):
    """The table that a list's cursor is on, live. It does not count as a spectator."""

    def __init__(self) -> None:
        super().__init__()
        self._feeds = Feeds()
        self._listed: Listed | None = None
        self._delay: Timer | None = None

    @property
    def listing(self) -> Listing | None:
        return super().listing or (self._listed.listing if self._listed else None)

    def show(self, listed: Listed | None) -> None:
        """Show this table, or none. Call it again whenever its listing changes."""
        before, self._listed = self._listed, listed
        if before and listed and before.id == listed.id and not self._delay:
            self._link()
        elif (before and before.id) != (listed and listed.id):
            self._feeds.follow(())
            self.live.follow(None)
            if self._delay:
                self._delay.stop()
            self._delay = self.set_timer(PREVIEW_DELAY_S, self._link)
        self.redraw()

    def explain_blank(self) -> list[Content]:
        if self._listed is None:
            return []
        table = self._listed.listing
        if table.started:
            locked = Content.styled("Its board shows once you have given its code.", MUTED)
            return [locked] if self._listed.code is None else super().explain_blank()
        seated = [format_name(seat, table.players) for seat in range(len(table.players))]
        free = (
            f"Waiting for {format_count(table.free, 'more player')}."
            if table.free
            else f"It {table.score.clock}."
            if table.score.clock
            else "About to start."
        )
        title = Content.styled(format_title(table), "bold $primary")
        return [
            title,
            Content(),
            Content("   ").join(seated),
            Content(),
            Content.styled(free, MUTED),
        ]

    async def on_unmount(self) -> None:
        await self._feeds.close()

    def _link(self) -> None:
        self._delay = None
        self._feeds.follow(filter(None, [self._listed]))
        self.live.follow(next(iter(self._feeds), None))
