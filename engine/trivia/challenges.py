"""The three options on a Challenge space, and Safe cards."""

from attrs import evolve

from engine.errors import IllegalCommand
from engine.game import Step
from engine.trivia.commands import Challenge, Dare, Move, TakeSafe
from engine.trivia.events import Challenged, Dared, SafeKept, SafePlayed, SafeTaken
from engine.trivia.state import Defending, Drawing, Naming, Stake, State
from engine.trivia.track import CHALLENGE_SPACES
from engine.tuples import replaced


def options(state: State) -> list[Move]:
    return [
        *map(Challenge, targets(state)),
        *([TakeSafe()] if state.safe_supply else []),
        *map(Dare, range(len(state.rules.categories))),
    ]


def targets(state: State) -> list[int]:
    """Who can be challenged: anybody not on a Challenge space, which rules the mover out."""
    return [seat for seat, at in enumerate(state.pawns) if at not in state.rules.track.challenges]


def stake_of_target(target: int) -> Stake:
    """Return a challenged player's stake: no gain if right, and back six spaces if wrong."""
    return Stake(target, 0, CHALLENGE_SPACES)


def stake_of_dare(state: State) -> Stake:
    """Return a dare's stake: forward six spaces if right, and back six if wrong."""
    return Stake(state.turn, CHALLENGE_SPACES, CHALLENGE_SPACES)


def challenge(state: State, target: int) -> Step[State]:
    """Challenge a player. One who holds a Safe card decides on it before a category is named."""
    if target == state.turn or target >= len(state.pawns):
        raise IllegalCommand("you can only challenge another player at this table")
    if target not in targets(state):
        raise IllegalCommand("a player on a Challenge space cannot be challenged")
    phase = Defending(target) if state.safes[target] else Naming(target)
    return state.then(phase), (Challenged(state.turn, target),)


def play_safe(state: State, target: int) -> Step[State]:
    """Spend the challenged player's Safe card, which ends the challenger's turn."""
    return _with_safes(state, target, -1).next_turn(), (SafePlayed(target),)


def keep_safe(state: State, target: int) -> Step[State]:
    return state.then(Naming(target)), (SafeKept(target),)


def ask(state: State, target: int, category: int) -> Step[State]:
    return _question(state, stake_of_target(target), category), ()


def take_safe(state: State) -> Step[State]:
    if not state.safe_supply:
        raise IllegalCommand("there are no Safe cards left in the supply")
    return _with_safes(state, state.turn, +1).next_turn(), (SafeTaken(state.turn),)


def dare(state: State, category: int) -> Step[State]:
    """Take the challenge yourself."""
    return _question(state, stake_of_dare(state), category), (Dared(state.turn, category),)


def _question(state: State, stake: Stake, category: int) -> State:
    if category >= len(state.rules.categories):
        raise IllegalCommand(f"the categories are numbered 1 to {len(state.rules.categories)}")
    return state.then(Drawing(stake, category))


def _with_safes(state: State, seat: int, change: int) -> State:
    return evolve(state, safes=replaced(state.safes, seat, state.safes[seat] + change))
