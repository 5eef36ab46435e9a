"""What all the bots that try to win have in common."""

from collections.abc import Callable, Iterable
from random import Random
from typing import TypeVar

from engine.soccer import corner, kickoff, kicks, limits, moves, offside
from engine.soccer.choices import Targets
from engine.soccer.commands import Ball, Dribble, Order, Place, Ready
from engine.soccer.phases import Kicking, Moving, Placing
from engine.soccer.pitch import BIT, BY_NAME, CIRCLE, OFF, Side, seen_by, squares_in
from engine.soccer.state import State
from engine.soccer.team import Team

T = TypeVar("T")
TAKER = 9


def best(options: Iterable[T], worth: Callable[[T], float], rng: Random) -> T:
    """Pick the option of most worth. Ties are broken by chance, so that two matches differ."""
    shuffled = list(options)
    rng.shuffle(shuffled)
    return max(shuffled, key=worth)


def pawn_targets(state: State, phase: Moving | Placing) -> Targets:
    """The legal targets, without those that the referee would whistle if there are others."""
    if isinstance(phase, Placing):
        return corner.targets(state, phase.side)
    team = state.teams[phase.side]
    found = moves.uncalled(state, phase.side, moves.targets(state, phase.side, phase.roll))
    if not state.flags.numbers:
        return found
    flagged = [start for start in found if offside.is_flagged(state, team.pawn_on(start))]
    onside = found | {start: found[start] & ~BIT[state.ball] for start in flagged}
    return onside if any(onside.values()) else found


def ball_moves(state: State, phase: Kicking) -> list[Ball | Dribble]:
    crossing = limits.over_halfway(state.teams[phase.side], state.carrier.number)
    dribbles = kicks.dribble_targets(state, phase) & ~crossing
    return [
        *map(Ball, squares_in(kicks.targets(state, phase))),
        *map(Dribble, squares_in(dribbles)),
    ]


def line_up(state: State, side: Side, formation: str) -> Order:
    """The next step towards a formation, which names Home's squares. No step undoes another."""
    wanted = list(Team.lined_up(side, formation).squares)
    if side == state.owner and not BIT[wanted[TAKER]] & CIRCLE:
        wanted[TAKER] = seen_by(side, BY_NAME["d8"])
    for start, end in zip(state.teams[side].squares, wanted, strict=True):
        if start != OFF and not limits.reason(end, kickoff.forbidden_squares(state, side, start)):
            return Place(start, end)
    return Ready()
