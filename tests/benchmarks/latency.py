"""A command, until another process has applied it: beside boardgame.io, and with 100 spectators.

Each side has two client processes on loopback, which move in turn after a pause of 5 to 25 ms.
Sideline's time includes signing, the sync to disk, CURVE, checking and storing the entry, and the
receiver's own witness entry where one is due. The spectators all hang on one player, and share this
machine's cores: for those two rows the pauses are eight times as long, so that they can keep up.
"""

import os
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from tests.benchmarks.rows import Row, percentile, resident_mib

COMMANDS, WARM_UP, ROUNDS = 400, 40, 5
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


def delays_ms(outputs):
    times = {
        (what, int(n)): int(at) for what, n, at in (line for line in outputs if len(line) == 3)
    }
    sent = sorted(n for what, n in times if what == "sent" and ("got", n) in times)
    assert len(sent) > 0.9 * COMMANDS
    return [(times["got", n] - times["sent", n]) / 1e6 for n in sent[WARM_UP:]]


def output_of(processes):
    texts = [process.communicate(timeout=120)[0] for process in processes]
    return [line.split() for text in texts for line in text.splitlines()]


def boardgame_io():
    with ExitStack() as stack:
        server = stack.enter_context(running(*NODE, "server"))
        port = word_after(server, "port")
        clients = [stack.enter_context(running(*NODE, "client", port, n, COMMANDS)) for n in "01"]
        return delays_ms(output_of(clients)), resident_mib(server.pid, "VmHWM")


def sideline(spectators=0, slower=1, on_open=lambda address: None):
    """The logs go beside the checkout, since the system's temporary folder may be in memory."""
    with ExitStack() as stack:
        home = stack.enter_context(TemporaryDirectory(dir=sys.prefix))
        host = stack.enter_context(running(*PEER, "host", home, COMMANDS, slower))
        address = word_after(host, "at")
        on_open(address)
        crowd = (*PEER, "watch", home, spectators // CROWDS, slower, address)
        crowds = [stack.enter_context(running(*crowd)) for _ in range(CROWDS if spectators else 0)]
        for process in crowds:
            word_after(process, "watching")
        guest = stack.enter_context(running(*PEER, "join", home, COMMANDS, slower, address))
        output = output_of([host, guest])
        assert all(int(entries) > COMMANDS for _, entries in output_of(crowds)), (
            "spectators fell behind"
        )
        return delays_ms(output), max(float(line[1]) for line in output if line[0] == "peak")


def measure():
    ours, theirs, our_mib, their_mib = [], [], [], []
    for _ in range(ROUNDS):
        for delays, peaks, run in [(theirs, their_mib, boardgame_io), (ours, our_mib, sideline)]:
            more, peak = run()
            delays += more
            peaks.append(peak)
    (unwatched, _), (watched, _) = sideline(0, SLOWER), sideline(SPECTATORS, SLOWER)
    work = "A command, until another process has applied it"
    yield Row(f"{work}: median", median(ours), "ms", "boardgame.io", median(theirs), at_most=2.5)
    tails = percentile(ours, 0.99), percentile(theirs, 0.99)
    yield Row(f"{work}: 99th percentile", tails[0], "ms", "boardgame.io", tails[1], at_most=1.5)
    work = f"The same with {SPECTATORS} spectators: median"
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
