"""How a play, a round of a chase and closing down begin.

Once time is up, the period ends where a play or a round would begin, unless the chase is inside
a penalty area.
"""

from engine.soccer import clock
from engine.soccer.events import Loose
from engine.soccer.periods import end_period
from engine.soccer.phases import Purpose, ToMove
from engine.soccer.pitch import AWAY, BIT, HOME, PENALTY_AREA, Side
from engine.soccer.state import NO_FLAGS, Next, State


def start_play(state: State, side: Side) -> Next:
    """The side with the ball moves a pawn other than the carrier, and then the ball."""
    if clock.is_up(state):
        return end_period(state)
    state = state.with_ball(state.ball, side, state.restart, NO_FLAGS)
    return state.then(ToMove(side, Purpose.PLAY)), ()


def start_chase_round(state: State) -> Next:
    """The kicking side moves a pawn, and then the other side does."""
    if clock.is_up(state) and not BIT[state.ball] & (PENALTY_AREA[HOME] | PENALTY_AREA[AWAY]):
        return end_period(state)
    return state.then(ToMove(state.owner, Purpose.CHASE)), (Loose(state.ball),)


def close_down(state: State) -> Next:
    """The defence has a single move in which to reach the carrier."""
    return state.then(ToMove(1 - state.owner, Purpose.CLOSE_DOWN)), ()
