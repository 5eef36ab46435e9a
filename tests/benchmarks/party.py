"""24 guests on the real `ssh` client play the three games at 12 tables, two keys a second each.

The memory is that of the server and its guests at the end, with shared pages counted once (PSS).
A table's wait is the time between two entries in its log: up to three keys, and an animation.
"""

import os
import re
import time
from collections import Counter
from itertools import cycle, islice
from pathlib import Path

from netplay import read_log
from tests.benchmarks.moves import KEYS
from tests.benchmarks.rows import Row
from tests.benchmarks.terminals import GAMES, Room, Timed, drain
from tests.tui.server.guests import HOME, Party, open_table

TABLES, PLAY_S, KEY_S = 12, 20, 0.5
STALLED_S = 5


class TimedParty(Party):
    def terminal(self, command, **terminal):
        self._started.append(Timed(command, **terminal))
        return self._started[-1]


def seat_two(party, number, game):
    pair = [party.past_the_code() for _ in "AB"]
    for guest, letter in zip(pair, "AB", strict=True):
        guest.send(f"{letter}{number}\r")
    opener, other = (guest.see(HOME) for guest in pair)
    opener.send("j" * GAMES.index(game))
    drain([opener])
    open_table(opener)
    tables = re.findall(r"free seat|Turn \d|\d'  ", other.press("i", "free seat").text)
    other.press("j" * tables.index("free seat") + "\r", "Invite your friends")
    opener.see("All seated").send("s")
    return [guest.until(lambda guest=guest: "Invite" not in guest.text) for guest in pair]


def shared_out_mib(pid):
    lines = Path(f"/proc/{pid}/smaps_rollup").read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith("Pss:")) / 1024


def play(guests, logs, pids):
    """The guests' keys are spread evenly in time. Gives the longest wait, and the memory."""
    started = time.monotonic()
    grown = {log: (log.stat().st_size, started) for log in logs}
    longest_s = 0
    for turn, (guest, keys) in enumerate([*guests.items()] * int(PLAY_S / KEY_S)):
        os.write(guest.fileno(), next(keys).encode())
        wait_s = max(0.001, started + turn * KEY_S / len(guests) - time.monotonic())
        drain([*guests], wait_s, wait_s)
        now = time.monotonic()
        for log, (size, at) in grown.items():
            longest_s = max(longest_s, now - at)
            if (new_size := log.stat().st_size) > size:
                grown[log] = new_size, now
    return longest_s, sum(map(shared_out_mib, pids))


def measure():
    with Room() as room, TimedParty(room.folder()) as party:
        party.serve()
        guests = {}
        for number, game in enumerate(islice(cycle(GAMES), TABLES)):
            guests |= {guest: cycle(KEYS[game]) for guest in seat_two(party, number, game)}
        logs = [*party.home.glob("party/guests/**/*.jsonl")]
        pids = [party.server.process.pid, *party.processes()]
        assert len(logs) == len(guests) == len(pids) - 1
        games = Counter(read_log(log).game.name for log in logs)
        assert games == dict.fromkeys(GAMES, len(guests) // len(GAMES))
        longest_s, mib = play(guests, logs, pids)
        assert not party.errors()
    work = f"{len(guests)} SSH guests playing at once"
    yield Row(f"{work}: memory in all", mib, "MiB", at_most=1536)
    yield Row(f"{work}: the longest wait at any table", longest_s, "s", at_most=STALLED_S)
