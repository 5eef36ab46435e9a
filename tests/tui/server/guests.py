"""A real `sideline serve`, and guests on the real `ssh` client. Every wait has a deadline."""

import json
import os
import re
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

from netplay.addresses import split_address
from netplay.frontend import PartyAccess, Pass
from tests.e2e.process import DEADLINE_S, Sideline, wait_until
from tests.terminal import Terminal
from tui.server.messages import ServerState

CODE = "7K3MWQ9X"
SERVER_STATE = ServerState(
    "Ann",
    "tamoki-42",
    CODE,
    "ssh -p 2222 192.0.2.1",
    "sideline join 192.0.2.1",
    PartyAccess("party", CODE, 1, Pass("PASS12345678", (2222,), ())),
)
HOME = "Quick match"


def require_clients():
    programs = "ssh", "sftp", "ssh-keygen", "ssh-agent", "ps"
    if sys.platform == "win32" or not all(map(shutil.which, programs)):
        pytest.skip(f"needs POSIX, and these programs: {', '.join(programs)}")


class Guest(Terminal):
    @property
    def word(self):
        return re.search(rb"return\s+word\s+is\s+([a-z]+-\d+)", self.output)[1].decode()


class Party:
    """It reads none of the user's SSH files, and stops whatever it has started."""

    def __init__(self, folder):
        require_clients()
        self.folder, self.home = folder, folder / "host"
        self.server, self._started = None, []

    def __enter__(self):
        return self

    def __exit__(self, *_):
        guests = [*filter(None, [self.fork_server]), *self.processes()] if self.server else []
        for started in self._started:
            started.dispose()
        wait_until(lambda: not any(map(is_running, guests)), "the guests' processes end")

    def serve(self, *flags, listen="127.0.0.1:0", **manner):
        flags = (*flags, *(["--listen", listen] if listen else []))
        self.server = Sideline("serve", *flags, home=self.home, **manner)
        self._started.append(self.server)
        self.address, self.code = self.server.expect("listening:"), self.server.expect("code:")
        return self

    def key(self, name, passphrase=""):
        path = self.folder / f"{name}.key"
        if not path.exists():
            subprocess.run(
                ["ssh-keygen", "-q", "-t", "ed25519", "-N", passphrase, "-f", path], check=True
            )
        return path

    def client(self, program, *flags, key=None, user="guest"):
        host, port = split_address(self.address)
        options = {
            "Port": port,
            "UserKnownHostsFile": self.folder / "known_hosts",
            "GlobalKnownHostsFile": os.devnull,
            "StrictHostKeyChecking": "accept-new",
            "IdentityAgent": "none",
            "IdentitiesOnly": "yes",
            "EscapeChar": "none",
            **({"IdentityFile": self.key(key)} if key else {"PubkeyAuthentication": "no"}),
        }
        given = [f"-o{name}={value}" for name, value in options.items()]
        return [program, "-F", os.devnull, *flags, *given, f"{user}@{host}"]

    def terminal(self, command, **terminal):
        self._started.append(Guest(command, **terminal))
        return self._started[-1]

    def dispose(self, terminal):
        self._started.remove(terminal)
        terminal.dispose()

    def ssh(self, *flags, key=None, user="guest", prefix=(), **terminal):
        command = [*prefix, *self.client("ssh", *flags, key=key, user=user)]
        return self.terminal(command, **terminal)

    def past_the_code(self, *flags, **ssh):
        guest = self.ssh(*flags, **ssh)
        if self.code != "OPENTABLE":
            guest.see("Party code:").send(f"{self.code}\r")
        return guest.see("Your name")

    def guest(self, name, *flags, **ssh):
        """A new guest, on their home screen."""
        return self.past_the_code(*flags, **ssh).press(f"{name}\r", HOME)

    def back(self, name, then=HOME, **ssh):
        """A guest who comes back with their key."""
        return self.ssh(key=name.lower(), **ssh).see("Your name").press(f"{name}\r", then)

    @property
    def fork_server(self):
        return next(iter(list_children(self.server.process.pid)), None)

    def processes(self):
        """The ids of the guests' processes."""
        return list_children(self.fork_server)

    def find_folder(self, name):
        """A guest's data folder."""
        saved = self.home.glob("party/guests/*/settings.json")
        return next(one.parent for one in saved if json.loads(one.read_text())["name"] == name)

    def standings(self):
        """The host's lines, once every log is checked."""
        deadline = time.monotonic() + 5 * DEADLINE_S
        while "Still checking" in (lines := self.ask("standings"))[-1]:
            assert time.monotonic() < deadline
        return lines

    def ask(self, command):
        """The lines with which the host's console answers."""
        before = len(self.server.said("|"))
        self.server.type(command, "an illegal line, to mark the end")
        self.server.expect("illegal:")
        return self.server.said("|")[before:]

    def errors(self):
        return "".join(map(Path.read_text, self.home.glob("party/**/errors.log")))


def list_children(parent):
    listing = ["ps", "-A", "-ww", "-o", "ppid=", "-o", "pid=", "-o", "args="]
    lines = subprocess.run(listing, capture_output=True, text=True, check=True).stdout
    pairs = (map(int, line.split()[:2]) for line in lines.splitlines() if "tui.guest" in line)
    return [pid for its_parent, pid in pairs if its_parent == parent]


def is_running(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True).stdout
    return bool(state.strip()) and b"Z" not in state


def open_table(guest):
    """A table of trivia, with one free seat."""
    return guest.press("o", "Open the table").press("s", "Invite your friends")


def take_seat(guest):
    return guest.press("i", "free seat").press("\r", "Invite your friends")


def play(players, until, others=()):
    """Each gives what their own screen asks for, and is right if the deck is the tests' own."""
    next_at, deadline = dict.fromkeys(players, 0), time.monotonic() + 5 * DEADLINE_S
    while not until():
        assert time.monotonic() < deadline, "\n".join(player.text for player in players)
        for guest in (*players, *others):
            guest.read(0.01)
        for player in players:
            # The board ignores a key that comes too soon, so it may have to be pressed again.
            if time.monotonic() > next_at[player] and ", your turn" in player.line(0):
                choice = re.search(r" ([a-d])  Four| (d)  Take the|(\w)\S* Choose  ", player.text)
                player.send(choice[choice.lastindex] if choice else "\r")
                next_at[player] = time.monotonic() + 0.12
