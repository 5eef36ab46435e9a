"""The legal commands of each phase."""

from collections.abc import Sequence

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


def legal(state: State) -> Sequence[Order]:
    match phase := state.phase:
        case LiningUp():
            return Choices(_READY, Place, kickoff.targets(state, phase.side))
        case ToMove():
            steps = moves.keeper_targets(state, phase.side)
            return Choices(_ROLL, lambda _, end: StepKeeper(end), {OFF: steps})
        case Moving():
            found = moves.targets(state, phase.side, phase.roll)
            return Choices(_SKIP if moves.may_skip(state, phase.side, found) else (), Move, found)
        case Kicking():
            dribbles = [Dribble(end) for end in squares_in(kicks.dribble_targets(state, phase))]
            return Choices(dribbles, lambda _, end: Ball(end), {OFF: kicks.targets(state, phase)})
        case Placing():
            return Choices(_SKIP, Place, corner.targets(state, phase.side))
        case Dismissing():
            return [Dismiss(square) for square in squares_in(state.teams[phase.side].field_mask)]
        case _:
            return ()
