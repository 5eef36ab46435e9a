"""The fork server: it loads what guests need once, and forks a process for each of them.

It must never start a thread or an event loop, which a fork would inherit broken.
`tui.server.fork_server` is its other end.
"""

import fcntl
import gc
import json
import os
import select
import signal
import socket
import sys
import termios
import traceback
from contextlib import suppress
from importlib import import_module
from pkgutil import walk_packages

from engine import GAMES
from tui.launch.planning import load_built_in_deck
from tui.server.fork_server import Descriptors

_PRELOADED = ("engine", "netplay", "tui.app", "tui.games", "tui.guest", "tui.plain", "tui.screens")
_IMPORTED_LATE = (
    "concurrent.futures.thread",
    "textual.drivers.headless_driver",
    "textual.layouts.factory",
    "textual.pilot",
    "textual.scrollbar",
)
"""What the libraries import only once an app runs."""


def preload() -> None:
    """Import all that a guest may open, and read the built-in decks."""
    for name in _PRELOADED:
        for module in walk_packages(import_module(name).__path__, f"{name}."):
            if not module.name.endswith("__main__"):
                import_module(module.name)
    for name in _IMPORTED_LATE:
        import_module(name)
    for game in GAMES.values():
        if game.card_type:
            load_built_in_deck(game.name)
    gc.collect()
    gc.freeze()  # Or each fork's collector would write to every shared page, and so copy it.


def serve(requests: socket.socket) -> socket.socket | None:
    """Fork for each request. In a fork, return its channel; here, None once the server has gone."""
    _leave_hosts_terminal()
    reports: dict[int, int] = {}
    woken, wake = socket.socketpair()
    wake.setblocking(False)
    signal.set_wakeup_fd(wake.fileno())
    signal.signal(signal.SIGCHLD, lambda *_: None)
    while True:
        if woken in select.select([requests, woken], [], [])[0]:
            woken.recv(1024)
            _report_exits(reports)
            continue
        request, descriptors, _, _ = socket.recv_fds(requests, 1, len(Descriptors._fields))
        if not request:
            return None
        given = Descriptors(*descriptors)
        if (pid := _try_fork()) == 0:
            break
        for descriptor in set(given) - ({given.reports} if pid else set()):
            os.close(descriptor)
        if pid:
            reports[pid] = given.reports
            _report(given.reports, pid)
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    signal.set_wakeup_fd(-1)
    for inherited in requests, woken, wake:
        inherited.close()
    for descriptor in reports.values():
        os.close(descriptor)
    return _become_guest(given)


def _try_fork() -> int | None:
    try:
        return os.fork()
    except OSError:
        traceback.print_exc()
        return None


def _report_exits(reports: dict[int, int]) -> None:
    while reports:
        pid, status = os.waitpid(-1, os.WNOHANG)
        if not pid:
            return
        _report(reports[pid], os.waitstatus_to_exitcode(status))
        os.close(reports.pop(pid))


def _report(descriptor: int, number: int) -> None:
    with suppress(BrokenPipeError):
        os.write(descriptor, b"%d\n" % number)


def _leave_hosts_terminal() -> None:
    """Give up the controlling terminal of the server's session, if it has one."""
    with suppress(OSError), open("/dev/tty", "rb", buffering=0) as terminal:  # noqa: PTH123
        fcntl.ioctl(terminal, termios.TIOCNOTTY)


def _become_guest(given: Descriptors) -> socket.socket:
    """Take on a guest's streams, variables and folder, and return their channel.

    `reports` stays open, so that the server sees this process end even if the fork server has died.
    """
    os.setpgid(0, 0)
    for number, descriptor in enumerate((given.terminal, given.terminal, given.errors)):
        os.dup2(descriptor, number)
    os.close(given.terminal)
    os.close(given.errors)
    for name, number, mode in ("stdin", 0, "r"), ("stdout", 1, "w"):
        stream = os.fdopen(number, mode, encoding="utf-8", errors="surrogateescape", closefd=False)
        setattr(sys, name, stream)
        setattr(sys, f"__{name}__", stream)
    with os.fdopen(given.environment, "rb") as variables:
        os.environ.update(json.load(variables))
    os.chdir(os.environ["SIDELINE_HOME"])
    return socket.socket(fileno=given.channel)
