"""Start to first screen, by the wall clock: from starting Python until the menu has come."""

import time
from statistics import median

from tests.benchmarks.rows import Row
from tests.benchmarks.terminals import Room

RUNS = 11


def start_ms(start, last_words):
    with Room() as room:
        started = time.perf_counter()
        start(room).await_bytes(last_words)
        return 1000 * (time.perf_counter() - started)


def measure():
    runs = [
        (start_ms(Room.sideline, b"Quit"), start_ms(Room.bare_app, b"Press a key"))
        for _ in range(1 + RUNS)
    ]
    ours, bare = map(median, zip(*runs[1:], strict=True))  # The first may have cached bytecode.
    yield Row("Start to first screen", ours, "ms", "a bare Textual app", bare, at_most=1.5)
