"""The end of a match: the winner's trophy, the match's numbers, and who wants a rematch."""

from collections.abc import Sequence
from functools import partial

from textual.content import Content
from textual.geometry import clamp
from textual.message import Message
from textual.timer import Timer

from engine.text import listed
from netplay import Recording, View
from tui.presentation.commentary import name_holders, name_seats, tell_handover, tell_result
from tui.presentation.presenter import Figures, Names
from tui.reports import Outline
from tui.reports.assistance import name_for_totals
from tui.reports.report import make_figures
from tui.screens.base import BaseApp, OpenReplay, OpenReport, OpenReview
from tui.widgets.big_text import huge, large
from tui.widgets.canvas import Canvas
from tui.widgets.canvas_widget import CanvasWidget
from tui.widgets.figures import set_figures
from tui.widgets.keys import Key
from tui.widgets.seats import colour, pawn
from tui.widgets.sprites import draw_sprite
from tui.widgets.trophy import draw_trophy, pick_trophy

RESULT_DELAY_S = 1.3
"""How long the winning move stays in view before the finale covers it."""
MIN_WORDS_WIDTH = 58
CORNER_WIDTH = 9
MIN_HEIGHT_FOR_HUGE = 30


class Finale(CanvasWidget):
    """Covers the board once the match is over, and offers a rematch and ways to look back."""

    DEFAULT_CSS = "Finale { layer: over; display: none; background: $background; }"
    app: BaseApp

    class Appeared(Message):
        """The wait after the winning move is over."""

    class RematchWanted(Message):
        """A player asked for a rematch, or there is one for this spectator to follow."""

    def __init__(self, recording: Recording, view: View) -> None:
        super().__init__()
        self._recording, self._view = recording, view
        self._begun = self._covers_board = recording.finished
        self._delay: Timer | None = None
        self._asked = False
        self.offers_rematch = True
        self._failed_with: tuple[str, ...] | None = None
        """Who wanted the rematch that could not be joined. A spectator does not retry it."""
        self._figures: tuple[Sequence[Figures], Names] | None = None
        self._top = 0
        self._overflows = False

    def show(self, view: View) -> None:
        """Follow the table. Call it on each redraw while the board shows the final position."""
        self._view = view
        if not self._begun:
            self._begun, self._covers_board = True, not self.app.settings.animation
            self._delay = None if self._covers_board else self.set_timer(RESULT_DELAY_S, self.skip)
        self.display = self._covers_board
        self.redraw()
        if view.spectator and view.rematch and view.rematch != self._failed_with:
            self._ask_for_rematch()

    def skip(self) -> None:
        """End the wait after the winning move, if there is one."""
        if self._delay:
            self._delay.stop()
            self._delay, self._covers_board = None, True
            self.post_message(self.Appeared())

    def cancel_rematch(self) -> None:
        """Take back the request for a rematch that failed, so that a player can ask again."""
        self._asked, self._failed_with = False, self._view.rematch

    def keys(self, *, table_open: bool) -> list[Key]:
        may_ask = table_open and not (self._asked or self._view.spectator)
        may_ask &= self.offers_rematch
        # A key runs in the screen's handler, and a message stops bubbling at its sender.
        keys = [
            *([Key("r", self._ask_for_rematch, "Rematch")] if may_ask else []),
            Key("v", lambda: self.app.post_message(OpenReplay(self._recording)), "Replay"),
            Key("H", self._play_highlights),
            Key("m", lambda: self.app.post_message(OpenReport(self._recording)), "Report"),
            Key("e", lambda: self.app.post_message(OpenReview(self._recording)), "Review"),
            Key("b", self._toggle, "Board" if self._covers_board else "Result"),
        ]
        if self._covers_board and self._overflows:
            keys.append(Key("down j", partial(self._scroll_rows, 2), "More", "↑↓"))
            keys.append(Key("up k", partial(self._scroll_rows, -2)))
        return keys

    def paint(self, canvas: Canvas) -> None:
        whole, canvas = canvas, self._paint_trophy(canvas)
        corners = 2 * (CORNER_WIDTH + 2) * (canvas is whole)
        head = self._format_heading(canvas.width - corners, canvas.height)
        tables = self._format_tables(canvas.width - 2)
        roomy = len(head) + len(tables) + 5 <= canvas.height
        if roomy:
            head = [*head[:-1], Content(), head[-1], Content()]
        room = canvas.height - len(head) - 2
        self._overflows = len(tables) > room
        self._top = clamp(self._top, 0, max(0, len(tables) - room))
        lines = [*head, Content(), *tables[self._top : self._top + room]]
        lines += [Content()] * roomy + [self._tell_rematch()]
        for y, line in enumerate(lines, (canvas.height - len(lines) + 1) // 2):
            canvas.centre(y, line)

    def _paint_trophy(self, canvas: Canvas) -> Canvas:
        """Draw a winner's trophy on the left, or in the corners, and return the room left."""
        colours = [colour(seat) for seat in self._recording.winners]
        tables = self._format_tables(canvas.width - 2)
        words = max([MIN_WORDS_WIDTH, *(line.cell_length + 2 for line in tables)])
        spare = canvas.width - words
        if not colours:
            return canvas
        trophy = pick_trophy(max(spare, CORNER_WIDTH), canvas.height - 2, colours[0])
        if trophy is None:
            return canvas
        if trophy.width <= CORNER_WIDTH:
            for x in 1, canvas.width - CORNER_WIDTH - 1:
                draw_sprite(canvas, x, 1, trophy)
            return canvas
        width = min(spare, max(spare * 2 // 3, trophy.width + 8))
        draw_trophy(canvas.window(0, 0, width, canvas.height), trophy, colours)
        return canvas.window(width, 0, canvas.width - width, canvas.height)

    def on_mouse_scroll_down(self) -> None:
        self._scroll_rows(2)

    def on_mouse_scroll_up(self) -> None:
        self._scroll_rows(-2)

    def _toggle(self) -> None:
        self._covers_board = not self._covers_board

    def _scroll_rows(self, rows: int) -> None:
        self._top += rows
        self.redraw()

    def _play_highlights(self) -> None:
        ends = tuple(clip.end for clip in Outline(self._recording).reel)
        self.app.post_message(OpenReplay(self._recording, clips=ends))

    def _ask_for_rematch(self) -> None:
        if not self._asked:
            self._asked = True
            self.post_message(self.RematchWanted())

    def _tell_rematch(self) -> Content:
        view = self._view
        if self._asked and not view.spectator:
            return Content.styled("You have asked for a rematch.", "$accent")
        if not view.rematch:
            return Content.styled(self._tell_handover(), "$warning")
        who = listed([*view.rematch], "and")
        want = f"{who} {'wants' if len(view.rematch) == 1 else 'want'} a rematch."
        text = want if view.spectator else f"{want} Press r to play."
        return Content.styled(text, "bold $accent")

    def _tell_handover(self) -> str:
        if missed := listed([*self._view.handover.missed], "and"):
            how = "They get it when they return." if self.app.guest else "Library, r hands it over."
            return f"{missed} missed the end. {how}"
        return " ".join(tell_handover(self._view.handover))

    def _format_heading(self, width: int, height: int) -> list[Content]:
        winners, names = self._recording.winners, name_holders(self._recording.moments[-1])
        won = name_seats(winners, names)
        titles = {0: ("A draw", "Draw"), 1: (f"{won} wins", "Winner")}
        title, short = titles.get(len(winners), (f"{won} win", "Winners"))
        drawable = title.isascii() and title.replace(" ", "").isalnum()
        sizes = [huge, large] if height >= MIN_HEIGHT_FOR_HUGE else [large]
        ways = [size(text) for text in [title] * drawable + [short] for size in sizes]
        lines = next((way for way in ways if len(way[0]) <= width), ways[-1])
        pawns = [part for seat in winners for part in (pawn(seat), " ")]
        outcome = Content.assemble(*pawns, (tell_result(self._recording), "bold"))
        return [*(Content.styled(line, "$accent") for line in lines), outcome]

    def _format_tables(self, width: int) -> list[Content]:
        if self._figures is None:
            names = name_for_totals(self._recording)
            self._figures = make_figures(self._recording, names), names
        return set_figures(*self._figures, width)
