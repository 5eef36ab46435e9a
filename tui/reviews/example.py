"""Show how a command might come out, so that two can be compared on a board."""

from collections.abc import Sequence

from attrs import evolve

from engine import Chance
from netplay import Moment
from tui.practice.match import make_step
from tui.reviews.chances import make_evaluator

MAX_OUTCOMES = 100
"""A chance with more only shuffles, and the example stops before it."""
MAX_EVENTS = 30
"""A tie is rolled again, and its median may be another tie, for ever."""


def play_with_middling_luck(moments: Sequence[Moment], command: str) -> Moment:
    """Play a command after the last moment, with the median outcome of each chance after it."""
    evaluator, moment = make_evaluator(moments), make_step(moments[-1].position, command)
    game, side = evaluator.game, evaluator.find_acting_side(moments[-1].state)
    state, events = moment.state, moment.events
    while isinstance(actor := game.actor(state), Chance) and actor.outcomes <= MAX_OUTCOMES:
        if len(events) > MAX_EVENTS:
            break
        steps = [game.resolve(state, outcome) for outcome in range(actor.outcomes)]
        steps.sort(key=lambda step: evaluator.evaluate(step[0])[side])
        state, more = steps[len(steps) // 2]
        events += more
    return evolve(moment, position=evolve(moment.position, state=state, actor=actor), events=events)
