"""Bots play a whole match in memory, unrecorded."""

from collections import Counter
from random import Random

from attrs import frozen

from engine.game import AnyGame, Chance, Event, Setup
from engine.seats import Level

MOST_COMMANDS = 100_000
"""Where a match is cut off: random players can wander for ever."""


@frozen
class Playout:
    """How one match went. `commands` leaves out chance, and `events` counts by `Event.kind`."""

    finished: bool
    winners: tuple[int, ...]
    commands: int
    events: Counter[str]


def play_out(game: AnyGame, setup: Setup, rng: Random, most: int = MOST_COMMANDS) -> Playout:
    """Play a match with a bot in every seat, `normal` where the setup names no level."""
    state = game.start(setup)
    levels = [seat.bot or Level.NORMAL for seat in setup.seats]
    seen: Counter[type[Event]] = Counter()
    commands = 0
    while (actor := game.actor(state)) is not None:
        if isinstance(actor, Chance):
            state, events = game.resolve(state, rng.randrange(actor.outcomes))
        elif commands < most and isinstance(actor, int):
            state, events = game.apply(state, game.bot(state, levels[actor], rng))
            commands += 1
        else:
            break
        seen.update(map(type, events))
    kinds = Counter({event.kind(): count for event, count in seen.items()})
    return Playout(actor is None, game.winners(state), commands, kinds)
