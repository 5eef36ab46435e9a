"""A guest's process. The server starts it, with the descriptor of their channel as its argument."""

import fcntl
import os
import resource
import socket
import sys
import termios
from contextlib import suppress

from tui.server import limits
from tui.server.messages import WANTS_PLAIN, ServerState, read_first_state
from tui.storage import settings
from tui.storage.paths import CannotStore


def main(descriptor: int) -> int:
    _leave_hosts_terminal()
    for kind, most in (
        (resource.RLIMIT_DATA, limits.MAX_GUEST_MEMORY_BYTES),
        (resource.RLIMIT_FSIZE, limits.MAX_FILE_BYTES),
    ):
        with suppress(ValueError, OSError):  # The host's own is lower, or the system has none.
            resource.setrlimit(kind, (most, most))
    channel = socket.socket(fileno=descriptor)
    if (party := read_first_state(channel)) is None:
        return 0
    if party.watch_only and not party.opening:  # The host's may be the room's big screen.
        os.nice(limits.WINDOW_NICENESS)
    if settings.load().name != party.name:
        with suppress(CannotStore):  # Opening a table says so, since it needs the folder too.
            settings.save(name=party.name)
    return _run_plain(party, channel) if party.plain else _run_screens(party, channel)


def _leave_hosts_terminal() -> None:
    """Give up the controlling terminal of the server's session, if it has one."""
    with suppress(OSError), open("/dev/tty", "rb", buffering=0) as terminal:  # noqa: PTH123
        fcntl.ioctl(terminal, termios.TIOCNOTTY)


def _run_screens(party: ServerState, channel: socket.socket) -> int:
    from tui.guest.app import GuestApp

    app = GuestApp(party, channel)
    code = app.run_in_terminal()
    return WANTS_PLAIN if app.wants_plain else code


def _run_plain(party: ServerState, channel: socket.socket) -> int:
    from tui.guest.menu import GuestMenu
    from tui.plain.console import run_in_console

    run_in_console(lambda console: GuestMenu(console, party, channel).serve(), wrap=True)
    return 0


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1])))
