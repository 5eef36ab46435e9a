"""Trivia bots.

A bot can see the answer, so its level sets how often it gives it. Everything else it decides as
well as it can.
"""

from collections.abc import Sequence
from random import Random

from engine.seats import Level
from engine.trivia.commands import (
    LETTERS,
    Answer,
    Challenge,
    Dare,
    KeepSafe,
    Move,
    PlaySafe,
    TakeSafe,
    Trump,
    Verdict,
)
from engine.trivia.judge import suggest
from engine.trivia.state import (
    Choosing,
    Defending,
    Judging,
    Listening,
    OnChallenge,
    State,
    Trumping,
    Typing,
)
from engine.trivia.track import CHALLENGE_SPACES
from engine.trivia.trumping import exposed

CHANCE_OF_RIGHT = {Level.EASY: 0.45, Level.NORMAL: 0.65, Level.HARD: 0.85}
RIVALS_CHANCE_OF_RIGHT = 0.6
NO_IDEA = "I have no idea"
WORTH_A_SAFE_CARD = 3
"""The fewest spaces at risk for which a Safe card is spent."""


def choose(state: State, legal: Sequence[Move], level: Level, rng: Random) -> Move:
    match state.phase:
        case Typing(card=card):
            right = rng.random() < CHANCE_OF_RIGHT.get(level, 0.25)
            return Answer(card.answer if right else rng.choice(card.wrong or (NO_IDEA,)))
        case Judging(card=card, typed=typed):
            return Verdict(suggest(card, typed))
        case _ if level is Level.RANDOM:
            return rng.choice(legal)
        case Choosing(card=card, choices=choices):
            right = rng.random() < CHANCE_OF_RIGHT[level]
            return Answer(LETTERS[choices.index(card.answer if right else rng.choice(card.wrong))])
        case Listening():
            return Verdict(rng.random() < CHANCE_OF_RIGHT[level])
        case Trumping(occupants=occupants):
            return Trump(max(occupants, key=lambda seat: _standing(state, seat)))
        case Defending(target=target):
            return PlaySafe() if state.pawns[target] >= WORTH_A_SAFE_CARD else KeepSafe()
        case OnChallenge():
            shuffled = rng.sample(legal, len(legal))
            return max(shuffled, key=lambda move: _worth(state, move, CHANCE_OF_RIGHT[level]))
        case _:
            return rng.choice(legal)


def _standing(state: State, seat: int) -> tuple[int, int, int]:
    """Rank a seat: by its space, then its Safe cards, then how soon it rolls."""
    return state.pawns[seat], state.safes[seat], -((seat - state.turn) % len(state.pawns))


def _worth(state: State, option: Move, chance: float) -> float:
    """The spaces that a Challenge option can be expected to gain on the field."""
    here = state.pawns[state.turn]
    match option:
        case Dare():
            ahead = exposed(state, here + CHALLENGE_SPACES)
            trump = CHALLENGE_SPACES * max((_threat(state, seat) for seat in ahead), default=0)
            return chance * (CHALLENGE_SPACES + trump) - (1 - chance) * min(here, CHALLENGE_SPACES)
        case Challenge(seat=target):
            at_risk = min(state.pawns[target], CHALLENGE_SPACES)
            shielded = 0.3 if state.safes[target] else 1
            return (1 - RIVALS_CHANCE_OF_RIGHT) * at_risk * shielded * _threat(state, target)
        case TakeSafe():
            # A card pays only if somebody challenges us later, and a second one rarely does.
            return (1 - chance) * CHALLENGE_SPACES * 0.4 / (1 + 2 * state.safes[state.turn])
        case _:
            return 0


def _threat(state: State, seat: int) -> float:
    """What a space lost by this rival is worth to us: more for the leader, and near FINISH."""
    rivals = [other for other in range(len(state.pawns)) if other != state.turn]
    if seat != max(rivals, key=lambda rival: _standing(state, rival)):
        return 0.1
    return 0.6 + state.pawns[seat] / state.rules.track.finish
