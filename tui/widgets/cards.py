"""Playing cards for any game: faces, backs, piles, a fan, and a card that turns over.

Each function fills the canvas that it is given, so a board picks a card's size and place with
`Canvas.window`. Under `NO_COLOR` a card has an outline in place of its colour.
"""

from collections.abc import Sequence
from functools import lru_cache
from math import ceil

from textual.color import Color
from textual.content import Content
from textual.geometry import Region

from tui.widgets.canvas import Canvas, Text, fit, wrap
from tui.widgets.colours import BLACK, FAINT_INK, INK, PAPER, SHADOW, WHITE, Colour, Depth
from tui.widgets.sprites import Sprite, centre_sprite, draw_sprite, largest_that_fits

MIN_FRAMED_WIDTH = 6
"""A narrower card has no room for a coloured edge."""
MAX_PILE_LAYERS = 3
_DEEP = 0.4
_DASHED = "╭┄╮┆╰╯"
_EDGES = "#bcbcbc/ansi_white", "#808080/ansi_bright_black"


def band_style(canvas: Canvas, colour: Colour) -> str:
    """Give the style of bold text that reads on a colour. Under `NO_COLOR` it is reverse video."""
    return (
        "bold reverse" if canvas.depth is Depth.NONE else f"bold {_choose_ink(colour)} on {colour}"
    )


def draw_blank_face(canvas: Canvas, colour: Colour, heading: Text) -> Canvas:
    """Draw a face with only its heading, and return the paper below that, to write on."""
    width, height = canvas.size
    outlined = canvas.depth is Depth.NONE
    edged = width >= MIN_FRAMED_WIDTH and not outlined
    card = canvas.part(0, 0, width, height - edged, f"{INK} on {PAPER}")
    if outlined:
        card.box()
    elif edged:
        for y in range(1, card.height):
            card.write(0, y, "▌", colour)
            card.write(width - 1, y, "▐", colour)
        canvas.put_pixels(0, height - 1, [(colour, None)] * width)
    band = card.part(0, 0, width, 1, band_style(canvas, colour))
    if width >= MIN_FRAMED_WIDTH:
        band.write(1, 0, fit(heading, width - 1))
    else:
        band.centre(0, heading)
    margin = int(outlined or edged)
    return card.window(margin, 1, width - 2 * margin, height - 1 - margin)


def draw_face(
    canvas: Canvas,
    colour: Colour,
    heading: Text,
    title: Text = "",
    pictures: Sequence[Sprite] = (),
    text: Text = "",
) -> bool:
    """Draw a card face up: its title, the largest picture that fits, then the text if it fits.

    Return whether the text is there.
    """
    paper = draw_blank_face(canvas, colour, heading)
    titles = wrap(title, paper.width)[: paper.height] if title else []
    for y, line in enumerate(titles):
        paper.write(0, y, line, "bold")
    room = paper.height - len(titles)
    lines = wrap(text, paper.width) if text else []
    picture = largest_that_fits(pictures, paper.width, room - len(lines))
    if picture is None and (picture := largest_that_fits(pictures, paper.width, room)):
        lines = []
    lines = lines if len(lines) <= room else []
    for y, line in enumerate(lines, paper.height - len(lines)):
        paper.write(0, y, line, FAINT_INK)
    if picture:
        centre_sprite(paper.window(0, len(titles), paper.width, room - len(lines)), picture)
    return bool(lines)


def draw_small_face(canvas: Canvas, colour: Colour, letter: str, note: str = "") -> None:
    """Draw a card that is too small for a picture, with a row for each word of its `note`.

    Its left column alone tells its pile, in a tight fan.
    """
    width, height = canvas.size
    colourless = canvas.depth is Depth.NONE
    if height == 1 and not colourless:
        canvas.put_pixels(0, 0, [(colour, PAPER)] * width)
        return
    paper = canvas.part(0, 0, width, height, "" if colourless else f"{INK} on {PAPER}")
    for y in range(1, height):
        if not colourless:
            paper.write(0, y, "▌", _EDGES[0])
        else:
            left, fill, right = "└─┘" if y == height - 1 else "│ │"
            paper.write(0, y, left + fill * (width - 2) + right)
    for y, word in enumerate(note.split()[: height - 1 - colourless], 1):
        paper.write(1, y, fit(word, width - 1 - colourless))
    canvas.part(0, 0, width, 1, band_style(canvas, colour)).write(0, 0, letter)


