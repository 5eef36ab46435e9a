"""Real processes on pseudo-terminals, timed by when their bytes arrive."""

import json
import os
import re
import select
import sys
import time
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from netplay import read_log
from tests.terminal import UNKNOWN_TO_PYTE, Terminal

GAMES = ("trivia", "soccer", "skate")
SMALL, LARGE = SIZES = (80, 24), (140, 40)
CODE = "BENCHMARK"
QUIET_S = 0.25
"""Longer than the gap between two frames, and than a new prompt takes to accept a key."""
LONGEST_WAIT_S = 30


class Timed(Terminal):
    """`take` is for use while a stopwatch runs: it leaves the slow emulator for later."""

    _taken = b""

    def fileno(self):
        return self._master

    def take(self):
        data = os.read(self._master, 65536)
        self._taken += data
        return data

    def read(self, seconds=0.05):
        taken, self._taken = self._taken, b""
        self._stream.feed(UNKNOWN_TO_PYTE.sub(b"", taken))
        return super().read(seconds)

    def forget(self):
        """Drop what has been taken. The emulator's screen is wrong from then on."""
        self._taken = b""

    def ms_until_change(self, key, at=None, within_s=LONGEST_WAIT_S):
        """From pressing a key `at` that terminal, or this one. None if nothing changes here."""
        started = time.perf_counter()
        os.write((at or self).fileno(), key.encode())
        if select.select([self], [], [], within_s)[0]:
            return 1000 * (time.perf_counter() - started)
        return None

    def await_bytes(self, wanted):
        deadline = time.monotonic() + LONGEST_WAIT_S
        while wanted not in self._taken:
            assert time.monotonic() < deadline, f"no {wanted} came"
            assert select.select([self], [], [], LONGEST_WAIT_S)[0], f"no {wanted} came"
            self.take()


def drain(terminals, quiet_s=QUIET_S, longest_s=LONGEST_WAIT_S):
    """Wait until all are quiet, and give the bytes that each was sent."""
    sent, deadline = dict.fromkeys(terminals, 0), time.monotonic() + longest_s
    while time.monotonic() < deadline and (ready := select.select(terminals, [], [], quiet_s)[0]):
        for terminal in ready:
            sent[terminal] += len(terminal.take())
    return [*sent.values()]


class Room(ExitStack):
    """It ends what it has started. Terminals have 256 colours, and bytecode is cached."""

    def __init__(self, module="tui", **settings):
        """`module` runs Sideline. Any settings that are not given keep their defaults."""
        super().__init__()
        self._module, self._settings = module, settings

    def folder(self):
        """Beside the checkout, since the system's temporary folder may be in memory."""
        return Path(self.enter_context(TemporaryDirectory(dir=sys.prefix)))

    def start(self, command, size, **environment):
        terminal = Timed([*map(str, command)], size, COLORTERM="", **environment)
        self.callback(terminal.dispose)
        return terminal

    def bare_app(self, size=SMALL):
        return self.start([sys.executable, "-m", "tests.benchmarks.bare_app"], size)

    def sideline(self, *arguments, size=SMALL):
        command = [sys.executable, "-m", self._module, *arguments]
        home = self.folder()
        if self._settings:
            (home / "settings.json").write_text(json.dumps(self._settings))
        return self.start(command, size, SIDELINE_HOME=str(home))


class Table:
    """Two people's screens, in a lobby on loopback."""

    def __init__(self, room, game, *options, size=SMALL):
        self.log = room.folder() / "match.jsonl"
        flags = "--listen", "127.0.0.1:0", "--log", self.log, "--name", "Ann"
        host = room.sideline("host", game, *flags, "--code", CODE, *options, size=size)
        self.address = re.search(r"127\.0\.0\.1:\d+", host.see("127.0.0.1:").text)[0]
        guest = room.sideline("join", self.address, "--code", CODE, "--name", "Bo", size=size)
        self.screens = [host.see("All seated"), guest.see("Ann")]

    def start(self):
        self.screens[0].send("s")
        for screen in self.screens:
            screen.see("Talk").until(lambda screen=screen: "Invite" not in screen.text)
        drain(self.screens)
        return self

    @property
    def position(self):
        return read_log(self.log).position
