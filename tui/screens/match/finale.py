"""The end of a match: the winner, the match's numbers, and who wants another."""

from collections.abc import Sequence

from textual.content import Content
from textual.geometry import clamp

from netplay import Recording
from tui.presentation.commentary import name_seats, tell_result
from tui.presentation.presenter import Figures
from tui.presentation.registry import presenter
from tui.widgets.big_text import large
from tui.widgets.canvas import Canvas
from tui.widgets.canvas_widget import CanvasWidget
from tui.widgets.figures import set_figures
from tui.widgets.seats import pawn


class Finale(CanvasWidget):
    DEFAULT_CSS = "Finale { layer: over; display: none; background: $background; }"

    def __init__(self, recording: Recording) -> None:
        super().__init__()
        self._recording = recording
        self._figures: Sequence[Figures] | None = None
        self._note = Content()
        self._top = 0
        self.overflows = False

    def show(self, note: Content) -> None:
        """`note` stands at the foot, and says how a rematch is coming along."""
        self._note, self.display = note, True
        self.redraw()

    def look_on(self, rows: int) -> None:
        self._top += rows
        self.redraw()

    def paint(self, canvas: Canvas) -> None:
        head, tables = self._heading(canvas.width), self._tables(canvas.width - 2)
        roomy = len(head) + len(tables) + 5 <= canvas.height
        if roomy:
            head = [*head[:-1], Content(), head[-1], Content()]
        room = canvas.height - len(head) - 2
        self.overflows = len(tables) > room
        self._top = clamp(self._top, 0, max(0, len(tables) - room))
        lines = [*head, Content(), *tables[self._top : self._top + room]]
        lines += [Content()] * roomy + [self._note]
        for y, line in enumerate(lines, (canvas.height - len(lines) + 1) // 2):
            canvas.centre(y, line)

    def on_mouse_scroll_down(self) -> None:
        self.look_on(2)

    def on_mouse_scroll_up(self) -> None:
        self.look_on(-2)

    def _heading(self, width: int) -> list[Content]:
        winners, names = self._recording.winners, self._recording.header.names
        won = name_seats(winners, names)
        titles = {0: ("A draw", "Draw"), 1: (f"{won} wins", "Winner")}
        title, short = titles.get(len(winners), (f"{won} win", "Winners"))
        drawable = title.isascii() and title.replace(" ", "").isalnum()
        lines = large(title if drawable and len(large(title)[0]) <= width else short)
        pawns = [part for seat in winners for part in (pawn(seat), " ")]
        outcome = Content.assemble(*pawns, (tell_result(self._recording), "bold"))
        return [*(Content.styled(line, "$accent") for line in lines), outcome]

    def _tables(self, width: int) -> list[Content]:
        if self._figures is None:
            recording = self._recording
            events = [event for moment in recording.moments for event in moment.events]
            state, names = recording.position.state, recording.header.names
            self._figures = presenter(recording.game.name).figures(events, state, names)
        return set_figures(self._figures, self._recording.header.names, width)
