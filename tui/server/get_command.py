"""`get TOKEN`, the only command that the server takes. It sends a file that a guest exported.

- A guess at a token waits its turn with the guesses at the party's code.
- The server only copies bytes. The guest's own process made them, within its share.
- Each guest has one file sent at a time, and all of them share one rate.
"""

import asyncio
from collections import defaultdict
from contextlib import suppress

from netplay.limits import KIB
from tui.server import limits
from tui.server.downloads import COMMAND, Download, find_download, list_downloads
from tui.server.server import Server
from tui.server.ssh import SshSession

_BLOCK_BYTES = 32 * KIB
_SWEEP_S = 60.0
_NO_SUCH_TOKEN = "That token is wrong, or has expired. In the match's replay, x gives a new one."


def is_get_command(command: str | None) -> bool:
    return (command or "").split(maxsplit=1)[:1] == [COMMAND]


class GetCommand:
    def __init__(self, server: Server) -> None:
        self._server = server
        self._sending: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        """By the id of the guest whose file it is."""
        self._rate = asyncio.Lock()

    async def run(self, client: SshSession) -> None:
        """Send the file of the client's token. Words go to standard error, never into the file."""
        token = (client.command or "").strip().removeprefix(COMMAND)
        download = await self._server.throttle.check(client.address, lambda: self._find(token))
        is_sent = download is not None and await self._send(client, download)
        client.end_command("" if is_sent else _NO_SUCH_TOKEN)
        await client.wait_closed()  # So that the listener goes on counting and timing it.

    def _find(self, token: str) -> Download | None:
        """A removed guest's tokens are void, like their key."""
        download, guests = find_download(token), self._server.guests
        if download is None or download.guest_id not in guests:
            return None
        return None if self._server.has_removed(guests[download.guest_id]) else download

    async def _send(self, client: SshSession, download: Download) -> bool:
        """Return False if the file cannot be read, as when it expired while it waited."""
        async with self._sending[download.guest_id]:
            with suppress(OSError), download.path.open("rb") as file:
                while block := file.read(_BLOCK_BYTES):
                    async with self._rate:
                        await asyncio.sleep(len(block) / limits.MAX_DOWNLOAD_BYTES_PER_S)
                    await client.send_data(block)
                return True
        return False


async def delete_expired_downloads() -> None:
    """Keep deleting them, until cancelled."""
    while True:
        await asyncio.to_thread(list_downloads)
        await asyncio.sleep(_SWEEP_S)
