"""Up to six live boards side by side, as many as the room allows."""

from collections.abc import Sequence
from math import ceil

from textual.containers import Grid
from textual.geometry import Size

from tui.watching.feeds import Feed
from tui.widgets.live_board import Tile

MAX_TILES = 6
LEAST = Size(40, 13)
"""The smallest board, and its caption."""
_CELLS_ACROSS_PER_ROW = 3.4
"""The shape that boards are drawn for."""


def count_tiles(room: Size) -> int:
    """Count the tiles that fit."""
    return max(1, min(MAX_TILES, (room.width // LEAST.width) * (room.height // LEAST.height)))


def choose_columns(count: int, room: Size) -> int:
    """Pick the number of columns that gives so many tiles the largest boards."""

    def measure(columns: int) -> tuple[bool, float]:
        width, height = room.width // columns, room.height // ceil(count / columns)
        fits = width >= LEAST.width and height >= LEAST.height
        return fits, min(width, height * _CELLS_ACROSS_PER_ROW)

    return max(range(1, count + 1), key=measure, default=1)


class Tiles(Grid):
    DEFAULT_CSS = "Tiles { width: 1fr; height: 1fr; grid-rows: 1fr; grid-columns: 1fr; }"

    def __init__(self) -> None:
        super().__init__()
        self.tiles: list[Tile] = []

    def show(self, feeds: Sequence[Feed], room: Size) -> None:
        """Show these feeds in order. Give no more than `count_tiles` allows."""
        while len(self.tiles) > len(feeds):
            self.tiles.pop().remove()
        for tile, feed in zip(self.tiles, feeds, strict=False):
            tile.live.follow(feed)
        for feed in feeds[len(self.tiles) :]:
            self.tiles.append(Tile(feed, str(len(self.tiles) + 1)))
            self.mount(self.tiles[-1])
        self.styles.grid_size_columns = columns = choose_columns(len(feeds), room)
        spare = room.width - columns * LEAST.width
        self.styles.grid_gutter_vertical = int(spare >= columns - 1)
