"""Where a roll leads: straight or diagonally, turning once at most.

A pawn never enters a square twice and cannot pass through an opponent. The ball flies over
everybody, and cannot return to an earlier row or column. Each table is built on first use.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import TypeAlias

from engine.game import FACES
from engine.soccer.pitch import (
    AWAY,
    BIT,
    COLUMNS,
    PITCH,
    ROWS,
    SQUARES,
    Mask,
    Side,
    Square,
    column,
    mask_of,
    row,
)

Path: TypeAlias = tuple[Square, ...]
"""The squares entered, in order."""
Heading: TypeAlias = tuple[int, int]

_HEADINGS = ((0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (-1, 1), (1, -1), (-1, -1))
_LANE = len(SQUARES)


def _pawn_may_turn(old: Heading, new: Heading) -> bool:
    return new != (-old[0], -old[1])


def _ball_may_turn(old: Heading, new: Heading) -> bool:
    return old[0] * new[0] >= 0 and old[1] * new[1] >= 0


@cache
def _ray(start: Square, heading: Heading) -> Path:
    x, y = column(start) + heading[0], row(start) + heading[1]
    if not (0 <= x < COLUMNS and 0 <= y < ROWS):
        return ()
    return y * COLUMNS + x, *_ray(y * COLUMNS + x, heading)


def _paths(
    start: Square, roll: int, may_turn: Callable[[Heading, Heading], bool]
) -> Iterator[Path]:
    for old in _HEADINGS:
        ray = _ray(start, old)[:roll]
        if len(ray) == roll:
            yield ray
        turns = [new for new in _HEADINGS if new != old and may_turn(old, new)]
        for gone, bend in enumerate(ray[: roll - 1], 1):
            for new in turns:
                if len(rest := _ray(bend, new)[: roll - gone]) == roll - gone:
                    yield ray[:gone] + rest


@cache
def _ball_paths(start: Square, roll: int) -> dict[Square, Path]:
    """Keep the first path to each square that the roll reaches."""
    return {path[-1]: path for path in reversed([*_paths(start, roll, _ball_may_turn)])}


def ball_path(start: Square, end: Square, roll: int) -> Path:
    """A path to a square that `ball_reach` gives."""
    return _ball_paths(start, roll)[end]


@cache
def ball_reach(start: Square, roll: int) -> Mask:
    return mask_of(path[-1] for path in _paths(start, roll, _ball_may_turn))


@cache
def _pawn_table(start: Square, *rolls: int) -> tuple[int, tuple[int, ...]]:
    """Build the bit masks that find a pawn's unblocked paths: all paths, and those via each square.

    Each path is one bit, at the position of the square where it ends. Paths that end on the same
    square go in different lanes of the number, each as wide as a pitch for every roll. So one `|`
    for each opponent rules out every path that it blocks.
    """
    every, through = 0, [0] * len(BIT)
    for place, roll in enumerate(rolls):
        lanes: Counter[Square] = Counter()
        for *between, end in _paths(start, roll, _pawn_may_turn):
            bit = BIT[end] << (lanes[end] * len(rolls) + place) * _LANE
            lanes[end] += 1
            every |= bit
            for square in between:
                through[square] |= bit
    return every, tuple(through)


def pawn_reach(start: Square, roll: int, opponents: Iterable[Square] = ()) -> Mask:
    """The squares that the roll takes a pawn to. Paths can be walked backwards, too."""
    return _find_open_ends(*_pawn_table(start, roll), opponents, _LANE) & PITCH


def pawn_reaches(start: Square, opponents: Iterable[Square]) -> int:
    """Return `pawn_reach` for every roll, packed into one number with the lowest roll first."""
    width = len(FACES) * _LANE
    return _find_open_ends(*_pawn_table(start, *FACES), opponents, width) & (1 << width) - 1


def _find_open_ends(
    every: int, through: tuple[int, ...], opponents: Iterable[Square], width: int
) -> int:
    """Fold the paths that no opponent blocks into the lowest lane."""
    blocked = 0
    for square in opponents:
        blocked |= through[square]
    reach = lanes = every ^ blocked
    while lanes := lanes >> width:
        reach |= lanes
    return reach


@cache
def _approaches(end: Square) -> tuple[list[int], list[int], list[int]]:
    """Give a bit to each pawn's path to a square. Return them by roll, by start and by crossing."""
    by_roll, starting, crossing = [0] * len(FACES), [0] * len(BIT), [0] * len(BIT)
    paths = (path for roll in FACES for path in _paths(end, roll, _pawn_may_turn))
    for number, (*between, start) in enumerate(paths):
        by_roll[len(between)] |= 1 << number
        starting[start] |= 1 << number
        for square in between:
            crossing[square] |= 1 << number
    return by_roll, starting, crossing


def rolls_to(end: Square, starts: Iterable[Square], opponents: Iterable[Square]) -> list[int]:
    """List the rolls that bring a pawn to the square, from any of the starts."""
    by_roll, starting, crossing = _approaches(end)
    paths = blocked = 0
    for square in starts:
        paths |= starting[square]
    if not paths:
        return []
    for square in opponents:
        blocked |= crossing[square]
    paths &= ~blocked
    return [roll for roll, of_roll in enumerate(by_roll, 1) if paths & of_roll]


def pawn_path(side: Side, start: Square, end: Square, roll: int, opponents: Mask) -> Path:
    """A clear path to a square that `pawn_reach` gives.

    It is straight if it can be, and otherwise bends nearest the side's own goal, so a defender
    runs through the other half only when it has no other way.
    """
    return next(p for p in _pawn_paths(side, start, end, roll) if not mask_of(p[:-1]) & opponents)


def _pawn_paths(side: Side, start: Square, end: Square, roll: int) -> Iterator[Path]:
    """List the paths between two squares, by walking out from both and meeting at the bend."""
    outward, backward = _lines_from(start), _lines_from(end)
    if len(outward.get(end, ())) == roll:
        yield outward[end]
    for bend in sorted(outward.keys() & backward.keys(), reverse=side == AWAY):
        if len(outward[bend]) + len(backward[bend]) == roll:
            path = (*outward[bend], *backward[bend][-2::-1], end)
            if len({start, *path}) > roll:
                yield path


@cache
def _lines_from(start: Square) -> dict[Square, Path]:
    """The straight path to each square that one die can reach."""
    rays = [_ray(start, heading)[: FACES[-1]] for heading in _HEADINGS]
    return {square: ray[:gone] for ray in rays for gone, square in enumerate(ray, 1)}
