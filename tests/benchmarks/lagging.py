"""How far a terminal on a slow link falls behind two bots that play fast, at 140×40.

The link takes whatever is written at once, as SSH and TCP do, and delivers it at a fixed rate. The
terminal answers a status query when it gets that far. Beside it is one that never answers.
"""

import os
import select
import time
from collections import deque

from tests.benchmarks.rows import Row
from tests.benchmarks.terminals import LARGE, Room
from tui.terminal.flow_control import STATUS_ANSWER, STATUS_QUERY

KBIT_PER_S = 24
PLAY_S, PACE_S = 15, 0.2
MAX_LAG_S = 3


def measure_lag_s(game, *, answers):
    """The longest time that anything written in the second half of the run spends on the link."""
    with Room() as room:
        flags = "--players", "bot,bot", "--pace", PACE_S, "--seed", 1
        terminal = room.sideline("play", game, *flags, size=LARGE)
        assert select.select([terminal], [], [], 30)[0]
        started = free_at = time.monotonic()
        queries, lags = deque(), []
        while (now := time.monotonic()) < started + PLAY_S:
            while queries and queries[0] <= now:
                queries.popleft()
                os.write(terminal.fileno(), STATUS_ANSWER.encode() * answers)
            if select.select([terminal], [], [], 0.01)[0]:
                data, now = terminal.take(), time.monotonic()
                free_at = max(free_at, now) + len(data) * 8 / 1000 / KBIT_PER_S
                queries.extend([free_at] * data.count(STATUS_QUERY.encode()))
                if now > started + PLAY_S / 2:
                    lags.append(free_at - now)
        assert lags, "the match has stopped"
        return max(lags)


def measure(game="soccer"):
    ours, unanswered = (measure_lag_s(game, answers=answers) for answers in (True, False))
    work = f"Behind fast play at {KBIT_PER_S} kbit/s (with no answers: {unanswered:.0f} s)"
    yield Row(work, ours, "s", at_most=MAX_LAG_S)
