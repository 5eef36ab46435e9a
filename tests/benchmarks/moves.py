"""Two people play by their keys, with the default settings: the delay, the bytes and the memory.

A bare Textual app of the same size answers a key after each move. A move's bytes are all that the
busier of the two terminals is sent until both are quiet, so they include the animation. The
full repaint beside them, the mean of a few positions, is as Textual writes it; Sideline's own,
which is terser, is given too.
"""

import sys
from itertools import cycle, islice
from statistics import mean, median

from tests.benchmarks.latency import boardgame_io
from tests.benchmarks.rows import Row, resident_mib
from tests.benchmarks.terminals import CODE, GAMES, SIZES, Room, Table, drain

MOVES, REPAINTS = 19, 4
KEYS = {"trivia": "\rj\r", "soccer": "i\r ", "skate": "\rl\r"}
"""Tried in turn, until one gives a command. The others only point."""
UNANSWERED_S = 0.15
UNSHORTENED = (
    "import tui; from tui.terminal.screen_diff import ScreenDiff; "
    "ScreenDiff.shorten = lambda _, all, hold: all; tui.main()"
)


def move(table, keys):
    """The milliseconds until the other terminal changes, and the bytes."""
    before = table.position
    mover, other = table.screens[before.actor], table.screens[1 - before.actor]
    for key in islice(cycle(keys), 4 * len(keys)):
        delay_ms = other.ms_until_change(key, at=mover, within_s=UNANSWERED_S)
        size = max(drain(table.screens))
        if table.position.commands > before.commands:
            return delay_ms or 1000 * UNANSWERED_S, size
    raise AssertionError(f"no key gives a command at:\n{mover.see('').text}")


def play(game, size):
    with Room() as room:
        bare, table = room.bare_app(size).see("Press a key"), Table(room, game, size=size).start()
        moves = []
        for _ in range(MOVES):
            moves.append((*move(table, KEYS[game]), bare.ms_until_change("x")))
            drain([bare], 0.02)
        peak = max(resident_mib(screen.process.pid, "VmHWM") for screen in table.screens)
        watch = [sys.executable, "-c", UNSHORTENED, "watch", table.address, "--code", CODE]
        watcher = room.start(watch, size, SIDELINE_HOME=str(room.folder())).see("Talk")
        repaints = []
        while len(repaints) < REPAINTS and not table.position.finished:
            repaints.append((watcher.full_repaint(), table.screens[0].full_repaint()))
            move(table, KEYS[game])
        return *zip(*moves, strict=True), map(mean, zip(*repaints, strict=True)), peak


def measure():
    peaks = []
    for game in GAMES:
        for size in SIZES:
            delays, sizes, bare, (full, terse), peak = play(game, size)
            peaks.append(peak)
            where = f"{game}, {size[0]}×{size[1]}"
            work = f"A key, until the other player's terminal changes: {where}"
            yield Row(work, median(delays), "ms", "a bare Textual app", median(bare), at_most=5)
            work = f"Written to the terminal for a move: {where}"
            beside = f"a full repaint (Sideline's: {terse:,.0f}), as Textual writes it"
            yield Row(work, mean(sizes), "bytes", beside, full, at_most=0.333)
    work, (_, theirs) = "A peer's peak memory, with its screen", boardgame_io()
    yield Row(work, max(peaks), "MiB", "boardgame.io's server", theirs, at_most=1)
