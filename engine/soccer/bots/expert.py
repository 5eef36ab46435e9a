"""The expert bot plays the command after which the fitted forecast expects the most goals.

It weighs every kick, and the `WIDTH` pawn moves that look best by rule of thumb. Where the best
few are close, it searches them: through both sides' rolls after a kick, and one roll after a pawn's
move. No clock limits it, so a seed repeats on any machine.
"""

from collections import Counter
from collections.abc import Sequence
from heapq import nlargest
from random import Random

from engine.game import FACES
from engine.soccer import clock, decisions, kicks, moves, odds, periods
from engine.soccer.bots import hard, normal
from engine.soccer.bots.common import ball_moves, best, line_up, pawn_targets
from engine.soccer.commands import Move, Order, Roll, Skip, StepKeeper
from engine.soccer.forecast.fitted import FORECAST
from engine.soccer.forecast.goals import Forecast, sign
from engine.soccer.phases import (
    Decision,
    Kicking,
    LiningUp,
    Moving,
    Placing,
    Purpose,
    Rolling,
    RollingBall,
    ToMove,
)
from engine.soccer.pitch import BIT, SHOOTING, Square, squares_in
from engine.soccer.state import State
from engine.soccer.team import KEEPER

TO_KICK_OFF, TO_RECEIVE = "d2 c4 e5 e4 f4 b8 b7 d7 f8 e8 g8", "e2 c4 d6 e7 f4 b8 h8 a8 f7 c8 g8"
"""The formations that did best in short spells of play against `hard`."""
WIDTH, _WIDTH_IN_SEARCH, _SEARCHED = 80, 4, 5
_CLOSE, _TRUST_IN_SEARCH = 0.07, 0.7
"""The goals within which a command is searched, and the search's weight beside the forecast's."""
_CLEARLY_BETTER = 0.015
_TO_MARK, _TO_SHOOT, _SAME_PAWN = 0.05, 0.015, 0.006
"""What puts a move up the shortlist, and what each better move by its pawn takes off."""


def choose(state: State, rng: Random) -> Order:
    phase = state.phase
    if not isinstance(phase, Moving | Placing | Kicking):
        return choose_by_forecast(state, rng, FORECAST, WIDTH)
    candidates = [*list_candidates(state)]
    rng.shuffle(candidates)
    worths = dict(zip(candidates, weigh(state, candidates, FORECAST), strict=True))
    leaders = nlargest(_SEARCHED, candidates, key=worths.__getitem__)
    close = [one for one in leaders if worths[one] > worths[leaders[0]] - _CLOSE]
    rolls = 2 if isinstance(phase, Kicking) else 1

    def look_ahead(command: Order) -> float:
        searched = sign(phase.side) * search(_follow(state, command), rolls, FORECAST)
        return worths[command] + _TRUST_IN_SEARCH * (searched - worths[command])

    return max(close, key=look_ahead) if len(close) > 1 else close[0]


def _choose_keepers_step(state: State, phase: ToMove, forecast: Forecast) -> Order:
    """Roll, unless a step is clearly better.

    The side that leads a chase steps only onto the ball, or both sides might wait for ever.
    """
    ends = moves.keeper_targets(state, phase.side)
    if phase.purpose is Purpose.CHASE:
        ends &= BIT[state.ball]
    commands: list[Order] = [Roll(), *map(StepKeeper, squares_in(ends))]
    worths = weigh(state, commands, forecast)
    for number, command in enumerate(commands):
        if isinstance(command, StepKeeper) and command.end != state.ball:
            worths[number] -= _CLEARLY_BETTER
    return commands[worths.index(max(worths))]


def search(state: State, rolls: int, forecast: Forecast) -> float:
    """Return the lead that Home can expect, trying every face of so many rolls of one die."""
    phase = state.phase
    if rolls and isinstance(phase, ToMove) and not odds.keeper_reaches(state, phase.side):
        return search(_follow(state, Roll()), rolls, forecast)
    kicks_one_die = isinstance(phase, RollingBall) and state.carrier.number != KEEPER
    if not rolls or not (kicks_one_die or isinstance(phase, Rolling)):
        return forecast.expect_lead(state)
    leads: dict[Order, float] = {}
    total = 0.0
    for rolled, faces in _list_rolls(state):
        assert isinstance(rolled.phase, Moving | Kicking)
        candidates = list_candidates(rolled, _WIDTH_IN_SEARCH)
        worths = weigh(rolled, candidates, forecast)
        reply = candidates[worths.index(worth := max(worths))]
        if rolls == 1:
            leads[reply] = sign(rolled.phase.side) * worth
        elif reply not in leads:
            leads[reply] = search(_follow(rolled, reply), rolls - 1, forecast)
        total += faces * leads[reply]
    return total / len(FACES)


def _list_rolls(state: State) -> list[tuple[State, int]]:
    """List the states after a roll, and how many faces each stands for.

    In a chase or a closing down, one roll stands for all that miss the ball.
    """
    phase = state.phase
    if isinstance(phase, RollingBall):
        return [(kicks.roll(state, phase, pips)[0], 1) for pips in FACES]
    assert isinstance(phase, Rolling)
    hits = FACES if phase.purpose is Purpose.PLAY else odds.reach(state, phase.side).rolls
    faces = dict.fromkeys(hits, 1)
    if misses := [pips for pips in FACES if pips not in hits]:
        faces[misses[len(misses) // 2]] = len(misses)
    return [(state.then(Moving(phase.side, phase.purpose, pips)), n) for pips, n in faces.items()]


def choose_by_forecast(state: State, rng: Random, forecast: Forecast, width: int) -> Order:
    """Choose with no search, among at most `width` pawn moves."""
    match phase := state.phase:
        case LiningUp(side):
            return line_up(state, side, TO_KICK_OFF if side == state.owner else TO_RECEIVE)
        case ToMove():
            return _choose_keepers_step(state, phase, forecast)
        case Moving() | Placing() | Kicking():
            candidates = list_candidates(state, width)
            worths = dict(zip(candidates, weigh(state, candidates, forecast), strict=True))
            return best(candidates, worths.__getitem__, rng)
        case _:
            return normal.choose(state, rng)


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
