"""All that passes between the server and a guest's process: one kind of JSON line each way.

Each line is its sender's whole state, so only the latest matters and nothing ever queues up.
Both ends are of one release, and nothing here is stored.
"""

import asyncio
import socket
from collections.abc import Callable
from contextlib import suppress
from enum import Enum
from typing import Generic, TypeVar

from attrs import frozen

from netplay import Listing
from netplay.frontend import Unreadable, codec
from netplay.limits import MAX_MESSAGE_BYTES

Told = TypeVar("Told")
Heard = TypeVar("Heard")


@frozen
class ServerState:
    """From the server. `terminals` counts those that the process has been attached to."""

    name: str
    word: str
    code: str
    ssh: str
    join: str
    has_key: bool = False
    resume: bool = False
    terminals: int = 0
    tables: tuple[Listing, ...] = ()
    nearby: tuple[Listing, ...] = ()
    """Tables on the LAN that are not the party's."""
    mates: tuple[str, ...] = ()
    """An address of each other guest in this one's match. After a restart all may have moved."""


class Activity(Enum):
    """The values read after a name."""

    ARRIVING = "arriving"
    MENUS = "in the menus"
    LOBBY = "in a lobby"
    PLAYING = "playing"
    WATCHING = "watching"
    FINISHED = "at the result"


@frozen
class GuestState:
    """From a guest's process. It has room for one table, so no guest can list more."""

    doing: Activity = Activity.ARRIVING
    game: str = ""
    table: Listing | None = None


class Channel(Generic[Told, Heard]):
    def __init__(self, end: socket.socket, kind: type[Heard]) -> None:
        self._end, self._kind = end, kind
        self._latest: Told | None = None
        self._unsent = asyncio.Event()

    def tell(self, state: Told) -> None:
        if state != self._latest:
            self._latest = state
            self._unsent.set()

    async def run(self, hear: Callable[[Heard], object]) -> None:
        """Until the other end closes, or says what it should not."""
        reader, writer = await asyncio.open_connection(sock=self._end, limit=MAX_MESSAGE_BYTES)
        sending = asyncio.create_task(self._send(writer))
        try:
            while (state := await self._next(reader)) is not None:
                hear(state)
        finally:
            sending.cancel()
            writer.close()

    async def _next(self, reader: asyncio.StreamReader) -> Heard | None:
        with suppress(OSError, ValueError, Unreadable):
            return codec.decode(await reader.readline(), self._kind)
        return None

    async def _send(self, writer: asyncio.StreamWriter) -> None:
        with suppress(OSError):
            while await self._unsent.wait():
                self._unsent.clear()
                writer.write(codec.encode(self._latest) + b"\n")
                await writer.drain()


def read_first_state(end: socket.socket) -> ServerState | None:
    """Wait for it, reading nothing beyond it. None if the server has gone."""
    end.setblocking(True)
    with end.makefile("rb", buffering=0) as lines:
        line = lines.readline(MAX_MESSAGE_BYTES)
    return codec.decode(line, ServerState) if line else None
