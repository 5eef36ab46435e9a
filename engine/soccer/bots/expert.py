"""The expert bot plays the command after which the fitted forecast expects the most goals.

It weighs every kick, and the `WIDTH` pawn moves that look best by rule of thumb. So many moves are
apt to find the forecast's blind spots, so the best few get a second opinion from the hard bot, and
the best of those a search of the kick that follows. No clock limits it, so a seed repeats on any
machine.
"""

from collections import Counter
from collections.abc import Sequence
from heapq import nlargest
from math import fsum
from random import Random

from engine.game import FACES
from engine.soccer import clock, decisions, kicks, moves, odds, periods
from engine.soccer.bots import hard, normal
from engine.soccer.bots.common import ball_moves, best, pawn_targets
from engine.soccer.bots.outlook import Outlook
from engine.soccer.commands import Move, Order, Place, Roll, Skip, StepKeeper
from engine.soccer.forecast.goals import Forecast, sign
from engine.soccer.phases import Decision, Kicking, Moving, Placing, Rolling, RollingBall, ToMove
from engine.soccer.pitch import BIT, SHOOTING, Square
from engine.soccer.state import State
from engine.soccer.team import KEEPER

WIDTH, _RATED, _SEARCHED = 80, 10, 3
_SECOND_OPINION, _TRUST_IN_SEARCH = 0.3, 0.7
_TO_MARK, _TO_SHOOT, _SAME_PAWN = 0.05, 0.015, 0.006
"""What puts a move up the shortlist, and what each better move by its pawn takes off."""


def choose(state: State, rng: Random, forecast: Forecast) -> Order:
    phase = state.phase
    if not isinstance(phase, Moving | Placing) or len(candidates := list_candidates(state)) < 2:
        return choose_by_forecast(state, rng, forecast, WIDTH)
    worths = dict(zip(candidates, weigh(state, candidates, forecast), strict=True))
    outlook = Outlook.of(state, follows_passes=True).deeper()

    def add_second_opinion(move: Order) -> float:
        assert isinstance(move, Move | Place)
        rating = hard.rate_move(state, phase, outlook, move.start, move.end)
        return worths[move] + _SECOND_OPINION * rating

    rated = {move: add_second_opinion(move) for move in _take_best(worths, _RATED)}
    finalists = _take_best(rated, _SEARCHED)
    return best(finalists, lambda move: rated[move] + _search_kick(state, move, forecast), rng)


def _take_best(worths: dict[Order, float], count: int) -> list[Order]:
    return nlargest(count, worths, key=worths.__getitem__)


def _search_kick(state: State, move: Order, forecast: Forecast) -> float:
    """Return what a move gains on its forecast when the kick after it is tried with every roll."""
    state = _follow(state, move)
    phase = state.phase
    if not isinstance(phase, RollingBall) or state.carrier.number == KEEPER:
        return 0
    kicking = [kicks.roll(state, phase, pips)[0] for pips in FACES]
    searched = fsum(max(weigh(one, list_candidates(one), forecast)) for one in kicking) / len(FACES)
    return _TRUST_IN_SEARCH * (searched - sign(phase.side) * forecast.expect_lead(state))


def choose_by_forecast(state: State, rng: Random, forecast: Forecast, width: int) -> Order:
    """Choose with no second opinion. Where there is nothing to weigh, play as `hard` does."""
    candidates = list_candidates(state, width)
    if len(candidates) < 2 and not isinstance(state.phase, Moving):
        return hard.choose(state, rng)
    worths = dict(zip(candidates, weigh(state, candidates, forecast), strict=True))
    return best(candidates, worths.__getitem__, rng)


def list_candidates(state: State, width: int = WIDTH) -> Sequence[Order]:
    """List the commands that are worth weighing. A line-up has none."""
    match phase := state.phase:
        case ToMove(side):
            return (
                [Roll(), StepKeeper(state.ball)] if odds.keeper_reaches(state, side) else [Roll()]
            )
        case Moving() | Placing():
            shortlist = _rank_moves(state, phase)[:width]
            return [normal.order(phase, *move) for move in shortlist] or [Skip()]
        case Kicking():
            return ball_moves(state, phase)
        case _:
            return ()


def _rank_moves(state: State, phase: Moving | Placing) -> list[tuple[Square, Square]]:
    """List the moves onto the ball, or else all by rule of thumb, spread over the pawns."""
    side, ball = phase.side, state.ball
    if normal.is_for_the_ball(phase):
        found = pawn_targets(state, phase)
        if onto_the_ball := [(start, ball) for start, ends in found.items() if ends & BIT[ball]]:
            return onto_the_ball
    threats, aims = state.teams[1 - side].mask & SHOOTING[side], SHOOTING[1 - side]
    weighed = [
        (
            worth + _TO_MARK * (BIT[end] & threats > 0) + _TO_SHOOT * (BIT[end] & aims > 0),
            start,
            end,
        )
        for worth, start, end in normal.weigh(state, phase, hard.BEST_ROWS)
    ]
    taken: Counter[Square] = Counter()
    ranked = []
    for worth, start, end in sorted(weighed, reverse=True):
        ranked.append((worth - _SAME_PAWN * taken[start], start, end))
        taken[start] += 1
    return [(start, end) for _, start, end in sorted(ranked, reverse=True)]


def weigh(state: State, commands: Sequence[Order], forecast: Forecast) -> list[float]:
    """List the lead that the acting side can expect after each of these legal commands."""
    phase = state.phase
    assert isinstance(phase, Decision)
    charged = clock.charge(state, phase.side, None)[0]
    results = (_follow(state if isinstance(one, Roll) else charged, one) for one in commands)
    return [sign(phase.side) * forecast.expect_lead(result) for result in results]


def _follow(state: State, command: Order) -> State:
    """Apply a legal command. Most are pawn moves, which need neither a check nor their path."""
    phase = state.phase
    if isinstance(phase, ToMove) and isinstance(command, Roll):
        return state.then(Rolling(phase.side, phase.purpose))
    if isinstance(phase, Moving) and isinstance(command, Move):
        pawn, path = state.teams[phase.side].pawn_on(command.start), (command.end,)
        step = moves.call_crossing(state, pawn, path) or moves.arrive(
            state, phase.purpose, pawn, path
        )
    else:
        step = decisions.decide(state, command)
    return periods.limit_overrun(step)[0]
