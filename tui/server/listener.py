"""The party's one address. It bounds who may wait there, and for how long.

An SSH client goes to the doorman. An installed Sideline, which speaks ZeroMQ, is put through to
the directory of tables, so that players and guests can be given the same address.
"""

import asyncio
import socket
from collections import Counter
from collections.abc import Coroutine
from contextlib import closing, suppress
from typing import Any

from netplay import TableError, Trouble
from netplay.frontend import describe_os_error, join_address, split_address
from netplay.limits import KIB
from tui.server import limits, ssh
from tui.server.login import Login
from tui.server.server import Server
from tui.server.ssh import SshSession

_ZEROMQ = b"\xff"
"""Its greeting's first byte. SSH's is a letter."""
_FIRST_BYTE_S = 1.0
"""A few SSH clients wait for the server to speak first."""
_OUT_OF_SOCKETS_S = 0.5


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family)
    except OSError as error:
        reason = describe_os_error(error).partition(" (")[0]
        advice = "choose another address or port with --listen"
        problem = f"cannot listen on {join_address(host, port)}: {reason}; {advice}"
        raise TableError(Trouble.ADDRESS, problem) from None
    listener.setblocking(False)
    return listener


class Listener:
    def __init__(self, server: Server, key: ssh.HostKey, directory: str, login_s: float) -> None:
        self._server, self._key, self._directory, self._login_s = server, key, directory, login_s
        self._waiting: Counter[str] = Counter()

    async def run(self, listener: socket.socket) -> None:
        """Until it is cancelled."""
        visits: set[asyncio.Task[None]] = set()
        try:
            while True:
                if arrival := await self._accept(listener):
                    visits.add(visit := asyncio.create_task(self._visit(*arrival)))
                    visit.add_done_callback(visits.discard)
        finally:
            for visit in visits:
                visit.cancel()

    async def _accept(self, listener: socket.socket) -> tuple[socket.socket, str] | None:
        try:
            accepted, (address, *_) = await asyncio.get_running_loop().sock_accept(listener)
        except OSError:
            await asyncio.sleep(_OUT_OF_SOCKETS_S)
            return None
        crowded = self._waiting.total() >= limits.AT_THE_DOOR
        if crowded or self._waiting[address] >= limits.AT_THE_DOOR_FROM_ONE_ADDRESS:
            accepted.close()
            return None
        self._waiting[address] += 1
        return accepted, address

    async def _visit(self, accepted: socket.socket, address: str) -> None:
        caller: SshSession | None = None
        try:
            async with asyncio.timeout(self._login_s):
                if await _first_byte(accepted) == _ZEROMQ:
                    await self._put_through(accepted)
                else:
                    caller = await ssh.answer(accepted, self._key)
                    await _either(Login(self._server, caller).receive(), caller.gone())
        except TimeoutError:
            if caller:
                caller.dismiss("\nThat took too long. Connect again when you are ready.")
        except (OSError, ssh.SSHError):
            pass
        finally:
            self._waiting -= Counter([address])

    async def _put_through(self, accepted: socket.socket) -> None:
        from_player, to_player = await asyncio.open_connection(sock=accepted)
        with closing(to_player):
            from_directory, to_directory = await asyncio.open_connection(
                *split_address(self._directory)
            )
            with closing(to_directory):
                await _either(_copy(from_player, to_directory), _copy(from_directory, to_player))


async def _first_byte(accepted: socket.socket) -> bytes:
    """It is left there to be read."""
    loop, readable = asyncio.get_running_loop(), asyncio.Event()
    loop.add_reader(accepted, readable.set)
    try:
        with suppress(OSError):
            await asyncio.wait_for(readable.wait(), _FIRST_BYTE_S)
            return accepted.recv(1, socket.MSG_PEEK)
        return b""
    finally:
        loop.remove_reader(accepted)


async def _copy(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    with suppress(OSError):
        while data := await reader.read(16 * KIB):
            writer.write(data)
            await writer.drain()


async def _either(*work: Coroutine[Any, Any, None]) -> None:
    """Until the first of them ends."""
    tasks = [asyncio.create_task(one) for one in work]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        for task in done:
            task.result()
    finally:
        for task in tasks:
            task.cancel()
