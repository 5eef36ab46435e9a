"""The empty pitch: its stripes, its markings, its goals and the names of its squares."""

from collections.abc import Iterator
from functools import lru_cache
from math import hypot

from textual.geometry import Offset, clamp

from engine.soccer.pitch import (
    BIT,
    COLUMNS,
    GOAL_AREA,
    HALF,
    HOME,
    LONG_SHOT,
    NAMES,
    PENALTY_AREA,
    ROWS,
    SIDES,
    SQUARES,
    Mask,
    Side,
    Square,
    column,
    row,
    squares_in,
)
from tui.games.soccer.board.kit import CHALK, PLATE, STRIPES, TRAIL
from tui.games.soccer.board.layout import MIN_NUMBERED, Grid, Point
from tui.widgets.canvas import MUTED, Canvas
from tui.widgets.colours import BLACK, Colour, Depth
from tui.widgets.sprites import Sprite, draw_sprite

LONG_SHOT_MARK = "◇"
_DOTS = "#008700/ansi_bright_black", "#005f00/ansi_bright_black"
"""The dot in the middle of a square has the colour of the other stripe."""
_POST, _CORD = "#dadada/ansi_white", "#8a8a8a/ansi_bright_black"
_CIRCLE_RADIUS = 1.25


@lru_cache(8)
def make_pitch(grid: Grid, depth: Depth) -> Canvas:
    """Draw the empty pitch, once for each size."""
    canvas = Canvas(*grid.size, depth)
    _draw_markings(canvas, grid) if depth is Depth.NONE else _draw_turf(canvas, grid)
    for side in SIDES:
        _draw_goal(canvas, grid, side)
    if min(grid.step) < MIN_NUMBERED:
        return canvas
    for square in SQUARES:
        x, y = grid.centre(square)
        if BIT[square] & (LONG_SHOT[0] | LONG_SHOT[1]):
            canvas.overlay(x, y, LONG_SHOT_MARK, f"bold {TRAIL}")
        elif not has_chalk(grid, x, y):
            canvas.overlay(x, y, "·", "dim" if depth is Depth.NONE else _DOTS[row(square) % 2])
        name_square(canvas, grid, square)
    return canvas


def name_square(canvas: Canvas, grid: Grid, square: Square, lit: Colour | None = None) -> None:
    """Write a square's letter and number at the edges of the pitch, on the colour `lit` if any."""
    (x, y), letter, number = grid.centre(square), NAMES[square][0], NAMES[square][1:]
    on_chalk = "" if canvas.depth is Depth.NONE else f"{BLACK} on {CHALK}"
    bright = lit and f"bold {lit} on {BLACK} reverse"
    if _has_room_for_letters(grid):
        canvas.write(0, y, letter, bright or MUTED)
    else:
        canvas.write(grid.margin, y, letter, bright or on_chalk)
    if grid.heading:
        canvas.write(x, 0, number, bright or MUTED)
    else:
        canvas.write(x, grid.size[1] - 1, number, bright or on_chalk)


def has_chalk(grid: Grid, x: int, y: int) -> bool:
    """Whether a marking runs through this cell."""
    return not _find_chalk(grid).isdisjoint({(x, 2 * y), (x, 2 * y + 1)})


def _measure_net(grid: Grid) -> int:
    """Give the depth of a goal, in pixels."""
    return min(grid.margin - _has_room_for_letters(grid), max(2, grid.step.x * 2 // 3))


def _has_room_for_letters(grid: Grid) -> bool:
    return grid.margin > 3


def _draw_turf(canvas: Canvas, grid: Grid) -> None:
    chalk, top = _find_chalk(grid), 2 * grid.heading
    numbered = not grid.heading and min(grid.step) >= MIN_NUMBERED

    def pixel(x: int, y: int) -> Colour:
        is_chalk = (x + grid.margin, y + top) in chalk or (numbered and y == COLUMNS * grid.step.y)
        return CHALK if is_chalk else STRIPES[x // grid.step.x % 2]

    turf = Sprite.compute(ROWS * grid.step.x + 1, COLUMNS * grid.step.y + 2, pixel)
    draw_sprite(canvas, grid.margin, top, turf)


def _draw_markings(canvas: Canvas, grid: Grid) -> None:
    """Draw thin lines, since with no colours solid ones would run into the figures."""
    lines = _find_lines(grid)
    for x, y in _find_chalk(grid):
        upright = {(x, y - 1), (x, y + 1)} & lines
        canvas.write(x, y // 2, "·" if (x, y) not in lines else "│" if upright else "─")


def _draw_goal(canvas: Canvas, grid: Grid, side: Side) -> None:
    first, last = _find_corners(grid, GOAL_AREA[side])
    deep, wide = max(1, _measure_net(grid)), last.y - first.y + 1

    def pixel(x: int, y: int) -> Colour:
        if y in (0, wide - 1) or (x == 0 and deep > 3):
            return _POST
        return _CORD if (x + y) % 2 else PLATE

    net = Sprite.compute(deep, wide, pixel)
    x, net = (first.x - deep, net) if side == HOME else (last.x + 1, net.mirror())
    draw_sprite(canvas, clamp(x, 0, canvas.width - deep), first.y, net)


@lru_cache(8)
def _find_chalk(grid: Grid) -> frozenset[tuple[int, int]]:
    """Find the pixels of all the markings."""
    radius = round(_CIRCLE_RADIUS * min(grid.step))
    return frozenset((*_find_lines(grid), *_find_circle(grid, radius)))


def _find_lines(grid: Grid) -> set[tuple[int, int]]:
    lines: set[tuple[int, int]] = set()
    for area in *HALF, *PENALTY_AREA, *GOAL_AREA:
        first, last = _find_corners(grid, area)
        lines |= {(x, y) for x in range(first.x, last.x + 1) for y in (first.y, last.y)}
        lines |= {(x, y) for y in range(first.y, last.y + 1) for x in (first.x, last.x)}
    return lines


def _find_circle(grid: Grid, radius: int) -> Iterator[tuple[int, int]]:
    left, top = grid.to_pixel(Point(ROWS / 2, COLUMNS / 2))
    for x in range(-radius, radius + 1):
        for y in range(-radius - 1, radius + 1):
            if radius - 0.65 <= hypot(x, y + 0.5) < radius + 0.3:
                yield left + x, top + y


def _find_corners(grid: Grid, area: Mask) -> tuple[Offset, Offset]:
    """Find the first and last pixels of the line round an area."""
    first, *_, last = squares_in(area)
    start = grid.to_pixel(Point(row(first), column(first))) - Offset(0, 1)
    return start, grid.to_pixel(Point(row(last) + 1, column(last) + 1))
