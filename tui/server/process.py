"""A guest's process, as the server runs it: on a pseudo-terminal.

That is not its controlling terminal, so no key can send it a signal or suspend it. If the server
dies, the terminal goes with it, and the process ends as on any lost terminal.

It stays in the server's session. Linux can share the processor equally among sessions, whatever
their priorities (`sched_autogroup`), and one guest's long work must give way to another's play.
"""

import asyncio
import os
import re
import signal
import socket
import termios
import tty
from collections.abc import Callable, Mapping
from contextlib import AsyncExitStack, suppress
from pathlib import Path

from netplay.limits import KIB
from tui.server import limits
from tui.server.fork_server import Fork, ForkServer
from tui.server.messages import Channel, GuestState, ServerState

STOP_WAIT_S = 2.0
_IUTF8 = 0x4000
"""The same on Linux and macOS. `termios` has no name for it before Python 3.13."""
_ECHO = termios.ECHO | termios.ECHOE | termios.ECHOK | termios.ECHOKE | termios.ECHOCTL
_DEPTHS = {
    r"^vt\d|-m$|mono": {"TERM": "xterm", "NO_COLOR": "1"},
    r"direct|truecolor|24bit|kitty|ghostty|alacritty|wezterm|^foot|^contour|^rio|^iterm": {
        "TERM": "xterm-256color",
        "COLORTERM": "truecolor",
    },
    r"256": {"TERM": "xterm-256color"},
    r"": {"TERM": "xterm"},
}


class GuestProcess:
    def __init__(self, show: Callable[[bytes], object], *, plain: bool, echo: bool) -> None:
        """Raises `OSError` when the system has no terminal to spare. `echo` is for plain mode."""
        self._show, self._loop = show, asyncio.get_running_loop()
        self._master, self._slave = os.openpty()
        _edit_lines(self._slave, echo=echo) if plain else tty.setraw(self._slave)
        os.set_blocking(self._master, False)
        self._ours, self._theirs = socket.socketpair()
        self.channel: Channel[ServerState, GuestState] = Channel(self._ours, GuestState)
        self._process: Fork | None = None
        self._unread = bytearray()
        self._stopping = asyncio.Event()
        self._closed = False

    async def run(
        self,
        forks: ForkServer,
        folder: Path,
        variables: Mapping[str, str],
        on_state: Callable[[GuestState], object],
    ) -> int:
        """Run the process, and return its exit code. Raises `OSError` if it cannot start."""
        async with AsyncExitStack() as stack:
            stack.callback(self._close)
            with self._theirs:
                forking = forks.fork(self._slave, self._theirs.fileno(), folder, variables)
                self._process = process = await stack.enter_async_context(forking)
            self._loop.add_reader(self._master, self._read)
            for work in (self.channel.run(on_state), self._stop_when_asked()):
                stack.callback(asyncio.create_task(work).cancel)
            status = await process.wait()
            self._read()
            return status

    def stop(self) -> None:
        self._stopping.set()

    def send_keys(self, data: bytes) -> bool:
        """Pass on typed bytes. If far too many are unread, discard them and return False."""
        self._unread += data
        flooded = len(self._unread) > limits.MAX_UNREAD_INPUT_BYTES
        if flooded:
            self._unread.clear()
        self._write()
        return not flooded

    def resize(self, width: int, height: int) -> None:
        if not self._closed:
            size = min(height or 24, limits.MAX_HEIGHT), min(width or 80, limits.MAX_WIDTH)
            termios.tcsetwinsize(self._master, size)
            self._signal(signal.SIGWINCH)

    async def _stop_when_asked(self) -> None:
        await self._stopping.wait()
        self._signal(signal.SIGTERM)
        await asyncio.sleep(STOP_WAIT_S)
        self._signal(signal.SIGKILL)

    def _signal(self, number: signal.Signals) -> None:
        if self._process:
            self._process.send_signal(number)

    def _read(self) -> None:
        """Drain the output even if the guest does not read it, so that their peer cannot stall."""
        with suppress(BlockingIOError):
            self._show(os.read(self._master, 64 * KIB))

    def _write(self) -> None:
        if self._closed:
            return
        with suppress(BlockingIOError):
            del self._unread[: os.write(self._master, self._unread)]
        if self._unread:
            self._loop.add_writer(self._master, self._write)
        else:
            self._loop.remove_writer(self._master)

    def _close(self) -> None:
        self._closed = True
        self._loop.remove_reader(self._master)
        self._loop.remove_writer(self._master)
        os.close(self._master)
        os.close(self._slave)
        if self._process is None:
            self._ours.close()


def _edit_lines(terminal: int, *, echo: bool) -> None:
    """Have the terminal gather lines. No key may stop its output, which would stall a table."""
    modes = termios.tcgetattr(terminal)
    modes[tty.IFLAG] = termios.ICRNL | _IUTF8
    modes[tty.OFLAG] = termios.OPOST | termios.ONLCR if echo else 0
    modes[tty.LFLAG] = termios.ICANON | termios.IEXTEN | (_ECHO if echo else 0)
    termios.tcsetattr(terminal, termios.TCSANOW, modes)


def choose_colours(terminal_type: str) -> Mapping[str, str]:
    """Return the variables that give this type of terminal as many colours as it has.

    That choice is a guest's only say in their environment.
    """
    name = terminal_type[:64].lower()
    return next(depth for pattern, depth in _DEPTHS.items() if re.search(pattern, name))
