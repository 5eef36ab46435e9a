"""Where the parts of the board lie. The pitch takes all the room that it can use.

The pitch lies on its side: its rows run to the right, *along* it, and its columns down, *across*.
"""

from functools import lru_cache
from typing import NamedTuple

from attrs import frozen
from textual.geometry import Offset, Region, clamp

from engine.soccer.pitch import COLUMNS, ROWS, Square, column, row

MIN_NET, MAX_MARGIN = 2, 7
MIN_NUMBERED = 4
"""The side, in pixels, of the smallest square on which a shirt has a number."""
MAX_STEP_Y = 10
"""The height of the largest figure. More rows go to the scoreboard."""
MIN_PANEL_WIDTH, MAX_PANEL_WIDTH = 11, 24
MIN_STRIP_HEIGHT, MAX_STRIP_HEIGHT = 4, 11
MIN_STRIP_WIDTH = 76
_NOWHERE = Region()


class Point(NamedTuple):
    """A place on the pitch, in squares from its top left corner."""

    along: float
    across: float

    @classmethod
    def of(cls, square: Square) -> "Point":
        return cls(row(square) + 0.5, column(square) + 0.5)

    def towards(self, other: "Point", share: float) -> "Point":
        return Point(*(a + (b - a) * share for a, b in zip(self, other, strict=True)))


