"""The row of pawns to choose from: on the board before a first roll, and in the settings."""

from collections.abc import Callable, Sequence
from functools import partial

from engine.trivia.pawns import PAWNS
from tui.games.trivia.board import pawns
from tui.games.trivia.board.table import split_columns
from tui.games.trivia.board.track import draw_picture
from tui.widgets.canvas import Canvas
from tui.widgets.canvas_widget import CanvasWidget

_MAX_COLUMN_WIDTH = 18
_LABEL_WIDTH = 2 + max(map(len, PAWNS))


class PawnRow(CanvasWidget):
    """Every pawn by name, with the chosen one marked. A click calls `pick`."""

    DEFAULT_CSS = "PawnRow { height: 4; margin-bottom: 1; }"
    shapes = PAWNS

    def __init__(self, pick: Callable[[str], object]) -> None:
        super().__init__()
        self._pick, self._chosen = pick, ""

    def show(self, chosen: str) -> None:
        self._chosen = chosen
        self.redraw()

    def paint(self, canvas: Canvas) -> None:
        draw_chooser(canvas, 0, PAWNS, self._chosen, self._pick, keyed=False)


def draw_chooser(
    canvas: Canvas,
    seat: int,
    offered: Sequence[str],
    pointed: str,
    pick: Callable[[str], object],
    *,
    keyed: bool = True,
) -> None:
    """Line up the `offered` pawns in a seat's colour, and mark the `pointed` one."""
    columns = split_columns(canvas, len(offered), _MAX_COLUMN_WIDTH)
    for shape, column in zip(offered, columns, strict=True):
        column.spot(0, 0, *column.size, partial(pick, shape))
        stage, key = column.part(0, 0, *column.size, pawns.STAGE), PAWNS.index(shape) + 1
        label = f"{key} {shape}" if stage.width >= _LABEL_WIDTH else str(key)
        base = stage.part(0, stage.height - 1, stage.width, 1, "reverse" * (shape == pointed))
        base.centre(0, label if keyed else shape, "bold")
        figure = stage.window(0, 0, stage.width, stage.height - 1)
        draw_picture(figure, pawns.load_figures(shape, seat))
