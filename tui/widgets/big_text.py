"""Capitals and digits three rows tall, for what must be read from across a room."""

from tui.widgets.colours import Colour
from tui.widgets.sprites import Sprite

_CHART = """
A    B    C    D    E    F    G    H    I   J    K    L    M     N     O    P    Q     R
.##. ###. .### ###. #### #### .### #..# ### ..## #..# #... #...# #...# .##. ###. .##.. ###.
#..# #..# #... #..# #... #... #... #..# .#. ...# #.#. #... ##.## ##..# #..# #..# #..#. #..#
#### ###. #... #..# ###. ###. #.## #### .#. ...# ##.. #... #.#.# #.#.# #..# ###. #..#. ###.
#..# #..# #... #..# #... #... #..# #..# .#. #..# #.#. #... #...# #..## #..# #... #.##. #.#.
#..# ###. .### ###. #### #... .### #..# ### .##. #..# #### #...# #...# .##. #... .##.# #..#

S    T     U    V     W     X     Y     Z    0    1   2    3    4    5    6    7    8    9
.### ##### #..# #...# #...# #...# #...# #### .##. .#. ###. ###. #..# #### .##. #### .##. .##.
#... ..#.. #..# #...# #...# .#.#. .#.#. ...# #..# ##. ...# ...# #..# #... #... ...# #..# #..#
.##. ..#.. #..# #...# #.#.# ..#.. ..#.. .##. #..# .#. ..#. .##. #### ###. ###. ..#. .##. .###
...# ..#.. #..# .#.#. ##.## .#.#. ..#.. #... #..# .#. .#.. ...# ...# ...# #..# .#.. #..# ...#
###. ..#.. .##. ..#.. #...# #...# ..#.. #### .##. ### #### ###. ...# ###. .##. .#.. .##. .##.
"""
_GAP = (".",) * 5
_HALVES = {"..": " ", "#.": "▀", ".#": "▄", "##": "█"}
_GLYPHS = {
    letter: tuple(pixels)
    for block in _CHART.strip().split("\n\n")
    for letter, *pixels in zip(*map(str.split, block.splitlines()), strict=True)
}


def large(text: str) -> list[str]:
    """Draw text in three rows of equal width. An unknown character becomes a gap."""
    rows = [".".join(row) for row in _pixels(text)]
    rows.insert(0, "." * len(rows[0]))
    return [
        "".join(_HALVES[upper + lower] for upper, lower in zip(top, bottom, strict=True))
        for top, bottom in zip(rows[::2], rows[1::2], strict=True)
    ]


def huge(text: str) -> list[str]:
    """Draw text in five rows, twice as wide as `large`."""
    return [".".join(row).replace("#", "██").replace(".", "  ") for row in _pixels(text)]


def make_lettering(text: str, colour: Colour) -> Sprite:
    """Make a sprite of the text, five pixels tall, to draw over a picture."""
    rows = (".".join(row) for row in _pixels(text))
    return Sprite(tuple(tuple(colour if pixel == "#" else None for pixel in row) for row in rows))


def _pixels(text: str) -> list[tuple[str, ...]]:
    return list(zip(*(_GLYPHS.get(letter, _GAP) for letter in text.upper() or " "), strict=True))
