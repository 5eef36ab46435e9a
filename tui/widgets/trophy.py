"""The winner's trophy, with confetti."""

from collections.abc import Sequence
from random import Random

from tui.widgets.canvas import Canvas
from tui.widgets.colours import WHITE, Colour, Depth
from tui.widgets.sprites import Sprite, centre_sprite, draw_sprite, largest_that_fits, load_sprite

CELLS_FOR_EACH_CONFETTO = 14
_SIZES = "tiny", "small", "large"


def pick_trophy(width: int, lines: int, ribbon: Colour) -> Sprite | None:
    """Pick the largest trophy that fits, with ribbons in the winner's colour."""
    sizes = [load_sprite(__package__, "trophy.toml", size, ribbon=ribbon) for size in _SIZES]
    return largest_that_fits([*sizes, sizes[-1].scale(2)], width, lines)


def draw_trophy(canvas: Canvas, trophy: Sprite, colours: Sequence[Colour]) -> None:
    """Draw a trophy in the middle, under a shower of confetti in the winners' colours."""
    rng, height = Random(0), 2 * canvas.height
    left, top = (canvas.width - trophy.width) // 2, (height - trophy.height) // 2
    for _ in range(canvas.width * canvas.height // CELLS_FOR_EACH_CONFETTO):
        x, y = rng.randrange(canvas.width), int(height * rng.random() ** 1.6)
        clear = not (left - 1 <= x <= left + trophy.width and top - 1 <= y <= top + trophy.height)
        if clear and canvas.depth is not Depth.NONE:
            draw_sprite(canvas, x, y, Sprite(((rng.choice([*colours, *colours, WHITE]),),)))
    centre_sprite(canvas, trophy)
