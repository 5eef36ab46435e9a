"""Textual's POSIX driver, made to write only what changed, and to notice a lost terminal.

It reads ahead of the app, so that Ctrl-C is heard at once, however many keys wait before it. The
rest are passed on only as fast as the app keeps up, and a flood backs up to its sender.

It is not imported on Windows.
"""

import asyncio
import io
import os
import select
import sys
import termios
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from textual.drivers.linux_driver import LinuxDriver
from textual.message import Message

from tui.system.signals import RESTORE_TERMINAL
from tui.terminal.flow_control import ANSWER_WAIT_S, FlowControl
from tui.terminal.keyboard import CTRL_C, MAX_SEQUENCE_LENGTH, InputParser, StatusAnswered
from tui.terminal.screen_diff import ScreenDiff
from tui.terminal.textual_internals import ExposedApp, set_output

MAX_READ_AHEAD_BYTES = 64 * 1024
MAX_BYTES_PER_S = 8 * 1024
MAX_QUEUED_EVENTS = 64
_SLICE_BYTES = 128
_POLL_S = 0.01
_LAST_ANSWER_WAIT_S = 0.6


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

    def __init__(self, app: ExposedApp, **options: Any) -> None:
        super().__init__(app, **options)
        self.app = app
        self._event_loop = asyncio.get_running_loop()
        self.screen_diff = ScreenDiff()
        self._flow = FlowControl()
        self._retry: asyncio.TimerHandle | None = None
        self._lent = self._stopped_while_lent = False
        self._screen_fd = (sys.__stdout__ or sys.stdout).fileno()
        set_output(self, _Output(self._screen_fd))

    @contextmanager
    def lend(self) -> Iterator[None]:
        """Leave the terminal alone for the length of the block, while the app runs on unseen."""
        self.suspend_application_mode()
        self._lent = True
        try:
            yield
        finally:
            if not self._stopped_while_lent:  # Nothing would stop its threads a second time.
                self._lent = False
                self.screen_diff.forget()
                self.resume_application_mode()

    def stop_application_mode(self) -> None:
        self._stopped_while_lent = self._lent
        super().stop_application_mode()

    def flush(self) -> None:
        if not self._lent:
            super().flush()

    def write(self, data: str) -> None:
        if self._lent:
            return
        held = self._flow.is_backed_up
        if output := self.screen_diff.shorten(data, hold=held):
            super().write(self._flow.track(output))
        if held and self._retry is None:
            self._retry = self._event_loop.call_later(ANSWER_WAIT_S, self._catch_up)

    def _catch_up(self) -> None:
        """Send the frames that were held back, as one, if the link now has room."""
        if self._retry is None:
            return
        self._retry.cancel()
        if self._flow.is_backed_up:
            self._retry = self._event_loop.call_later(ANSWER_WAIT_S, self._catch_up)
        else:
            self._retry = None
            super().write(self._flow.track(self.screen_diff.catch_up()))

    def disable_input(self) -> None:
        """First wait for the terminal's last answers, which the shell would take for keys."""
        deadline = time.monotonic() + _LAST_ANSWER_WAIT_S
        while self._flow.awaits_answer and time.monotonic() < deadline:
            time.sleep(_POLL_S)
        self._flow, self._retry = FlowControl(), None
        super().disable_input()

    def run_input_thread(self) -> None:
        try:
            self._pass_on_input()
        except Exception as error:  # Textual would show it with its variables, and exit with 0.
            self.app.call_later(_raise, error)

    def _pass_on_input(self) -> None:
        """Send the app its input, until it ends or the terminal is gone."""
        parser, unread, last, due = InputParser(), b"", b"", 0.0
        while not self.exit_event.is_set():
            if len(unread) >= MAX_READ_AHEAD_BYTES:
                self.exit_event.wait(_POLL_S)
            elif data := self._read(_POLL_S if unread else parser.timeout_s):
                unread, last = unread + data, last[-MAX_SEQUENCE_LENGTH:] + data
            elif data is not None:
                self._flow = FlowControl()
                self._event_loop.call_soon_threadsafe(self.app.exit)
                return
            if CTRL_C.search(last):
                self._event_loop.call_soon_threadsafe(self.app.exit)
                parser, unread, last = InputParser(), b"", b""
            if not unread:
                self._send(parser.time_out())
            elif self.app.message_queue_size <= MAX_QUEUED_EVENTS and time.monotonic() >= due:
                piece, unread = unread[:_SLICE_BYTES], unread[_SLICE_BYTES:]
                due = time.monotonic() + len(piece) / MAX_BYTES_PER_S
                self._send(parser.feed(piece))

    def _send(self, events: Iterable[Message]) -> None:
        for event in events:
            if isinstance(event, StatusAnswered):
                self._flow.on_answer()
                self._event_loop.call_soon_threadsafe(self._catch_up)
            else:
                self.process_message(event)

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


def _raise(error: Exception) -> None:
    raise error
