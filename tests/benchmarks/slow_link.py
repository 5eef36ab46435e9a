"""Six real processes share 1 Mbit/s: from the last one's code until they all have the match.

The link is the loopback of a network namespace, behind `tc`, so it needs root. The game is trivia
with the built-in deck.
"""

import time
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.benchmarks.rows import Row
from tests.e2e.lan import private_lan
from tests.e2e.process import Sideline

SEATS = 6


def time_start(sideline, machine, *table):
    """Fill a table, and return the seconds from the last join until all play, and the peers."""
    machine.throttle("lo", "1mbit")
    listen = ("--listen", "127.0.0.1:0")
    opener = sideline("host", *table, *listen, **machine.manner)
    address, code = opener.expect("listening:"), opener.expect("code:")
    names = (f"Guest {number}" for number in range(1, SEATS))
    joiners = [sideline("join", address, "--name", n, *listen, **machine.manner) for n in names]
    for joiner in joiners:
        joiner.expect("? What is the table's join code?")
    for joiner in joiners[:-1]:
        joiner.type(code)
        joiner.expect("seated:")
    started = time.perf_counter()
    joiners[-1].type(code)
    for joiner in joiners:
        joiner.expect("- Options:")
    return time.perf_counter() - started, [opener, *joiners]


def measure():
    with ExitStack() as stack:
        (machine,) = stack.enter_context(private_lan()).machines(1)

        def sideline(*arguments, **manner):
            home = stack.enter_context(TemporaryDirectory())
            process = Sideline(*arguments, home=Path(home), **manner)
            stack.callback(process.dispose)
            return process

        seconds, _ = time_start(sideline, machine, "trivia", "--seats", SEATS)
    yield Row("Six seats start trivia, sharing 1 Mbit/s", seconds, "s", at_most=15)
