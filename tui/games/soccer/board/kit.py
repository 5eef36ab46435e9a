"""Soccer's colours and sprites. On the board each colour means one thing."""

from textual.content import Content

from engine.soccer.pitch import Side
from engine.soccer.team import DEFENDERS, KEEPER, Pawn
from tui.widgets.colours import Colour
from tui.widgets.seats import colour, pawn_style
from tui.widgets.sprites import Sprite, load_sprite

STRIPES = "#005f00/ansi_black/blank", "#008700/ansi_black/blank"
CHALK = "#5faf5f/ansi_green"
TRAIL = "#afffaf/ansi_bright_green"
"""The way of the last move."""
CHOICE = "#ff5fff/ansi_bright_magenta"
"""The chips, the pointer and the path to it."""
IN_HAND = "#870087/ansi_bright_black/blank"
FORBIDDEN = "#ff8787/ansi_bright_red"
IN_THE_WAY = "#ff5f5f/ansi_red/blank"
OFFSIDE = "#ffaf00/ansi_bright_red"
YELLOW_CARD, RED_CARD = "#ffff00/ansi_bright_yellow", "#ff0000/ansi_bright_red"
PLATE = "#121212/ansi_black/blank"
"""Behind whatever is held up over the pitch."""

SHIRTS = f"{colour(0)}/ansi_bright_cyan", f"{colour(1)}/ansi_bright_yellow"
SHORTS = "#0000d7/ansi_bright_blue", "#080808/ansi_yellow"
ARROWS = "►◄"
"""The way that each side attacks."""


def load_picture(name: str, **colours: Colour) -> Sprite:
    return load_sprite("tui.games.soccer.board", "sprites.toml", name, **colours)


def badge(side: Side) -> Content:
    return Content.styled(f" {ARROWS[side]} ", pawn_style(side))


def label_shirt(pawn: Pawn, *, with_key: bool = False) -> str:
    """Give what is written on a shirt. A defender has no number, but a digit key that picks it."""
    if pawn.number in DEFENDERS:
        return f"D{pawn.number}" if with_key else "D"
    return "K" if pawn.number == KEEPER else str(pawn.number)
