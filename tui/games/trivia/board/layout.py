"""Where the parts of the board lie, at any size: the track runs clockwise round a table."""

from functools import lru_cache
from itertools import pairwise

from attrs import frozen
from textual.geometry import NULL_REGION, Region, clamp

WORD_WIDTH = 10
"""A space as wide as this is labelled with its category, and a narrower one with its number."""
FLAT_WIDTH = 8
"""A space of two rows needs this width for its picture to lie beside its number."""
MIN_CHOOSER_HEIGHT = 5
_FINISH_WIDTH = 6
_MIN_WORDY_WIDTH = 110
"""A narrower board keeps its sides slim, to leave room for the card."""
_SPACE_HEIGHTS = (7, 48, 150), (6, 41, 130), (5, 31, 110), (4, 23, 84), (3, 16, 56), (2, 0, 0)
"""The rows of a space at the top or bottom, and the least height and width of a board for it."""
_MIN_TABLE = 56, 10
_DIE_HEIGHT = 4
_MIN_UPRIGHT_HEIGHT = 18
"""On a lower table the piles are seen from the side, and the die lies below the players."""


@frozen
class Layout:
    """On a tile, `table` is all that there is inside the track, and the other parts are empty."""

    spaces: tuple[Region, ...]
    table: Region
    piles: Region = NULL_REGION
    players: Region = NULL_REGION
    die: Region = NULL_REGION
    card: Region = NULL_REGION

    @property
    def is_tile(self) -> bool:
        return not self.card

    @property
    def card_places(self) -> tuple[Region, ...]:
        """Where the card may lie: in its place, and over the piles, the players or both."""
        taller = Region(self.card.x, self.table.y, self.card.width, self.table.height)
        return self.card, taller, self.card.union(self.players), self.table


@lru_cache(32)
def lay_out(width: int, height: int, spaces: int, *, choosing: bool = False) -> Layout:
    """Lay out a board. If a pawn is being chosen, `piles` is tall enough for the chooser."""
    rows = next(rows for rows, tall, wide in _SPACE_HEIGHTS if height >= tall and width >= wide)
    down = max(range(1, 9), key=lambda down: _rate_ring(width, height, spaces, rows, down))
    side = _measure_side(width, height, spaces, rows, down)
    ring = _lay_ring(width, height, spaces, rows, down, side)
    table = Region(side, rows, max(0, width - 2 * side), max(0, height - 2 * rows))
    if table.width < _MIN_TABLE[0] or table.height < _MIN_TABLE[1]:
        return Layout(ring, table)
    margin, wide = int(table.height >= 16), int(table.width >= 80)
    table = table.shrink((margin, 1 + wide, margin, 1 + wide))
    upright = table.height >= _MIN_UPRIGHT_HEIGHT
    strip = min(table.height * 2 // 7, 11) if upright else 1 + (table.height > 11)
    piles, rest = table.split_horizontal(max(strip, MIN_CHOOSER_HEIGHT * choosing))
    players, card = rest.shrink((margin, 0, 0, 0)).split_vertical(clamp(table.width // 3, 21, 52))
    players, die = players.shrink((0, 1 + wide, 0, 0)), NULL_REGION
    if upright and not choosing:
        die, piles = piles.split_vertical(min(2 * strip + 12, table.width // 5))
    elif not choosing:
        players, die = players.split_horizontal(players.height - _DIE_HEIGHT)
    return Layout(ring, table, piles, players, die, card)


def _measure_side(width: int, height: int, spaces: int, rows: int, down: int) -> int:
    """Give the width of the spaces at the sides, of which there are `down` between the corners."""
    flat = (height - 2 * rows) // down < 3 <= rows
    even = width // (spaces // 2 - down)
    if width >= _MIN_WORDY_WIDTH:
        return max(even, WORD_WIDTH)
    return min(clamp(even, FLAT_WIDTH if flat else _FINISH_WIDTH, FLAT_WIDTH), width // 2)


def _rate_ring(width: int, height: int, spaces: int, rows: int, down: int) -> tuple[int, ...]:
    """Rate a ring by its smallest picture, then by whether words fit, then by its evenness."""
    side = _measure_side(width, height, spaces, rows, down)
    across = (width - 2 * side) // (spaces // 2 - down - 2)
    side_rows = (height - 2 * rows) // down
    side_pixels = 2 * side_rows if side_rows < 3 <= rows else 2 * side_rows - 2
    pixels = min(across, 2 * rows - 2, side_pixels) if rows > 2 else min(across, side_rows, 2)
    even = -abs(side_rows - rows)
    return pixels // 2, across >= WORD_WIDTH, min(across, 5), even, down


def _lay_ring(
    width: int, height: int, spaces: int, rows: int, down: int, side: int
) -> tuple[Region, ...]:
    """Place the spaces, from START at the top left round to FINISH just below it."""
    xs = [0, *_divide(side, width - side, spaces // 2 - down - 2), width]
    ys = _divide(rows, max(rows, height - rows), down)
    top = [Region(left, 0, right - left, rows) for left, right in pairwise(xs)]
    left = [Region(0, upper, side, lower - upper) for upper, lower in pairwise(ys)]
    right = [space.translate((width - side, 0)) for space in left]
    bottom = [space.translate((0, height - rows)) for space in top]
    return *top, *right, *reversed(bottom), *reversed(left)


def _divide(start: int, end: int, parts: int) -> list[int]:
    return [start + (end - start) * part // parts for part in range(parts + 1)]
