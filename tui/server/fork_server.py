"""The server's end of the fork server: one preloaded process, from which every guest's is forked.

A fork starts several times sooner than a new Python, and shares most of its memory with the rest.
`multiprocessing`'s own fork server would give guests the host's environment, and run the host's
main script again.

A request is one byte, with a descriptor for each of `Descriptors`. `tui.guest.forking` serves it.
"""

import asyncio
import json
import os
import signal
import socket
import subprocess
import sys
from collections.abc import AsyncIterator, Mapping
from contextlib import ExitStack, asynccontextmanager, suppress
from pathlib import Path
from typing import BinaryIO, NamedTuple

from attrs import frozen

from netplay.limits import MIB
from tui.storage.paths import SHARED_HOME, party_folder
from tui.system.command_line import IS_GUEST

ERRORS = "errors.log"
_COMMAND = (sys.executable, "-P", "-m", "tui.guest")
_INHERITED = ("PATH", "HOME", "TZ", "TMPDIR", "LD_LIBRARY_PATH", "PYTHONPATH", "PYTHONUSERBASE")


class Descriptors(NamedTuple):
    """What a guest's process is given."""

    terminal: int
    channel: int
    errors: int
    environment: int
    """A pipe with the guest's own variables, as JSON."""
    reports: int
    """A pipe for two lines: the process's id, and at its end its exit code."""


@frozen
class Fork:
    """A guest's running process."""

    pid: int
    _reports: asyncio.StreamReader

    async def wait(self) -> int:
        """Return the exit code, or minus the signal. It is 0 if the fork server has died since."""
        return int(await self._reports.read() or 0)

    def send_signal(self, number: signal.Signals) -> None:
        if not self._reports.at_eof():
            with suppress(ProcessLookupError):
                os.kill(self.pid, number)


class ForkServer:
    def __init__(self) -> None:
        self._running: tuple[subprocess.Popen[bytes], socket.socket] | None = None

    def start(self) -> socket.socket:
        """Start the process, unless it runs, and return its requests' socket. Raises `OSError`."""
        if self._running and self._running[0].poll() is None:
            return self._running[1]
        self.close()
        ours, theirs = socket.socketpair()
        with theirs, ExitStack() as on_failure, _open_error_log(party_folder()) as errors:
            on_failure.enter_context(ours)
            process = subprocess.Popen(
                _COMMAND,
                stdin=theirs.fileno(),
                stdout=errors,
                stderr=errors,
                cwd=party_folder(),
                env=_make_environment(),
                process_group=0,
            )
            on_failure.pop_all()
        ours.setblocking(False)
        self._running = process, ours
        return ours

    def close(self) -> None:
        """End the fork server. Any guests' processes go on."""
        if self._running:
            (process, requests), self._running = self._running, None
            requests.close()
            process.kill()
            process.wait()

    @asynccontextmanager
    async def fork(
        self, terminal: int, channel: int, folder: Path, variables: Mapping[str, str]
    ) -> AsyncIterator[Fork]:
        """Start a guest's process, with this data folder. Raises `OSError`."""
        reports, loop = asyncio.StreamReader(), asyncio.get_running_loop()
        with ExitStack() as kept:
            with ExitStack() as sent:
                errors = sent.enter_context(_open_error_log(folder))
                environment, writing = _open_pipe(sent, sent)
                writing.write(json.dumps({**variables, "SIDELINE_HOME": str(folder)}).encode())
                writing.close()
                reading, theirs = _open_pipe(kept, sent)
                ends = errors.fileno(), environment.fileno(), theirs.fileno()
                socket.send_fds(self.start(), [b"\0"], Descriptors(terminal, channel, *ends))
            protocol = asyncio.StreamReaderProtocol(reports)
            kept.callback((await loop.connect_read_pipe(lambda: protocol, reading))[0].close)
            if not (pid := await reports.readline()):
                raise OSError(f"it could not be started: see {party_folder() / ERRORS}")
            yield Fork(int(pid), reports)


def _open_pipe(reading: ExitStack, writing: ExitStack) -> tuple[BinaryIO, BinaryIO]:
    """Open a pipe, whose ends these stacks close."""
    out, into = os.pipe()
    return reading.enter_context(os.fdopen(out, "rb")), writing.enter_context(os.fdopen(into, "wb"))


def _open_error_log(folder: Path) -> BinaryIO:
    """Open the file for tracebacks, which are for the host and never reach the guest's screen."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    path = folder / ERRORS
    return path.open("wb") if path.exists() and path.stat().st_size > MIB else path.open("ab")


def _make_environment() -> dict[str, str]:
    """Build the environment that all guests share. It has next to nothing of the host's."""
    return {
        **{name: os.environ[name] for name in _INHERITED if name in os.environ},
        "PYTHONUTF8": "1",
        SHARED_HOME: str(party_folder()),
        IS_GUEST: "1",
        "SIDELINE_DISCOVERY": "off",  # The server announces and browses for all of them.
    }
