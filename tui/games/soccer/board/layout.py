"""Where the parts of the board lie. The pitch takes all the room that it can use."""

from attrs import frozen
from textual.geometry import Offset, Region

from engine.soccer.pitch import COLUMNS, ROWS, Square, column, row

MARGIN = 2
"""To the left of the pitch: the columns' letters, and a net."""
PANEL_WIDTH, PANEL_HEIGHT = 11, 5
MIN_STEP = Offset(4, 2)
MAX_STEP = Offset(8, 4)


@frozen
class Grid:
    """The pitch on its side, from its top left corner. Markings run between the squares."""

    step: Offset

    @property
    def size(self) -> tuple[int, int]:
        return MARGIN + ROWS * self.step.x + 2, COLUMNS * self.step.y + 1

    def corner(self, across: int, down: int) -> Offset:
        """Where markings would meet, so many squares from the top left."""
        return Offset(MARGIN + across * self.step.x, down * self.step.y)

    def centre(self, square: Square) -> Offset:
        return self.corner(row(square), column(square)) + Offset(self.step.x // 2, self.step.y // 2)

    def square_at(self, at: Offset) -> Square | None:
        across, down = (at.x - MARGIN) // self.step.x, at.y // self.step.y
        return across * COLUMNS + down if 0 <= across < ROWS and 0 <= down < COLUMNS else None


@frozen
class Layout:
    grid: Grid
    pitch: Region
    clock: Region
    die: Region
    incident: Region
    caption: Region
    advice: Region


def lay_out(width: int, height: int) -> Layout:
    """The panels stand beside the pitch, unless it grows by having them below."""
    beside = _grid(width - PANEL_WIDTH - 1, height - 2)
    below = _grid(width, height - PANEL_HEIGHT)
    fits = below.size[1] + PANEL_HEIGHT <= height and below.step.x > MIN_STEP.x + 1
    if fits and below.step.x * below.step.y >= beside.step.x * beside.step.y:
        return _below(below, width, height)
    return _beside(beside, width, height)


def _grid(width: int, height: int) -> Grid:
    """Squares are never much taller than they are wide, nor the other way round."""
    x = max(MIN_STEP.x, min(MAX_STEP.x, (width - MARGIN - 2) // ROWS))
    y = max(MIN_STEP.y, min(MAX_STEP.y, (height - 1) // COLUMNS, x * 2 // 3))
    return Grid(Offset(min(x, 3 * y), y))


def _beside(grid: Grid, width: int, height: int) -> Layout:
    wide, high = grid.size
    lines = max(2, min(PANEL_HEIGHT, height - high))
    left, top = max(0, width - wide - PANEL_WIDTH - 1) // 2, max(0, height - high - lines) // 2
    x, gap = left + wide + 1, max(0, high - 17) // 4
    return Layout(
        grid,
        pitch=Region(left, top, wide, high),
        clock=Region(x, top, PANEL_WIDTH, 4),
        die=Region(x, top + 4 + gap, PANEL_WIDTH, PANEL_HEIGHT),
        incident=Region(x, top + 10 + 2 * gap, PANEL_WIDTH, PANEL_HEIGHT),
        caption=Region(x, top + 15 + 2 * gap, PANEL_WIDTH, 2),
        advice=Region(left + 1, top + high, wide + PANEL_WIDTH, lines),
    )


def _below(grid: Grid, width: int, height: int) -> Layout:
    wide, high = grid.size
    left, top = (width - wide) // 2, (height - high - PANEL_HEIGHT) // 2
    y, each = top + high, PANEL_WIDTH + 1
    return Layout(
        grid,
        pitch=Region(left, top, wide, high),
        clock=Region(left + 1, y + 1, PANEL_WIDTH, 4),
        die=Region(left + 1 + each, y, PANEL_WIDTH, PANEL_HEIGHT),
        advice=Region(left + 1 + 2 * each, y, wide - 4 * each - 1, PANEL_HEIGHT),
        incident=Region(left + wide - 2 * each + 1, y, PANEL_WIDTH, PANEL_HEIGHT),
        caption=Region(left + wide - each + 1, y + 2, PANEL_WIDTH, 2),
    )
