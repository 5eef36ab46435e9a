"""Skipping absent players. A seat that nobody holds neither skates nor votes.

The other rules ignore who is away. After each step, this module moves the match on until somebody
who is present can act.
"""

from engine.game import Step, after
from engine.skate import claims, letters, turns
from engine.skate.events import Skipped
from engine.skate.phases import Attempting, Deserted, Skating, Voting
from engine.skate.state import State


def carry_on(step: Step[State]) -> Step[State]:
    state, events = step
    while (skipped := _skip(state))[0] != state:
        state, events = after(*events, then=skipped)
    return state, events


def whose_move(state: State, phase: Skating) -> int:
    return phase.seat if isinstance(phase, Attempting) else state.drawer


def caretaker(state: State) -> int:
    """Return the seat that may stop a match whose skaters are all away: the first one present."""
    seats = range(state.rules.players + (state.rules.judge is not None))
    return next((seat for seat in seats if seat not in state.absent), 0)


def _skip(state: State) -> Step[State]:
    """Skip one absent actor. Return the same state if the actor is present."""
    phase = state.phase
    if isinstance(phase, Voting):
        return claims.tally(state, phase)
    if isinstance(phase, Deserted) and letters.still_skating(state):
        return state.then(phase.interrupted), ()
    if not (isinstance(phase, Skating) and whose_move(state, phase) in state.absent):
        return state, ()
    if not letters.still_skating(state):
        return state.then(Deserted(phase)), ()
    if state.rules.letters and isinstance(phase, Attempting):
        return after(Skipped(phase.seat), then=letters.pass_on(state, phase))
    return after(Skipped(state.turn.seat), then=turns.end(state.cleared()))
