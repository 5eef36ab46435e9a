"""Reading the frames that Textual writes.

Textual writes a changed line from its widget's left edge, states every style in full, and often
repaints a screen that has not changed. Whatever is not plainly a frame goes out as it came.
"""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import compress, count, repeat
from operator import is_not, ne, or_
from typing import NamedTuple

from tui.system.cells import is_narrow, split_cells

_PARAMETER = re.compile(r"[34]8;5;\d+|[34]8;2;\d+;\d+;\d+|\d+")
_FOREGROUND = re.compile(r"38;.*|[39]\d")
_BACKGROUND = re.compile(r"48;.*|(4|10)\d")
_BOLD, _DIM, _ITALIC, _NEITHER_BOLD_NOR_DIM = "1", "2", "3", "22"
_ONLY_ON_LETTERS = {_BOLD, _DIM, _ITALIC}


class CellStyle(NamedTuple):
    """Each part is parameters of the terminal's sequence for a style (SGR)."""

    background: str = "49"
    foreground: str = "39"
    effects: tuple[str, ...] = ()


PLAIN = CellStyle()


@lru_cache(1024)
def read_pen(parameters: str) -> CellStyle:
    """Textual states a style in full, having reset the one before."""
    pen = PLAIN
    for parameter in _PARAMETER.findall(parameters):
        if _FOREGROUND.fullmatch(parameter):
            pen = pen._replace(foreground=parameter)
        elif _BACKGROUND.fullmatch(parameter):
            pen = pen._replace(background=parameter)
        elif parameter != "0":
            pen = pen._replace(effects=(*pen.effects, parameter))
    return pen


@lru_cache(1024)
def on_a_space(pen: CellStyle) -> CellStyle:
    """As much of the pen as can be seen where there is no letter."""
    return CellStyle(background=pen.background) if _ONLY_ON_LETTERS.issuperset(pen.effects) else pen


@lru_cache(1024)
def change(old: CellStyle, new: CellStyle) -> str:
    """The sequence that takes a terminal from one pen to the other."""
    if old == new:
        return ""
    parameters = []
    if new == PLAIN or not set(old.effects) - {_BOLD} <= set(new.effects):
        parameters, old = ["0"], PLAIN
    elif _BOLD in old.effects and _BOLD not in new.effects:
        parameters, old = [_NEITHER_BOLD_NOR_DIM], old._replace(effects=())
    parameters += [effect for effect in new.effects if effect not in old.effects]
    parameters += [new.foreground] * (new.foreground != old.foreground)
    parameters += [new.background] * (new.background != old.background)
    return f"\x1b[{';'.join(parameters)}m"


UNKNOWN = "\0"


class Row(NamedTuple):
    """A wide character takes two cells, of which the second holds the empty string."""

    characters: list[str]
    pens: list[CellStyle]

    @classmethod
    def unknown(cls, width: int) -> "Row":
        return cls([UNKNOWN] * width, [PLAIN] * width)

    def copy(self) -> "Row":
        return Row(self.characters.copy(), self.pens.copy())

    def put(self, x: int, cells: Sequence[str], pen: CellStyle) -> None:
        """What passes the edge is left out. Terminals differ on what half a character becomes."""
        characters, room = self.characters, len(self.characters) - x
        if len(cells) > room:
            cells = cells[: room - (not cells[room])] if room > 0 else ()
        if not cells:
            return
        end = x + len(cells)
        if not characters[x]:
            characters[x - 1] = UNKNOWN
        if end < len(characters) and not characters[end]:
            characters[end] = UNKNOWN
        characters[x:end], self.pens[x:end] = cells, [pen] * len(cells)


_MOVE = re.compile(r"\x1b\[(\d+);(\d+)H")
_STYLED = re.compile(r"(?:\x1b\[([\d;]*)m)?([^\x1b]*)")
_NOT_OF_A_FRAME = re.compile(r"\x1b(?!\[[\d;]*m|\[\d+;\d+H)|\n(?!\x1b\[\d+;\d+H)|[\0-\t\v-\x1a]")
_NEW_SCREEN = "\x1b[?1049h"


