"""The pawns that players choose from. Only their looks differ."""

from attrs import evolve

from engine.errors import IllegalCommand
from engine.game import Step
from engine.text import listed
from engine.trivia.events import PawnChosen
from engine.trivia.state import State

PAWNS = ("knight", "robot", "duck", "cat", "rocket", "ghost", "crown", "star")
"""Seat n has the nth until it chooses. Logs store these names."""


def on_offer(state: State) -> tuple[str, ...]:
    """List the pawns that the player who is about to roll may choose.

    A seat settles on its pawn by choosing one or by its first roll, and then nobody can take it.
    """
    if state.rules.revision == 1 or state.turn in state.settled:
        return ()
    taken = {state.shapes[seat] for seat in state.settled}
    return tuple(pawn for pawn in PAWNS if pawn not in taken)


def choose(state: State, pawn: str) -> Step[State]:
    """Give the mover this pawn. A seat that had it, without settling on it, gets the mover's."""
    if not (offered := on_offer(state)):
        raise IllegalCommand("a pawn can be chosen once, before your first roll")
    if pawn not in offered:
        raise IllegalCommand(f"choose a pawn that is free: {listed([*offered])}")
    old = state.shapes[state.turn]
    shapes = tuple({old: pawn, pawn: old}.get(shape, shape) for shape in state.shapes)
    return settle(evolve(state, shapes=shapes)), (PawnChosen(state.turn, pawn),)


def settle(state: State) -> State:
    if state.turn in state.settled:
        return state
    return evolve(state, settled=(*state.settled, state.turn))
