"""Soccer bots.

`easy` chases the ball. `normal` weighs each move by rules of thumb, and marks the long-shot
squares. `hard` searches over the dice, within a fixed number of positions. `expert` asks a
forecast that was fitted to its own play.
"""

from random import Random

from engine.seats import Level
from engine.soccer.bots import easy, hard, normal
from engine.soccer.commands import Order, Ready
from engine.soccer.legal import legal
from engine.soccer.phases import LiningUp
from engine.soccer.state import State


def _choose_as_expert(state: State, rng: Random) -> Order:
    from engine.soccer.bots import expert  # Only its matches pay for loading the network.

    return expert.choose(state, rng)


_BOTS = {
    Level.EASY: easy.choose,
    Level.NORMAL: normal.choose,
    Level.HARD: hard.choose,
    Level.EXPERT: _choose_as_expert,
}


def choose(state: State, level: Level, rng: Random) -> Order:
    if level is not Level.RANDOM:
        return _BOTS[level](state, rng)
    # `ready` is one command in hundreds, so a fair draw would make a line-up last for ages.
    if isinstance(state.phase, LiningUp) and rng.randrange(4) == 0:
        return Ready()
    return rng.choice(legal(state))
