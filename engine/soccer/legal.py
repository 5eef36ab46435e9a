"""The legal commands of each phase."""

from collections.abc import Sequence
from functools import cache

from engine.soccer import corner, kickoff, kicks, moves
from engine.soccer.choices import Choices
from engine.soccer.commands import (
    Ball,
    Dismiss,
    Dribble,
    Move,
    Order,
    Place,
    Ready,
    Roll,
    Skip,
    StepKeeper,
)
from engine.soccer.phases import Dismissing, Kicking, LiningUp, Moving, Placing, ToMove
from engine.soccer.pitch import OFF, squares_in
from engine.soccer.state import State

_ROLL, _READY, _SKIP = (Roll(),), (Ready(),), (Skip(),)
# Commands are values, so each of the commonest is made only once.
_place = cache(Place)
_step = cache(lambda _, end: StepKeeper(end))
_kick = cache(lambda _, end: Ball(end))


def legal(state: State) -> Sequence[Order]:
    match phase := state.phase:
        case LiningUp():
            return Choices(_READY, _place, kickoff.targets(state, phase.side))
        case ToMove():
            steps = moves.keeper_targets(state, phase.side)
            return Choices(_ROLL, _step, {OFF: steps})
        case Moving():
            found = moves.targets(state, phase.side, phase.roll)
            return Choices(_SKIP if moves.may_skip(state, phase.side, found) else (), Move, found)
        case Kicking():
            dribbles = [Dribble(end) for end in squares_in(kicks.dribble_targets(state, phase))]
            return Choices(dribbles, _kick, {OFF: kicks.targets(state, phase)})
        case Placing():
            return Choices(_SKIP, _place, corner.targets(state, phase.side))
        case Dismissing():
            return [Dismiss(square) for square in squares_in(state.teams[phase.side].field_mask)]
        case _:
            return ()
