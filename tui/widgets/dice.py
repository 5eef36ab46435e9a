"""Dice, with pips."""

from functools import cache

from tui.widgets.colours import Colour
from tui.widgets.sprites import Sprite

IVORY = "$foreground/ansi_bright_white"
_PIP = "$background/ansi_black/blank"
_PIPS = {None: "", 1: "4", 2: "26", 3: "246", 4: "0268", 5: "02468", 6: "023568"}
"""Which of nine places, numbered row by row, have a pip."""
_SIZES = {7: (1, (1, 3, 5)), 10: (2, (1, 4, 7)), 14: (2, (2, 6, 10))}
"""For each side in pixels: the side of a pip, and where the three columns or rows start."""
DIE_SIDES = tuple(_SIZES)


@cache
def make_die(pips: int | None, side: int, colour: Colour = IVORY) -> Sprite:
    """Make a die whose side, in pixels, is one of `DIE_SIDES`. With None it has no pips."""
    pip, starts = _SIZES[side]
    places = {start + inner: place for place, start in enumerate(starts) for inner in range(pip)}

    def pixel(x: int, y: int) -> Colour | None:
        if starts[0] > 1 and {x, y} <= {0, side - 1}:
            return None
        is_pip = x in places and y in places and str(3 * places[y] + places[x]) in _PIPS[pips]
        return _PIP if is_pip else colour

    return Sprite.compute(side, side, pixel)


def tumbling(pips: int, frame: int) -> int:
    """The face to show in this frame, while a die rolls towards `pips`. No two running agree."""
    return (pips + (2, 4, 1, 3, 0)[frame % 5]) % 6 + 1
