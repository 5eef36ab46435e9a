"""The notice for a terminal that is too small.

It is a cover on the current screen, not a screen of its own, so whatever happens beneath it
(a match starting, say) goes on as usual.
"""

from typing import Any

from textual import events
from textual.app import App
from textual.content import Content
from textual.geometry import Size
from textual.widgets import Static

from tui.system.cells import SMALLEST_SIZE

SMALLEST = Size(*SMALLEST_SIZE)


class TooSmall(Static):
    DEFAULT_CLASSES = "-textual-system"  # So that it outlasts a screen's `recompose`.

    def tell(self, size: Size) -> None:
        self.update(
            Content.assemble(
                ("The terminal is too small", "bold $warning"),
                f"\nIt is {size.width}×{size.height}. Make it {SMALLEST.width}×{SMALLEST.height}.",
                "\nOr press ",
                ("p", "bold $accent"),
                " for plain mode, which fits any size.",
                ("\nCtrl-C quits.", "$text-muted"),
            )
        )


class SizeGuard:
    def __init__(self, app: App[Any]) -> None:
        self._app = app
        self._size = SMALLEST
        self._cover: TooSmall | None = None

    @property
    def too_small(self) -> bool:
        return self._size.width < SMALLEST.width or self._size.height < SMALLEST.height

    def check(self, size: Size | None = None) -> None:
        """Cover or uncover the current screen, after a change of size or of screen."""
        self._size = self._size if size is None else size
        screen = self._app.screen_stack[-1] if self._app.screen_stack else None
        if screen:
            screen.set_class(self.too_small, "-too-small")
        if self._cover and not (self.too_small and self._cover.parent is screen):
            self._cover.remove()
            self._cover = None
        if self.too_small and screen and screen.is_attached:
            if self._cover is None:
                self._cover = TooSmall()
                screen.mount(self._cover)
            self._cover.tell(self._size)

    def asks_for_plain(self, event: events.Event) -> bool:
        return self.too_small and isinstance(event, events.Key) and event.key == "p"

    def blocks(self, event: events.Event) -> bool:
        """Whether to drop an input event: a key must not answer a question that is covered."""
        quits = isinstance(event, events.Key) and event.key == "ctrl+c"
        return self.too_small and isinstance(event, events.InputEvent | events.Paste) and not quits
