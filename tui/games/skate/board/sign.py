"""The trick in type that can be read from a few steps away.

A trick's name is long and has punctuation, so this face is narrower than the titles' and has some.
"""

import unicodedata
from collections.abc import Sequence

_CHART = """
A   B   C   D   E   F   G    H   I   J   K   L   M     N    O   P   Q    R   S   T   U   V
.#. ##. .## ##. ### ### .### #.# ### ..# #.# #.. #...# #..# ### ##. .##. ##. .## ### #.# #.#
#.# #.# #.. #.# #.. #.. #... #.# .#. ..# #.# #.. ##.## ##.# #.# #.# #..# #.# #.. .#. #.# #.#
### ##. #.. #.# ##. ##. #.## ### .#. ..# ##. #.. #.#.# #.## #.# ##. #..# ##. .#. .#. #.# #.#
#.# #.# #.. #.# #.. #.. #..# #.# .#. #.# #.# #.. #...# #..# #.# #.. #.#. #.# ..# .#. #.# #.#
#.# ##. .## ##. ### #.. .##. #.# ### .#. #.# ### #...# #..# ### #.. .#.# #.# ##. .#. ### .#.

W     X   Y   Z   0   1   2   3   4   5   6   7   8   9   -  ' , . ! ?   /   +   :
#...# #.# #.# ### .#. .#. ##. ##. #.# ### .## ### ### ### .. # . . # ##. ..# ... .
#...# #.# #.# ..# #.# ##. ..# ..# #.# #.. #.. ..# #.# #.# .. # . . # ..# ..# .#. #
#.#.# .#. .#. .#. #.# .#. .#. .#. ### ##. ### .#. ### ### ## . . . # .#. .#. ### .
##.## #.# .#. #.. #.# .#. #.. ..# ..# ..# #.# .#. #.# ..# .. . # . . ... #.. .#. #
#...# #.# .#. ### .#. ### ### ##. ..# ##. ### .#. ### ##. .. . # # # .#. #.. ... .
"""
_GLYPHS = {" ": ("..",) * 5} | {
    letter: tuple(pixels)
    for block in _CHART.strip().split("\n\n")
    for letter, *pixels in zip(*map(str.split, block.splitlines()), strict=True)
}
_HALVES = {"..": " ", "#.": "▀", ".#": "▄", "##": "█"}
LINE_HEIGHT = 3
"""In rows, at the smaller of the two scales."""


def sign(text: str, width: int, height: int) -> list[str]:
    """Set all of the text as large as will fit, or give no rows: a name is never part large."""
    return _set(text.split(), 2, width, height) or _set(text.split(), 1, width, height)


def _set(words: Sequence[str], scale: int, width: int, height: int) -> list[str]:
    """No rows, if the words do not fit or have a character that the face lacks."""
    lines: list[str] = []
    for word in map(_capitals, words):
        if not (word and set(word) <= _GLYPHS.keys()) or _width(word) * scale > width:
            return []
        if lines and _width(f"{lines[-1]} {word}") * scale <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    fits = len(lines) * LINE_HEIGHT * scale <= height
    return [row for line in lines for row in _rows(line, scale)] if fits else []


def _capitals(word: str) -> str:
    letters = unicodedata.normalize("NFKD", word.upper().replace("\u2019", "'"))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def _width(line: str) -> int:
    return sum(len(_GLYPHS[letter][0]) + 1 for letter in line) - 1


def _rows(line: str, scale: int) -> list[str]:
    pixels = [".".join(row) for row in zip(*(_GLYPHS[letter] for letter in line), strict=True)]
    pixels = [row for row in ("." * len(pixels[0]), *pixels) for _ in range(scale)]
    return [
        "".join(_HALVES[upper + lower] * scale for upper, lower in zip(top, bottom, strict=True))
        for top, bottom in zip(pixels[::2], pixels[1::2], strict=True)
    ]
