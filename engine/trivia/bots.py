"""Trivia bots.

A bot never sees a key before it answers: it names its level, and chance decides at that level's
odds. Everything else it decides as well as it can.
"""

from random import Random

from engine.game import Game
from engine.seats import Level, Seat
from engine.trivia.commands import (
    LETTERS,
    Answer,
    Challenge,
    Dare,
    Guess,
    KeepSafe,
    Move,
    PlaySafe,
    TakeSafe,
    Trump,
    Verdict,
)
from engine.trivia.evaluator import TriviaEvaluator
from engine.trivia.judge import suggest
from engine.trivia.questions import SHARES, SHARES_RIGHT
from engine.trivia.state import (
    Choosing,
    Defending,
    Judging,
    Listening,
    OnChallenge,
    Question,
    State,
    Trumping,
    Typing,
)
from engine.trivia.track import CHALLENGE_SPACES
from engine.trivia.trumping import exposed

CHANCE_OF_RIGHT = {level: shares / SHARES for level, shares in SHARES_RIGHT.items()}
RIVALS_CHANCE_OF_RIGHT = 0.6
NO_IDEA = "I have no idea"
WORTH_A_SAFE_CARD = 3
"""The fewest spaces at risk for which a Safe card is spent."""
SAFE_LEAD = 4
"""The lead, in spaces, at which a `normal` bot would rather guard its place than add to it."""


def choose(game: Game[State, Move], state: State, level: Level, rng: Random) -> Move:
    legal = game.legal(state)
    match state.phase:
        case Choosing() | Typing() if state.rules.revision > 1:
            return Guess(level)
        case Choosing(question=question) | Typing(question=question):
            return _look_up(state, question, level, rng)
        case Judging(question=question, typed=typed):
            return Verdict(question.card is not None and suggest(question.card, typed))
        case _ if level is Level.RANDOM:
            return rng.choice(legal)
        case Listening():
            return Verdict(rng.random() < CHANCE_OF_RIGHT[level])
        case OnChallenge() | Defending() | Trumping() if level is Level.EXPERT:
            return _choose_best(game, state, rng)
        case Trumping(occupants=occupants):
            return Trump(max(occupants, key=lambda seat: _standing(state, seat)))
        case Defending(target=target):
            return PlaySafe() if state.pawns[target] >= WORTH_A_SAFE_CARD else KeepSafe()
        case OnChallenge() if level is Level.NORMAL and TakeSafe() in legal and _is_hunted(state):
            return TakeSafe()
        case OnChallenge():
            shuffled = rng.sample(legal, len(legal))
            return max(shuffled, key=lambda move: _worth(state, move, level))
        case _:
            return rng.choice(legal)


def _choose_best(game: Game[State, Move], state: State, rng: Random) -> Move:
    """Choose by the chance of winning. It takes its rivals to know as much as a `normal` bot."""
    levels = (Level.EXPERT if n == game.actor(state) else None for n in range(len(state.pawns)))
    best = TriviaEvaluator(game, state, [Seat("", level) for level in levels]).choose(state)
    return Dare(rng.randrange(len(state.rules.categories))) if isinstance(best, Dare) else best


def _look_up(state: State, question: Question, level: Level, rng: Random) -> Answer:
    """Answer in revision 1, which has no `Guess`: read the card, and be right as often."""
    card, choices = state.rules.cards[question.drawn.number], question.choices
    right = rng.random() < CHANCE_OF_RIGHT.get(level, 1 / (len(choices) or 4))
    text = card.answer if right else rng.choice(card.wrong or (NO_IDEA,))
    return Answer(LETTERS[choices.index(text)] if choices else text)


def _is_hunted(state: State) -> bool:
    """Say whether the mover leads with no Safe card, and rivals have Challenge spaces to come."""
    here = state.pawns[state.turn]
    nearest = max(space for seat, space in enumerate(state.pawns) if seat != state.turn)
    to_come = sum(space > nearest for space in state.rules.track.challenges)
    guarded = state.safes[state.turn] or here < CHALLENGE_SPACES
    return not guarded and here - nearest >= SAFE_LEAD and to_come >= 2


def _standing(state: State, seat: int) -> tuple[int, int, int]:
    """Rank a seat: by its space, then its Safe cards, then how soon it rolls."""
    return state.pawns[seat], state.safes[seat], -((seat - state.turn) % len(state.pawns))


def _worth(state: State, option: Move, level: Level) -> float:
    """The spaces that a Challenge option can be expected to gain on the field."""
    here, chance = state.pawns[state.turn], CHANCE_OF_RIGHT[level]
    match option:
        case Dare():
            ahead = exposed(state, here + CHALLENGE_SPACES)
            trump = CHALLENGE_SPACES * max((_threat(state, seat) for seat in ahead), default=0)
            return chance * (CHALLENGE_SPACES + trump) - (1 - chance) * min(here, CHALLENGE_SPACES)
        case Challenge(seat=target):
            at_risk = min(state.pawns[target], CHALLENGE_SPACES)
            # A `normal` bot is content to draw a rival's Safe card out.
            shielded = 0.3 if state.safes[target] and level is not Level.NORMAL else 1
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
