"""The trick in type that can be read from a few steps away.

A trick's name is long and has punctuation, so this face is narrower than the titles' and has some.
"""

import unicodedata
from collections.abc import Sequence

from attrs import frozen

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


@frozen
class Sign:
    """The `rows` of large type, and the `rest` of the words, for which it had no room."""

    rows: Sequence[str] = ()
    rest: str = ""


def sign(text: str, width: int, height: int, largest: int = 2) -> Sign:
    """All of the text, as large as will fit. Failing that, as much of its start as will."""
    words = text.split()
    for scale in range(largest, 0, -1):
        if rows := _set(words, scale, width, height):
            return Sign(rows)
    for count in _breaks(words):
        if rows := _set(words[:count], 1, width, height):
            return Sign(rows, " ".join(words[count:]))
    return Sign(rest=text)


def _breaks(words: Sequence[str]) -> list[int]:
    """After how many words to change to small type: at a comma if possible, and late."""
    return sorted(range(1, len(words)), key=lambda n: (not words[n - 1].endswith(","), -n))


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
