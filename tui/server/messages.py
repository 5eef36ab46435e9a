"""The messages between the server and a guest's process: one kind of JSON line each way.

Each line is its sender's whole state, so only the latest matters and nothing ever queues up. Both
ends are of one release, and nothing here is stored.
"""

import asyncio
import socket
from collections.abc import Callable, Mapping
from contextlib import suppress
from enum import Enum
from typing import Generic, TypeVar

from attrs import field, frozen

from netplay import Listing
from netplay.frontend import PartyAccess, Unreadable, codec
from netplay.limits import MAX_MESSAGE_BYTES
from tui.reports.guesses import Verdict

Sent = TypeVar("Sent")
Received = TypeVar("Received")
WANTS_PLAIN = 75
"""The exit code of a guest's process that is to be started again in plain mode."""
TV = "tv"


@frozen
class Claim:
    """Somebody at `address` has given the guest's return word while the guest is connected."""

    number: int
    address: str


@frozen
class Call:
    """A seat is kept for the guest at the `table` with this id. Calling again raises `number`."""

    table: str
    number: int
    text: str


@frozen
class Message:
    """A line for the guest to read, wherever they are."""

    number: int
    text: str


@frozen
class ServerState:
    """What the server sends. `terminals` counts the clients attached to the process so far."""

    name: str
    word: str
    code: str
    ssh: str
    join: str
    access: PartyAccess
    plain: bool = False
    watch_only: bool = False
    """Whether this is a further window of the guest's. It is told no `word`."""
    opening: str = ""
    """The id of a table, or `TV`: the one thing that this window shows before it closes."""
    has_key: bool = False
    resume: bool = False
    terminals: int = 0
    claim: Claim | None = None
    tables: tuple[Listing, ...] = ()
    codes: Mapping[str, str] = field(factory=dict)
    """The join code of each of `tables`, by its id: the party's code when it was opened."""
    bulletin: str = ""
    """What a TV shows besides the tables. `tui.watching.bulletin` reads it."""
    nearby: tuple[Listing, ...] = ()
    """Tables on the LAN that are not the party's."""
    peer_addresses: tuple[str, ...] = ()
    """An address of each other guest in this one's match. After a restart all may have moved."""
    same_key: tuple[str, ...] = ()
    """The ids of the other guests who have come with this one's SSH key."""
    calls: tuple[Call, ...] = ()
    messages: tuple[Message, ...] = ()
    """The latest few."""


class Activity(Enum):
    """What a guest is doing. The host sees the value after the guest's name."""

    ARRIVING = "arriving"
    MENUS = "in the menus"
    LOBBY = "in a lobby"
    PLAYING = "playing"
    WATCHING = "watching"
    FINISHED = "at the result"


@frozen
class GuestState:
    """What a guest's process sends. It has room for one table, so no guest can list more."""

    activity: Activity = Activity.ARRIVING
    game: str = ""
    table: Listing | None = None
    code: str = ""
    """The join code of `table`."""
    endings: int = 0
    """How many finished matches it has stored for the party."""
    new_words: int = 0
    """How often the guest has asked for a new return word."""
    sign_up: tuple[int, bool] = (0, False)
    """How often the guest has asked to enter or leave the tournament, and whether to enter."""
    answer: tuple[int, bool] = (0, False)
    """The number of the latest `Claim` that the guest answered, and whether they gave way."""
    verdicts: tuple[Verdict, ...] = ()
    """On the guest's latest few guesses at the party's tables."""
    exports: tuple[tuple[str, str], ...] = ()
    """The token and the file's name of each of their latest exports, to be told when they quit."""


class Channel(Generic[Sent, Received]):
    def __init__(self, end: socket.socket, kind: type[Received]) -> None:
        self._end, self._kind = end, kind
        self._latest: Sent | None = None
        self._unsent = asyncio.Event()

    def send(self, state: Sent) -> None:
        if state != self._latest:
            self._latest = state
            self._unsent.set()

    async def run(self, on_state: Callable[[Received], object]) -> None:
        """Exchange states until the other end closes, or sends a line that cannot be read."""
        reader, writer = await asyncio.open_connection(sock=self._end, limit=MAX_MESSAGE_BYTES)
        sending = asyncio.create_task(self._send_changes(writer))
        try:
            while (state := await self._receive(reader)) is not None:
                on_state(state)
        finally:
            sending.cancel()
            writer.close()

    async def _receive(self, reader: asyncio.StreamReader) -> Received | None:
        with suppress(OSError, ValueError, Unreadable):
            return codec.decode(await reader.readline(), self._kind)
        return None

    async def _send_changes(self, writer: asyncio.StreamWriter) -> None:
        with suppress(OSError):
            while await self._unsent.wait():
                self._unsent.clear()
                writer.write(codec.encode(self._latest) + b"\n")
                await writer.drain()


def read_first_state(end: socket.socket) -> ServerState | None:
    """Wait for the server's first line, reading nothing beyond it. None if the server has gone."""
    end.setblocking(True)
    with end.makefile("rb", buffering=0) as lines:
        line = lines.readline(MAX_MESSAGE_BYTES)
    return codec.decode(line, ServerState) if line else None