@frozen(cache_hash=True)
class Grid:
    """The squares of the pitch, on a canvas that also has the nets and the squares' names."""

    step: Offset
    """The size of a square in pixels. Its first column is left for a line."""
    margin: int
    """The columns beyond each goal line."""
    heading: int = 0
    """The rows above the pitch. With none, the rows' numbers are written on the touchline."""

    @property
    def size(self) -> tuple[int, int]:
        return ROWS * self.step.x + 1 + 2 * self.margin, self.heading + _count_lines(self.step.y)

    def to_pixel(self, point: Point) -> Offset:
        x = self.margin + point.along * self.step.x
        return Offset(int(x), int(2 * self.heading + 1 + point.across * self.step.y))

    def find_pixels(self, square: Square) -> Region:
        """Give a square's pixels, without the column on its left."""
        x, y = self.to_pixel(Point(row(square), column(square)))
        return Region(x + 1, y, self.step.x - 1, self.step.y)

    def centre(self, square: Square) -> Offset:
        """Give the cell in the middle of a square."""
        x, y = self.to_pixel(Point.of(square))
        return Offset(x, y // 2)

    def square_at(self, cell: Offset) -> Square | None:
        along = (cell.x - self.margin) // self.step.x
        across = (2 * (cell.y - self.heading) - 1) // self.step.y
        return along * COLUMNS + across if 0 <= along < ROWS and 0 <= across < COLUMNS else None


@frozen
class Layout:
    """A part for which there is no room is empty."""

    grid: Grid
    pitch: Region
    score: Region
    advice: Region
    die: Region = _NOWHERE
    incident: Region = _NOWHERE
    legend: Region = _NOWHERE

    def place_legend(self, *, has_incident: bool) -> Region:
        """The legend may share the incident's room, which it has only while there is none."""
        if has_incident:
            return _NOWHERE if self.legend == self.incident else self.legend
        beside = self.legend.right == self.incident.x
        return self.legend.grow((0, self.incident.width * beside, 0, 0))


@lru_cache(16)
def lay_out(width: int, height: int) -> Layout:
    """Put the panels beside the pitch or below it, whichever gives the larger squares."""
    beside = _fit_step(width - MIN_PANEL_WIDTH, max(height - 2, _count_lines(MIN_NUMBERED)))
    below = _fit_step(width, height - MIN_STRIP_HEIGHT)
    if below.y > MAX_STEP_Y:
        return _lay_out_below(Offset(min(below.x, MAX_STEP_Y * 3 // 2), MAX_STEP_Y), width, height)
    if min(beside) < MIN_NUMBERED or height < _count_lines(MIN_NUMBERED):
        return _lay_out_tile(width, height)
    roomier = (min(below), below.x * below.y) >= (min(beside), beside.x * beside.y)
    tall = height - _count_lines(below.y) > MAX_STRIP_HEIGHT
    if width >= MIN_STRIP_WIDTH and roomier and (below != beside or tall):
        return _lay_out_below(below, width, height)
    return _lay_out_beside(beside, width, height)


def _count_lines(step: int) -> int:
    return COLUMNS * step // 2 + 1


def _fit_step(width: int, height: int, net: int = MIN_NET) -> Offset:
    """Find the largest squares that fit, and that are not far from square."""
    x, y = max(2, (width - 1 - 2 * net) // ROWS), max(2, 2 * (height - 1) // COLUMNS)
    return Offset(min(x, y * 3 // 2), min(y, x + 1))


def _fit_grid(step: Offset, width: int, spare_rows: int) -> Grid:
    margin = clamp((width - ROWS * step.x - 1) // 2, 0, min(step.x, MAX_MARGIN))
    return Grid(step, margin, heading=int(spare_rows > 0))


def _lay_out_tile(width: int, height: int) -> Layout:
    step = _fit_step(width, height - 2, net=0)
    grid = _fit_grid(step, width, 0)
    wide, high = grid.size
    lines = clamp(height - high - 1, 1, 3)
    left, top = max(0, width - wide) // 2, max(0, height - high - 1 - lines) // 2
    return Layout(
        grid,
        pitch=Region(left, top + 1, wide, high),
        score=Region(left, top, wide, 1),
        advice=Region(left, top + 1 + high, wide, lines),
    )


def _lay_out_beside(step: Offset, width: int, height: int) -> Layout:
    spare = height - _count_lines(step.y)
    room = max(width - MIN_PANEL_WIDTH - 3, ROWS * step.x + 1 + 2 * MIN_NET)
    grid = _fit_grid(step, room, spare - 3)
    wide, high = grid.size
    gap = int(width - wide > MIN_PANEL_WIDTH)
    panel, lines = min(width - wide - gap, MAX_PANEL_WIDTH), min(height - high, 5)
    left, top = (width - wide - gap - panel) // 2, (height - high - lines) // 2
    x, air = left + wide + gap, int(high >= 21)
    die = Region(x, top + 4 + air, panel, 5 if high >= 21 else 4)
    incident = Region(x, die.bottom + air, panel, top + high - die.bottom - air)
    under = Region(left + 1, top + high, wide + gap + panel - 1, lines)
    advice, legend = under.split_horizontal(-1) if lines > 3 else (under, incident)
    score = Region(x, top, panel, 4)
    return Layout(grid, Region(left, top, wide, high), score, advice, die, incident, legend)


def _lay_out_below(step: Offset, width: int, height: int) -> Layout:
    grid = _fit_grid(step, width, height - _count_lines(step.y) - MIN_STRIP_HEIGHT)
    wide, high = grid.size
    lines = min(height - high, MAX_STRIP_HEIGHT)
    left, top = (width - wide) // 2, (height - high - lines) // 2
    inset = 1 if width - wide < 2 * MAX_MARGIN or wide < MIN_STRIP_WIDTH else left
    strip = Region(inset, top + high, width - 2 * inset, lines)
    strip, legend = strip.split_horizontal(-1)
    grand = lines >= 9 and width >= 150
    if lines <= 6:
        strip = strip.grow((0, 0, 1, 0))
    die, rest = strip.split_vertical(17 if grand else 13 if lines >= 6 else 10)
    rest, score = rest.split_vertical(-(36 if grand else clamp(width // 7, 12, 22)))
    advice, incident = rest.split_vertical(-(42 if grand else clamp(width // 5, 18, 32)))
    if lines <= 6:
        advice, legend = advice.split_horizontal(-1)
    return Layout(grid, Region(left, top, wide, high), score, advice, die, incident, legend)
