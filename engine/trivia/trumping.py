"""Trumping: a pawn that lands by a right answer sends one occupant back as far as it came."""

from engine.errors import IllegalCommand
from engine.game import Step
from engine.trivia.events import Cause, Moved, Trumped
from engine.trivia.state import State, Trumping
from engine.trivia.track import back


def exposed(state: State, space: int) -> tuple[int, ...]:
    """Who the mover could trump by landing here. Nobody is trumped on a Challenge space."""
    if not state.rules.trumping or space in state.rules.track.challenges:
        return ()
    return tuple(seat for seat, at in enumerate(state.pawns) if at == space and seat != state.turn)


def land(state: State, spaces: int) -> Step[State]:
    """Trump an occupant, if there is one, of the space that the mover has just advanced to."""
    occupants = exposed(state, state.pawns[state.turn])
    if not occupants:
        return state.next_turn(), ()
    trumping = Trumping(occupants, spaces)
    if len(occupants) > 1:
        return state.then(trumping), ()
    return trump(state, trumping, occupants[0])


def trump(state: State, trumping: Trumping, victim: int) -> Step[State]:
    """Send the victim back. Where it arrives it trumps nobody, and gets no Challenge options."""
    if victim not in trumping.occupants:
        raise IllegalCommand("you can only trump another pawn on the space that you landed on")
    start = state.pawns[victim]
    end = back(start, trumping.spaces)
    events = Trumped(state.turn, victim, trumping.spaces), Moved(victim, start, end, Cause.TRUMPED)
    return state.with_pawn(victim, end).next_turn(), events
