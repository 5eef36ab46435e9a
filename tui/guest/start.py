"""The start of a guest's process: its limits, and then their screens or plain mode."""

import os
import resource
import socket
from contextlib import suppress

from tui.guest.app import GuestApp
from tui.guest.menu import GuestMenu
from tui.plain.console import run_in_console
from tui.server import limits
from tui.server.messages import WANTS_PLAIN, ServerState, read_first_state
from tui.storage import settings
from tui.storage.paths import CannotStore


def run_guest(channel: socket.socket) -> int:
    """Run until the guest quits or the server goes, and return the exit code."""
    for kind, most in (
        (resource.RLIMIT_DATA, limits.MAX_GUEST_MEMORY_BYTES),
        (resource.RLIMIT_FSIZE, limits.MAX_FILE_BYTES),
    ):
        with suppress(ValueError, OSError):  # The host's own is lower, or the system has none.
            resource.setrlimit(kind, (most, most))
    if (party := read_first_state(channel)) is None:
        return 0
    if party.watch_only and not party.opening:  # The host's may be the room's big screen.
        os.nice(limits.WINDOW_NICENESS)
    if settings.load().name != party.name:
        with suppress(CannotStore):  # Opening a table says so, since it needs the folder too.
            settings.save(name=party.name)
    return _run_plain(party, channel) if party.plain else _run_screens(party, channel)


def _run_screens(party: ServerState, channel: socket.socket) -> int:
    app = GuestApp(party, channel)
    code = app.run_in_terminal()
    return WANTS_PLAIN if app.wants_plain else code


def _run_plain(party: ServerState, channel: socket.socket) -> int:
    run_in_console(lambda console: GuestMenu(console, party, channel).serve(), wrap=True)
    return 0
