"""Colours that read on every terminal, and the ones that all games share.

A colour is a string with up to three parts, such as `#008700/ansi_green/blank`:

1. What a terminal of 256 colours or more shows: a value, or a theme's variable. A value from
   xterm's palette looks the same on all of them.
2. What a terminal of 16 colours shows.
3. `blank`, if a pixel of this colour is left empty under `NO_COLOR`. Any other pixel is solid.

It can stand wherever a colour can in a style: `f"bold {INK} on {PAPER}"`.
"""

import re
from enum import Enum, auto
from typing import TypeAlias

Colour: TypeAlias = str

BLACK = "#000000/ansi_black"
WHITE = "#ffffff/ansi_bright_white"
PAPER = "#eeeeee/ansi_bright_white/blank"
"""The face of a card."""
INK = "#121212/ansi_black"
FAINT_INK = "#585858/ansi_black"
SHADOW = "#303030/ansi_black/blank"

_PARTS = re.compile(r"([#$][\w-]+)/(ansi_\w+)(?:/blank)?")


class Depth(Enum):
    """How many colours the terminal shows."""

    FULL = auto()
    SIXTEEN = auto()
    NONE = auto()


def choose_colours(style: str, depth: Depth) -> str:
    """Replace each colour in a style by the part of it that this terminal shows."""
    return _PARTS.sub(r"\1" if depth is Depth.FULL else r"\2", style)


def is_blank(colour: Colour) -> bool:
    return colour.endswith("/blank")


def blank(colour: Colour) -> Colour:
    """Make a colour, which must have its first two parts, empty under `NO_COLOR`."""
    return colour if is_blank(colour) else f"{colour}/blank"
