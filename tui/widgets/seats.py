"""One colour and one symbol for each seat, the same in every game.

The symbol alone tells seats apart. A pawn is in reverse video, which needs no colour either.
"""

import re
from collections.abc import Sequence

from textual.content import Content

from tui.widgets.canvas import fit

SYMBOLS = "●▲■◆★♥♣♠▼"
COLOURS = (
    "#55e6f0",
    "#ffe14d",
    "#ff70e8",
    "#66f066",
    "#ff5c5c",
    "#f2f2f2",
    "#7088ff",
    "#e09a30",
    "#a8a8a8",
)
_NUMBERED = re.compile(r"(.+)([ #][0-9]+)")


def symbol(seat: int) -> str:
    return SYMBOLS[seat % len(SYMBOLS)]


def colour(seat: int) -> str:
    return COLOURS[seat % len(COLOURS)]


def pawn_style(seat: int) -> str:
    """Black on the seat's colour, which reads on any theme."""
    return f"{colour(seat)} on #000000 reverse"


def pawn(seat: int, *, wide: bool = True) -> Content:
    """Draw a seat's symbol on its colour, three cells wide or one."""
    return Content.styled(f" {symbol(seat)} " if wide else symbol(seat), pawn_style(seat))


def fit_name(name: str, width: int) -> Content:
    """Cut a name to `width`, keeping any number that tells it from a namesake."""
    numbered = _NUMBERED.fullmatch(name)
    if not numbered or width < len(numbered[2]) + 2:
        return fit(name, width)
    return fit(numbered[1], width - len(numbered[2])) + numbered[2]


def format_name(seat: int, names: Sequence[str], longest: int = 24) -> Content:
    """Write a seat's pawn and name."""
    return Content.assemble(pawn(seat), " ", fit_name(names[seat], longest).stylize("bold"))


def embolden_names(text: str, names: Sequence[str]) -> Content:
    either = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    return Content(text).highlight_regex(rf"(?<!\w)(?:{either})(?!\w)", style="bold")
