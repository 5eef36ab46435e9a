"""The colours and the picture of each kind of space, which its pile and its cards share.

Spaces are dark, so that the seats' bright colours mean pawns and nothing else. Within a match no
two categories have one colour or one picture.
"""

import re
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from typing import TypeVar

from attrs import frozen
from textual.content import Content

from tui.widgets.colours import BLACK, PAPER, WHITE, Colour
from tui.widgets.sprites import Sprite, list_sprites, load_sprite

T = TypeVar("T")

_PACKAGE = "tui.games.trivia.board"
_BLUE = "#005faf/ansi_blue/blank", "#00005f/ansi_blue/blank"
_PURPLE = "#5f00af/ansi_magenta/blank", "#5f005f/ansi_magenta/blank"
_TEAL = "#008787/ansi_cyan/blank", "#005f5f/ansi_cyan/blank"
_GREEN = "#008700/ansi_green/blank", "#005f00/ansi_green/blank"
_WINE = "#87005f/ansi_red/blank", "#5f0000/ansi_red/blank"
_SLATE = "#5f5f87/ansi_bright_black/blank", "#444444/ansi_bright_black/blank"
_INK_ON_LIGHT = "#ffffff/ansi_black"
"""For the colours whose stand-ins among 16 are light."""
_SHADES = _BLUE, _PURPLE, _TEAL, _GREEN, _WINE, _SLATE
_SHADES_OF = {"baseball": _BLUE, "basketball": _PURPLE, "football": _TEAL, "golf": _GREEN}
_SUBJECTS = {
    "basketball": "basketball|nba",
    "baseball": "baseball|softball|mlb",
    "soccer": "soccer|fifa|world cup",
    "football": "football|rugby|nfl",
    "golf": "golf",
    "tennis": "tennis|badminton|squash",
    "hockey": "hockey|nhl",
    "medal": "sport|olympi|athlet",
    "globe": "geograph|world|countr|capital|travel",
    "flask": "scien|chemi|physic|biolog",
    "music": "music|song",
    "temple": "histor|ancient|myth|politic",
    "book": "book|literat|language|word",
}
"""For each picture, how a word in the name of a category that it fits begins."""
_FADED = {
    "white": "#bcbcbc/ansi_white",
    "silver": "#949494/ansi_white",
    "lace": "#bcbcbc/ansi_white/blank",
    "orange": "#d75f00/ansi_yellow",
    "stitch": "#af0000/ansi_red/blank",
    "red": "#d78787/ansi_red",
    "grass": "#5f8700/ansi_black",
    "gold": "#af8700/ansi_yellow",
    "lime": "#87af00/ansi_yellow",
    "sea": "#0087af/ansi_cyan",
}
_PATTERNS = "o╱═·┼~"
_GENERAL = "query", "bulb", "pencil", "lens", "book", "globe"


@frozen
class Look:
    """`shade` is darker than `colour`, and `ink` reads on both.

    Under `NO_COLOR`, a space too small for a clear picture is filled with the `pattern`.
    """

    name: str
    colour: Colour
    shade: Colour
    picture: str
    ink: Colour = WHITE
    pattern: str = " "

    @property
    def pictures(self) -> Sequence[Sprite]:
        return load_pictures(self.picture)

    @property
    def faded_pictures(self) -> Sequence[Sprite]:
        """The pictures in duller colours, for a small track on which pawns must stand out."""
        return load_sizes("pictures.toml", self.picture, **_FADED)

    @property
    def style(self) -> str:
        return f"bold {self.ink} on {self.colour}"

    @property
    def chip(self) -> Content:
        return Content.styled(f" {self.name} ", self.style)


CHALLENGE = Look(
    "CHALLENGE", "#ff8700/ansi_yellow/blank", "#af5f00/ansi_yellow/blank", "challenge", BLACK, "!"
)
SAFE = Look("SAFE", "#afafd7/ansi_white/blank", "#8787af/ansi_white/blank", "safe", BLACK)
START = Look(
    "START", "#585858/ansi_bright_black/blank", "#3a3a3a/ansi_black/blank", "start", pattern=">"
)

STEEL = "#00005f/ansi_blue"
RIGHT_INK = "#008700/ansi_green"
WRONG_INK = "#d70000/ansi_red"
RIGHT = Content.styled(" ✓ ", f"bold {RIGHT_INK} on {PAPER}")
WRONG = Content.styled(" ✗ ", f"bold {WRONG_INK} on {PAPER}")


@lru_cache(16)
def choose_looks(categories: tuple[str, ...]) -> tuple[Look, ...]:
    """Give each category a picture that fits its name, or else a general one, and a colour."""
    pictures = _share_out(map(_find_subject, categories), _GENERAL)
    shades = _share_out(map(_SHADES_OF.get, pictures), _SHADES)
    return tuple(
        Look(name, *pair, picture, _INK_ON_LIGHT if pair in (_TEAL, _GREEN) else WHITE, pattern)
        for name, pair, picture, pattern in zip(
            categories, shades, pictures, _PATTERNS, strict=False
        )
    )


def load_pictures(subject: str) -> Sequence[Sprite]:
    return load_sizes("pictures.toml", subject)


@cache
def load_sizes(file: str, subject: str, **colours: Colour) -> Sequence[Sprite]:
    """Load a subject's sprites, and add the larger ones doubled. The smallest comes first."""
    names = [name for name in list_sprites(_PACKAGE, file) if name.rpartition("_")[0] == subject]
    drawn = [load_sprite(_PACKAGE, file, name, **colours) for name in names]
    heights = {sprite.height for sprite in drawn}
    doubled = [s.scale(2) for s in drawn if 5 < s.height < 16 and 2 * s.height not in heights]
    return sorted([*drawn, *doubled], key=lambda sprite: sprite.width * sprite.height)


def _find_subject(category: str) -> str | None:
    fitting = (s for s, words in _SUBJECTS.items() if re.search(rf"\b({words})", category.lower()))
    return next(fitting, None)


def _share_out(wishes: Iterable[T | None], spares: Sequence[T]) -> list[T]:
    """Grant each wish to the first who made it, and give the others spares that nobody has."""
    wished = [*wishes]
    free = (spare for spare in spares if spare not in wished)
    return [
        next(free) if wish is None or wish in wished[:at] else wish
        for at, wish in enumerate(wished)
    ]
