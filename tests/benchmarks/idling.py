"""The share of a core that a peer takes while nobody does anything: the busier of a table's two.

All the tables idle at once, and the time is the kernel's count for all of a peer's threads.
"""

import time
from pathlib import Path

from tests.benchmarks.rows import Row
from tests.benchmarks.terminals import LARGE, Room, Table, drain
from tui.app.app import WARNING_S

IDLE_S = 10
STANDSTILLS = {
    "lobby": ("trivia",),
    "match of trivia": ("trivia",),
    "match of soccer, with its clock running": ("soccer",),
    "match of skate": ("skate",),
}


def core_seconds(screen):
    threads = Path(f"/proc/{screen.process.pid}/task").glob("*/schedstat")
    return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9


def measure():
    with Room() as room:
        tables = {name: Table(room, *game, size=LARGE) for name, game in STANDSTILLS.items()}
        for name, table in tables.items():
            if name != "lobby":
                table.start()
        screens = [screen for table in tables.values() for screen in table.screens]
        drain(screens, quiet_s=WARNING_S, longest_s=WARNING_S)  # That the code is a chosen one.
        drain(screens)
        before, started = {screen: core_seconds(screen) for screen in screens}, time.monotonic()
        sent = drain(screens, quiet_s=IDLE_S, longest_s=IDLE_S)
        seconds = time.monotonic() - started
        used = {screen: core_seconds(screen) - before[screen] for screen in screens}
    for name, table in tables.items():
        ticked = any(sent[screens.index(screen)] for screen in table.screens)
        assert ticked == ("clock" in name), f"only a clock writes to an idle terminal: {name}"
        share = 100 * max(used[screen] for screen in table.screens) / seconds
        yield Row(f"An idle {name}", share, "% of a core", at_most=2)
