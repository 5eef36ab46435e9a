"""A TV over 16 live tables, and a spectator who goes round them. It needs Linux.

The TV runs at 200×55 with animation, untouched. A move is timed from its command to the first
byte on a TV of 140×40 that is pinned to its table. A change of table is timed from the key to the
new players' names. The players' latency is that of `latency`, with and without a TV that also
follows their table, and stands for another machine by running at the lowest priority.
"""

import os
import select
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from threading import Event

from tests.benchmarks import latency
from tests.benchmarks.rows import Row, lower_priority, percentile, resident_mib
from tests.benchmarks.terminals import CODE, LARGE, Room, drain
from tests.benchmarks.tv_tables import name_player

TABLES, WARM_UP_S, MEASURE_S = 16, 10, 60
MOVES, ROUNDS, SLOWER = 20, 2, 4
HUGE = 200, 55
LOOK_S = 1.5
"""How long the spectator stays at each table."""


@contextmanager
def open_tables(room):
    command = sys.executable, "-m", "tests.benchmarks.tv_tables", room.folder(), TABLES
    with latency.running(*command) as tables:
        yield tables, latency.word_after(tables, "at")


def read_cpu_s(pid):
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def measure_load():
    with Room() as room, open_tables(room) as (_, address):
        tv = room.sideline("tv", address, "--code", CODE, size=HUGE).see("LIVE")
        drain([tv], WARM_UP_S, WARM_UP_S)
        started, before_s = time.monotonic(), read_cpu_s(tv.process.pid)
        drain([tv], MEASURE_S, MEASURE_S)
        share = (read_cpu_s(tv.process.pid) - before_s) / (time.monotonic() - started)
        return 100 * share, resident_mib(tv.process.pid, "VmHWM")


def time_moves():
    with Room() as room, open_tables(room) as (tables, address):
        tv = room.sideline("tv", address, "--code", CODE, size=LARGE).see("LIVE")
        drain([tv], WARM_UP_S, WARM_UP_S)
        tv.send("zw")  # From the tiles, the next view is the first match.
        tv.see("PINNED").see(name_player(0)).see("'s turn")
        for _ in range(MOVES):
            drain([tv], 0.6)
            print(file=tables.stdin, flush=True)
            assert select.select([tv], [], [], 10)[0]
            shown_ns = time.monotonic_ns()
            yield (shown_ns - int(latency.word_after(tables, "sent"))) / 1e6


def time_changes():
    with Room() as room, open_tables(room) as (_, address):
        fan = room.sideline("watch", address, "--code", CODE, size=LARGE)
        fan.see("Enter watches").press("\r", "w Next")
        for number in range(1, TABLES):
            drain([fan], LOOK_S, LOOK_S)
            fan.forget()
            started = time.perf_counter()
            os.write(fan.fileno(), b"w")
            fan.await_bytes(name_player(number).encode())
            yield 1000 * (time.perf_counter() - started)


def time_players(party, *, with_tv):
    with ThreadPoolExecutor(1) as reader, Room() as screens:
        over = Event()

        def watch(tv):
            while not over.is_set():
                drain([tv], 0.2, 0.2)
                tv.forget()

        def start_tv(address):
            tv = screens.sideline("tv", address, party, "--code", CODE, size=HUGE)
            lower_priority(tv.process.pid)
            drain([tv.see("LIVE")], WARM_UP_S, WARM_UP_S)
            reader.submit(watch, tv)

        try:
            return latency.sideline("soccer", 0, SLOWER, start_tv if with_tv else lambda _: None)[0]
        finally:
            over.set()
            reader.shutdown()


def measure():
    work = f"A TV over {TABLES} live tables"
    share, mib = measure_load()
    yield Row(f"{work}: processor", share, "% of a core", at_most=15)
    yield Row(f"{work}: peak memory", mib, "MiB", at_most=120)
    yield Row(f"{work}: a move, until it shows; the slowest", max(time_moves()), "ms", at_most=500)
    changes = [*time_changes()]
    yield Row("Changing tables: median", median(changes), "ms", at_most=200)
    yield Row("Changing tables: 90th percentile", percentile(changes, 0.9), "ms", at_most=200)
    delays = {False: [], True: []}
    with Room() as room, open_tables(room) as (_, party):
        for with_tv in [False, True] * ROUNDS:
            delays[with_tv] += time_players(party, with_tv=with_tv)
    watched, alone = median(delays[True]), median(delays[False])
    yield Row(
        f"{work}: the players' latency, median", watched, "ms", "with no TV", alone, at_most=1.1
    )
