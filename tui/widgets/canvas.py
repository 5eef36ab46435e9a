"""A grid of cells to draw on.

Text is a `str`, which is never read as markup, or Textual's `Content`. A style is written as in
Textual (`bold $accent on $panel`), and is laid over whatever style the cell was filled with.
Colours may be written as in `tui.widgets.colours`. Pictures are drawn by `tui.widgets.sprites`.
Whatever falls outside the canvas is left out.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import groupby
from operator import itemgetter
from typing import TypeAlias

from textual.content import Content, Span
from textual.geometry import Region

from tui.system.cells import is_narrow, split_cells
from tui.widgets.colours import Colour, Depth, is_blank

MUTED = "$text-muted"

Text: TypeAlias = str | Content
Styles: TypeAlias = tuple[str, ...]
Cell: TypeAlias = tuple[str, Styles]
"""A wide character takes two cells, of which the second holds the empty string."""
PixelPair: TypeAlias = tuple[Colour | None, Colour | None]
"""The upper and lower halves of a cell. None lets through what is there."""

ROUND = "╭─╮│╰╯"
HEAVY = "┏━┓┃┗┛"
_BLANK: Cell = " ", ()
_HALVES = {" ": (False, False), "▀": (True, False), "▄": (False, True), "█": (True, True)}
_BLOCKS = {halves: block for block, halves in _HALVES.items()}
_CHARACTER, _STYLES = itemgetter(0), itemgetter(1)


class Canvas:
    __slots__ = ("_ground", "_x", "_y", "depth", "height", "rows", "spots", "width")

    def __init__(self, width: int, height: int, depth: Depth = Depth.FULL) -> None:
        self.width, self.height, self.depth = width, height, depth
        self.rows: list[list[Cell]] = [[_BLANK] * width for _ in range(height)]
        self.spots: list[tuple[Region, Callable[[], object]]] = []
        self._x = self._y = 0
        self._ground: Styles = ()

    @property
    def size(self) -> tuple[int, int]:
        return self.width, self.height

    def part(self, x: int, y: int, width: int, height: int, style: str = "") -> "Canvas":
        """Clear a rectangle to `style`, and return a canvas whose (0, 0) is its top left."""
        part = self.window(x, y, width, height, style)
        part.clear()
        return part

    def clear(self) -> None:
        self._put(0, 0, _cells(" ", (), self._ground) * self.width, self.height)

    def window(self, x: int, y: int, width: int, height: int, style: str = "") -> "Canvas":
        """As `part`, but leave what is there, to be drawn over."""
        left, right = _within(x, width, self.width)
        top, bottom = _within(y, height, self.height)
        part = Canvas(0, 0, self.depth)
        part.rows, part.spots, part._ground = self.rows, self.spots, self._over_ground(style)
        part._x, part.width = self._x + left, right - left
        part._y, part.height = self._y + top, bottom - top
        return part

    def write(self, x: int, y: int, text: Text, style: str = "") -> int:
        """Write one line, and return the column after it."""
        if isinstance(text, str):
            cells = _cells(text, (), self._over_ground(style))
        else:
            cells = _cells(text.plain, tuple(text.spans), self._over_ground(style))
        end = x + len(cells)
        if x < 0 or end > self.width:
            x, cells = _clipped(x, cells, self.width)
        if 0 <= y < self.height:
            self._put(x, y, cells)
        return end

    def overlay(self, x: int, y: int, text: str, style: str = "") -> None:
        """Write one line on a picture, keeping the background colour of each cell."""
        x, cells = _clipped(x, _cells(text, (), ()), self.width)
        if 0 <= y < self.height:
            beneath = self.rows[self._y + y][self._x + x : self._x + x + len(cells)]
            over = zip(map(_CHARACTER, cells), beneath, strict=True)
            self._put(x, y, [(new, _write_over(old, style, self.depth)) for new, old in over])

    def put_pixels(self, x: int, y: int, pairs: Sequence[PixelPair]) -> None:
        """Colour the halves of a row of cells. `tui.widgets.sprites` draws through this."""
        if not 0 <= y < self.height:
            return
        start, end = _within(-x, self.width, len(pairs))
        row, left = self.rows[self._y + y], self._x + x
        colourless = self.depth is Depth.NONE
        for at, pair in enumerate(pairs[start:end], left + start):
            if pair != (None, None):
                _split_wide(row, at, at + 1)
                row[at] = _ink(row[at][0], pair) if colourless else _colour(row[at], pair)

    def centre(self, y: int, text: Text, style: str = "") -> None:
        line = fit(text, self.width)
        self.write((self.width - line.cell_length) // 2, y, line, style)

    def right(self, y: int, text: Text, style: str = "") -> int:
        """Write against the right edge, and return the column where the text starts."""
        x = self.width - content(text).cell_length
        self.write(x, y, text, style)
        return x

    def box(self, style: str = "", edges: str = ROUND, title: Text = "") -> "Canvas":
        """Draw a border round this canvas, and return the canvas inside it."""
        top_left, across, top_right, down, bottom_left, bottom_right = tuple(edges)
        self.write(0, 0, top_left + across * (self.width - 2) + top_right, style)
        self.write(
            0, self.height - 1, bottom_left + across * (self.width - 2) + bottom_right, style
        )
        side = _cells(down, (), self._over_ground(style))
        for x in (0, self.width - 1) if self.width else ():
            self._put(x, 1, side, max(self.height - 2, 0))
        if title:
            self.write(2, 0, Content.assemble(" ", fit(title, self.width - 6), " "))
        return self.part(1, 1, self.width - 2, self.height - 2)

    def paste(self, picture: "Canvas") -> None:
        """Copy a canvas that was drawn earlier onto this one, which is quicker than drawing."""
        for y, cells in enumerate(picture.rows[: self.height]):
            self._put(0, y, cells[: self.width])

    def spot(self, x: int, y: int, width: int, height: int, click: Callable[[], object]) -> None:
        """Call `click` when these cells are clicked. Of spots that overlap, the later wins."""
        region = Region(x, y, width, height).intersection(Region(0, 0, self.width, self.height))
        self.spots.append((region.translate((self._x, self._y)), click))

    def _over_ground(self, style: str) -> Styles:
        return (*self._ground, style) if style else self._ground

    def _put(self, x: int, y: int, cells: Sequence[Cell], height: int = 1) -> None:
        if not cells:
            return
        top, start = self._y + y, self._x + x
        end = start + len(cells)
        for row in self.rows[top : top + height]:
            _split_wide(row, start, end)
            row[start:end] = cells


def runs(cells: Iterable[Cell]) -> list[tuple[str, Styles]]:
    """Group neighbouring cells of one style, and return each group's text and style."""
    return [("".join(map(_CHARACTER, run)), styles) for styles, run in groupby(cells, _STYLES)]


