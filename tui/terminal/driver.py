"""Textual's POSIX driver, made to write only what changed, and to notice a lost terminal.

It is not imported on Windows.
"""

import io
import os
import select
import sys
import termios
from contextlib import suppress
from typing import Any

from textual.app import App
from textual.drivers.linux_driver import LinuxDriver

from tui.system.signals import RESTORE_TERMINAL
from tui.terminal.keyboard import InputParser
from tui.terminal.screen_diff import ScreenDiff
from tui.terminal.textual_internals import set_output


class _Output(io.TextIOWrapper):
    """A text file that ignores failed writes.

    If one raised, Textual's writer thread would die, and the app would block on its queue.
    """

    def __init__(self, descriptor: int) -> None:
        raw = io.FileIO(descriptor, "w", closefd=False)
        super().__init__(io.BufferedWriter(raw), encoding="utf-8", errors="replace")

    def write(self, text: str) -> int:
        with suppress(OSError):
            super().write(text)
        return len(text)

    def flush(self) -> None:
        with suppress(OSError):
            super().flush()


class PosixDriver(LinuxDriver):
    """A driver that draws on standard output, which leaves standard error for failures."""

    def __init__(self, app: App[Any], **options: Any) -> None:
        super().__init__(app, **options)
        self.app = app
        self.screen_diff = ScreenDiff()
        self._screen_fd = (sys.__stdout__ or sys.stdout).fileno()
        set_output(self, _Output(self._screen_fd))

    def write(self, data: str) -> None:
        super().write(self.screen_diff.shorten(data))

    def run_input_thread(self) -> None:
        parser = InputParser()
        while not self.exit_event.is_set():
            data = self._read(parser.timeout_s)
            if data == b"":
                self.app.call_later(self.app.exit)
                return
            for message in parser.time_out() if data is None else parser.feed(data):
                self.process_message(message)

    def _read(self, seconds: float) -> bytes | None:
        """Read input. Return None if none came in time, and no bytes if the terminal is gone."""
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
                os.write(self._screen_fd, RESTORE_TERMINAL)