def draw_back(canvas: Canvas, colour: Colour, label: Text = "") -> None:
    """Draw a card face down: stripes in its pile's colour, with a label across them."""
    width, height = canvas.size
    if canvas.depth is Depth.NONE:
        inside = canvas.part(0, 0, width, height).box()
        for y in range(inside.height):
            inside.write(0, y, "╱" * inside.width)
    else:
        draw_sprite(canvas, 0, 0, _make_back(width, 2 * height, colour))
    if label and width > 2:
        canvas.part(1, height // 2, width - 2, 1, band_style(canvas, colour)).centre(0, label)


def draw_pile(canvas: Canvas, colour: Colour, label: Text, left: int, total: int) -> Region:
    """Draw a pile that is thinner as fewer of its `total` cards are `left`.

    The edges of the cards beneath take the last `MAX_PILE_LAYERS` columns and the last row, or
    fewer on a small canvas. Return where the top card lies.
    """
    most = min(MAX_PILE_LAYERS, canvas.width // 5)
    top = Region(0, 0, canvas.width - most, canvas.height - (canvas.height > 3))
    if not left:
        draw_empty_place(canvas.window(*top), label)
        return top
    edges = min(ceil(2 * most * left / max(total, left)), left - 1)  # Two to a column.
    if canvas.depth is Depth.NONE:
        for layer in range(ceil(edges / 2), 0, -1):
            canvas.part(layer, canvas.height - top.height, top.width, top.height).box()
    elif edges:
        light, dark = _EDGES
        canvas.put_pixels(1, top.height, [(dark, None)] * (top.width - 1 + edges // 2))
        side = Content.assemble(
            ("▌" * (edges // 2), f"{light} on {dark}"), ("▌" * (edges % 2), light)
        )
        canvas.put_pixels(top.width, 0, [(None, dark)] * (edges // 2))
        for y in range(1, top.height):
            canvas.write(top.width, y, side)
    draw_back(canvas.window(*top), colour, label)
    return top


def draw_empty_place(canvas: Canvas, text: Text = "", style: str = "$text-muted") -> None:
    """Draw the outline of a place where a card could lie."""
    inside = canvas.box("$line", _DASHED)
    lines = wrap(text, inside.width)[: inside.height]
    for y, line in enumerate(lines, (inside.height - len(lines)) // 2):
        inside.centre(y, line, style)


def draw_shadow(canvas: Canvas, card: Region) -> None:
    """Darken the column left of a card, to part it from the card that it overlaps in a fan."""
    for y in card.line_range[:-1] if canvas.depth is not Depth.NONE else ():
        canvas.overlay(card.x - 1, y, "▐", SHADOW)


def spread_fan(count: int, card_width: int, room: int, pointed: int | None = None) -> list[int]:
    """Give the left column of each card in a hand, to be drawn from left to right.

    Cards lie apart if there is room, and else overlap evenly. The `pointed` one is left whole.
    """
    if count * (card_width + 1) - 1 <= room:
        return [at * (card_width + 1) for at in range(count)]
    opened = pointed is not None and pointed < count - 1
    spare, gaps = max(0, room - card_width * (1 + opened)), max(1, count - 1 - opened)

    def place(at: int) -> int:
        beyond = pointed is not None and at > pointed
        return (at - beyond) * spare // gaps + beyond * card_width

    return [place(at) for at in range(count)]


def turn_over(card: Region, progress: float) -> tuple[Region, bool]:
    """Narrow a card as it turns, from 0 to 1. Return where it is, and whether its face shows."""
    width = max(1, round(card.width * abs(1 - 2 * progress)))
    return Region(card.x + (card.width - width) // 2, card.y, width, card.height), progress >= 0.5


def slide(start: Region, end: Region, progress: float) -> Region:
    """Give the place and size of a card that has gone part of its way, from 0 to 1."""
    return Region(*(round(a + (b - a) * progress) for a, b in zip(start, end, strict=True)))


@lru_cache(64)
def _choose_ink(colour: Colour) -> Colour:
    """Choose white for a deep colour, and black for any other, or for a theme's."""
    value = colour.partition("/")[0]
    return WHITE if value[0] == "#" and Color.parse(value).brightness < _DEEP else BLACK


@lru_cache(64)
def _make_back(width: int, height: int, colour: Colour) -> Sprite:
    def pixel(x: int, y: int) -> Colour:
        if x in (0, width - 1) or y in (0, height - 1):
            return PAPER if width >= MIN_FRAMED_WIDTH else colour
        stripe = 2 if width >= MIN_FRAMED_WIDTH else 1
        return SHADOW if (x + y) // stripe % 2 else colour

    return Sprite.compute(width, height, pixel)
