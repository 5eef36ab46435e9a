"""The first three on a podium."""

from collections.abc import Sequence

from attrs import frozen

from tui.widgets.big_text import large
from tui.widgets.canvas import MUTED, Canvas
from tui.widgets.canvas_widget import CanvasWidget
from tui.widgets.colours import INK
from tui.widgets.seats import fit_name

MEDALS = {1: "#ffd75f/ansi_bright_yellow", 2: "#c6c6c6/ansi_white", 3: "#d7875f/ansi_yellow"}
_STEP_WIDTH = 24
_LOWEST = 4


@frozen
class Step:
    """Somebody who may be on the podium. Equals share a `rank`, and stand equally high."""

    rank: int
    name: str
    detail: str


class Podium(CanvasWidget):
    def __init__(self) -> None:
        super().__init__()
        self._steps: Sequence[Step] = ()

    def show(self, steps: Sequence[Step]) -> None:
        """Show the first three of these, which are in order of rank."""
        self._steps = steps
        self.redraw()

    def paint(self, canvas: Canvas) -> None:
        draw_podium(canvas, self._steps)


def draw_podium(canvas: Canvas, steps: Sequence[Step]) -> None:
    width = min(_STEP_WIDTH, canvas.width // 3)
    rise = max(0, canvas.height - _LOWEST - 3) // 2
    for slot, step in zip((0, -1, 1), steps, strict=False):
        height = _LOWEST + (3 - step.rank) * rise
        x, top = (canvas.width - width) // 2 + slot * width, canvas.height - height
        words = canvas.part(x, top - 2, width - 1, 2)
        words.centre(0, fit_name(step.name, words.width), "bold")
        words.centre(1, step.detail, MUTED)
        block = canvas.part(x, top, width - 1, height, f"{MEDALS[step.rank]} on {INK} reverse")
        for y, row in enumerate(large(str(step.rank)), (height - 3) // 2):
            block.centre(y, row)
