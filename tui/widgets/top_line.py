"""The top line: the board's headline on the left, and badges such as the clock on the right."""

from collections.abc import Sequence
from math import ceil

from textual.content import Content

from tui.presentation.commentary import format_minutes
from tui.widgets.canvas import Canvas, fit
from tui.widgets.canvas_widget import CanvasWidget

MIN_HEADLINE = 36
CLOCK_BAR_CELLS = 10
HURRY_MS = 5000


class TopLine(CanvasWidget):
    DEFAULT_CSS = "TopLine { height: 1; background: $panel; }"
    _headline = Content()
    _badges: Sequence[Content] = ()

    def show(self, headline: Content, badges: Sequence[Content]) -> None:
        """Show these. Where room is short, the first badges are left out."""
        self._headline, self._badges = headline, badges
        self.redraw()

    def paint(self, canvas: Canvas) -> None:
        room = canvas.width - min(self._headline.cell_length, MIN_HEADLINE) - 3
        badges, gap = list(self._badges), Content("  ")
        while len(badges) > 1 and gap.join(badges).cell_length > room:
            del badges[0]
        start = canvas.right(0, fit(gap.join(badges), room) + " ")
        canvas.write(1, 0, fit(self._headline, start - 2))


def clock_face(left_ms: int, limit_ms: int, *, ticking: bool) -> Content:
    """Show the time left for a decision as a bar and a figure, muted unless `ticking`."""
    seconds = max(0, ceil(left_ms / 1000))
    full = min(CLOCK_BAR_CELLS, ceil(CLOCK_BAR_CELLS * seconds * 1000 / max(limit_ms, 1)))
    hurry = ticking and left_ms <= HURRY_MS
    style = "$error" if hurry else "$accent" if ticking else "$text-muted"
    time = f" {format_minutes(seconds)} ", f"bold {style}{' reverse' * hurry}"
    return Content.assemble(("━" * full, style), ("┄" * (CLOCK_BAR_CELLS - full), "$line"), time)