def content(text: Text) -> Content:
    return Content(text) if isinstance(text, str) else text


def fit(text: Text, width: int) -> Content:
    """Cut the text short, with an ellipsis, if it is wider than `width`."""
    text, width = content(text), max(width, 1)
    return text if text.cell_length <= width else text.truncate(width, ellipsis=True)


def wrap(text: Text, width: int) -> list[Content]:
    text = content(text)
    return list(_wrapped(text.plain, tuple(text.spans), max(width, 2)))


@lru_cache(256)
def _wrapped(plain: str, spans: tuple[Span, ...], width: int) -> tuple[Content, ...]:
    """The cache's key has the spans, since two `Content`s are equal whatever their styles."""
    return tuple(line.rstrip() for line in Content(plain, list(spans)).wrap(width))


@lru_cache(1024)
def _cells(plain: str, spans: tuple[Span, ...], ground: Styles) -> tuple[Cell, ...]:
    styles = [ground] * len(plain)
    for start, end, style in spans:
        over = {under: (*under, str(style)) for under in set(styles[start:end])}
        styles[start:end] = map(over.__getitem__, styles[start:end])
    if is_narrow(plain):
        return tuple(zip(plain, styles, strict=True))
    return tuple((cell, styles[start]) for start, cell in split_cells(plain))


def _split_wide(row: list[Cell], start: int, end: int) -> None:
    """Blank the outer half of any wide character that lies across `start` or `end`."""
    if not row[start][0]:
        row[start - 1] = " ", row[start - 1][1]
    if end < len(row) and not row[end][0]:
        row[end] = " ", row[end][1]


@lru_cache(4096)
def _colour(beneath: Cell, pair: PixelPair) -> Cell:
    """Colour one half of a cell, or both. One colour is a space, which is the fewest bytes."""
    (upper, lower), (character, styles) = pair, beneath
    if upper and lower:
        return (" ", (f"on {upper}",)) if upper == lower else ("▀", (f"{upper} on {lower}",))
    if character == ("▄" if upper else "▀"):
        return character, (*styles, f"on {upper or lower}")
    return "▀" if upper else "▄", (*styles, f"not reverse {upper or lower}")


def _ink(beneath: str, pair: PixelPair) -> Cell:
    """As `_colour`, for `NO_COLOR`, where each half is solid or empty."""
    halves = zip(_HALVES.get(beneath, _HALVES[" "]), pair, strict=True)
    upper, lower = (was if colour is None else not is_blank(colour) for was, colour in halves)
    return _BLOCKS[upper, lower], ()


def _write_over(beneath: Cell, style: str, depth: Depth) -> Styles:
    """Give the styles of a character that is written over a cell of a picture."""
    character, styles = beneath
    return (
        (*styles, style, "reverse")
        if depth is Depth.NONE and character == "█"
        else (*styles, style)
    )


def _within(start: int, length: int, room: int) -> tuple[int, int]:
    first = min(max(start, 0), room)
    return first, min(max(start + length, first), room)


def _clipped(x: int, cells: tuple[Cell, ...], width: int) -> tuple[int, tuple[Cell, ...]]:
    """Keep the whole characters between column 0 and `width`. Return their start and cells."""
    start, end = _within(-x, width, len(cells))
    start += start < end and not cells[start][0]
    end -= start < end < len(cells) and not cells[end][0]
    return x + start, cells[start:end]
