"""The limits on where a pawn may stand. A pawn that is only passing is not bound by them."""

from collections.abc import Iterable
from functools import lru_cache
from typing import TypeAlias

from engine.errors import IllegalCommand
from engine.soccer.pitch import (
    AWAY,
    BIT,
    COLUMNS,
    FIRST_COLUMN,
    HALF,
    HOME,
    LAST_COLUMN,
    PENALTY_AREA,
    PITCH,
    Mask,
    Square,
    squares_in,
)
from engine.soccer.team import KEEPER, NUMBERED, Team

Forbidden: TypeAlias = tuple[Mask, str]
"""Squares that a rule forbids, and that rule in a player's words."""

MOST_IN_ROW, MOST_IN_COLUMN, MOST_IN_AREA = 4, 3, 4
TEAM_MATE = "a pawn cannot end on a team-mate"
ROW = "at most four team-mates may stand in a line across the pitch"
COLUMN = "at most three team-mates may stand in a line along the pitch"
AREA = "a side may have at most four field pawns in a penalty area"
HALFWAY = "a defender or keeper cannot leave its own half"

_NOT_FIRST, _NOT_LAST = PITCH ^ FIRST_COLUMN, PITCH ^ LAST_COLUMN
_BOTH_AREAS = PENALTY_AREA[HOME] | PENALTY_AREA[AWAY]


def fifth_in_a_row(mates: Mask) -> Mask:
    """The squares on which one more pawn would make a row too long."""
    left1, right1 = mates << 1 & _NOT_FIRST, mates >> 1 & _NOT_LAST
    left2, right2 = (mates & left1) << 1 & _NOT_FIRST, (mates & right1) >> 1 & _NOT_LAST
    if not mates & left2:  # No three stand side by side, as is usual.
        return left2 & right2
    left3, right3 = (mates & left2) << 1 & _NOT_FIRST, (mates & right2) >> 1 & _NOT_LAST
    left4, right4 = (mates & left3) << 1 & _NOT_FIRST, (mates & right3) >> 1 & _NOT_LAST
    return left4 | left3 & right1 | left2 & right2 | left1 & right3 | right4


def fourth_in_a_column(mates: Mask) -> Mask:
    """The squares on which one more pawn would make a column too long."""
    below1, above1 = mates << COLUMNS, mates >> COLUMNS
    if not (pairs := mates & below1):
        return 0
    below2, above2 = pairs << COLUMNS, (mates & above1) >> COLUMNS
    below3, above3 = (mates & below2) << COLUMNS, (mates & above2) >> COLUMNS
    return (below3 | below2 & above1 | below1 & above2 | above3) & PITCH


def _full_areas(field_pawns: Mask) -> Mask:
    if (field_pawns & _BOTH_AREAS).bit_count() < MOST_IN_AREA:
        return 0
    full = 0
    for area in PENALTY_AREA:
        if (field_pawns & area).bit_count() >= MOST_IN_AREA:
            full |= area
    return full


def full_areas(team: Team, number: int) -> Mask:
    """The penalty areas that have no room for this pawn. The keeper is never counted."""
    return 0 if number == KEEPER else _full_areas(team.field_mask ^ BIT[team.squares[number]])


@lru_cache(maxsize=2)
def _crowded(pawns: Mask) -> tuple[Mask, Mask, Mask]:
    return fifth_in_a_row(pawns), fourth_in_a_column(pawns), _full_areas(pawns)


def crowding(team: Team, number: int) -> list[Forbidden]:
    """The limits on lines and areas, for the squares where no team-mate stands.

    What does not crowd the whole team cannot crowd it with one pawn lifted, which saves most of
    the work of listing moves.
    """
    rows, columns, areas = _crowded(team.mask)
    mates, rules = team.mask ^ BIT[team.squares[number]], []
    if rows:
        rules.append((fifth_in_a_row(mates), ROW))
    if columns:
        rules.append((fourth_in_a_column(mates), COLUMN))
    if areas:
        rules.append((full_areas(team, number) & ~mates, AREA))
    return rules


def uncrowded(team: Team, squares: Mask) -> list[Mask]:
    """List, by pawn number, which of these squares `crowding` leaves to each pawn.

    Lifting a pawn frees a square only if the pawn is part of the line or the crowd that fills it.
    """
    rows, columns, areas = _crowded(team.mask)
    if not (rows or columns or areas):
        return [squares] * len(team.squares)
    in_lines = rows and _in_line_with(rows, team.mask, 1, MOST_IN_ROW)
    in_lines |= columns and _in_line_with(columns, team.mask, COLUMNS, MOST_IN_COLUMN)
    left = [squares & ~(rows | columns)] * len(team.squares)
    for square, room in _lift_each(in_lines):
        left[team.squares.index(square)] = squares & room
    if areas and (full := _full_areas(team.field_mask)):
        for number, square in enumerate(team.squares):
            no_room = full_areas(team, number) if BIT[square] & full else full * (number != KEEPER)
            left[number] &= ~no_room | team.mask
    return left


@lru_cache(maxsize=1024)
def _lift_each(pawns: Mask) -> list[tuple[Square, Mask]]:
    """List each of these pawns, with the squares that the lines of the others leave to it."""
    lifted = ((square, pawns ^ BIT[square]) for square in squares_in(pawns))
    return [(square, ~(fifth_in_a_row(rest) | fourth_in_a_column(rest))) for square, rest in lifted]


def _in_line_with(gaps: Mask, pawns: Mask, step: int, length: int) -> Mask:
    """Find the pawns that are joined to one of the gaps by a line of at most this length."""
    line = gaps
    for _ in range(length):
        line |= (line << step | line >> step) & pawns
    return line & pawns


def over_halfway(team: Team, number: int) -> Mask:
    return 0 if number in NUMBERED else HALF[1 - team.side]


def forbidden_squares(team: Team, number: int, *, halfway: bool = True) -> list[Forbidden]:
    """List where this pawn may not stand. Without `halfway`, it may cross the halfway line."""
    mates = team.mask ^ BIT[team.squares[number]]
    other_half = over_halfway(team, number) if halfway else 0
    return [(other_half, HALFWAY), (mates, TEAM_MATE), *crowding(team, number)]


def allowed(squares: Mask, rules: Iterable[Forbidden]) -> Mask:
    forbidden = 0
    for mask, _ in rules:
        forbidden |= mask
    return squares & ~forbidden


def reason(square: Square, rules: Iterable[Forbidden]) -> str | None:
    """The first rule that forbids the square, if any does."""
    bit = BIT[square]
    for mask, rule in rules:
        if mask & bit:
            return rule
    return None


def require(square: Square, rules: Iterable[Forbidden]) -> None:
    """Refuse a square that one of the rules forbids."""
    if rule := reason(square, rules):
        raise IllegalCommand(rule)
