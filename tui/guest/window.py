"""The home screen of a guest's further window, which watches and never takes a seat."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalGroup
from textual.widgets import Static

from tui.presentation.registry import PACKAGES
from tui.screens.base import Page
from tui.widgets.form import Form, Row

_KEPT = "Your seat, and any call to a table, stay in your first window."
_ITEMS = (
    Row("watch", "Watch a table", hotkey="w", help=_KEPT),
    Row("tv", "TV", hotkey="t", help="The big screen, which follows the evening by itself."),
    Row("library", "Library", hotkey="p", help="Past matches: replays, reports and standings."),
    Row("rules", "Rules", hotkey="?", help="How each game is played, and its options."),
    Row("quit", "Close this window", hotkey="q", help=_KEPT),
)


class WindowScreen(Page[None], inherit_bindings=False):
    DEFAULT_CSS = "WindowScreen #card { width: 66; }"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(row.hotkey, f"open('{row.key}')", row.label, row.hotkey in "?q", priority=True)
        for row in _ITEMS
    ]

    def __init__(self, name: str) -> None:
        super().__init__()
        self.heading = f"Another window for {name}"

    def body(self) -> ComposeResult:
        with VerticalGroup(id="card"):
            yield Form("items", "Look on")
            yield Static(id="help")

    def on_mount(self) -> None:
        self.query_one(Form).fill(_ITEMS)
        self.query_one(Form).point_at(_ITEMS[0].key)

    def on_form_chosen(self, event: Form.Chosen) -> None:
        self.action_open(event.row.key)

    def action_open(self, item: str) -> None:
        if item == "quit":
            self.app.exit()
        elif self.is_active:
            self.app.open_menu_item(item, next(iter(PACKAGES)))
