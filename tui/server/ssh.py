"""The SSH protocol, and the one module that uses asyncssh or its private names.

Anyone may connect, since `Login` decides who comes in; a key that they prove is noted. asyncssh
refuses whatever a server does not take up: here, every kind of forwarding and tunnel.
"""

import asyncio
import socket
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import asyncssh

from netplay.frontend import describe_os_error, replace_file
from tui.server import limits
from tui.storage.paths import CannotStore
from tui.system.signals import RESTORE_TERMINAL

HostKey = asyncssh.SSHKey
SSHError = asyncssh.Error
_MAX_TYPED_AHEAD = 1024
_CLOSE_WAIT_S = 2.0
_DRAIN_STEP_S = 0.02
_PASSPHRASE_HINT = "If you are asked for your key's passphrase, Enter skips that.\r\n"


class SshSession(asyncssh.SSHServerSession[bytes]):
    """One SSH session. It offers a terminal or one file, and no shell, SFTP or forwarding.

    Until `on_keys` is set, what is typed waits for `read_byte`.
    """

    def __init__(
        self, connection: asyncssh.SSHServerConnection, key: str | None, ready: asyncio.Event
    ) -> None:
        self.fingerprint = key
        self.address: str = connection.get_extra_info("peername", ("",))[0].removeprefix("::ffff:")
        self.terminal_type, self.size = "", (80, 24)
        self.plain = self.edits_lines = False
        self.command: str | None = None
        """What the client asked to run. It is only ever read as `get TOKEN`."""
        self.on_keys: Callable[[bytes], object] = self._buffer_keys
        self.on_resize: Callable[[], object] = lambda: None
        self._connection, self._ready = connection, ready
        self._channel: asyncssh.SSHServerChannel[bytes] | None = None
        self._typed: asyncio.Queue[int] = asyncio.Queue(_MAX_TYPED_AHEAD)
        self._on_screen = False

    async def read_byte(self) -> int:
        return await self._typed.get()

    def say(self, text: str) -> None:
        self._send(text.replace("\n", "\r\n" if self.terminal_type else "\n").encode())

    def show(self, output: bytes) -> None:
        """Send a screen's output. A client that has stopped reading is disconnected."""
        self._on_screen = not self.plain
        self._send(output)

    async def send_data(self, data: bytes) -> None:
        """Send part of a file, once the client has taken nearly all that went before."""
        while self._count_unsent() > len(data):  # noqa: ASYNC110 (the transport has no event)
            await asyncio.sleep(_DRAIN_STEP_S)
        self._send(data)

    def end_command(self, problem: str = "") -> None:
        """Give a command's exit code, after all its output. A problem goes to standard error."""
        if self._channel and not self._channel.is_closing():
            if problem:
                ending = "\r\n" if self.terminal_type else "\n"
                self._channel.write_stderr(f"{problem}{ending}".encode())
            self._channel.exit(1 if problem else 0)

    def start_keepalives(self) -> None:
        """Close the connection if the client falls silent.

        Not during the login: PuTTY answers nothing while it waits at a prompt of its own.
        """
        self._connection.set_keepalive(limits.KEEPALIVE_S, limits.MAX_MISSED_KEEPALIVES)

    async def wait_closed(self) -> None:
        await self._connection.wait_closed()

    def abort(self) -> None:
        """Close the connection at once, so that the client knows that its file is not whole."""
        self._connection.abort()

    def disconnect(self, message: str, status: int = 1) -> None:
        """Restore the terminal, print the message, and close the connection."""
        if self._on_screen:
            self._send(RESTORE_TERMINAL)
        self.say(f"{message}\n")
        channel, self._channel, self.on_keys = self._channel, None, lambda _: None
        if channel:
            channel.exit(status)
        asyncio.get_running_loop().call_later(_CLOSE_WAIT_S, self._connection.abort)

    def _buffer_keys(self, data: bytes) -> None:
        with suppress(asyncio.QueueFull):
            for byte in data:
                self._typed.put_nowait(byte)

    def _send(self, data: bytes) -> None:
        if self._channel is None or self._channel.is_closing():
            return
        if self._count_unsent() > limits.MAX_UNSENT_OUTPUT_BYTES:
            self._connection.abort()
        else:
            self._channel.write(data)

    def _count_unsent(self) -> int:
        # asyncssh leaves its transport's buffer unbounded, and has no public way to look at it.
        transport = self._connection._transport
        unsent = transport.get_write_buffer_size() if transport else 0
        return unsent + (self._channel.get_write_buffer_size() if self._channel else 0)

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
        """Accept the request, so that `Login` can refuse any but `get` with a message."""
        self.command = command
        return True

    def subsystem_requested(self, subsystem: str) -> bool:
        return False

    def session_started(self) -> None:
        self._ready.set()

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        self.on_keys(data)

    def eof_received(self) -> bool:
        return True


def load_host_key(path: Path) -> HostKey:
    """Read the host key, made once since clients refuse a changed one. Raises `CannotStore`."""
    try:
        if not path.exists():
            made = asyncssh.generate_private_key("ssh-ed25519")
            replace_file(path, made.export_private_key(), mode=0o600)
        return asyncssh.import_private_key(path.read_bytes())
    except OSError as error:
        raise CannotStore(f"cannot use {path}: {describe_os_error(error)}") from None
    except ValueError:
        advice = "put it back, or move it away to have a new one made"
        raise CannotStore(f"{path} is not an SSH key: {advice}") from None


async def accept(accepted: socket.socket, key: HostKey) -> SshSession:
    """Speak SSH until a session starts. Raises `SSHError` or `OSError` if none does."""
    handshake = _Handshake()
    connection = await asyncssh.run_server(
        accepted,
        config=None,
        server_factory=lambda: handshake,
        server_host_keys=[key],
        server_version="Sideline",
        encoding=None,
        line_editor=False,
        agent_forwarding=False,
        x11_forwarding=False,
        gss_host=None,
        # Dropbear guesses at this exchange, and starts it again unless it is our first choice too.
        # asyncssh would have taken the guess, and would then hang up.
        kex_algs="^curve25519-sha256",
        compression_algs=["none"],
        login_timeout=0,  # The listener times the whole of a login.
    )
    try:
        await handshake.finished.wait()
    except asyncio.CancelledError:
        connection.abort()
        raise
    if handshake.client is None or connection.is_closed():
        raise ConnectionResetError
    return handshake.client


class _Handshake(asyncssh.SSHServer):
    """One connection's authentication, up to the start of its only session."""

    def __init__(self) -> None:
        self.client: SshSession | None = None
        self.finished = asyncio.Event()
        self._offered: str | None = None
        self._proved: str | None = None
        self._hinted = False

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._connection = conn

    def connection_lost(self, exc: Exception | None) -> None:
        self.finished.set()

    def public_key_auth_supported(self) -> bool:
        return True

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        """Accept any key. Its signature is checked after this, and may never come."""
        if not self._hinted:
            self._hinted = True
            self._connection.send_auth_banner(_PASSPHRASE_HINT)
        self._offered = key.get_fingerprint()
        return True

    def kbdint_auth_supported(self) -> bool:
        return True

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> bool:
        """Accept a client without a key. A key that was only offered counts for nothing."""
        self._offered = None
        return True

    def auth_completed(self) -> None:
        self._proved = self._offered

    def session_requested(self) -> SshSession | bool:
        if self.client:
            return False
        self.client = SshSession(self._connection, self._proved, self.finished)
        return self.client
