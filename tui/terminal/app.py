"""A Textual app fitted to a real terminal: its colours, its driver, its crashes and its exit."""

import asyncio
import os
import sys
import traceback
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from typing import TYPE_CHECKING, Any, ClassVar

from rich.text import Text
from textual import events
from textual.app import ScreenStackError
from textual.binding import Binding, BindingType
from textual.css.query import NoMatches
from textual.driver import Driver
from textual.filter import LineFilter
from textual.worker import WorkerFailed

from tui.system.signals import Deadline, on_signals
from tui.terminal.palette import Nearest256
from tui.terminal.textual_internals import ExposedApp

if TYPE_CHECKING or sys.platform != "win32":
    from tui.terminal.driver import PosixDriver

_NEAREST_256 = Nearest256()


class TerminalApp(ExposedApp, inherit_bindings=False):
    """An app that gives the terminal back, and ends within 2 seconds, however it is stopped."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+c", "quit", show=False, priority=True),
        Binding("ctrl+l", "repaint", show=False, priority=True),
    ]

    def __init__(self) -> None:
        super().__init__(ansi_color=bool(os.environ.get("NO_COLOR")) or None)
        self.failure: str | None = None
        """An error to print on standard error at the exit. It makes the exit code 1."""
        self._deadline: Deadline | None = None
        self._told_to_exit = False

    @property
    def exiting(self) -> bool:
        """Whether the app is on its way out. It then takes no more input."""
        return self._told_to_exit or not self.is_running

    @property
    def exit_code(self) -> int:
        return 1 if self.failure else self.return_code or 0

    def exit_lines(self) -> list[str]:
        """Return the lines to print on standard output at the exit."""
        return []

    def run_in_terminal(self) -> int:
        """Run until the player quits or a signal comes, and return the exit code."""
        self._deadline = Deadline(lambda: self.exit_code, tidy=self._restore_terminal)
        try:
            # pyzmq cannot use the event loop that Windows has by default.
            with (
                asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner,
                on_signals(partial(self._exit_on_signal, self._deadline, runner.get_loop())),
            ):
                runner.run(self.run_async())
        finally:
            self._deadline.cancel()
        self._print_exit_lines()
        return self.exit_code

    def exit(self, result: None = None, return_code: int = 0, message: Any = None) -> None:
        self._told_to_exit = True
        if self._deadline:
            self._deadline.start()
        super().exit(result, return_code, message)

    def is_harmless(self, error: Exception) -> bool:
        """Whatever opens a screen as the app exits finds no widgets, or no screens."""
        return self.exiting and isinstance(_unwrap(error), NoMatches | ScreenStackError)

    def report_crash(self, error: BaseException) -> None:
        self.panic(Text(format_crash(error)))

    def get_driver_class(self) -> type[Driver]:
        if sys.platform == "win32":
            return super().get_driver_class()
        return PosixDriver

    def get_line_filters(self) -> Sequence[LineFilter]:
        filters = super().get_line_filters()
        if self.console.color_system == "256" and not self.no_color:
            return [*filters, _NEAREST_256]
        return filters

    @property
    def can_lend_terminal(self) -> bool:
        return self._posix_driver is not None

    @contextmanager
    def lend_terminal(self) -> Iterator[None]:
        """Let something else use the terminal for the length of the block."""
        driver = self._posix_driver
        assert driver
        with self.batch_update(), driver.lend():
            yield
        self.refresh(layout=True)

    def action_repaint(self) -> None:
        """Draw the whole screen again, for when another program has written over it."""
        if driver := self._posix_driver:
            driver.screen_diff.forget()
        self.screen.refresh()

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Resize) and (driver := self._posix_driver):
            driver.screen_diff.resize(*event.size)
        if not (self.exiting and isinstance(event, events.InputEvent | events.Paste)):
            await super().on_event(event)

    def on_idle(self) -> None:
        """Wake the screen. Textual forgets a repaint that fell due while updates were batched."""
        if self.screen_stack:
            self.screen.check_idle()

    @property
    def _posix_driver(self) -> "PosixDriver | None":
        """The driver, unless it is one of Textual's own, as on Windows and in tests."""
        if sys.platform != "win32" and isinstance(self.driver, PosixDriver):
            return self.driver
        return None

    def _exit_on_signal(self, deadline: Deadline, loop: asyncio.AbstractEventLoop) -> None:
        deadline.start()  # The loop may be blocked, and never call `exit`.
        if not loop.is_closed():
            loop.call_soon_threadsafe(self.exit)

    def _restore_terminal(self) -> None:
        """Do what a normal exit does for the terminal, when the deadline cuts that exit short."""
        if driver := self._posix_driver:
            driver.restore_now()
        self._print_exit_lines()

    def _print_exit_lines(self) -> None:
        lines = [(sys.__stdout__, line) for line in self.exit_lines()]
        if self.failure:
            lines.append((sys.__stderr__, f"sideline: {self.failure}"))
        for stream, line in lines:
            # Unbuffered, or Python would fail to flush to a dead terminal as it exits.
            with suppress(OSError):
                if stream:
                    # Not `os.write`: a Windows console would read that in its own code page.
                    with open(stream.fileno(), "wb", buffering=0, closefd=False) as raw:
                        raw.write(f"{line}\n".encode(stream.encoding, "replace"))


def format_crash(error: BaseException) -> str:
    """Format a traceback that shows no variables.

    Textual's own shows every local variable, private keys among them, and people pass tracebacks
    on. Its `WorkerFailed` is unwrapped, since that quotes the error's arguments and has no frames.
    """
    return "".join(traceback.format_exception(_unwrap(error)))


def _unwrap(error: BaseException) -> BaseException:
    return error.error if isinstance(error, WorkerFailed) else error
