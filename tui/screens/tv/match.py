"""The TV's views of matches: live, a goal again, a result, and several at once."""

from collections.abc import Collection, Sequence
from typing import Any

from textual.app import ComposeResult
from textual.content import Content
from textual.worker import Worker

from engine import Event
from netplay import Listing, Score
from tui.launch.listings import drop_finished, format_score
from tui.reports.score import make_score
from tui.reviews import estimate_chances
from tui.screens.match.finale import Finale
from tui.screens.tv.room import RoomPanel
from tui.screens.tv.scoreboard import count_rows, draw_other_tables, draw_scoreboard
from tui.screens.tv.view import View
from tui.watching.station import Station
from tui.widgets.board import Board
from tui.widgets.canvas import MUTED, Canvas
from tui.widgets.chances import format_chances
from tui.widgets.clip_player import ClipView
from tui.widgets.commentary import Commentary
from tui.widgets.flat import FlatContainer
from tui.widgets.live_board import LiveBoard, Picture
from tui.widgets.scene import Scene
from tui.widgets.tiles import Tiles, count_tiles

_MIN_ROWS_WITH_ROOM = 34


class MatchView(View):
    """A board under its score, with the commentary. On a wide screen, the other tables too."""

    SCOPED_CSS = False
    DEFAULT_CSS = """
    MatchView {
        .scoreboard, .others { display: none; }
        #middle { layout: vertical; }
        #side { height: 2; }
        Commentary { height: 1fr; }
        RoomPanel { display: none; height: 1fr; }
        &.-room RoomPanel { display: block; }
    }
    .-narrow MatchView.-room Commentary { display: none; }
    .-narrow MatchView.-room.-roomy #side { height: 6; layout: horizontal; }
    .-narrow MatchView.-room.-roomy Commentary { display: block; width: 2fr; }
    .-narrow MatchView.-room.-roomy RoomPanel { width: 3fr; }
    .-wide MatchView RoomPanel { height: 12; }
    .-tall MatchView .scoreboard { display: block; height: 4; }
    .-huge MatchView .scoreboard { display: block; height: 7; }
    .-wide MatchView #middle { layout: horizontal; }
    .-wide MatchView #side { width: 36; height: 100%; }
    .-wide MatchView .others { display: block; }
    """

    def __init__(self, station: Station, stage: LiveBoard | ClipView, start: int) -> None:
        super().__init__(station)
        assert station.feed
        assert station.feed.outline
        self.feed, self._outline, self._stage = station.feed, station.feed.outline, stage
        recording = self._outline.recording
        self._told = Scene[Any](recording, recording.moments[start])
        self.room = RoomPanel()
        self._commentary = Commentary(self._told, self._in_brief)
        self._scoreboard = Picture(self._paint_scoreboard, "scoreboard")
        self._may_see_chances = self.feed.table is not None and not self.feed.table.holds_seat
        self._chances = self._estimate_chances()
        self._others = Picture(
            lambda canvas: draw_other_tables(canvas, self._list_others()), "others"
        )

    @property
    def board(self) -> Board[Any] | None:
        return self._stage.board

    @property
    def score(self) -> Score:
        """The score as far as the board has shown it."""
        return make_score(self._outline, min(self._told.n, self._outline.recording.entries))

    def compose(self) -> ComposeResult:
        yield self._scoreboard
        side = FlatContainer(self._others, self.room, self._commentary, id="side")
        yield FlatContainer(self._stage, side, id="middle")

    def on_resize(self) -> None:
        self.redraw()

    def redraw(self) -> None:
        others, room = self._list_others(), self.size.height * 2 // 3
        self._others.styles.height = min(count_rows(others), room) if others else 0
        self._others.redraw()

    def headline(self) -> Content | None:
        """Without the scoreboard, give the score. With it, say whose turn it is."""
        score = self.score
        if self._scoreboard.display and self.board:
            return self.board.whose_turn(self._told.actor) if self._told.actor is not None else None
        return Content.assemble((format_score(score), "bold"), "  ", (score.clock, "$accent"))

    def format_aside(self) -> Content | None:
        shown = self._chances and not self._scoreboard.display
        return format_chances(self._chances) if shown else None

    def tell(self, told: Scene[Any]) -> None:
        """Bring all that surrounds the board up to this scene."""
        if told.moment is not self._told.moment:
            self._told = told
            self._chances = self._estimate_chances()
            self._commentary.show(told)
            self._scoreboard.redraw()
        self.post_message(self.Changed())

    def _estimate_chances(self) -> Sequence[float]:
        """Estimate each side's chance of winning, unless this window is one of the players'."""
        if not self._may_see_chances or self._told.position.finished:
            return ()
        return estimate_chances(self._outline.recording.moments[: self._told.n + 1]) or ()

    def _paint_scoreboard(self, canvas: Canvas) -> None:
        draw_scoreboard(canvas, self.score, self._chances)

    def _in_brief(self, event: Event, lines: Sequence[str]) -> Sequence[str]:
        return self.board.in_brief(event, lines) if self.board else lines

    def _list_others(self) -> list[Listing]:
        tables = [*map(self.station.find_listing, self.station.guide.tables)]
        others = (table for table in drop_finished(tables) if table.id != self.segment.table)
        return sorted(others, key=lambda table: not table.started)


