"""The host's own terminal as a client of their party, so that they need no second one.

The host then plays or watches in a guest's process, so no drawing and no bot of theirs can hold up
the server.
"""

import asyncio
import os
import signal
import termios
import tty
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack, asynccontextmanager, suppress

from netplay.limits import KIB
from tui.server import limits
from tui.server.guest_list import HOST_KEY
from tui.system.signals import RESTORE_TERMINAL

_INPUT, _OUTPUT = 0, 1


class HostClient:
    def __init__(self, *, plain: bool) -> None:
        self.fingerprint: str | None = HOST_KEY
        self.address = "this terminal"
        self.terminal_type = _find_terminal_type()
        self.size = _read_size()
        self.plain = self.edits_lines = plain
        self.on_keys: Callable[[bytes], object] = lambda _: None
        self.on_resize: Callable[[], object] = lambda: None
        self.failure: str | None = None
        """Why the process ended, if the host did not end it."""
        self.closed = asyncio.Event()
        self._writer = ThreadPoolExecutor(1, "host-terminal")
        self._unwritten = 0

    def show(self, output: bytes) -> None:
        """Write from a thread, since a terminal that stalls must not stall the party."""
        if self._unwritten > limits.MAX_UNSENT_OUTPUT_BYTES:
            self.disconnect("Your terminal stopped reading.")
        elif not self.closed.is_set():
            self._unwritten += len(output)
            writing = asyncio.get_running_loop().run_in_executor(self._writer, _write, output)
            writing.add_done_callback(lambda _: self._count_written(len(output)))

    def start_keepalives(self) -> None:
        """Do nothing: a terminal that has gone ends its input."""

    async def wait_closed(self) -> None:
        await self.closed.wait()

    def disconnect(self, message: str, status: int = 1) -> None:
        if not self.closed.is_set():
            self.failure = message if status else None
            self.closed.set()

    async def flush(self, last: bytes = b"") -> None:
        await asyncio.get_running_loop().run_in_executor(self._writer, _write, last)
        self._writer.shutdown()

    def _count_written(self, size: int) -> None:
        self._unwritten -= size


@asynccontextmanager
async def borrow_terminal() -> AsyncIterator[HostClient]:
    """Give a client every key and every change of size. Nothing else may be using the terminal."""
    client, loop = HostClient(plain=False), asyncio.get_running_loop()

    def read() -> None:
        with suppress(OSError):
            if keys := os.read(_INPUT, 4 * KIB):
                client.on_keys(keys)
                return
        loop.remove_reader(_INPUT)
        client.disconnect("", 0)

    def resize() -> None:
        client.size = _read_size()
        client.on_resize()

    def restore(modes: list[object]) -> None:
        with suppress(termios.error):
            termios.tcsetattr(_INPUT, termios.TCSANOW, modes)  # type: ignore[arg-type]

    async with AsyncExitStack() as stack:
        stack.callback(restore, termios.tcgetattr(_INPUT))
        tty.setraw(_INPUT, termios.TCSANOW)
        stack.push_async_callback(client.flush, RESTORE_TERMINAL)
        stack.callback(client.disconnect, "", 0)
        loop.add_reader(_INPUT, read)
        stack.callback(loop.remove_reader, _INPUT)
        loop.add_signal_handler(signal.SIGWINCH, resize)
        stack.callback(loop.remove_signal_handler, signal.SIGWINCH)
        yield client


def _write(output: bytes) -> None:
    with suppress(OSError), open(_OUTPUT, "wb", closefd=False) as terminal:
        terminal.write(output)


def _read_size() -> tuple[int, int]:
    try:
        columns, lines = os.get_terminal_size(_OUTPUT)
    except OSError:
        return limits.MAX_WIDTH, limits.MAX_HEIGHT  # A pipe, whose lines are best left whole.
    return columns, lines


def _find_terminal_type() -> str:
    """Name a type of terminal that has the host's colours."""
    if os.environ.get("NO_COLOR"):
        return "mono"
    return f"{os.environ.get('TERM', '')} {os.environ.get('COLORTERM', '')}"
