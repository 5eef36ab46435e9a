"""A command, until another process has applied it: beside boardgame.io, and with 100 spectators.

Each side has two client processes on loopback, which move in turn after a pause of 5 to 25 ms.
Sideline plays each game as often, with the `easy` bot's choices. Its time includes signing, the
sync to disk, CURVE, and checking and storing the entry. A roll or a trivia answer also needs an
entry by the other peer, so those have their own row, which runs until the giver has the outcome.

The spectators all hang on one player. They share this machine's cores, so they run at the lowest
priority, and for their rows the pauses are eight times as long.
"""

import os
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from engine import GAMES
from tests.benchmarks.rows import Row, percentile, resident_mib

COMMANDS, WARM_UP, ROUNDS = 400, 40, 6
SPECTATORS, CROWDS, SLOWER = 100, 2, 8
NODE = ("node", Path(__file__).with_name("boardgame.js"))
PEER = (sys.executable, "-m", "tests.benchmarks.latency_peer")
_NODE_PATH = Path(sys.prefix, "boardgame", "node_modules")


@contextmanager
def running(*command):
    environment = os.environ | {"NODE_PATH": str(_NODE_PATH), "NODE_ENV": "production"}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([*map(str, command)], env=environment, **pipes) as process:
        try:
            yield process
        finally:
            process.kill()


def word_after(process, first):
    return next(line for line in process.stdout if line.startswith(first)).split()[-1]


def delays_ms(outputs, first="sent", last="got"):
    times = {
        (what, int(n)): int(at) for what, n, at in (line for line in outputs if len(line) == 3)
    }
    timed = (n for what, n in times if what == first and (last, n) in times and n > WARM_UP)
    return [(times[last, n] - times[first, n]) / 1e6 for n in timed]


def output_of(processes):
    texts = [process.communicate(timeout=120)[0] for process in processes]
    return [line.split() for text in texts for line in text.splitlines()]


def boardgame_io():
    with ExitStack() as stack:
        server = stack.enter_context(running(*NODE, "server"))
        port = word_after(server, "port")
        clients = [stack.enter_context(running(*NODE, "client", port, n, COMMANDS)) for n in "01"]
        return delays_ms(output_of(clients)), resident_mib(server.pid, "VmHWM")


def sideline(game, spectators=0, slower=1, on_open=lambda address: None):
    """The logs go beside the checkout, since the system's temporary folder may be in memory."""
    with ExitStack() as stack:
        home = stack.enter_context(TemporaryDirectory(dir=sys.prefix))
        host = stack.enter_context(running(*PEER, "host", game, home, COMMANDS, slower))
        address = word_after(host, "at")
        on_open(address)
        crowd = (*PEER, "watch", game, home, spectators // CROWDS, slower, address)
        crowds = [stack.enter_context(running(*crowd)) for _ in range(CROWDS if spectators else 0)]
        for process in crowds:
            word_after(process, "watching")
        guest = stack.enter_context(running(*PEER, "join", game, home, COMMANDS, slower, address))
        output = output_of([host, guest])
        assert all(int(entries) > COMMANDS for _, entries in output_of(crowds)), (
            "spectators fell behind"
        )
        peak = max(float(line[1]) for line in output if line[0] == "peak")
        return delays_ms(output), delays_ms(output, "asked", "settled"), peak


def measure():
    ours, rolls, theirs, our_mib, their_mib = [], [], [], [], []
    for game in islice(cycle(GAMES), ROUNDS):
        their_delays, their_peak = boardgame_io()
        delays, round_trips, peak = sideline(game)
        theirs += their_delays
        ours += delays
        rolls += round_trips
        their_mib.append(their_peak)
        our_mib.append(peak)
    work = "A command, until another process has applied it"
    yield Row(f"{work}: median", median(ours), "ms", "boardgame.io", median(theirs), at_most=1.2)
    tails = percentile(ours, 0.99), percentile(theirs, 0.99)
    yield Row(f"{work}: 99th percentile", tails[0], "ms", "boardgame.io", tails[1], at_most=1.5)
    work = "A roll or an answer, until its outcome is back"
    yield Row(f"{work}: median", median(rolls), "ms", at_most=10)
    yield Row(f"{work}: 99th percentile", percentile(rolls, 0.99), "ms", at_most=20)
    unwatched, watched = (sideline("soccer", crowd, SLOWER)[0] for crowd in (0, SPECTATORS))
    work = f"A command with {SPECTATORS} spectators at the lowest priority, in slow play: median"
    yield Row(work, median(watched), "ms", "with none", median(unwatched), at_most=2)
    beside = "boardgame.io's server"
    yield Row(
        "A peer's peak memory, with no screen",
        max(our_mib),
        "MiB",
        beside,
        min(their_mib),
        at_most=1,
    )
