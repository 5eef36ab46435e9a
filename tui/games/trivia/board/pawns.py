"""The pawns: a figure of the player's choice in the seat's colour, on a base with its symbol."""

from collections.abc import Sequence

from textual.color import Color
from textual.content import Content

from tui.games.trivia.board.looks import load_sizes
from tui.widgets import seats
from tui.widgets.canvas import Canvas
from tui.widgets.colours import BLACK, WHITE, blank
from tui.widgets.sprites import Sprite, draw_sprite, largest_that_fits

STAGE = f"{WHITE} on {blank(BLACK)}"
"""What a pawn stands in front of, so that it is bright on any theme."""
_SIXTEEN = "cyan", "yellow", "magenta", "green", "red", "white"
_SHORTEST_NAME = 5
"""A base does not cut a name shorter than this."""


def load_figures(shape: str, seat: int) -> Sequence[Sprite]:
    """Load a pawn's figure at each of its sizes, the smallest first."""
    colour, stand_in = seats.colour(seat), _SIXTEEN[seat]
    shade = Color.parse(colour).darken(0.2).hex
    body = f"{colour}/ansi_bright_{stand_in}"
    return load_sizes("pawns.toml", shape, body=body, shade=f"{shade}/ansi_{stand_in}")


def draw_figures(canvas: Canvas, standing: Sequence[int], shapes: Sequence[str]) -> None:
    """Stand these seats' figures side by side on the bottom row, or the last alone if crowded."""
    for shown in standing, standing[-1:]:
        room = canvas.width * 3 // (2 * len(shown) + 1)
        fitting = [
            largest_that_fits(load_figures(shapes[s], s), room, canvas.height) for s in shown
        ]
        if figures := [figure for figure in fitting if figure]:
            break
    else:
        figures = [load_figures(shapes[seat], seat)[0] for seat in shown if canvas.height > 1]
    for at, figure in enumerate(figures):
        spare = canvas.width - figure.width
        x = spare // 2 if len(figures) == 1 else spare * at // (len(figures) - 1)
        draw_sprite(canvas, x, 2 * canvas.height - figure.height, figure)


def draw_bases(canvas: Canvas, standing: Sequence[int], names: Sequence[str]) -> None:
    """Share the bottom row among these seats' bases. Those that do not fit go in the row above."""
    for row, first in enumerate(range(0, len(standing), max(1, canvas.width))):
        sharing = standing[first : first + canvas.width]
        for at, seat in enumerate(sharing):
            left, right = (canvas.width * n // len(sharing) for n in (at, at + 1))
            style = f"bold {seats.pawn_style(seat)}"
            base = canvas.part(left, canvas.height - 1 - row, right - left, 1, style)
            base.centre(0, _label_base(seat, names[seat], base.width))


def _label_base(seat: int, name: str, width: int) -> Content:
    symbol = Content(seats.symbol(seat))
    if width - 2 < min(Content(name).cell_length, _SHORTEST_NAME):
        return symbol
    return Content.assemble(symbol, " ", seats.fit_name(name, width - 2))
