"""The empty pitch: its stripes, its markings, its nets and the names of its squares."""

from collections import defaultdict
from functools import cache
from itertools import groupby

from textual.geometry import Offset

from engine.soccer.pitch import (
    BIT,
    CIRCLE,
    COLUMNS,
    GOAL_AREA,
    HALF,
    LONG_SHOT,
    NAMES,
    PENALTY_AREA,
    ROWS,
    SQUARES,
    Mask,
    column,
    row,
    squares_in,
)
from tui.games.soccer.board.layout import MARGIN, Grid
from tui.widgets.canvas import Canvas

STRIPES = "on #1c562c/ansi_default", "on #184c27/ansi_default"
CHALK, FAINT = "#a9d3b5/ansi_green", "#4f8f64/ansi_bright_black"
_UP, _RIGHT, _DOWN, _LEFT = 1, 2, 4, 8
_JOINTS = " │─└││┌├─┘─┴┐┤┬┼"
_ROUNDED = str.maketrans("┌┐└┘", "╭╮╰╯")


class Grass:
    """A canvas on which whatever is written has the stripe of the grass behind it."""

    def __init__(self, canvas: Canvas, grid: Grid) -> None:
        self.canvas, self.grid = canvas, grid

    def write(self, at: Offset, text: str, style: str = "") -> None:
        """`text` has a character for each cell."""
        if " on " in style:
            self.canvas.write(*at, text, style)
            return
        x = at.x
        for stripe, run in groupby(enumerate(text, at.x), lambda cell: self._stripe(cell[0])):
            x = self.canvas.write(x, at.y, "".join(c for _, c in run), f"{style} {stripe}")

    def draw(self) -> None:
        self.canvas.paste(_empty_pitch(self.grid))

    def mow(self) -> None:
        for y, line in enumerate(_chalk(self.grid)):
            self.write(Offset(MARGIN, y), line, CHALK)
        for square in SQUARES:
            long_shot = BIT[square] & (LONG_SHOT[0] | LONG_SHOT[1])
            self.write(self.grid.centre(square), *(("◇", CHALK) if long_shot else ("·", FAINT)))
        self._draw_surround()

    def _draw_surround(self) -> None:
        grid, canvas = self.grid, self.canvas
        for square in range(COLUMNS):
            canvas.write(0, grid.centre(square).y, NAMES[square][0], "$text-muted")
        for number in range(ROWS):
            for y in 0, grid.size[1] - 1:
                at = Offset(grid.centre(number * COLUMNS).x, y)
                self.write(at, str(number + 1), CHALK)
        posts = _corners(grid, GOAL_AREA[0])
        for y in range(posts[0].y + 1, posts[1].y):
            for x in MARGIN - 1, grid.size[0] - 1:
                canvas.write(x, y, "▒", "$text-muted")

    def _stripe(self, x: int) -> str:
        return STRIPES[min((x - MARGIN) // self.grid.step.x, ROWS - 1) % 2]


@cache
def _empty_pitch(grid: Grid) -> Canvas:
    grass = Grass(Canvas(*grid.size), grid)
    grass.mow()
    return grass.canvas


def _chalk(grid: Grid) -> tuple[str, ...]:
    """The markings, as lines of text from one goal line to the other."""
    joints: dict[Offset, int] = defaultdict(int)
    for area in *HALF, *PENALTY_AREA, *GOAL_AREA, CIRCLE:
        _outline(joints, *_corners(grid, area))
    (left, _), (right, _) = _corners(grid, CIRCLE)

    def cell(x: int, y: int) -> str:
        joint = _JOINTS[joints.get(Offset(x, y), 0)]
        return joint.translate(_ROUNDED) if x in (left, right) else joint

    width, height = grid.size
    return tuple("".join(cell(x, y) for x in range(MARGIN, width - 1)) for y in range(height))


def _corners(grid: Grid, area: Mask) -> tuple[Offset, Offset]:
    first, *_, last = squares_in(area)
    return grid.corner(row(first), column(first)), grid.corner(row(last) + 1, column(last) + 1)


def _outline(joints: dict[Offset, int], start: Offset, end: Offset) -> None:
    for x in range(start.x, end.x):
        for y in start.y, end.y:
            joints[Offset(x, y)] |= _RIGHT
            joints[Offset(x + 1, y)] |= _LEFT
    for y in range(start.y, end.y):
        for x in start.x, end.x:
            joints[Offset(x, y)] |= _DOWN
            joints[Offset(x, y + 1)] |= _UP
