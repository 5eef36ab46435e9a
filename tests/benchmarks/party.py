"""Guests on the real `ssh` client: coming in, and playing the three games at two keys a second.

A first screen is timed from the Enter after a guest's name. The memory is that of the server, the
fork server and the guests at the end, with shared pages counted once (PSS). A key is timed, if it
gives a command, until the other guest's log has that and their terminal changes.
"""

import json
import os
import re
import select
import time
from collections import Counter
from itertools import cycle, islice
from statistics import median

from netplay import read_log
from tests.benchmarks.moves import KEYS
from tests.benchmarks.rows import Row, percentile, shared_out_mib
from tests.benchmarks.starting import start_ms
from tests.benchmarks.terminals import GAMES, Room, Timed, drain
from tests.tui.server.guests import HOME, Party, open_table

PLAY_S, KEY_S = 30, 0.5
ALONE, CROWD, ROOM, HALL = 11, 32, 24, 64


class TimedParty(Party):
    def terminal(self, command, **terminal):
        self._started.append(Timed(command, **terminal))
        return self._started[-1]


class Player:
    """A seated guest, who presses their game's keys in turn."""

    def __init__(self, terminal, log, peer, game):
        self.terminal, self.log, self.peer, self._keys = terminal, log, peer, cycle(KEYS[game])
        self.rival = self._pressed = None
        self.shown = 0
        """The length of their log when their terminal last changed."""

    def fileno(self):
        return self.terminal.fileno()

    def press(self):
        """Press a key, unless the last one gave a command that the rival has yet to see."""
        size = self.log.stat().st_size
        if not (self._pressed and self.rival.shown <= self._pressed[1] < size):
            self._pressed = time.perf_counter(), size
            os.write(self.fileno(), next(self._keys).encode())

    def take(self):
        """Read the terminal. Return the milliseconds since the rival's key, if this shows it."""
        self.shown, now = self.log.stat().st_size, time.perf_counter()
        self.terminal.take()
        self.terminal.forget()
        return self.rival.time_key(self.shown, now)

    def time_key(self, shown, now):
        if not self._pressed or shown <= self._pressed[1]:
            return None
        (at, size), self._pressed = self._pressed, None
        with self.rival.log.open("rb") as log:
            log.seek(size)
            entry = json.loads(log.readline())
        gave = entry["by"] == self.peer and entry["cmd"] not in ("witness", "deal", "timeout")
        return 1000 * (now - at) if gave else None


def seat_two(party, number, game):
    pair = [party.past_the_code() for _ in "AB"]
    for guest, letter in zip(pair, "AB", strict=True):
        guest.send(f"{letter}{number}\r")
    opener, other = (guest.see(HOME) for guest in pair)
    opener.send("j" * GAMES.index(game))
    drain([opener], 0.1)
    open_table(opener)
    tables = re.findall(r"free seat|Turn \d|\d'  ", other.press("i", "free seat").text)
    other.press("j" * tables.index("free seat") + "\r", "Invite your friends")
    opener.see("All seated").send("s")
    for guest in pair:
        guest.until(lambda guest=guest: "Invite" not in guest.text)
    logs = [party.find_folder(f"{letter}{number}").glob("matches/*.jsonl") for letter in "AB"]
    one, two = (Player(pair[peer], next(logs[peer]), peer, game) for peer in range(2))
    one.rival, two.rival = two, one
    return one, two


def play(players):
    """The guests' keys are spread evenly in time. Return the delays of those that gave commands."""
    drain([player.terminal for player in players], 0.2, 2)
    started, delays = time.monotonic(), []
    for turn, player in enumerate(players * int(PLAY_S / KEY_S), 1):
        player.press()
        while (wait_s := started + turn * KEY_S / len(players) - time.monotonic()) > 0:
            delays += filter(None, map(Player.take, select.select(players, [], [], wait_s)[0]))
    return delays


def measure_play(guests):
    """Return the keys' delays, and the memory."""
    with Room() as room, TimedParty(room.folder()) as party:
        party.serve("--guests", str(guests))
        games = [*islice(cycle(GAMES), guests // 2)]
        players = [one for table in enumerate(games) for one in seat_two(party, *table)]
        assert Counter(read_log(one.log).game.name for one in players) == Counter(games * 2)
        delays = play(players)
        pids = [party.server.process.pid, party.fork_server, *party.processes()]
        assert len(pids) == 2 + guests
        assert not party.errors()
        return delays, sum(map(shared_out_mib, pids))


def time_arrivals(party, names):
    """Return the milliseconds until all these guests, who come at once, have their home screen."""
    guests = [party.past_the_code() for _ in names]
    started = time.perf_counter()
    for guest, name in zip(guests, names, strict=True):
        os.write(guest.fileno(), f"{name}\r".encode())
    for guest in guests:
        guest.await_bytes(b"Quit")
    return 1000 * (time.perf_counter() - started)


def measure_arrivals():
    with Room() as room, TimedParty(room.folder()) as party:
        party.serve("--guests", str(1 + ALONE + CROWD)).guest("First")
        runs = []
        for number in range(ALONE):
            runs.append(
                (start_ms(Room.bare_app, b"Press a key"), time_arrivals(party, [f"A{number}"]))
            )
            time.sleep(0.5)
        bare, ours = map(median, zip(*runs, strict=True))
        work = "An SSH guest's first screen, from their name"
        yield Row(work, ours, "ms", "a bare Textual app's start", bare, at_most=1)
        crowd_ms = time_arrivals(party, [f"B{number}" for number in range(CROWD)])
        yield Row(
            f"{CROWD} guests who come at once, until all are in", crowd_ms / 1000, "s", at_most=5
        )


def measure():
    yield from measure_arrivals()
    yield Row(
        f"{ROOM} SSH guests playing: memory in all", measure_play(ROOM)[1], "MiB", at_most=850
    )
    delays = measure_play(HALL)[0]
    work = f"{HALL} SSH guests playing: a key, until it reaches the other guest"
    tail = f"99th percentile of {len(delays):,} (median {median(delays):.0f} ms)"
    yield Row(f"{work}; {tail}", percentile(delays, 0.99), "ms", at_most=250)