class ScreenDiff:
    def __init__(self) -> None:
        self._width = 0
        self._rows: list[Row] = []
        self._cursor = ""

    def resize(self, width: int, height: int) -> None:
        """A terminal may crop or reflow what it showed, so nothing is known of it now."""
        self._width, self._rows = width, [Row.unknown(width) for _ in range(height)]
        self._cursor = ""

    def forget(self) -> None:
        self.resize(self._width, len(self._rows))

    def shorten(self, output: str) -> str:
        """What to write instead of this, for the terminal to look the same."""
        draws = _MOVE.match(output)
        if draws and self._rows and not _NOT_OF_A_FRAME.search(output):
            return self._shorten_frame(output)
        if draws or _NEW_SCREEN in output:
            self.forget()
        return output

    def _shorten_frame(self, frame: str) -> str:
        """A frame ends by placing the cursor, which shows an input method where to open."""
        _, *parts = _MOVE.split(frame.replace("\n", ""))
        before: dict[int, Row] = {}
        for line, column, run in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
            if run and (y := int(line) - 1) < len(self._rows):
                if y not in before:
                    before[y] = self._rows[y].copy()
                _draw(self._rows[y], int(column) - 1, run)
        changed = [(y, old, self._rows[y]) for y, old in before.items() if old != self._rows[y]]
        writing = written(stroke for row in changed for stroke in strokes(*row))
        cursor, self._cursor = self._cursor, f"\x1b[{parts[-3]};{parts[-2]}H"
        return writing + self._cursor if writing or cursor != self._cursor else ""


def _draw(row: Row, x: int, run: str) -> None:
    for parameters, text in _STYLED.findall(run):
        if text:
            cells = text if is_narrow(text) else [cell for _, cell in split_cells(text)]
            row.put(x, cells, read_pen(parameters))
            x += len(cells)


SHORT_GAP = 3
"""So few cells are cheaper to write again than to jump."""
_ONE_BYTE = frozenset(map(chr, range(0x20, 0x7F)))


class Span(NamedTuple):
    """Neighbouring cells that one pen can write."""

    pen: CellStyle
    y: int
    x: int
    cells: list[str]


def strokes(y: int, old: Row, new: Row) -> list[Span]:
    found: list[Span] = []
    cells: list[str] = []
    (characters, pens), pen, end = new, PLAIN, None
    for x in _differences(old, new):
        character, wanted = characters[x], pens[x]
        suits = wanted is pen or _look_alike(character, wanted, pen)
        if suits and end == x:
            cells.append(character)
        elif suits and end is not None and x - end <= SHORT_GAP and _can_write(pen, new, end, x):
            cells += characters[end : x + 1]
        else:
            found.append(Span(pen := _pen_from(new, x), y, x, cells := [character]))
        end = x + 1 if len(character) == 1 else None
    return found


def written(all_strokes: Iterable[Span]) -> str:
    """Pen by pen, since a colour takes more bytes than a move. It ends with the plain pen."""
    parts, held, row, column = [], PLAIN, None, 0
    for pen, y, x, cells in sorted(all_strokes):
        if y != row or x < column:
            parts.append(f"\x1b[{y + 1};{x + 1}H")
        elif x > column:
            parts.append(f"\x1b[{x - column}C")
        parts += change(held, pen), "".join(cells)
        # Terminals differ on the width of emoji, so the place is stated again after one.
        held, row, column = pen, y if is_narrow(cells[-1]) else None, x + len(cells)
    return "".join(parts) + change(held, PLAIN)


def _differences(old: Row, new: Row) -> list[int]:
    (was, had), (characters, pens) = old, new
    return [
        x
        for x in compress(count(), map(or_, map(ne, was, characters), map(is_not, had, pens)))
        if (character := characters[x]) not in ("", UNKNOWN)
        and (was[x] != character or not _look_alike(character, had[x], pens[x]))
    ]


def _pen_from(row: Row, x: int) -> CellStyle:
    """Spaces take the pen of the letter after them, if that makes no difference."""
    pen, characters = row.pens[x], row.characters
    while characters[x] == " " and x + 1 < len(characters):
        x += 1
        if row.pens[x] is not pen and not _look_alike(" ", row.pens[x], pen):
            return pen
    return row.pens[x]


def _can_write(pen: CellStyle, row: Row, start: int, end: int) -> bool:
    """Whether these cells, which have not changed, are a byte each with this pen."""
    cells, pens = row.characters[start:end], row.pens[start:end]
    return _ONE_BYTE.issuperset(cells) and all(map(_look_alike, cells, pens, repeat(pen)))


def _look_alike(character: str, one: CellStyle, other: CellStyle) -> bool:
    return one == other or (character == " " and on_a_space(one) == on_a_space(other))
