"""The pitch. A square is a number from 0 (a1) to 127 (h16), and a set of squares is a bit mask.

Home, side 0, defends row 1. Away's places are Home's turned by 180 degrees, so a pair of masks
goes by the side whose end it is.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from operator import getitem
from typing import TypeAlias

Square: TypeAlias = int
Mask: TypeAlias = int
Side: TypeAlias = int

HOME, AWAY = SIDES = 0, 1
COLUMNS, ROWS = 8, 16
SQUARES = range(COLUMNS * ROWS)
OFF: Square = -1
"""Where a pawn is once it has left the pitch."""
BIT = (*(1 << square for square in SQUARES), 0)
"""Each square as a mask. `BIT[OFF]` is empty."""
NAMES = tuple(f"{letter}{number + 1}" for number in range(ROWS) for letter in "abcdefgh")
BY_NAME = {name: square for square, name in enumerate(NAMES)}


def column(square: Square) -> int:
    return square % COLUMNS


def row(square: Square) -> int:
    return square // COLUMNS


def seen_by(side: Side, square: Square) -> Square:
    """Turn a square of Home's into the matching one of this side's, or the other way round."""
    return square if side == HOME else SQUARES[-1] - square


def depth(side: Side, square: Square) -> int:
    """How many rows the square is from this side's goal line."""
    return square // COLUMNS if side == HOME else ROWS - 1 - square // COLUMNS


def steps(start: Square, end: Square) -> int:
    """The distance in king's steps."""
    return max(abs(row(start) - row(end)), abs(column(start) - column(end)))


def mask_of(squares: Iterable[Square]) -> Mask:
    mask = 0
    for square in squares:
        mask |= BIT[square]
    return mask


def squares_in(mask: Mask) -> Iterator[Square]:
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


@cache
def _tabulate_rows() -> list[list[bytes]]:
    """List the squares of each row, for each mask that the row can have."""
    patterns = range(1 << COLUMNS)
    return [[bytes(squares_in(one << first)) for one in patterns] for first in SQUARES[::COLUMNS]]


def list_squares(mask: Mask) -> Sequence[Square]:
    """Return `squares_in` whole, a row at a time, which is quicker for a large mask."""
    return b"".join(map(getitem, _tabulate_rows(), mask.to_bytes(ROWS, "little")))


@cache
def around(square: Square) -> Mask:
    """The square and those next to it."""
    return mask_of(other for other in SQUARES if steps(square, other) <= 1)


@cache
def ahead(side: Side, square: Square) -> Mask:
    """The squares next to this one that are further from the side's goal line."""
    return mask_of(s for s in squares_in(around(square)) if depth(side, s) > depth(side, square))


def _box(first: str, last: str) -> Mask:
    low, high = BY_NAME[first], BY_NAME[last]
    return mask_of(s for s in range(low, high + 1) if column(low) <= column(s) <= column(high))


def _both_ends(home: Mask) -> tuple[Mask, Mask]:
    return home, mask_of(seen_by(AWAY, square) for square in squares_in(home))


PITCH = _box("a1", "h16")
ALL_BUT = tuple(PITCH ^ bit for bit in BIT)
"""For each square, the rest of the pitch."""
CIRCLE = _box("d8", "e9")
FIRST_COLUMN, LAST_COLUMN = _box("a1", "a16"), _box("h1", "h16")
HALF = _both_ends(_box("a1", "h8"))
GOAL_AREA = _both_ends(_box("d1", "e1"))
PENALTY_AREA = _both_ends(_box("c1", "f3"))
LONG_SHOT = _both_ends(BIT[BY_NAME["c4"]] | BIT[BY_NAME["f4"]])
"""The squares that allow a long shot, indexed by the side that is shot at."""
SHOOTING = PENALTY_AREA[HOME] | LONG_SHOT[HOME], PENALTY_AREA[AWAY] | LONG_SHOT[AWAY]
"""Where a direct pass is a shot, by the side that is shot at."""
