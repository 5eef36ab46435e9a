"""The top line: the board's headline on the left, and badges on the right."""

from collections.abc import Sequence

from textual.content import Content

from tui.widgets.canvas import Canvas, fit
from tui.widgets.canvas_widget import CanvasWidget

MIN_HEADLINE = 36


class TopLine(CanvasWidget):
    DEFAULT_CSS = "TopLine { height: 1; background: $panel; }"
    _headline = Content()
    _badges: Sequence[Content] = ()

    def show(self, headline: Content, badges: Sequence[Content]) -> None:
        """Where room is short, the first badges make way."""
        self._headline, self._badges = headline, badges
        self.redraw()

    def paint(self, canvas: Canvas) -> None:
        room = canvas.width - min(self._headline.cell_length, MIN_HEADLINE) - 3
        badges, gap = list(self._badges), Content("  ")
        while len(badges) > 1 and gap.join(badges).cell_length > room:
            del badges[0]
        start = canvas.right(0, fit(gap.join(badges), room) + " ")
        canvas.write(1, 0, fit(self._headline, start - 2))
