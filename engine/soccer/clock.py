"""The match clock and the decision clock. Each decision adds its time to the match clock.

A roll and the move that follows are one decision, and so is a whole line-up.
"""

from engine.soccer.events import Decided
from engine.soccer.pitch import Side
from engine.soccer.state import Period, State, Time
from engine.tuples import replaced

SHORTEST_MS = 2_000
BOT_MS = 10_000
"""What a bot's decision counts for, and with `even_clock` everybody's."""


def length_ms(state: State) -> int:
    """Return the length of this period. An extra period is a third of a half."""
    half_ms = state.rules.half_ms
    return half_ms if state.time.period < Period.FIRST_EXTRA else half_ms // 3


def is_up(state: State) -> bool:
    return state.time.played_ms >= length_ms(state)


def left_ms(state: State) -> int | None:
    """Return the time left for the current decision, or None if there is no limit."""
    limit_ms = state.rules.move_ms
    return None if limit_ms is None else limit_ms - state.time.spent_ms


def running_ms(state: State, waited_ms: int) -> int:
    """Return the match clock with the time that the current decision has taken so far."""
    return state.time.played_ms + (0 if state.rules.even_clock else _spent_ms(state, waited_ms))


def spend(state: State, elapsed_ms: int | None) -> State:
    """Add a command's time to a decision that is not finished yet."""
    if not elapsed_ms:
        return state
    t, spent_ms = state.time, _spent_ms(state, elapsed_ms)
    return state.at(Time(t.period, t.played_ms, spent_ms, t.overrun, t.decisions, t.opener))


def charge(state: State, side: Side, elapsed_ms: int | None) -> tuple[State, Decided]:
    """Finish a decision: add its time to the match clock, and give the next to the partner."""
    t = state.time
    took_ms = BOT_MS if elapsed_ms is None else max(SHORTEST_MS, _spent_ms(state, elapsed_ms))
    played_ms = t.played_ms + (BOT_MS if state.rules.even_clock else took_ms)
    decisions = replaced(t.decisions, side, t.decisions[side] + 1)
    time = Time(t.period, played_ms, 0, t.overrun + is_up(state), decisions, t.opener)
    decided = Decided(state.seat(side), side, took_ms, t.period, time.played_ms, state.owner)
    return state.at(time), decided


def _spent_ms(state: State, elapsed_ms: int) -> int:
    spent_ms = state.time.spent_ms + max(0, elapsed_ms)
    return min(spent_ms, state.rules.move_ms or spent_ms)
