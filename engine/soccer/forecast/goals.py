"""Expected goals: by how many Home can expect to gain on Away from a position, with good play."""

from attrs import frozen

from engine.game import FACES
from engine.soccer import battles, clock, fouls, moves, odds
from engine.soccer.forecast import features
from engine.soccer.forecast.attack import battle_odds
from engine.soccer.forecast.network import Network
from engine.soccer.phases import (
    Battle,
    Dismissing,
    LiningUp,
    Placing,
    Rolling,
    RollingBall,
    Shooting,
    Shot,
    ToMove,
)
from engine.soccer.pitch import HOME, Side
from engine.soccer.state import State

_FULL_WORTH_MS, _WORTH_AT_THE_WHISTLE = 12 * clock.BOT_MS, 0.4
"""A position is worth less when a period has too little time left to make use of it."""


def sign(side: Side) -> int:
    """Return what turns Home's value into this side's, or the other way round."""
    return 1 if side == HOME else -1


@frozen
class Forecast:
    """The goals that the side with the ball can expect to gain on the other.

    A kick-off, a shot and a penalty are each worth the same anywhere.
    """

    network: Network
    kick_off: float
    shot: float
    penalty: float

    def expect_lead(self, state: State) -> float:
        """Add the score to `expect_gain`."""
        return state.sheets[0].goals - state.sheets[1].goals + self.expect_gain(state)

    def expect_gain(self, state: State) -> float:
        """Value any state but one whose die is rolled and still to be used."""
        phase = state.phase
        if isinstance(phase, ToMove) and odds.keeper_reaches(state, phase.side):
            stepped = self.expect_gain(moves.step_keeper(state, phase, state.ball)[0])
            return (max if phase.side == HOME else min)(stepped, self._ask_network(state, phase))
        if isinstance(phase, features.Described):
            return self._ask_network(state, phase)
        match phase:
            case Battle():
                return self._expect_battle(state, phase)
            case Shooting(shooter, shot):
                return sign(shooter.side) * (self.penalty if shot is Shot.PENALTY else self.shot)
            case LiningUp():
                return sign(state.owner) * self.kick_off
            case Dismissing(side):
                last = state.teams[side].squares[state.teams[side].numbers[-1]]
                return self.expect_gain(fouls.dismiss(state, side, last)[0])
            case _:
                return 0

    def _ask_network(self, state: State, phase: ToMove | Rolling | RollingBall | Placing) -> float:
        stage, found = features.describe(state, phase)
        gain = sign(state.owner) * (found[0] / 1000 + self.network.predict(stage, found))
        left_ms = clock.length_ms(state) - state.time.played_ms
        if left_ms >= _FULL_WORTH_MS:
            return gain
        share = max(0, left_ms) / _FULL_WORTH_MS
        return gain * (share + (1 - share) * _WORTH_AT_THE_WHISTLE)

    def _expect_battle(self, state: State, phase: Battle) -> float:
        """Weigh a win and a loss by their odds. A foul counts as a plain loss."""
        side, rules = state.owner, state.rules
        ours, theirs = (state.teams[each].squares.index(state.ball) for each in (side, 1 - side))
        lead = battles.bonus(rules, ours) - battles.bonus(rules, theirs)
        chance = battle_odds(lead)
        if phase.first_roll is not None:
            total = phase.first_roll + lead
            chance = (sum(total > pips for pips in FACES) + chance * (total in FACES)) / len(FACES)
        won, lost = (battles.award(state, phase, each)[0] for each in (side, 1 - side))
        return chance * self.expect_gain(won) + (1 - chance) * self.expect_gain(lost)
