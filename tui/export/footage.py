"""A terminal's frames at one size, with real colours, each stored as its change from the last."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import groupby
from operator import ne
from typing import NamedTuple, TypeAlias

from textual.color import Color
from textual.markup import parse_style

from tui.widgets import theme
from tui.widgets.canvas import Cell, Styles
from tui.widgets.colours import Depth, choose_colours

DIM = 0.34
"""How far dim text fades towards its background."""


class Look(NamedTuple):
    """How a cell is drawn. Colours are `#rrggbb`, with reverse video and dimming applied."""

    ink: str
    ground: str
    bold: bool = False
    italic: bool = False
    underline: bool = False
    strike: bool = False


Glyph: TypeAlias = tuple[str, Look]
"""A cell's character and look. The second cell of a wide character has the empty string."""
Run: TypeAlias = tuple[int, list[int]]
"""Neighbouring cells of a row: the first's place in reading order, and their glyphs' numbers."""


class Footage:
    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.changes: list[list[Run]] = []
        """For each frame, the cells that differ from the one before. The first has them all."""
        self._glyphs: dict[Glyph, int] = {}
        self._numbers: dict[Cell, int] = {}
        self._rows: Sequence[Sequence[Cell]] = [()] * height
        self._numbered: list[list[int]] = [[-1] * width] * height

    @property
    def glyphs(self) -> list[Glyph]:
        return list(self._glyphs)

    def add_frame(self, rows: Sequence[Sequence[Cell]]) -> None:
        changed = (y for y in range(self.height) if rows[y] != self._rows[y])
        self.changes.append([run for y in changed for run in self._replace_row(y, rows[y])])
        self._rows = rows

    def _replace_row(self, y: int, row: Sequence[Cell]) -> Iterator[Run]:
        for cell in dict.fromkeys(row):
            if cell not in self._numbers:
                glyph = cell[0], find_look(cell[1])
                self._numbers[cell] = self._glyphs.setdefault(glyph, len(self._glyphs))
        old, new, x = self._numbered[y], [self._numbers[cell] for cell in row], 0
        self._numbered[y] = new
        for differs, cells in groupby(map(ne, old, new)):
            start, x = x, x + len([*cells])
            if differs:
                # A terminal can only write the whole of a wide character.
                yield y * self.width + start, new[start : x + (x < len(row) and not row[x][0])]


@cache
def load_theme_variables() -> Mapping[str, str]:
    """Return the default theme's colours. An export looks the same whoever makes it."""
    default = theme.THEMES[theme.DEFAULT]
    return default.to_color_system().generate() | default.variables


@cache
def find_look(styles: Styles) -> Look:
    """Lay a cell's styles over the screen's own, as a `CanvasWidget` does."""
    variables = dict(load_theme_variables())
    screen, *layers = (
        parse_style(choose_colours(style, Depth.FULL), variables)
        for style in ("$foreground on $background", *filter(None, styles))
    )
    style = sum(layers, screen)
    ink, ground = map(Color.from_rich_color, (style.rich_style.color, style.rich_style.bgcolor))
    ink = ink.blend(ground, DIM) if style.dim else ink
    ink, ground = (ground, ink) if style.reverse else (ink, ground)
    marks = style.bold, style.italic, style.underline, style.strike
    return Look(ink.hex6.lower(), ground.hex6.lower(), *map(bool, marks))
