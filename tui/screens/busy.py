"""What shows while a table opens, and lies behind the screens of a visit to it."""

from collections.abc import Callable

from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import Static

from tui.screens.base import Page


class BusyScreen(Page[None]):
    """Escape gives up, but only while it says that it is waiting for something."""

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

    def stand_back(self) -> None:
        self.wait_for("")

    def action_back(self) -> None:
        if self._doing:
            self._cancel()
