"""Each side's chance of winning, from the score, the clock and the expected goals.

The goals still to come are a Poisson count. Each goes to a side in proportion to those that it has
scored, plus `evenness`: nothing is known of the players, so a lead hints at the better one.
"""

from collections.abc import Iterator
from functools import cache, lru_cache
from math import fsum
from typing import TypeAlias

from attrs import frozen

from engine.soccer import clock, periods, spinner
from engine.soccer.phases import Over, ShootOut
from engine.soccer.pitch import AWAY, HOME
from engine.soccer.state import Period, State

Chances: TypeAlias = tuple[float, float]
"""Home's and Away's. What is left of 1 is the chance of a draw."""

_PENALTY = spinner.PENALTY.count(spinner.Sector.GOAL) / len(spinner.PENALTY)
_MOST_TO_COME = 20
"""The most goals that are expected. More would only take longer to say the same."""
_DECISIONS_ASSUMED = 10
"""The pace of a match is taken as if it had begun with so many decisions of a bot's length."""


@frozen
class Scoring:
    """The fitted parts."""

    goals_a_decision: float
    evenness: float

    def estimate_chances(self, state: State, gain: float) -> Chances:
        """`gain` is Home's expected goals from the position, and counts as the chance of one."""
        if isinstance(phase := state.phase, Over):
            return float(phase.winner == HOME), float(phase.winner == AWAY)
        if state.time.period is Period.SHOOT_OUT:
            chance = win_shoot_out(phase) if isinstance(phase, ShootOut) else 0.5
            return chance, 1 - chance
        (home, away), to_come = state.score, self.goals_a_decision * count_decisions_left(state)
        to_come, share = round(min(to_come, _MOST_TO_COME), 2), min(abs(gain), 0.9)
        as_it_is = _play_on(home, away, to_come, self.evenness)
        scored = _play_on(home + (gain > 0), away + (gain < 0), to_come, self.evenness)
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
def _play_on(home: int, away: int, to_come: float, evenness: float) -> Chances:
    """Return the chances that Home, and that Away, is ahead once the goals to come are in."""
    weights = [1.0]
    while len(weights) <= to_come or weights[-1] > 1e-4:
        weights.append(weights[-1] * to_come / len(weights))
    ends = [*zip(weights, _share_goals(home, away, evenness), strict=False)]
    wins, losses = (fsum(weight * ahead[side] for weight, ahead in ends) for side in (HOME, AWAY))
    return wins / fsum(weights), losses / fsum(weights)


def _share_goals(home: int, away: int, evenness: float) -> Iterator[Chances]:
    """Yield each side's chance to be ahead after no more goals, after one, and so on."""
    by_homes, total = {home: 1.0}, home + away
    while True:
        yield (
            fsum(chance for goals, chance in by_homes.items() if 2 * goals > total),
            fsum(chance for goals, chance in by_homes.items() if 2 * goals < total),
        )
        onward = dict.fromkeys(range(home, total - away + 2), 0.0)
        for goals, chance in by_homes.items():
            scores = (goals + evenness) / (total + 2 * evenness)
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
