"""The lobby's chat panel."""

from collections.abc import Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical, VerticalScroll
from textual.content import Content
from textual.message import Message
from textual.widget import Widget
from textual.widgets import Input, Static

from netplay import Chat
from netplay.limits import MAX_CHAT_LENGTH


class ChatPanel(Vertical):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "stop_talking", "Stop talking")]

    class Said(Message):
        def __init__(self, text: str) -> None:
            super().__init__()
            self.text = text

    def __init__(self) -> None:
        super().__init__(classes="panel")
        self.border_title = "Talk"
        self._focused_before: Widget | None = None

    def compose(self) -> ComposeResult:
        yield VerticalScroll(Static(), can_focus=False)
        yield Input(placeholder="Enter sends it", max_length=MAX_CHAT_LENGTH)

    def on_mount(self) -> None:
        self.query_one(Input).display = False

    def show(self, chat: Sequence[Chat]) -> None:
        lines = [_format_line(said) for said in chat] or [Content.styled("Press t to talk.", "dim")]
        self.query_one(Static).update(Content("\n").join(lines))
        self.query_one(VerticalScroll).scroll_end(animate=False)

    def talk(self) -> None:
        field = self.query_one(Input)
        if not field.display:
            self._focused_before, field.display = self.screen.focused, True
            self.screen.set_focus(field)
            self.query_one(VerticalScroll).scroll_end(animate=False)

    def on_click(self) -> None:
        self.talk()

    def on_input_submitted(self, event: Input.Submitted) -> None:
        if event.value.strip():
            self.post_message(self.Said(event.value))
        event.input.clear()
        self.action_stop_talking()

    def action_stop_talking(self) -> None:
        self.screen.set_focus(self._focused_before)

    def on_descendant_blur(self) -> None:
        field = self.query_one(Input)
        field.display = self.screen.focused is field or not self.app.app_focus


def _format_line(said: Chat) -> Content:
    name = f"{said.name} (watching)" if said.spectator else said.name
    return Content.assemble((f"{name}: ", "bold $secondary"), said.text)
