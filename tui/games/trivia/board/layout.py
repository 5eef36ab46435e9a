"""Where the parts of the board lie, at any size from 80 by 19."""

from attrs import frozen
from textual.geometry import Region

from tui.games.trivia.board.players import HAND_HEIGHT
from tui.games.trivia.board.track import Course
from tui.widgets.dice import DIE_HEIGHT, DIE_WIDTH

MIN_BELOW = 13
"""The rows that a larger track must leave for the rest."""
TALLEST_CARD = 14
WIDEST = 120
_LIST_WIDTH = 28
_ROOM_FOR_LIST = 100


@frozen
class Layout:
    """`players` is a strip if it is one row high, and otherwise a list."""

    course: Course
    track: Region
    players: Region
    die: Region
    hand: Region
    card: Region


def lay_out(width: int, height: int, spaces: int, seats: int) -> Layout:
    left, width = max(0, width - WIDEST) // 2, min(width, WIDEST)
    course = Course.fitting(spaces, width, height - MIN_BELOW)
    gap = int(height - course.height >= MIN_BELOW)
    below = min(height - course.height - gap, TALLEST_CARD + 1)
    track = Region(left, (height - course.height - gap - below) // 2, width, course.height)
    rest = Region(left, track.bottom + gap, width, below)
    listed = width >= _ROOM_FOR_LIST and below >= seats + 3 + DIE_HEIGHT
    return Layout(course, track, *(_with_list(rest, seats) if listed else _with_strip(rest)))


def _with_strip(rest: Region) -> tuple[Region, Region, Region, Region]:
    players, rest = rest.split_horizontal(1)
    side, card = rest.split_vertical(DIE_WIDTH + 2)
    die = Region(side.x + 1, side.y, DIE_WIDTH, DIE_HEIGHT + 1)
    hand = Region(die.x, die.bottom, DIE_WIDTH, HAND_HEIGHT)
    return players, die, hand, card.shrink((0, 1, 0, 0))


def _with_list(rest: Region, seats: int) -> tuple[Region, Region, Region, Region]:
    side, card = rest.shrink((0, 2, 0, 2)).split_vertical(_LIST_WIDTH + 1)
    players = Region(side.x, side.y, _LIST_WIDTH, seats + 2)
    die = Region(side.x + 2, players.bottom, DIE_WIDTH, DIE_HEIGHT + 1)
    hand = Region(die.right + 2, die.y + 1, _LIST_WIDTH - DIE_WIDTH - 5, HAND_HEIGHT)
    return players, die, hand, card
