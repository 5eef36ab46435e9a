"""Convert true colours for a terminal that has 256, as most have over SSH and inside tmux.

Rich rounds each channel by itself, which turns a dark slate into black or navy. This takes the
nearest of the palette's greys and colours instead.
"""

from functools import lru_cache
from itertools import product

from rich.color import Color
from rich.segment import Segment
from rich.style import Style
from textual.filter import LineFilter

_CUBE = product((0, 95, 135, 175, 215, 255), repeat=3)
_GREYS = ((level,) * 3 for level in range(8, 248, 10))
_PALETTE = dict(enumerate([*_CUBE, *_GREYS], start=16))
"""The first 16 are left out, since every terminal has its own."""
_TINTS = [number for number, rgb in _PALETTE.items() if len(set(rgb)) > 1]
_CLEARLY_TINTED = 48
"""A colour whose channels differ by this much never becomes a grey.

The palette has few dark colours, so a grey is often nearest, but grass must stay green.
"""


class Nearest256(LineFilter):
    def apply(self, segments: list[Segment], background: object) -> list[Segment]:
        return [Segment(text, style and _convert_style(style), None) for text, style, _ in segments]


@lru_cache(1024)
def _convert_style(style: Style) -> Style:
    return style + Style.from_color(find_nearest(style.color), find_nearest(style.bgcolor))


@lru_cache(1024)
def find_nearest(colour: Color | None) -> Color | None:
    if colour is None or colour.triplet is None:
        return colour
    red, green, blue = colour.triplet

    def distance(number: int) -> int:
        r, g, b = _PALETTE[number]
        return 3 * (r - red) ** 2 + 4 * (g - green) ** 2 + 2 * (b - blue) ** 2

    tinted = max(colour.triplet) - min(colour.triplet) >= _CLEARLY_TINTED
    return Color.from_ansi(min(_TINTS if tinted else _PALETTE, key=distance))
