"""The course of a match: the toss, two halves, extra time and the shoot-out."""

from attrs import evolve

from engine.game import after
from engine.soccer import kickoff, spinner
from engine.soccer.events import (
    Die,
    Ended,
    PeriodEnded,
    PeriodStarted,
    Rolled,
    ShootOutSpun,
    Tossed,
)
from engine.soccer.phases import (
    Ending,
    LiningUp,
    Over,
    Placing,
    RollingBall,
    ShootOut,
    ToMove,
    Toss,
)
from engine.soccer.pitch import AWAY, HOME, Side
from engine.soccer.state import Next, Period, State, Time

MOST_OVERRUN = 20
SHOOT_OUT_ROUNDS = 5
_NEW_DECISIONS = (LiningUp, ToMove, RollingBall, Placing)


def toss(state: State, phase: Toss, pips: int) -> Next:
    """Take a roll of the toss. The lower roll goes first, and a tie is rolled again."""
    if phase.home_roll is None:
        return state.then(Toss(pips)), (Rolled(state.seat(HOME), HOME, pips, Die.TOSS),)
    rolled, rolls = Rolled(state.seat(AWAY), AWAY, pips, Die.TOSS), (phase.home_roll, pips)
    if phase.home_roll == pips:
        return state.then(Toss()), (rolled, Tossed(rolls, None))
    first = rolls.index(min(rolls))
    state = state.at(evolve(state.time, opener=first))
    return after(rolled, Tossed(rolls, first), then=_begin(state, first))


def _begin(state: State, side: Side) -> Next:
    started = PeriodStarted(state.time.period)
    if state.time.period is Period.SHOOT_OUT:
        return state.then(ShootOut(side)), (started,)
    return after(started, then=kickoff.call(state, side))


def end_period(state: State) -> Next:
    time, (home, away) = state.time, state.score
    ended = PeriodEnded(time.period, state.score)
    onward = state.at(Time(Period(time.period + 1), decisions=time.decisions, opener=time.opener))
    if time.period in (Period.FIRST_HALF, Period.FIRST_EXTRA):
        return after(ended, then=_begin(onward, 1 - time.opener))
    if home == away and state.rules.tiebreak:
        return onward.then(Toss()), (ended,)
    winner = None if home == away else HOME if home > away else AWAY
    return after(ended, then=end_match(state, winner, Ending.FULL_TIME))


def limit_overrun(step: Next) -> Next:
    """However long an attack lasts, the period ends 20 decisions after time was up.

    What the last of them set going is settled first: a battle, a card, a shot.
    """
    state, events = step
    if state.time.overrun >= MOST_OVERRUN and isinstance(state.phase, _NEW_DECISIONS):
        return after(*events, then=end_period(state))
    return step


def end_match(state: State, winner: Side | None, ending: Ending) -> Next:
    return state.then(Over(winner, ending)), (Ended(winner, state.score, ending),)


def shoot_out(state: State, phase: ShootOut, index: int) -> Next:
    """Five rounds and then sudden death, until one side cannot be caught."""
    side = (phase.first + len(phase.scored)) % 2
    scored = (*phase.scored, spinner.PENALTY[index] is spinner.Sector.GOAL)
    taken = scored[phase.first :: 2], scored[1 - phase.first :: 2]
    tally = sum(taken[HOME]), sum(taken[AWAY])
    spun = ShootOutSpun(side, index, scored[-1], tally)
    rounds = max(SHOOT_OUT_ROUNDS, *map(len, taken))
    for leader, chaser in (HOME, AWAY), (AWAY, HOME):
        if tally[leader] > tally[chaser] + rounds - len(taken[chaser]):
            return after(spun, then=end_match(state, leader, Ending.SHOOT_OUT))
    return state.then(ShootOut(phase.first, scored)), (spun,)
