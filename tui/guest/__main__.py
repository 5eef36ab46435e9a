"""A guest's process. The server starts it, with the descriptor of their channel as its argument."""

import resource
import socket
import sys
from contextlib import suppress

from tui.guest.app import GuestApp
from tui.server import limits
from tui.server.messages import read_first_state
from tui.storage import settings
from tui.storage.paths import CannotStore


def main(descriptor: int) -> int:
    for kind, most in (
        (resource.RLIMIT_DATA, limits.MAX_GUEST_MEMORY_BYTES),
        (resource.RLIMIT_FSIZE, limits.MAX_FILE_BYTES),
    ):
        with suppress(ValueError, OSError):  # The host's own is lower, or the system has none.
            resource.setrlimit(kind, (most, most))
    channel = socket.socket(fileno=descriptor)
    if (party := read_first_state(channel)) is None:
        return 0
    if settings.load().name != party.name:
        with suppress(CannotStore):  # Opening a table says so, since it needs the folder too.
            settings.save(name=party.name)
    return GuestApp(party, channel).run_in_terminal()


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1])))
