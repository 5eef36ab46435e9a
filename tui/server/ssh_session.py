"""Somebody's terminal, at the far end of an SSH session. It is the only thing that a session is."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

import asyncssh

from tui.server import limits
from tui.terminal.run import RESTORE

_TYPED_AHEAD = 1024
_LAST_WORDS_S = 2.0


class SshSession(asyncssh.SSHServerSession[bytes]):
    """Until `on_keys` is set, what is typed waits for `key`."""

    def __init__(
        self, connection: asyncssh.SSHServerConnection, key: str | None, ready: asyncio.Event
    ) -> None:
        self.fingerprint = key
        self.address: str = connection.get_extra_info("peername", ("",))[0]
        self.user: str = connection.get_extra_info("username")
        self.terminal_type, self.size = "", (80, 24)
        self.asked_for_more = False
        """A command, that is."""
        self.on_keys: Callable[[bytes], object] = self._keep
        self.on_resize: Callable[[], object] = lambda: None
        self._connection, self._ready = connection, ready
        self._channel: asyncssh.SSHServerChannel[bytes] | None = None
        self._typed: asyncio.Queue[int] = asyncio.Queue(_TYPED_AHEAD)
        self._on_screen = False

    async def key(self) -> int:
        return await self._typed.get()

    def say(self, text: str) -> None:
        self._send(text.replace("\n", "\r\n" if self.terminal_type else "\n").encode())

    def show(self, output: bytes) -> None:
        """A screen's output. Whoever has stopped reading it is cut off."""
        self._on_screen = True
        self._send(output)

    async def gone(self) -> None:
        await self._connection.wait_closed()

    def dismiss(self, words: str, status: int = 1) -> None:
        """Give the terminal back as it was, say why, and hang up."""
        if self._on_screen:
            self._send(RESTORE)
        self.say(f"{words}\n")
        channel, self._channel, self.on_keys = self._channel, None, lambda _: None
        if channel:
            channel.exit(status)
        asyncio.get_running_loop().call_later(_LAST_WORDS_S, self._connection.abort)

    def _keep(self, data: bytes) -> None:
        with suppress(asyncio.QueueFull):
            for byte in data:
                self._typed.put_nowait(byte)

    def _send(self, data: bytes) -> None:
        if self._channel is None or self._channel.is_closing():
            return
        # asyncssh leaves its transport's buffer unbounded, and has no public way to look at it.
        transport = self._connection._transport
        unsent = transport.get_write_buffer_size() if transport else 0
        if unsent + self._channel.get_write_buffer_size() > limits.UNSENT_OUTPUT:
            self._connection.abort()
        else:
            self._channel.write(data)

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan

    def connection_lost(self, exc: Exception | None) -> None:
        if self._channel:
            self._channel = None
            self._connection.close()

    def pty_requested(self, term_type: str, term_size: tuple[int, ...], term_modes: object) -> bool:
        self.terminal_type, self.size = term_type or "unknown", (term_size[0], term_size[1])
        return True

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        self.size = width, height
        self.on_resize()

    def shell_requested(self) -> bool:
        return True

    def exec_requested(self, command: str) -> bool:
        """Taken, only so that it can be refused in words."""
        self.asked_for_more = True
        return True

    def subsystem_requested(self, subsystem: str) -> bool:
        return False

    def session_started(self) -> None:
        self._ready.set()

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        self.on_keys(data)

    def eof_received(self) -> bool:
        return True
