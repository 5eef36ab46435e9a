"""Soccer's evaluator. A side's value is the lead that it can expect: the score, and the forecast.

Winning a shoot-out counts as a goal. Line-ups are not judged, and nor is who leaves for a keeper's
red card.
"""

from collections.abc import Sequence
from functools import lru_cache
from math import fsum
from random import Random

from engine.evaluator import Evaluator, Unit, Values
from engine.game import FACES, Chance, Game
from engine.seats import Seat
from engine.soccer import kicks
from engine.soccer.bots import expert
from engine.soccer.commands import Order
from engine.soccer.forecast.fitted import FORECAST
from engine.soccer.forecast.goals import sign
from engine.soccer.forecast.weights import GOAL_RATES
from engine.soccer.forecast.winning import Scoring
from engine.soccer.legal import legal
from engine.soccer.phases import Ending, Kicking, Moving, Over, RollingBall, Shooting, ShootOut
from engine.soccer.state import State

NARROW = 8
"""The pawn moves that are weighed to value a roll, and at each move of a rollout."""
ROLLOUT_DECISIONS = 4


class SoccerEvaluator(Evaluator[State, Order]):
    version = 3
    unit = Unit.GOALS
    marks = 0.06, 0.12, 0.24
    rollouts = 64

    def __init__(self, game: Game[State, Order], first: State, seats: Sequence[Seat]) -> None:
        super().__init__(game, first, seats)
        self._scoring = Scoring.of([seat.bot for seat in seats], GOAL_RATES)

    def evaluate(self, state: State) -> Values:
        lead = _expect_lead(state)
        if isinstance(phase := state.phase, ShootOut | Over) and _is_shoot_out(phase):
            home, away = self._scoring.estimate_chances(state, 0)
            lead += home - away
        return lead, -lead

    def estimate_chances(self, state: State) -> Values:
        home, away = state.score
        return self._scoring.estimate_chances(state, _expect_lead(state) - (home - away))

    def list_candidates(self, state: State) -> Sequence[Order]:
        return expert.list_candidates(state) if len(legal(state)) > 1 else ()

    def weigh(self, state: State, command: Order) -> float:
        return expert.weigh(state, [command], FORECAST)[0]

    def roll_out(self, state: State, rng: Random) -> Values:
        """Play a few decisions quickly. A shot ends it, since the spinner's odds are known."""
        ties, last = Random(0), sum(state.time.decisions) + ROLLOUT_DECISIONS
        while sum(state.time.decisions) < last and not isinstance(state.phase, Shooting | Over):
            if isinstance(actor := self.game.actor(state), Chance):
                state = self.game.resolve(state, int(rng.random() * actor.outcomes))[0]
            else:
                state = self.game.apply(
                    state, expert.choose_by_forecast(state, ties, FORECAST, NARROW)
                )[0]
        return self.evaluate(state)


def _is_shoot_out(phase: ShootOut | Over) -> bool:
    return isinstance(phase, ShootOut) or phase.ending is Ending.SHOOT_OUT


@lru_cache(maxsize=64)
def _expect_lead(state: State) -> float:
    """Return Home's. A die that has been rolled is worth the best that can be done with it."""
    match phase := state.phase:
        case Moving() | Kicking():
            worths = expert.weigh(state, expert.list_candidates(state, NARROW), FORECAST)
            return sign(phase.side) * max(worths)
        case RollingBall() if phase.dice:
            seconds = (kicks.roll(state, phase, pips)[0] for pips in FACES)
            return fsum(map(_expect_lead, seconds)) / len(FACES)
        case _:
            return FORECAST.expect_lead(state)
