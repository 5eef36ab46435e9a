"""Attempting a trick, and what landing or missing it brings."""

from engine.errors import IllegalCommand
from engine.game import Step, after
from engine.skate import letters, turns
from engine.skate.dice import ROLLS
from engine.skate.events import Bailed, Landed, Missed, Rolled, TrickSet
from engine.skate.phases import Attempting, Building
from engine.skate.state import Skater, State


def ready(state: State, phase: Building | Attempting) -> Attempting:
    """Return the phase of the current attempt. After the first, no more cards may be drawn."""
    if isinstance(phase, Attempting):
        return phase
    if phase.owed:
        raise IllegalCommand(f"you must draw from the {phase.owed[0].name} pile first")
    if state.drawer != state.turn.seat:
        raise IllegalCommand("the judge does not skate, but sets the trick for the players")
    return Attempting(phase.trick, state.turn.seat)


def set_trick(state: State, building: Building) -> Step[State]:
    if state.drawer == state.turn.seat:
        raise IllegalCommand("only a judge sets a trick without attempting it")
    attempt = Attempting(building.trick, state.turn.seat)
    return state.then(attempt), (TrickSet(state.drawer, building.trick),)


def roll(state: State, attempt: Attempting, outcome: int) -> Step[State]:
    dice, target = ROLLS[outcome], attempt.trick.target
    step = land(state, attempt) if sum(dice) >= target else miss(state, attempt)
    return after(Rolled(attempt.seat, dice, target), then=step)


def land(state: State, attempt: Attempting) -> Step[State]:
    """Apply a landing: the player wins the cards, except in S.K.A.T.E."""
    seat, trick = attempt.seat, attempt.trick
    if state.rules.letters:
        return after(Landed(seat, trick, attempt.used + 1, 0), then=letters.pass_on(state, attempt))
    state = state.with_skater(seat, Skater(state.skaters[seat].hand + trick.numbers))
    landed = Landed(seat, trick, attempt.used + 1, trick.worth)
    return after(landed, then=turns.end_with_more_cards(state))


def miss(state: State, attempt: Attempting) -> Step[State]:
    seat, trick, used = attempt.seat, attempt.trick, attempt.used + 1
    missed = Missed(seat, trick, used, trick.attempts - used)
    if missed.left:
        return state.then(Attempting(trick, seat, used, attempt.missed)), (missed,)
    return after(missed, Bailed(seat, trick, state.rules.locked_down), then=_bail(state, attempt))


def _bail(state: State, attempt: Attempting) -> Step[State]:
    """Apply the last miss: the cards go back, unless a variant locks them or passes them on."""
    seat, trick = attempt.seat, attempt.trick
    if state.rules.letters:
        return letters.pass_on(state, attempt, missed=True)
    if state.rules.locked_down:
        return turns.end(state.with_skater(seat, Skater(state.skaters[seat].hand, locked=trick)))
    return turns.end(state.put_back(*trick.numbers))
