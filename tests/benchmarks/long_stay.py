"""A guest's own memory after 100 matches against a bot, beside that after their first.

They play the games in turn, each with four rematches, and concede each match after a few moves.
"""

import time
from itertools import cycle, islice

from tests.benchmarks.moves import KEYS
from tests.benchmarks.rows import Row, resident_mib
from tests.benchmarks.terminals import GAMES, Room
from tests.tui.server.guests import HOME, Party

MATCHES, IN_A_ROW, PRESSES = 100, 5, 4
KEY_GAP_S = 0.3


def play_briefly(guest, game):
    guest.until(lambda: "Talk" in guest.text and "Rematch" not in guest.text)
    for key in islice(cycle(KEYS[game]), PRESSES):
        time.sleep(KEY_GAP_S)
        guest.send(key)
    guest.press("q", "Concede").press("x", "concede?").press("y", "Rematch")


def list_memory_mib(matches=MATCHES):
    """Yield the resident memory after each match."""
    with Room() as room, Party(room.folder()) as party:
        guest = party.serve().guest("Ann")
        (pid,) = party.processes()
        guest.press("2", "Just play").press("n", "Talk").press("q", "Concede").press("y", HOME)
        for game in islice(cycle(GAMES), matches // IN_A_ROW):
            for key in str(1 + GAMES.index(game)) + "r" * (IN_A_ROW - 1):
                guest.send(key)
                play_briefly(guest, game)
                yield resident_mib(pid)
            guest.press("q", HOME)
        assert not party.errors()


def measure():
    first, *_, last = list_memory_mib()
    work = f"A guest's memory after {MATCHES} matches"
    yield Row(work, last, "MiB", "after the first", first, at_most=1.3)
