"""Pawns that the referee moves.

He sends a pawn as short a way as he can, to a free square where the restart and the limits let it
stand. `nearest` measures for squares and pawns alike: a diagonal step counts as one, and ties go
towards the side's own goal and then towards column a.
"""

from attrs import define, field

from engine.game import Event
from engine.soccer import limits
from engine.soccer.events import Placed
from engine.soccer.pitch import (
    BIT,
    BY_NAME,
    GOAL_AREA,
    OFF,
    PITCH,
    Mask,
    Side,
    Square,
    around,
    column,
    depth,
    mask_of,
    row,
    seen_by,
    squares_in,
    steps,
)
from engine.soccer.state import State
from engine.soccer.team import KEEPER, NUMBERED, Pawn, Team


def nearest(side: Side, origin: Square, squares: Mask) -> Square:
    return min(squares_in(squares), key=lambda s: (steps(origin, s), depth(side, s), column(s)))


def nearest_numbered(team: Team, square: Square) -> Pawn:
    """The nearest midfielder or striker."""
    numbered = mask_of(team.squares[number] for number in NUMBERED)
    return team.pawn_on(nearest(team.side, square, numbered))


def nearest_taker(team: Team, square: Square) -> Pawn:
    """The nearest field pawn that may stand on the square, once its team-mates make way."""
    able = mask_of(
        team.squares[number]
        for number in team.field_numbers
        if not BIT[square] & (limits.over_halfway(team, number) | limits.full_areas(team, number))
    )
    return team.pawn_on(nearest(team.side, square, able))


def keepers_square(team: Team) -> Square:
    """Where the keeper stands for a goal kick or a corner."""
    square = team.squares[KEEPER]
    return square if BIT[square] & GOAL_AREA[team.side] else seen_by(team.side, BY_NAME["d1"])


@define
class Referee:
    """Sets up one restart. `suits` has, by side, the squares to which he may send a pawn."""

    state: State
    suits: dict[Side, Mask]
    events: list[Event] = field(factory=list)

    def bring(self, pawn: Pawn, square: Square) -> None:
        """Put the pawn on the square, and move the team-mates that are in its way."""
        team = self.state.teams[pawn.side]
        start = team.squares[pawn.number]
        if start == square:
            return
        occupant = team.pawn_on(square) if team.holds(square) else None
        if occupant:
            self.state = self.state.with_pawn(occupant, OFF)
        self._set_down(pawn, start, square)
        if occupant:
            self._send_away(occupant, square)
        while crowd := self._crowding(pawn.side, square):
            self.clear(pawn.side, BIT[nearest(pawn.side, square, crowd)])

    def clear(self, side: Side, squares: Mask) -> None:
        """Move the side's pawns off these squares."""
        for number, square in enumerate(self.state.teams[side].squares):
            if BIT[square] & squares:
                self._send_away(Pawn(side, number), square)

    def _crowding(self, side: Side, square: Square) -> Mask:
        """The team-mates next to the square that stand in too long a line through it."""
        mates = self.state.teams[side].mask ^ BIT[square]
        beside = list(squares_in(mates & around(square)))
        if limits.fifth_in_a_row(mates) & BIT[square]:
            return mask_of(mate for mate in beside if row(mate) == row(square))
        if limits.fourth_in_a_column(mates) & BIT[square]:
            return mask_of(mate for mate in beside if column(mate) == column(square))
        return 0

    def _send_away(self, pawn: Pawn, start: Square) -> None:
        team, rivals = self.state.teams[pawn.side], self.state.teams[1 - pawn.side]
        empty = self.suits.get(pawn.side, PITCH) & ~(team.mask | rivals.mask)
        free = limits.allowed(empty, limits.forbidden_squares(team, pawn.number))
        self._set_down(pawn, start, nearest(pawn.side, start, free))

    def _set_down(self, pawn: Pawn, start: Square, end: Square) -> None:
        self.state = self.state.with_pawn(pawn, end)
        self.events.append(Placed(pawn, start, end, by_referee=True))
