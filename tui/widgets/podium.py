"""The first three on a podium."""

from collections.abc import Sequence

from attrs import frozen

from tui.widgets.big_text import draw_centred, large, letter
from tui.widgets.canvas import MUTED, Canvas
from tui.widgets.canvas_widget import CanvasWidget
from tui.widgets.colours import INK
from tui.widgets.seats import fit_name
from tui.widgets.sprites import draw_sprite
from tui.widgets.trophy import pick_trophy

MEDALS = {1: "#ffd75f/ansi_bright_yellow", 2: "#c6c6c6/ansi_white", 3: "#d7875f/ansi_yellow"}
_STEP_WIDTH = 24
_LOWEST = 4
_TALL = 24
_RIBBON = "#d70000/ansi_red"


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


def draw_podium(canvas: Canvas, steps: Sequence[Step], *, crowned: bool = True) -> None:
    """Draw the first three. With the room, names are large and a `crowned` winner has a trophy."""
    tall = canvas.height >= _TALL
    slots = (0, -1, 1) if len(steps) > 2 else (0.5, -0.5) if len(steps) > 1 else (0,)
    width = min(_STEP_WIDTH + 16 * tall, canvas.width // len(slots))
    rise = min(max(0, canvas.height - _LOWEST - 3) // 2, 2 + canvas.height // 36)
    for slot, step in zip(slots, steps, strict=False):
        height = _LOWEST + (3 - step.rank) * rise
        x = (canvas.width - width) // 2 + int(slot * width)
        column = canvas.window(x, 0, width - 1, canvas.height)
        top = canvas.height - height
        block = column.part(0, top, column.width, height, f"{MEDALS[step.rank]} on {INK} reverse")
        for y, row in enumerate(large(str(step.rank)), (height - 3) // 2):
            block.centre(y, row)
        column.centre(top - 1, step.detail, MUTED)
        name = letter(step.name, column.width, 3 if tall else 1)
        name = name if len(name) > 1 else [fit_name(step.name, column.width).plain]
        top -= 1 + len(name)
        draw_centred(column, top, name, "")
        if crowned and step.rank == 1 and (trophy := pick_trophy(column.width, top, _RIBBON)):
            draw_sprite(column, (column.width - trophy.width) // 2, 2 * top - trophy.height, trophy)
