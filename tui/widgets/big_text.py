"""Capitals and digits three rows tall, for what must be read from across a room."""

from tui.widgets.canvas import Canvas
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

.  -   : s    h    p
.  ... . .... #... ....
.  ... # .### #... ###.
.  ### . ##.. ###. #..#
.  ... # ..## #..# ###.
#  ... . ###. #..# #...
"""
_GAP = (".",) * 5
_HALVES = {"..": " ", "#.": "▀", ".#": "▄", "##": "█"}
_GLYPHS = {
    letter: tuple(pixels)
    for block in _CHART.strip().split("\n\n")
    for letter, *pixels in zip(*map(str.split, block.splitlines()), strict=True)
}


def can_draw(text: str) -> bool:
    """Say whether every character of the text has a large form."""
    return text.isascii() and _GLYPHS.keys() >= set(text.upper().replace(" ", ""))


def large(text: str, *, keep_case: bool = False) -> list[str]:
    """Draw text in three rows of equal width. An unknown character becomes a gap.

    With `keep_case`, the few small letters that there are stay small: those of `ssh -p`.
    """
    rows = [".".join(row) for row in _pixels(text, keep_case=keep_case)]
    rows.insert(0, "." * len(rows[0]))
    return [
        "".join(_HALVES[upper + lower] for upper, lower in zip(top, bottom, strict=True))
        for top, bottom in zip(rows[::2], rows[1::2], strict=True)
    ]


def huge(text: str, *, keep_case: bool = False) -> list[str]:
    """Draw text in five rows, twice as wide as `large`."""
    rows = _pixels(text, keep_case=keep_case)
    return [".".join(row).replace("#", "██").replace(".", "  ") for row in rows]


def make_lettering(text: str, colour: Colour) -> Sprite:
    """Make a sprite of the text, five pixels tall, to draw over a picture."""
    rows = (".".join(row) for row in _pixels(text))
    return Sprite(tuple(tuple(colour if pixel == "#" else None for pixel in row) for row in rows))


def letter(text: str, width: int, height: int, *, keep_case: bool = False) -> list[str]:
    """Set text in the largest letters that fit: five rows, three, or one of ordinary text."""
    sizes = [size(text, keep_case=keep_case) for size in (huge, large)] if can_draw(text) else []
    return next((rows for rows in sizes if len(rows) <= height and len(rows[0]) <= width), [text])


def draw_centred(canvas: Canvas, y: int, rows: list[str], style: str) -> int:
    """Draw lettering in the middle of the width, and return the row under it."""
    for at, row in enumerate(rows, y):
        canvas.centre(at, row, f"bold {style}" if len(rows) == 1 else style)
    return y + len(rows)


def _pixels(text: str, *, keep_case: bool = False) -> list[tuple[str, ...]]:
    letters = "".join(one if keep_case and one in _GLYPHS else one.upper() for one in text)
    return list(zip(*(_GLYPHS.get(letter, _GAP) for letter in letters or " "), strict=True))