class LiveView(MatchView):
    def __init__(self, station: Station) -> None:
        super().__init__(station, LiveBoard(station.feed), -1)

    @property
    def is_playing_out(self) -> bool:
        return self.board is not None and self.board.frame is not None

    def on_live_board_changed(self) -> None:
        if self.board:
            self.tell(self.board.told)
            self._show_room()

    def redraw(self) -> None:
        super().redraw()
        self._show_room()

    def _show_room(self) -> None:
        """Show how the room answered: for good where there is room, and otherwise for a while."""
        self.room.show(self.station.guide.bulletin.room, self._outline.recording.id, self._told)
        roomy = self.size.height >= _MIN_ROWS_WITH_ROOM or self.screen.has_class("-wide")
        self.set_class(roomy, "-roomy")
        self.set_class(self.room.answer is not None and (roomy or self.room.is_fresh), "-room")


class ReplayView(MatchView):
    def __init__(self, station: Station) -> None:
        self._clip = station.find_clip(station.segment)
        self._player = ClipView(lambda: self.app.animation_level != "none")
        self._playing: Worker[None] | None = None
        super().__init__(station, self._player, self._clip.start if self._clip else -1)

    @property
    def is_playing_out(self) -> bool:
        return self._playing is not None and not self._playing.is_finished

    def on_mount(self) -> None:
        recording, player = self._outline.recording, self._player
        self._playing = self.run_worker(
            player.play(recording, self._clip)
            if self._clip
            else player.show_outcome(recording, None)
        )

    def on_clip_view_advanced(self, event: ClipView.Advanced) -> None:
        self.tell(event.told)

    def headline(self) -> Content | None:
        if self._clip is None or not self._scoreboard.display:
            return super().headline()
        return Content.assemble((self._clip.text, "bold"), "  ", (self._clip.when, "$accent"))


class ResultView(View):
    def __init__(self, station: Station) -> None:
        super().__init__(station)
        assert station.feed
        assert station.feed.recording
        self._feed, self._finale = station.feed, Finale(station.feed.recording, station.feed.view)

    def compose(self) -> ComposeResult:
        yield self._finale

    def on_mount(self) -> None:
        self.redraw()

    def redraw(self) -> None:
        self._finale.show(self._feed.view)


class TilesView(View):
    """The matches with most at stake. A tile keeps its match until that ends."""

    def __init__(self, station: Station) -> None:
        super().__init__(station)
        self._tiles, self._nothing = Tiles(), Picture(self.paint)

    def compose(self) -> ComposeResult:
        yield from (self._tiles, self._nothing)

    def paint(self, canvas: Canvas) -> None:
        canvas.centre(canvas.height // 2, "No match is under way.", MUTED)

    def on_resize(self) -> None:
        self.redraw()

    def redraw(self) -> None:
        shown, live = [*self.list_tables()], self.station.list_live()
        live.sort(key=lambda feed: shown.index(feed.id) if feed.id in shown else len(shown))
        self._nothing.display = not live
        self._tiles.show(live[: count_tiles(self.size)], self.size)
        self.station.feeds.set_watched(self.list_tables())

    def list_tables(self) -> Collection[str]:
        return [tile.live.feed.id for tile in self._tiles.tiles if tile.live.feed]
