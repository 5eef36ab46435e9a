"""What the screens around a match share: a title bar, a footer, and Escape to go back."""

from typing import TYPE_CHECKING, ClassVar, TypeVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, HorizontalGroup
from textual.content import Content
from textual.screen import Screen
from textual.widgets import Static

from tui.widgets.footer import Footer
from tui.widgets.form import Form

if TYPE_CHECKING:
    from tui.app.app import SidelineApp

R = TypeVar("R")


class Page(Screen[R | None]):
    """Going back gives None."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "back", "Back")]
    app: "SidelineApp"
    heading = ""

    def compose(self) -> ComposeResult:
        with HorizontalGroup(id="bar"):
            yield Static("SIDELINE", id="brand")
            yield Static(Content(self.heading), id="heading")
            yield Static(id="aside")
        with Container(id="page"):
            yield from self.body()
        yield Footer()

    def body(self) -> ComposeResult:
        return ()

    def show(self, selector: str, text: str | Content) -> None:
        """Put text, which is never read as markup, in a `Static` that does not already have it."""
        content = Content(text) if isinstance(text, str) else text
        static = self.query_one(selector, Static)
        if not (isinstance(static.content, Content) and static.content.is_same(content)):
            static.update(content)

    def caption(self, selector: str, text: str) -> None:
        """Put plain text on a panel's lower border."""
        self.query_one(selector).border_subtitle = Content(text)

    def explain(self, text: str) -> None:
        """Say this on the line of help."""
        self.query_one("#help").remove_class("-problem")
        self.show("#help", text)

    def complain(self, problem: object) -> None:
        """Say on the line of help why something was not done."""
        self.query_one("#help").add_class("-problem")
        self.show("#help", f"! {sentence(problem)}")

    def on_form_pointed(self, event: Form.Pointed) -> None:
        self.explain(event.row.help)

    def on_form_objected(self, event: Form.Objected) -> None:
        self.complain(event.reason)

    def finish(self, result: R | None = None) -> None:
        """Leave with this result, closing whatever has been opened over this screen."""
        if self in self.app.screen_stack:
            self.app.uncover(self)
            self.dismiss(result)

    def action_back(self) -> None:
        self.finish()


def sentence(message: object) -> str:
    """An error's message, which is worded to follow `sideline: `, as a sentence by itself."""
    from engine.text import plain  # The home screen paints before the engine loads.

    text = plain(str(message))
    first = text.split(" ", 1)[0].rstrip(",:")
    opening = text[:1].upper() if first.isalpha() else text[:1]
    return opening + text[1:] + ("" if text.endswith((".", "?", "!")) else ".")
