"""An evening, as a soak: open tables and then a tournament, with drops and two kills.

    python -m tests.evening [--minutes N] [--guests N] [--seed N]

One `serve` has guests on `ssh` and a TV. Every log must verify, nothing that was acknowledged may
be lost, and memory and file descriptors must level off. It needs Linux.

The server's and the TV's descriptors rise and fall with the open tables, which would hide a small
leak or look like one. So they are counted at rest, before the guests come and after they have gone.
"""

import argparse
import os
import signal
import time
from collections import Counter
from contextlib import suppress
from itertools import cycle, islice
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from tests.benchmarks.terminals import GAMES
from tests.e2e.process import DEADLINE_S, SIDELINE
from tests.evening.guest import Guest
from tests.evening.ledger import Ledger
from tests.evening.resources import Resources, count_descriptors
from tests.tui.server.guests import Party
from tui.tournament import files
from tui.tournament.news import tell_outcome
from tui.tournament.overview import Status, make_overview

FIRST_KILL, TOURNAMENT, SECOND_KILL = 0.2, 0.4, 0.55
"""When each comes, as a share of the evening. The long rest of it shows any leak."""
SAMPLE_GAP_S, DROP_GAP_S, MAX_AWAY_S = 3, 15, 10
KEPT_DESCRIPTORS = 3
"""The server opens these when it first needs them: to its fork server, and its logs' checker."""


class Evening:
    def __init__(self, party, minutes, guests, seed):
        self._party, self._length_s, self._rng = party, 60 * minutes, Random(seed)
        self._flags = "--guests", guests
        party.serve(*self._flags)
        command = [*SIDELINE, "tv", party.address, "--code", party.code]
        self._tv = party.terminal(command, size=(120, 36), SIDELINE_HOME=str(party.folder / "tv"))
        self._tv.see(party.code)
        self._at_rest = self._count_descriptors()
        self._at_rest["the server"] += KEPT_DESCRIPTORS
        patience_s = min(60, self._length_s / 15)
        games = islice(cycle(one for game in GAMES for one in (game, None)), guests)
        self._guests = [
            Guest(party, f"G{n:02}", Random(seed + n), game=game, patience_s=patience_s)
            for n, game in enumerate(games)
        ]
        self._ledger, self._resources = Ledger(party.home), Resources()
        self._decided, self._drops = [], 0
        self._started = self._sample_at = self._drop_at = time.monotonic()

    def run(self):
        self._go_on_to(FIRST_KILL)
        self._kill_server()
        self._go_on_to(TOURNAMENT)
        self._begin_tournament()
        self._go_on_to(SECOND_KILL)
        self._kill_server()
        self._go_on_to(1)
        self._go_on(lambda: self._party.server.said("champion:"), 5 * DEADLINE_S, "the last match")
        self._go_on(lambda: "the skate arena" in self._tv.text, DEADLINE_S, "the TV's champion")
        self._decided += self._party.server.said("decided:")
        self._empty_the_room()
        self._party.server.type("quit")
        self._party.server.finish()
        self._check()

    def _go_on_to(self, share):
        end = self._started + share * self._length_s
        self._go_on(lambda: time.monotonic() > end, self._length_s, "the time")

    def _go_on(self, until, limit_s, what):
        deadline = time.monotonic() + limit_s
        while not until():
            now = time.monotonic()
            screens = (one.terminal.text for one in self._guests if one.terminal)
            assert now < deadline, "\n".join([f"{what} never came:", self._tv.text, *screens])
            self._tv.read(0.05)
            self._tv.output = b""
            assert self._tv.process.poll() is None, self._tv.text
            for guest in self._guests:
                guest.act()
            if now > self._sample_at + SAMPLE_GAP_S:
                self._sample_at = now
                self._sample()
            if self._drop_at + DROP_GAP_S < now < self._started + self._length_s:
                self._drop_at, self._drops = now, self._drops + 1
                self._ledger.take_note()
                self._rng.choice(self._guests).drop(self._rng.uniform(1, MAX_AWAY_S))

    def _sample(self):
        self._ledger.take_note()
        guests = self._party.processes()
        self._resources.sample_memory("the server", [self._party.server.process.pid])
        self._resources.sample_memory("the TV", [self._tv.process.pid])
        self._resources.sample_memory("a guest", guests)
        self._resources.sample_descriptors("a guest", guests)

    def _kill_server(self):
        self._ledger.take_note()
        self._party.server.kill()
        self._decided += self._party.server.said("decided:")
        self._party.serve(*self._flags, listen=self._party.address)
        self._resources.forget("the server", "a guest")

    def _begin_tournament(self):
        server, minutes = self._party.server, int((1 - TOURNAMENT) * self._length_s / 60)
        server.type(f"cup skate arena minutes={minutes}")
        for guest in self._guests:
            guest.wants_tournament = True
        self._go_on(lambda: len(server.said("entered:")) > 1, 5 * DEADLINE_S, "two entrants")
        server.type("cup start")

    def _empty_the_room(self):
        """Send the guests away, and wait until all that was opened for them has been closed."""
        for guest in self._guests:
            guest.drop(0)
        deadline = time.monotonic() + DEADLINE_S
        while True:
            for pid in self._party.processes():
                with suppress(ProcessLookupError):
                    os.kill(pid, signal.SIGTERM)  # It would keep its place for two minutes.
            self._tv.read(0.5)
            held = self._count_descriptors()
            if all(held[who] <= self._at_rest[who] for who in held):
                print(f"descriptors at rest: {held}, of at most {self._at_rest}")
                return
            assert time.monotonic() < deadline, f"descriptors grew from {self._at_rest} to {held}"

    def _count_descriptors(self):
        processes = {"the server": self._party.server.process, "the TV": self._tv.process}
        return {who: count_descriptors(process.pid) for who, process in processes.items()}

    def _check(self):
        recordings = self._ledger.check()
        finished = [one for one in recordings if one.finished]
        (path,) = files.list_files(self._party.home / "party")
        fixtures = (overview := make_overview(files.load(path))).fixtures
        games = Counter(one.game.name for one in finished)
        print(f"{len(self._guests)} guests, {(time.monotonic() - self._started) / 60:.1f} minutes")
        print(f"{self._drops} drops, 2 kills, {sum(one.logins for one in self._guests)} logins")
        print(f"{len(recordings)} logs, {sum(one.entries for one in recordings):,} entries")
        print(f"finished: {dict(games)}, of which {len(self._decided)} in the tournament")
        for (who, unit), peaks in self._resources.list_peaks().items():
            print(f"{who}, at most in each third: {', '.join(f'{n:.0f}' for n in peaks)} {unit}")
        assert {one.status for one in fixtures} - {Status.VOID} == {Status.DONE}
        assert not {*self._decided} - {tell_outcome(overview, one) for one in fixtures}
        # A late Enter on the home screen starts a match against a bot.
        players = {seat.name for one in recordings for seat in one.header.seats if not seat.bot}
        assert players == {guest.name for guest in self._guests}
        assert not self._party.errors(), self._party.errors()
        self._resources.check_level()


def main():
    parser = argparse.ArgumentParser(description="Run a party for an evening, under faults.")
    parser.add_argument("--minutes", type=int, default=30)
    parser.add_argument("--guests", type=int, default=24)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    os.environ.update(SIDELINE_DISCOVERY="off", SIDELINE_LISTEN="127.0.0.1")
    with TemporaryDirectory() as folder, Party(Path(folder)) as party:
        Evening(party, arguments.minutes, arguments.guests, arguments.seed).run()
    print("evening: passed")


if __name__ == "__main__":
    main()
