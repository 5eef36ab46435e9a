"""The SSH side of the door. It lets anyone through to the doorman, and notes the key they proved.

asyncssh refuses whatever a server does not take up: here, every kind of forwarding and tunnel.
"""

import asyncio
import socket
from pathlib import Path

import asyncssh

from netplay.frontend import describe_os_error, replace_file
from tui.server import limits
from tui.server.ssh_session import SshSession
from tui.storage.paths import CannotStore

HostKey = asyncssh.SSHKey
SSHError = asyncssh.Error


def host_key(path: Path) -> HostKey:
    """Made once and kept, or every guest's client would cry foul. Raises `CannotStore`."""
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


async def answer(accepted: socket.socket, key: HostKey) -> SshSession:
    """Speak SSH until a session starts. Raises `SSHError` or `OSError` if none does."""
    door = _Door()
    connection = await asyncssh.run_server(
        accepted,
        config=None,
        server_factory=lambda: door,
        server_host_keys=[key],
        server_version="Sideline",
        encoding=None,
        line_editor=False,
        agent_forwarding=False,
        x11_forwarding=False,
        gss_host=None,
        compression_algs=["none"],
        login_timeout=0,  # The porch times the whole of a login.
        keepalive_interval=limits.KEEPALIVE_S,
        keepalive_count_max=limits.KEEPALIVES_MISSED,
    )
    try:
        await door.settled.wait()
    except asyncio.CancelledError:
        connection.abort()
        raise
    if door.caller is None or connection.is_closed():
        raise ConnectionResetError
    return door.caller


class _Door(asyncssh.SSHServer):
    def __init__(self) -> None:
        self.caller: SshSession | None = None
        self.settled = asyncio.Event()
        self._offered: str | None = None
        self._proved: str | None = None

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._connection = conn

    def connection_lost(self, exc: Exception | None) -> None:
        self.settled.set()

    def public_key_auth_supported(self) -> bool:
        return True

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        """Any key will do. Its signature is checked after this, and may never come."""
        self._offered = key.get_fingerprint()
        return True

    def kbdint_auth_supported(self) -> bool:
        return True

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> bool:
        """The way in without a key. A key that was only offered counts for nothing."""
        self._offered = None
        return True

    def auth_completed(self) -> None:
        self._proved = self._offered

    def session_requested(self) -> SshSession | bool:
        if self.caller:
            return False
        self.caller = SshSession(self._connection, self._proved, self.settled)
        return self.caller
