"""Each side's chance of winning, from the score, the clock and the expected goals.

The goals still to come are a Poisson count. Each goes to a side in proportion to those that it has
scored, plus its *credit*. Bots are credited by their levels. Nothing is known of people, so their
sides get a little each, and a lead hints at the better one.
"""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from math import fsum
from typing import Self, TypeAlias

from attrs import frozen

from engine.seats import Level
from engine.soccer import clock, periods, spinner
from engine.soccer.phases import Over, ShootOut
from engine.soccer.pitch import AWAY, HOME, SIDES
from engine.soccer.state import Period, State

Chances: TypeAlias = tuple[float, float]
"""Home's and Away's. What is left of 1 is the chance of a draw."""
Credits: TypeAlias = tuple[float, float]

FITTED = Level.EASY, Level.NORMAL, Level.HARD
_CREDIT_FOR_PEOPLE, _CREDIT_FOR_BOTS = 4, 100
"""The goals that the two sides' credits add up to. These are chosen, and not fitted."""
_PENALTY = spinner.PENALTY.count(spinner.Sector.GOAL) / len(spinner.PENALTY)
_MOST_TO_COME = 20
"""The most goals that are expected. More would only take longer to say the same."""
_DECISIONS_ASSUMED = 10
"""The pace of a match is taken as if it had begun with so many decisions of a bot's length."""


@frozen
class Scoring:
    """What is expected of a match's players before it starts."""

    goals_a_decision: float
    credited: Credits

    @classmethod
    def of(cls, levels: Sequence[Level | None], rates: Sequence[Sequence[float]]) -> Self:
        """`rates` are the goals for a decision that each level of `FITTED` scores against each.

        People are taken to score as often as `normal` and `hard`. The levels at the two ends of
        the ladder are as far from their neighbours as those are from `normal`.
        """
        ranks = [[*Level].index(level) for level in levels if level]
        if len(ranks) < len(levels):
            return cls(rates[1][2] + rates[2][1], (_CREDIT_FOR_PEOPLE / 2,) * 2)
        easy, hard = rates[0][1] / rates[1][0], rates[2][1] / rates[1][2]
        strengths = [(easy * easy, easy, 1, hard, hard * hard)[rank] for rank in ranks]
        share = fsum(strengths[HOME::2]) / fsum(strengths)
        home, away = (min(max(*ranks[side::2], 1), len(FITTED)) - 1 for side in SIDES)
        credited = _CREDIT_FOR_BOTS * share, _CREDIT_FOR_BOTS * (1 - share)
        return cls(rates[home][away] + rates[away][home], credited)

    def estimate_chances(self, state: State, gain: float) -> Chances:
        """`gain` is Home's expected goals from the position, and counts as the chance of one."""
        if isinstance(phase := state.phase, Over):
            return float(phase.winner == HOME), float(phase.winner == AWAY)
        if state.time.period is Period.SHOOT_OUT:
            chance = win_shoot_out(phase) if isinstance(phase, ShootOut) else 0.5
            return chance, 1 - chance
        (home, away), to_come = state.score, self.goals_a_decision * count_decisions_left(state)
        to_come, share = round(min(to_come, _MOST_TO_COME), 2), min(abs(gain), 0.9)
        as_it_is = _play_on(home, away, to_come, self.credited)
        scored = _play_on(home + (gain > 0), away + (gain < 0), to_come, self.credited)
        wins, losses = (a + share * (b - a) for a, b in zip(as_it_is, scored, strict=True))
        level = (1 - wins - losses) / 2 * state.rules.tiebreak
        return wins + level, losses + level


def count_decisions_left(state: State) -> float:
    """Estimate the decisions until full time, or the end of extra time, at the pace so far."""
    time, half_ms, length_ms = state.time, state.rules.half_ms, clock.length_ms(state)
    first_of_two = time.period in (Period.FIRST_HALF, Period.FIRST_EXTRA)
    left_ms = max(0, length_ms - time.played_ms) + first_of_two * length_ms
    gone_ms = min(time.period, 2) * half_ms + (time.period is Period.SECOND_EXTRA) * length_ms
    gone_ms += time.played_ms + _DECISIONS_ASSUMED * clock.BOT_MS
    pace_ms = gone_ms / (sum(time.decisions) + _DECISIONS_ASSUMED)
    return left_ms / pace_ms + 1


@lru_cache(maxsize=1024)
def _play_on(home: int, away: int, to_come: float, credited: Credits) -> Chances:
    """Return the chances that Home, and that Away, is ahead once the goals to come are in."""
    weights = [1.0]
    while len(weights) <= to_come or weights[-1] > 1e-4:
        weights.append(weights[-1] * to_come / len(weights))
    ends = [*zip(weights, _share_goals(home, away, credited), strict=False)]
    wins, losses = (fsum(weight * ahead[side] for weight, ahead in ends) for side in (HOME, AWAY))
    return wins / fsum(weights), losses / fsum(weights)


def _share_goals(home: int, away: int, credited: Credits) -> Iterator[Chances]:
    """Yield each side's chance to be ahead after no more goals, after one, and so on."""
    by_homes, total = {home: 1.0}, home + away
    while True:
        yield (
            fsum(chance for goals, chance in by_homes.items() if 2 * goals > total),
            fsum(chance for goals, chance in by_homes.items() if 2 * goals < total),
        )
        onward = dict.fromkeys(range(home, total - away + 2), 0.0)
        for goals, chance in by_homes.items():
            scores = (goals + credited[HOME]) / (total + credited[HOME] + credited[AWAY])
            onward[goals + 1] += chance * scores
            onward[goals] += chance * (1 - scores)
        by_homes, total = onward, total + 1


def win_shoot_out(phase: ShootOut) -> float:
    """Return Home's exact chance."""
    chance = _win_from(sum(phase.scored[::2]) - sum(phase.scored[1::2]), len(phase.scored))
    return chance if phase.first == HOME else 1 - chance


@cache
def _win_from(lead: int, taken: int) -> float:
    """Return the chance of the side that spins first. Sudden death favours neither."""
    if taken >= 2 * periods.SHOOT_OUT_ROUNDS and taken % 2 == 0:
        return 0.5 if lead == 0 else float(lead > 0)
    scored = _win_from(lead + (-1 if taken % 2 else 1), taken + 1)
    return _PENALTY * scored + (1 - _PENALTY) * _win_from(lead, taken + 1)
