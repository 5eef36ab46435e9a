"""Standard input as lines, without ever blocking the event loop or the exit.

A daemon thread reads the descriptor itself. That works for a terminal, a pipe or a file on every
system, and holds no lock that Python would wait for as it shuts down.
"""

import asyncio
import codecs
import os
import signal
import sys
import threading
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from itertools import filterfalse

MAX_LINE_LENGTH = 4096
MAX_WAITING_LINES = 10_000
"""Past this many, the rest are left in the pipe."""
_BLOCK_BYTES = 65_536
_RETRY_S = 0.25


class LineInput:
    def __init__(self, on_end: Callable[[], object]) -> None:
        self.is_terminal = os.isatty(0)
        self.lines: deque[str] = deque()
        self.ended = False
        self.wake_up = asyncio.Event()
        """Set whenever lines arrive or the input ends."""
        self.intercept: Callable[[str], bool] = lambda _: False
        """It is offered each line as it comes. One for which it returns True goes no further."""
        self._on_end = on_end
        self._loop = asyncio.get_running_loop()
        if self.is_terminal and sys.platform != "win32":
            # A job in the background is then refused its read, instead of being stopped.
            signal.signal(signal.SIGTTIN, signal.SIG_IGN)
        threading.Thread(target=self._read, name="keyboard", daemon=True).start()

    async def read_line(self) -> str | None:
        """Wait for the next line. Return None if the input has ended."""
        while not (self.lines or self.ended):
            self.wake_up.clear()
            await self.wake_up.wait()
        return self.lines.popleft() if self.lines else None

    def push(self, line: str) -> None:
        """Add a line as if it had been typed, but without offering it to `intercept`."""
        self.lines.append(line)
        self.wake_up.set()

    def _add_lines(self, lines: list[str], ended: bool) -> None:
        tidy = (line[:MAX_LINE_LENGTH].strip() for line in lines)
        self.lines.extend(filterfalse(self.intercept, tidy))
        self.ended = ended
        self.wake_up.set()
        if ended:
            self._on_end()

    def _read(self) -> None:
        blocks, rest = iter(self._read_block, b""), ""
        with suppress(RuntimeError):  # The loop has closed.
            for text in codecs.iterdecode(blocks, os.device_encoding(0) or "utf-8-sig", "replace"):
                *lines, rest = (rest[:MAX_LINE_LENGTH] + text).split("\n")
                self._loop.call_soon_threadsafe(self._add_lines, lines, False)
            self._loop.call_soon_threadsafe(self._add_lines, [rest] if rest else [], True)

    def _read_block(self) -> bytes:
        while True:
            try:
                if len(self.lines) < MAX_WAITING_LINES:
                    return os.read(0, _BLOCK_BYTES)
            except OSError as error:
                in_background = os.isatty(0)
                if not (in_background or isinstance(error, BlockingIOError)):
                    return b""
            time.sleep(_RETRY_S)
