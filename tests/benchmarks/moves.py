"""Two people play by their keys, with the default settings: the delay, the bytes and the memory.

A bare Textual app of the same size answers a key after each move. A move's bytes are all that the
busier of the two terminals is sent, from the first key that points until its animation is over.
They are compared with what Textual itself sends, with the mirror (`ScreenDiff`) turned off.
"""

from itertools import cycle, islice, product
from operator import add
from statistics import mean, median

from tests.benchmarks.latency import boardgame_io
from tests.benchmarks.rows import Row, resident_mib
from tests.benchmarks.terminals import GAMES, LARGE, QUIET_S, SIZES, SMALL, Room, Table, drain

MOVES = 19
KEYS = {"trivia": "\rj\r", "soccer": "\rm\r\t", "skate": "\rl\r"}
"""Tried in turn, until one gives a command. The others only point."""
UNANSWERED_S = 0.15
STILL_S = 0.8
"""Longer than an animation holds one picture, and shorter than a clock's tick."""
MAX_KB = {(SMALL, True): 12, (LARGE, True): 40, (SMALL, False): 5, (LARGE, False): 16}
"""For a move, by the terminal's size and whether animation is on."""


def move(table, keys, *, animation):
    """The milliseconds until the other terminal changes, and the bytes."""
    before, sent = table.position, [0, 0]
    mover, other = table.screens[before.actor], table.screens[1 - before.actor]
    for key in islice(cycle(keys), 4 * len(keys)):
        delay_ms = other.ms_until_change(key, at=mover, within_s=UNANSWERED_S)
        sent = [*map(add, sent, drain(table.screens))]
        if table.position.commands > before.commands:
            rest = drain(table.screens, STILL_S if animation else QUIET_S, longest_s=6)
            return delay_ms or 1000 * UNANSWERED_S, max(map(add, sent, rest))
    raise AssertionError(f"no key gives a command at:\n{mover.see('').text}")


def play(game, size, *, animation, module="tui"):
    """Each move's delay, its bytes and the bare app's delay, and then the peak memory."""
    with Room(module, animation=animation) as room:
        bare, table = room.bare_app(size).see("Press a key"), Table(room, game, size=size).start()
        drain(table.screens, STILL_S, longest_s=6)
        moves = []
        while len(moves) < MOVES and not table.position.finished:
            made = move(table, KEYS[game], animation=animation)
            moves.append((*made, bare.ms_until_change("x")))
            drain([bare], 0.02)
        peak = max(resident_mib(screen.process.pid, "VmHWM") for screen in table.screens)
        return *zip(*moves, strict=True), peak


def measure():
    peaks = []
    for game, size, animation in product(GAMES, SIZES, (True, False)):
        delays, sizes, bare, peak = play(game, size, animation=animation)
        peaks.append(peak)
        where = f"{game}, {size[0]}×{size[1]}"
        if animation:
            work = f"A key, until the other player's terminal changes: {where}"
            yield Row(work, median(delays), "ms", "a bare Textual app", median(bare), at_most=5)
        work = f"Written to the terminal for a move: {where}{', no animation' * (not animation)}"
        yield Row(work, mean(sizes) / 1000, "KB", at_most=MAX_KB[size, animation])
        if animation and size == LARGE:
            unmirrored = play(game, size, animation=True, module="tests.benchmarks.unmirrored")[1]
            ours, theirs = mean(sizes) / 1000, mean(unmirrored) / 1000
            yield Row(work, ours, "KB", "with the mirror off", theirs, at_most=0.5)
    work, (_, theirs) = "A peer's peak memory, with its screen", boardgame_io()
    yield Row(work, max(peaks), "MiB", "boardgame.io's server", theirs, at_most=1)
