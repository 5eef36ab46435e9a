"""Skate bots, for dice. They see what a player sees: which cards may come, never which will.

| Level    | Draws another card                                                          |
|----------|-----------------------------------------------------------------------------|
| `random` | or attempts, or refuses, all by chance                                      |
| `easy`   | on a whim, without a look at the odds, but never refuses                    |
| `normal` | when that one card raises the cards that it can expect; at times on a whim  |
| `hard`   | when that card, and those that may follow it, raise its chance of the match |
| `expert` | likewise, but with the end of the match solved, and contradictions foreseen |
"""

from collections.abc import Sequence
from random import Random
from statistics import fmean

from engine.game import Game
from engine.seats import Level
from engine.skate.commands import ATTEMPT, Draw, Move, Pay, Refuse
from engine.skate.evaluator import SkateEvaluator
from engine.skate.letters import still_skating
from engine.skate.phases import Building
from engine.skate.planning import Planner, chance
from engine.skate.prospects import with_one_more
from engine.skate.stakes import ForCards, ForTheMatch
from engine.skate.state import State
from engine.skate.trick import NO_CARDS

NORMAL_WHIMS = 0.25


def choose(game: Game[State, Move], state: State, level: Level, rng: Random) -> Move:
    legal = game.legal(state)
    if level is Level.RANDOM or state.rules.real or len(legal) == 1:
        return _any(legal, rng)
    if level is Level.EXPERT:
        return SkateEvaluator(game, state, ()).choose(state)
    if level is Level.EASY or (level is Level.NORMAL and rng.random() < NORMAL_WHIMS):
        return rng.choice([move for move in legal if not isinstance(move, Refuse | Pay)])
    if state.rules.letters:
        aim = 0 if level is Level.HARD and _leads(state) else 0.5
        return min(legal, key=lambda move: abs(_odds_set_by(state, move) - aim))
    if state.locked:
        return ATTEMPT
    if level is Level.HARD:
        return Planner(state, ForTheMatch(state)).best(legal)
    return Planner(state, ForCards(state), looks_ahead=False).best(legal)


def _any(legal: Sequence[Move], rng: Random) -> Move:
    """Pick a move at random. All ways to refuse count as one, or a full hand would drain."""
    payments = [move for move in legal if isinstance(move, Pay)]
    others = [move for move in legal if not isinstance(move, Pay)]
    return rng.choice([*others, rng.choice(payments)] if payments else others)


def _leads(state: State) -> bool:
    """Whether this player is ahead in S.K.A.T.E.

    Everybody has the same odds, so a trick that all miss keeps a lead and an even one risks it.
    """
    letters = {seat: len(state.skaters[seat].letters) for seat in still_skating(state)}
    own = letters.pop(state.turn.seat)
    return all(own < theirs for theirs in letters.values())


def _odds_set_by(state: State, move: Move) -> float:
    trick = state.phase.trick if isinstance(state.phase, Building) else NO_CARDS
    tricks = with_one_more(state, trick, move.pile) if isinstance(move, Draw) else [trick]
    return fmean(chance(trick.target, trick.attempts) for trick in tricks)
