"""The easy bot chases the ball, and plays it forward."""

from random import Random

from engine.soccer import odds, offside
from engine.soccer.bots.common import ball_moves, best, pawn_targets
from engine.soccer.choices import Choices
from engine.soccer.commands import Ball, Dribble, Move, Order, Ready, Roll, Skip, StepKeeper
from engine.soccer.legal import legal
from engine.soccer.phases import Kicking, LiningUp, Moving, Placing, Purpose, ToMove
from engine.soccer.pitch import (
    BIT,
    PENALTY_AREA,
    SHOOTING,
    depth,
    squares_in,
    steps,
)
from engine.soccer.state import State


def choose(state: State, rng: Random) -> Order:
    match phase := state.phase:
        case ToMove(side):
            return StepKeeper(state.ball) if odds.keeper_reaches(state, side) else Roll()
        case Moving():
            return _move(state, phase, rng)
        case Kicking():
            return best(ball_moves(state, phase), lambda move: _ground(state, move), rng)
        case LiningUp():
            return Ready()
        case Placing():
            return Skip()
        case _:
            return rng.choice(legal(state))


def _move(state: State, phase: Moving, rng: Random) -> Order:
    """Move a pawn onto the ball if one can reach it, and otherwise as near as possible."""
    found = pawn_targets(state, phase)
    if not any(found.values()):
        return Skip()
    if phase.purpose is Purpose.PLAY:
        return rng.choice(Choices((), Move, found))
    pairs = [(start, end) for start, ends in found.items() for end in squares_in(ends)]
    return Move(*best(pairs, lambda pair: -steps(pair[1], state.ball), rng))


def _ground(state: State, move: Ball | Dribble) -> int:
    """Score a square for the ball: further forward, on a team-mate or in the area is better."""
    side, end = state.owner, BIT[move.end]
    rivals = state.teams[1 - side]
    mate = end & state.teams[side].mask & ~offside.behind(rivals)
    return (
        depth(side, move.end)
        + 3 * bool(mate)
        + 4 * bool(end & PENALTY_AREA[1 - side])
        + 10 * bool(mate & SHOOTING[1 - side])
        - 6 * bool(end & rivals.mask)
    )
