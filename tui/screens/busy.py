"""The screen that shows while a request starts, and then lies under the request's screens."""

from collections.abc import Callable

from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import Static

from tui.screens.base import Page


class BusyScreen(Page[None]):
    """A line that says what is awaited. While there is one, Escape calls `cancel`."""

    def __init__(self, doing: str, cancel: Callable[[], object]) -> None:
        super().__init__()
        self._doing = doing
        self._words = Static(Content(doing), id="doing")
        self._cancel = cancel

    def body(self) -> ComposeResult:
        yield self._words

    def wait_for(self, doing: str) -> None:
        self._doing = doing
        self._words.update(Content(doing))

    def stop_waiting(self) -> None:
        self.wait_for("")

    def action_back(self) -> None:
        if self._doing:
            self._cancel()
