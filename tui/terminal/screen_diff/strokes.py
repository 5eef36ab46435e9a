"""The writing that turns old rows into new ones, in few bytes."""

from collections.abc import Iterable
from itertools import compress, count, repeat
from operator import is_not, ne, or_
from typing import NamedTuple

from tui.system.cells import is_narrow
from tui.terminal.screen_diff.pens import PLAIN, CellStyle, change, on_a_space
from tui.terminal.screen_diff.rows import UNKNOWN, Row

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
