"""Offside.

An attacker stands offside on any row of the other half that lies beyond the last defending field
pawn. That pawn's own row is onside.
"""

from engine.soccer.pitch import (
    AWAY,
    BIT,
    COLUMNS,
    GOAL_AREA,
    HALF,
    HOME,
    PITCH,
    Mask,
    Side,
    Square,
    row,
    squares_in,
)
from engine.soccer.state import NO_FLAGS, Flags, Kick, State
from engine.soccer.team import Pawn, Team

_NO_OFFSIDE_FROM = (Kick.CORNER, Kick.GOAL_KICK)


def behind(defence: Team) -> Mask:
    """The squares on which an attacker is in an offside position."""
    pawns = defence.field_mask
    if defence.side == HOME:
        return (1 << row((pawns & -pawns).bit_length() - 1) * COLUMNS) - 1 & HALF[HOME]
    return PITCH << (row(pawns.bit_length() - 1) + 1) * COLUMNS & HALF[AWAY]


def flags(state: State) -> Flags:
    """Record which attackers stand offside as the carrier moves the ball."""
    if state.restart and state.restart.kick in _NO_OFFSIDE_FROM:
        return Flags(waived=True)
    squares = behind(state.teams[1 - state.owner]) & ~BIT[state.ball]
    team = state.teams[state.owner]
    if not team.mask & squares:
        return NO_FLAGS
    return Flags(tuple(n for n, square in enumerate(team.squares) if BIT[square] & squares))


def is_flagged(state: State, pawn: Pawn) -> bool:
    """Whether the whistle goes if this pawn receives or reaches the ball."""
    return pawn.side == state.owner and pawn.number in state.flags.numbers


def spoils_shot(state: State, side: Side) -> Square | None:
    """The square of a team-mate who is offside in the goal area, if there is one."""
    if state.flags.waived:
        return None
    others = state.teams[side].mask & ~BIT[state.ball]
    return next(squares_in(others & GOAL_AREA[1 - side] & behind(state.teams[1 - side])), None)
