"""S.K.A.T.E.: everyone still in attempts the same cards, and a miss earns the next letter."""

from engine.game import Event, Step, after
from engine.skate import turns
from engine.skate.events import GotLetter, KnockedOut, Spared
from engine.skate.phases import Attempting, Ending
from engine.skate.state import WORD, Skater, State


def pass_on(state: State, attempt: Attempting, *, missed: bool = False) -> Step[State]:
    """Hand the trick to the next player, or end the round if all have tried it."""
    missers = (*attempt.missed, attempt.seat) if missed else attempt.missed
    seats = state.round_from(state.turn.seat)
    for seat in seats[seats.index(attempt.seat) + 1 :]:
        if not state.skaters[seat].out:
            return state.then(Attempting(attempt.trick, seat, missed=missers)), ()
    return _end_round(state.put_back(*attempt.trick.numbers), missers)


def still_skating(state: State) -> tuple[int, ...]:
    """The players who are neither out nor away."""
    skaters = enumerate(state.skaters)
    return tuple(seat for seat, skater in skaters if not skater.out and seat not in state.absent)


def _end_round(state: State, missers: tuple[int, ...]) -> Step[State]:
    """Give out the letters. The last player in wins, but an absent one cannot outlast the rest."""
    given, events = _give_letters(state, missers)
    if missers and not still_skating(given):
        given, events = state, (Spared(missers),)
    left = still_skating(given)
    step = turns.finish(given, left, Ending.LAST_ONE_IN) if len(left) == 1 else turns.end(given)
    return after(*events, then=step)


def _give_letters(state: State, seats: tuple[int, ...]) -> Step[State]:
    events: list[Event] = []
    for seat in seats:
        skater = Skater(letters=WORD[: len(state.skaters[seat].letters) + 1])
        state = state.with_skater(seat, skater)
        events.append(GotLetter(seat, skater.letters))
        if skater.out:
            events.append(KnockedOut(seat))
    return state, tuple(events)
