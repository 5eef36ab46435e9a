"""Textual's POSIX driver, made to write only what changed, and to notice a lost terminal.

It is not imported on Windows.
"""

import io
import os
import select
import sys
import termios
import threading
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from textual.drivers.linux_driver import LinuxDriver

from tui.terminal.keyboard import InputParser
from tui.terminal.run import RESTORE

if TYPE_CHECKING:
    from tui.app.app import SidelineApp

_WRITING_S = 0.002


class _Output(io.TextIOWrapper):
    """If a write raised, Textual's writer would die and the app would block on its queue."""

    def __init__(self, descriptor: int) -> None:
        raw = io.FileIO(descriptor, "w", closefd=False)
        super().__init__(io.BufferedWriter(raw), encoding="utf-8", errors="replace")
        self.flushed = threading.Event()

    def write(self, text: str) -> int:
        with suppress(OSError):
            super().write(text)
        return len(text)

    def flush(self) -> None:
        with suppress(OSError):
            super().flush()
        self.flushed.set()


class Driver(LinuxDriver):
    """It draws on standard output, which leaves standard error for failures."""

    _app: "SidelineApp"

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._screen_fd = (sys.__stdout__ or sys.stdout).fileno()
        self._file = self._output = _Output(self._screen_fd)

    def write(self, data: str) -> None:
        output = self._app.mirror.shorten(data)
        self._output.flushed.clear()
        super().write(output)

    def flush(self) -> None:
        """Make way for the writer's thread, which would else wait for a busy interpreter."""
        self._output.flushed.wait(_WRITING_S)

    def run_input_thread(self) -> None:
        keyboard = InputParser()
        while not self.exit_event.is_set():
            data = self._read(keyboard.patience_s)
            if data == b"":
                self._app.call_later(self._app.exit)
                return
            for message in keyboard.silence() if data is None else keyboard.feed(data):
                self.process_message(message)

    def _read(self, seconds: float) -> bytes | None:
        """None if nothing came in time, and empty if nothing ever will."""
        try:
            ready, _, _ = select.select([self.fileno], [], [], seconds)
            return os.read(self.fileno, 4096) if ready else None
        except BlockingIOError:
            return None
        except OSError:
            return b""

    def restore_now(self) -> None:
        """Give the terminal back from any thread, without waiting on one that has stalled."""
        with suppress(OSError, termios.error):
            if self.attrs_before:
                termios.tcsetattr(self.fileno, termios.TCSANOW, self.attrs_before)
            if select.select([], [self._screen_fd], [], 0)[1]:
                os.write(self._screen_fd, RESTORE)
