"""Accept TCP connections on the party's port, and limit the number and length of logins.

An SSH client goes to `Login`, or to `GetCommand` for a file. An installed Sideline, which speaks
ZeroMQ, is proxied to the directory of tables, so that players and guests can have one address.
"""

import asyncio
import socket
from collections import Counter
from collections.abc import Awaitable, Callable
from contextlib import closing, suppress

from netplay import TableError, Trouble
from netplay.frontend import describe_os_error, join_address, split_address
from netplay.limits import KIB
from tui.server import limits, ssh
from tui.server.get_command import GetCommand, is_get_command
from tui.server.login import Login, race
from tui.server.server import Server
from tui.server.ssh import SshSession

_ZEROMQ_FIRST_BYTE = b"\xff"
"""An SSH client's first byte is a letter."""
_FIRST_BYTE_S = 1.0
"""A few SSH clients wait for the server to speak first."""
_OUT_OF_SOCKETS_S = 0.5


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        # On `::` it takes IPv4 too, as the tables do, since those are the addresses shown.
        listener = socket.create_server((host, port), family=family, dualstack_ipv6=host == "::")
    except OSError as error:
        reason = describe_os_error(error).partition(" (")[0]
        advice = "choose another address or port with --listen"
        problem = f"cannot listen on {join_address(host, port)}: {reason}; {advice}"
        raise TableError(Trouble.ADDRESS, problem) from None
    listener.setblocking(False)
    return listener


class Listener:
    def __init__(
        self,
        server: Server,
        key: ssh.HostKey,
        find_directory: Callable[[], Awaitable[str]],
        login_s: float,
    ) -> None:
        self._server, self._key, self._login_s = server, key, login_s
        self._find_directory = find_directory
        self._get = GetCommand(server)
        self._waiting: Counter[str] = Counter()

    async def run(self, listener: socket.socket) -> None:
        """Accept connections until cancelled."""
        handlers: set[asyncio.Task[None]] = set()
        try:
            while True:
                if connection := await self._accept(listener):
                    handlers.add(handler := asyncio.create_task(self._handle(*connection)))
                    handler.add_done_callback(handlers.discard)
        finally:
            for handler in handlers:
                handler.cancel()

    async def _accept(self, listener: socket.socket) -> tuple[socket.socket, str] | None:
        try:
            accepted, (address, *_) = await asyncio.get_running_loop().sock_accept(listener)
        except OSError:
            await asyncio.sleep(_OUT_OF_SOCKETS_S)
            return None
        crowded = self._waiting.total() >= limits.MAX_LOGINS
        if crowded or self._waiting[address] >= limits.MAX_LOGINS_PER_ADDRESS:
            accepted.close()
            return None
        self._waiting[address] += 1
        return accepted, address

    async def _handle(self, accepted: socket.socket, address: str) -> None:
        client: SshSession | None = None
        try:
            async with asyncio.timeout(self._login_s):
                if await _peek_first_byte(accepted) == _ZEROMQ_FIRST_BYTE:
                    await self._proxy_to_directory(accepted)
                else:
                    client = await ssh.accept(accepted, self._key)
                    await race(self._serve(client), client.wait_closed())
        except TimeoutError:
            if client and is_get_command(client.command):
                client.abort()
            elif client:
                client.disconnect("\nThat took too long. Connect again when you are ready.")
        except (OSError, ssh.SSHError):
            pass
        finally:
            self._waiting -= Counter([address])

    async def _serve(self, client: SshSession) -> None:
        if is_get_command(client.command):
            await self._get.run(client)
        else:
            with suppress(OSError):  # It loads while the first guest types. `admit` tries again.
                self._server.forks.start()
            await Login(self._server, client).run()

    async def _proxy_to_directory(self, accepted: socket.socket) -> None:
        from_player, to_player = await asyncio.open_connection(sock=accepted)
        with closing(to_player):
            from_directory, to_directory = await asyncio.open_connection(
                *split_address(await self._find_directory())
            )
            with closing(to_directory):
                await race(_copy(from_player, to_directory), _copy(from_directory, to_player))


async def _peek_first_byte(accepted: socket.socket) -> bytes:
    """Return the client's first byte without consuming it, or nothing if none comes soon."""
    loop, readable = asyncio.get_running_loop(), asyncio.Event()
    loop.add_reader(accepted, readable.set)
    try:
        with suppress(OSError):
            async with asyncio.timeout(_FIRST_BYTE_S):
                await readable.wait()
            return accepted.recv(1, socket.MSG_PEEK)
        return b""
    finally:
        loop.remove_reader(accepted)


async def _copy(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    with suppress(OSError):
        while data := await reader.read(16 * KIB):
            writer.write(data)
            await writer.drain()
