"""Dialogs: confirm, tell and ask. Their text is never read as markup."""

from typing import ClassVar, TypeVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup, VerticalGroup
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Input, Static

R = TypeVar("R")


class KeyCap(Static):
    """A key and what it does. A click presses it."""

    def __init__(self, key: str, label: str) -> None:
        shown = "esc" if key == "escape" else key
        super().__init__(Content.assemble((shown, "bold $accent"), " ", label))
        self._key = key

    def on_click(self, event: events.Click) -> None:
        event.stop()
        self.app.simulate_key(self._key)


class Dialog(ModalScreen[R]):
    """A heading, some detail, the `body`, and the keys that answer."""

    def __init__(self, heading: str, detail: str, keys: dict[str, str]) -> None:
        super().__init__()
        self.heading = heading
        self.detail = detail
        self._keys = keys

    def compose(self) -> ComposeResult:
        with VerticalGroup(classes="dialog"):
            yield Static(Content(self.heading), classes="heading")
            if self.detail:
                yield Static(Content(self.detail), classes="detail")
            yield from self.body()
            yield HorizontalGroup(*(KeyCap(*key) for key in self._keys.items()), classes="keys")

    def body(self) -> ComposeResult:
        return ()

    def action_answer(self, answer: R) -> None:
        # Two quick keys may both be on their way here, and only the first counts.
        if self.is_active:
            self.dismiss(answer)


class Confirm(Dialog[bool]):
    """Yes or no. It takes `y`, so that an Enter meant for the screen beneath cannot agree."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("y,Y", "answer(True)"),
        Binding("n,N,escape", "answer(False)"),
    ]

    def __init__(self, question: str, detail: str = "", yes: str = "Yes", no: str = "No") -> None:
        super().__init__(question, detail, {"y": yes, "n": no})


class Tell(Dialog[None]):
    """A message that the player must dismiss before going on."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter,escape,space", "answer(None)")]

    def __init__(self, heading: str, detail: str = "") -> None:
        super().__init__(heading, detail, {"enter": "OK"})


class Ask(Dialog[str | None]):
    """Ask for one line of text. Escape gives None. For a path, see `screens/path_input.py`."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "answer(None)")]

    def __init__(self, question: str, detail: str = "", field: Input | None = None) -> None:
        super().__init__(question, detail, {"enter": "OK", "escape": "Cancel"})
        self._field = Input() if field is None else field

    def body(self) -> ComposeResult:
        yield self._field

    def on_input_submitted(self, event: Input.Submitted) -> None:
        self.action_answer(event.value.strip())
