"""The expert bot plays the command after which the fitted forecast expects the most goals.

It weighs every kick, and the `WIDTH` pawn moves that look best by rule of thumb. No clock limits
the search, so a seed repeats on any machine.
"""

from collections import Counter
from collections.abc import Sequence
from random import Random

from engine.soccer import clock, decisions, moves, odds, periods
from engine.soccer.bots import hard, normal
from engine.soccer.bots.common import ball_moves, best, pawn_targets
from engine.soccer.commands import Move, Order, Roll, Skip, StepKeeper
from engine.soccer.forecast.goals import Forecast, sign
from engine.soccer.phases import Decision, Kicking, Moving, Placing, Rolling, ToMove
from engine.soccer.pitch import BIT, SHOOTING, Square
from engine.soccer.state import State

WIDTH = 60
_TO_MARK, _TO_SHOOT, _SAME_PAWN = 0.05, 0.015, 0.006
"""What puts a move up the shortlist, and what each better move by its pawn takes off."""


def choose(state: State, rng: Random, forecast: Forecast, width: int = WIDTH) -> Order:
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
