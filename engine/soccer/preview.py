"""What a choice would lead to, for a screen to show first. Everything here is a pure query.

What follows from a command is found by applying it, so no rule is written a second time.
"""

from enum import Enum
from fractions import Fraction

from attrs import frozen

from engine.game import FACES, Event
from engine.soccer import events, odds, offside, phases
from engine.soccer.commands import Order
from engine.soccer.game import Soccer
from engine.soccer.odds import Reach
from engine.soccer.paths import Path, ball_reach
from engine.soccer.phases import Decision, Purpose
from engine.soccer.pitch import (
    BIT,
    HOME,
    Mask,
    Side,
    Square,
    row,
    squares_in,
)
from engine.soccer.state import State
from engine.soccer.team import KEEPER


class Follows(Enum):
    """What a command leads to."""

    NOTHING = "nothing yet"
    KICK = "the ball is moved"
    PASS = "a direct pass, and the ball is moved again"
    CHASE = "a chase"
    CLOSE_DOWN = "the other side closes down"
    BATTLE = "a battle"
    SHOT = "a shot"
    CONTROL = "control"
    LOST = "the other side has the ball"
    OFFSIDE = "offside"
    CALLED = "the referee calls it"
    WHISTLE = "the period ends"


@frozen
class Preview:
    path: Path
    follows: Follows
    battle: Fraction | None
    """The acting side's chance to win the battle, if one follows."""
    reach: dict[Side, Reach]
    """For each side that is about to go for the ball, as the pawns stand."""
    offside: tuple[Square, ...]
    """The acting side's pawns that would be, or could then be, whistled for offside."""


def keeper_could_reach(state: State) -> bool:
    """Whether the side that is about to roll could step its keeper onto the ball instead."""
    return isinstance(state.phase, phases.ToMove) and odds.keeper_reaches(state, state.phase.side)


def passing_rolls(state: State, square: Square) -> tuple[int, ...]:
    """The rolls with which the carrier could play the ball to this square."""
    two_dice = state.carrier.number == KEEPER
    rolls = range(2, 2 * FACES[-1] + 1) if two_dice else FACES
    return tuple(roll for roll in rolls if ball_reach(state.ball, roll) & BIT[square])


def receiving_rolls(state: State, side: Side, squares: Mask) -> tuple[int, ...]:
    """The rolls of one die that take the ball to a pawn on these squares, onside and alone."""
    rivals = state.teams[1 - side]
    waived = side == state.owner and offside.flags(state).waived
    free = state.teams[side].mask & squares & ~rivals.mask
    onside = free if waived else free & ~offside.behind(rivals)
    return tuple(roll for roll in FACES if ball_reach(state.ball, roll) & onside)


def offside_line(state: State, attack: Side) -> int | None:
    """The last row, counted from 0, on which an attacker is onside. None if it is on every row."""
    if not (squares := list(squares_in(offside.behind(state.teams[1 - attack])))):
        return None
    return row(squares[0]) - 1 if attack == HOME else row(squares[-1]) + 1


def offside_pawns(state: State, side: Side) -> tuple[Square, ...]:
    """The side's pawns that may not be the next to touch the ball, or could not if it were played.

    In its own chase those are the pawns that stood offside when the ball was moved.
    """
    team, phase = state.teams[side], state.phase
    moving = isinstance(phase, phases.ToMove | phases.Rolling | phases.Moving)
    if side != state.owner:
        return ()
    in_chase = moving and not team.holds(state.ball)
    flags = state.flags if in_chase else offside.flags(state)
    return tuple(team.squares[number] for number in flags.numbers)


def preview(state: State, command: Order) -> Preview:
    """What the command would do if it were given at once. Raises `IllegalCommand`."""
    then, told = Soccer().apply(state, command, 0)
    assert isinstance(state.phase, Decision)
    side = state.phase.side
    follows = _follows(then, told, side)
    battle = odds.battle_chance(then, side) if follows is Follows.BATTLE else None
    whistled = tuple(event.square for event in told if isinstance(event, events.Offside))
    reach = {runner: odds.reach(then, runner) for runner in _runners(then)}
    return Preview(_path(told), follows, battle, reach, whistled or offside_pawns(then, side))


def _path(told: tuple[Event, ...]) -> Path:
    for event in told:
        if isinstance(event, events.Moved | events.Kicked | events.CrossedHalfway):
            return event.path
        if isinstance(event, events.Dribbled):
            return (event.end,)
        if isinstance(event, events.Placed) and not event.by_referee:
            return (event.end,)
    return ()


_TELLING = {
    events.Offside: Follows.OFFSIDE,
    events.CrossedHalfway: Follows.CALLED,
    events.PeriodEnded: Follows.WHISTLE,
    events.Intercepted: Follows.LOST,
    events.SentOff: Follows.NOTHING,
}


def _follows(then: State, told: tuple[Event, ...], side: Side) -> Follows:
    for kind, follows in _TELLING.items():
        if any(isinstance(event, kind) for event in told):
            return follows
    match phase := then.phase:
        case phases.Battle():
            return Follows.BATTLE
        case phases.Shooting():
            return Follows.SHOT if then.owner == side else Follows.LOST
        case phases.RollingBall():
            return Follows.PASS if phase.passes else Follows.KICK
        case phases.ToMove(purpose=Purpose.PLAY):
            return Follows.CONTROL if then.owner == side else Follows.LOST
        case phases.ToMove(purpose=Purpose.CLOSE_DOWN):
            return Follows.CLOSE_DOWN
        case phases.ToMove():
            return Follows.CHASE
        case _:
            return Follows.NOTHING


def _runners(state: State) -> tuple[Side, ...]:
    match state.phase:
        case phases.ToMove(side, Purpose.CHASE):
            return side, 1 - side
        case phases.ToMove(side, Purpose.REPLY | Purpose.CLOSE_DOWN):
            return (side,)
        case _:
            return ()
