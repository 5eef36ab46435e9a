"""The two sides' colours, and what is written on a pawn. Each points the way that it attacks."""

from textual.content import Content

from engine.soccer.pitch import HOME, Side
from engine.soccer.team import DEFENDERS, KEEPER, Pawn
from tui.widgets.seats import pawn_style

ARROWS = "►◄"
_SMALL_DIGITS = "₀₁₂₃₄"


def badge(side: Side) -> Content:
    return Content.styled(f" {ARROWS[side]} ", pawn_style(side))


def marking(pawn: Pawn) -> str:
    """A defender wears no number. Its small digit is the key that picks it."""
    if pawn.number in DEFENDERS:
        return "D" + _SMALL_DIGITS[pawn.number]
    return "K" if pawn.number == KEEPER else str(pawn.number)


def strip(side: Side, *, colourless: bool) -> str:
    """With no colours, Away plays in grey."""
    return f"{'dim' if colourless and side != HOME else 'bold'} {pawn_style(side)}"
