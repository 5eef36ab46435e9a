"""Skate's evaluator, whose value is the chance of winning. A shared win counts as a share.

It is computed from the match's own cards, and takes every player to play well from here on.
"""

from collections.abc import Sequence
from functools import lru_cache
from random import Random

from engine.errors import NoOdds
from engine.evaluator import Evaluator, Unit, Values
from engine.game import Chance, Game
from engine.seats import Seat
from engine.skate import phases
from engine.skate.commands import ATTEMPT, DRAWS, Move
from engine.skate.dice import ROLLS
from engine.skate.letters_outlook import LettersOutlook
from engine.skate.outlook import CardsOutlook, study_deck
from engine.skate.planning import chance
from engine.skate.state import State

_SLIPS = 0.15
"""How far two players' log-odds shrink for the mistakes to come. Fitted to the bots' matches."""


class SkateEvaluator(Evaluator[State, Move]):
    version = 2
    unit = Unit.CHANCE
    marks = 0.02, 0.05, 0.10
    rollouts = 400

    def __init__(self, game: Game[State, Move], first: State, seats: Sequence[Seat]) -> None:
        if first.rules.real:
            raise NoOdds(
                "This match was skated for real. With no dice there are no odds, "
                "so there is no luck to measure and no decision to mark."
            )
        super().__init__(game, first, seats)

    def evaluate(self, state: State) -> Values:
        players = range(state.rules.players)
        if isinstance(phase := state.phase, phases.Over):
            return [(seat in phase.winners) / len(phase.winners) for seat in players]
        if isinstance(phase, phases.Ordering):
            return [1 / len(players) for _ in players]
        return _find_outlook(state).estimate(state)

    def estimate_chances(self, state: State) -> Values:
        """Allow for imperfect play, which makes a favourite less sure, and most so in a duel."""
        power = 1 - _SLIPS / max(1, state.rules.players - 1)
        weights = [max(0, value) ** power for value in self.evaluate(state)]
        return [weight / sum(weights) for weight in weights]

    def average_outcomes(self, state: State) -> Values:
        """Take the dice as one landing and one miss, and the orders of play as all alike."""
        if isinstance(phase := state.phase, phases.Ordering):
            return self.evaluate(state)
        if not isinstance(phase, phases.Rolling):
            return super().average_outcomes(state)
        lands = chance(phase.attempt.trick.target, 1)
        high, low = (self.evaluate(self.game.resolve(state, n)[0]) for n in (len(ROLLS) - 1, 0))
        return [lands * a + (1 - lands) * b for a, b in zip(high, low, strict=True)]

    def choose(self, state: State) -> Move:
        """Return the best command. Once nothing can change the result, that is to attempt."""
        legal = sorted(self.game.legal(state), key=lambda move: move != ATTEMPT)
        if len(legal) == 1:
            return legal[0]
        return max(legal, key=lambda move: round(self.weigh(state, move), 7))

    def roll_out(self, state: State, rng: Random) -> Values:
        """Draw real cards until the trick is settled. From there the odds of the dice are exact."""
        while isinstance(state.phase, phases.Drawing):
            pile = self.game.actor(state)
            assert isinstance(pile, Chance)
            state = self.game.resolve(state, rng.randrange(pile.outcomes))[0]
            if isinstance(phase := state.phase, phases.Building) and phase.open:
                outlook = _find_outlook(state)
                if isinstance(outlook, CardsOutlook) and (
                    more := outlook.search.choose_pile(state, phase.trick)
                ):
                    state = self.game.apply(state, DRAWS[more])[0]
        return self.evaluate(state)


def _find_outlook(state: State) -> CardsOutlook | LettersOutlook:
    """Return the outlook of the turn in play, which the cards that it has drawn do not change."""
    rest = state.skaters, state.order, state.closer
    return _make_outlook(State(state.rules, phases.ToDraw(), state.turn, (), *rest))


@lru_cache(maxsize=16)
def _make_outlook(turn: State) -> CardsOutlook | LettersOutlook:
    return (
        LettersOutlook(turn) if turn.rules.letters else CardsOutlook(study_deck(turn.rules), turn)
    )
