"""Every use of Textual's private names.

A minor release of Textual may change any of them, so `pyproject.toml` holds it to one minor
version, and `tests/tui/terminal/test_textual_internals.py` checks that each is still there.
"""

from typing import Any, TextIO

from textual._xterm_parser import XTermParser
from textual.app import App
from textual.driver import Driver
from textual.screen import Screen

__all__ = ["ExposedApp", "XTermParser", "set_output", "until_mounted"]


class ExposedApp(App[None], inherit_bindings=False):
    """A Textual app with a public name for its driver, and for its handlers of crashes."""

    @property
    def driver(self) -> Driver | None:
        """The terminal's driver, once the app runs."""
        return self._driver

    def report_crash(self, error: BaseException) -> None:
        """Report an exception that nothing handled, and end the app by calling `panic`."""
        raise NotImplementedError

    def is_harmless(self, error: Exception) -> bool:
        """Say whether an exception that nothing handled is to be ignored, and is no crash."""
        return False

    def _handle_exception(self, error: Exception) -> None:
        if not self.is_harmless(error):
            super()._handle_exception(error)

    def _fatal_error(self) -> None:
        assert self._exception
        self.report_crash(self._exception)


async def until_mounted(screen: Screen[Any]) -> None:
    await screen._mounted_event.wait()


def set_output(driver: Any, file: TextIO) -> None:
    """Make a `LinuxDriver` draw on this file, and not on standard error."""
    driver._file = file
