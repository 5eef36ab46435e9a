"""The screen that shows moment n of a recording. A live match and a replay are both built on it."""

from collections.abc import Sequence
from typing import Any, TypeVar

from textual import events
from textual.app import ComposeResult
from textual.content import Content
from textual.geometry import Region
from textual.screen import Screen
from textual.strip import Strip

from tui.presentation.registry import presenter
from tui.screens.base import BaseApp
from tui.screens.rules import RulesScreen
from tui.widgets.board import make_board
from tui.widgets.breakpoints import set_breakpoints
from tui.widgets.commentary import Commentary
from tui.widgets.field import Field
from tui.widgets.flat import FlatContainer, render_flat
from tui.widgets.keys import Key, KeyBar, press
from tui.widgets.scene import Scene
from tui.widgets.top_line import TopLine

R = TypeVar("R")


class BoardScreen(Screen[R | None]):
    """The top line, the board, the commentary and the footer. It also dispatches the keys."""

    AUTO_FOCUS = ""
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (176, "-wide")]  # noqa: RUF012
    VERTICAL_BREAKPOINTS = [(0, "-least"), (24, "-short"), (29, "-tall")]  # noqa: RUF012
    SCOPED_CSS = False
    DEFAULT_CSS = """
    BoardScreen {
        background: $background;
        overflow: hidden;
        #middle { layers: board over; }
        #stage { layer: board; layers: board over; margin-bottom: 2; }
        #stage > Board { layer: board; }
        Commentary { layer: over; dock: bottom; height: 2; background: $background; }
        &.-tall #stage { margin-bottom: 3; }
        &.-tall Commentary { height: 3; }
        Timeline { display: none; }
        &.-with-timeline Timeline { display: block; }
        &.-tall Timeline { height: 2; }
        &.-least.-with-timeline.-narrow #stage { margin-bottom: 1; }
        &.-least.-with-timeline.-narrow Commentary { height: 1; }
        &.-least.-with-timeline.-narrow.-long-note #stage { margin-bottom: 2; }
        &.-least.-with-timeline.-narrow.-long-note Commentary { height: 2; }
        &.-talking.-narrow.-least.-with-timeline Commentary, &.-talking Commentary { height: 11; }
        &.-wide #stage { margin: 0 36 0 0; }
        &.-wide Commentary { dock: right; width: 36; height: 100%; }
    }
    """
    app: BaseApp

    def __init__(self, scene: Scene[Any]) -> None:
        super().__init__()
        self.presenter = presenter(scene.game.name)
        self.top_line = TopLine()
        self.board = make_board(scene)
        self.commentary = Commentary(scene, self.board.in_brief)
        self.key_bar = KeyBar()
        self.stage = FlatContainer(self.board, id="stage")

    def on_compose(self) -> None:
        set_breakpoints(self)

    def render_lines(self, crop: Region) -> list[Strip]:
        return render_flat(self, crop)

    def compose(self) -> ComposeResult:
        self.board.settings = self.app.settings
        yield self.top_line
        yield FlatContainer(self.stage, self.commentary, id="middle")
        yield from self.below()
        yield self.key_bar

    def below(self) -> ComposeResult:
        """What lies between the board and the footer."""
        return ()

    @property
    def scene(self) -> Scene[Any]:
        return self.board.scene

    def show(self, scene: Scene[Any], *, animate: bool = True) -> None:
        self.board.show(scene, animate=animate and self.app.settings.animation and self.is_active)
        self.redraw()

    def redraw(self) -> None:
        """Bring all that surrounds the board up to date."""
        self.commentary.show(self.board.told)
        self.top_line.show(self.headline(), self.badges())
        self.key_bar.show(*self._keys())
        self._focus_field()

    def headline(self) -> Content:
        return self.board.headline()

    def badges(self) -> list[Content]:
        seeded = self.scene.position.header.seeded
        return [Content.styled("seeded dice", "$text-muted")] if seeded else []

    def keys(self) -> list[Key]:
        """The keys of this moment. Of two with one name, the first counts."""
        return list(self.board.keys())

    def lasting_keys(self) -> list[Key]:
        return [Key("question_mark", self.open_rules, "Rules")]

    @property
    def field(self) -> Field | None:
        """The field that has the keyboard, if any."""
        return self.board.field if self.board.field.display else None

    def field_keys(self, field: Field) -> list[Key]:
        """Those that work while somebody types. The field itself takes Enter."""
        return [Key("enter", None, "Send"), Key("escape", field.put_away, "Other keys")]

    def skip(self) -> None:
        """Any key or click ends an animation."""
        self.board.skip()

    def open_rules(self) -> None:
        self.app.push_screen(self.make_rules_screen())

    def make_rules_screen(self) -> RulesScreen:
        return RulesScreen(self.scene.game.name, self.presenter.topic(self.scene.state))

    def finish(self, result: R | None = None) -> None:
        if self in self.app.screen_stack:
            self.app.uncover(self)
            self.dismiss(result)

    def on_mount(self) -> None:
        self.redraw()

    def on_board_changed(self) -> None:
        self.redraw()

    def on_click(self) -> None:
        self.skip()
        self.board.changed()

    def on_key(self, event: events.Key) -> None:
        if self.is_active and (self._typed(event) or self._pressed(event)):
            event.stop()
            event.prevent_default()
            self._focus_field()
            self.board.redraw()
            self.call_later(self.redraw)  # After any command that the key gave has been sent.

    def _focus_field(self) -> None:
        if self.focused is not self.field:
            self.set_focus(self.field, scroll_visible=False)

    def _typed(self, event: events.Key) -> bool:
        """Give a letter to the open field, or to one that has just closed, and not to a binding."""
        field = self.field or (self.board.field if self.board.field.cut_off else None)
        if field and event.is_printable and event.character:
            field.take(event.character)
            return True
        return bool(field and field.cut_off and event.key == "enter")

    def _pressed(self, event: events.Key) -> bool:
        self.skip()
        passing, lasting = self._keys()
        with self.board.pressed_at(event.time):
            return press([*passing, *lasting], event.key)

    def _keys(self) -> tuple[Sequence[Key], Sequence[Key]]:
        if field := self.field:
            own = self.board.keys() if field is self.board.field else ()
            return [key for key in own if key.while_typing], self.field_keys(field)
        return self.keys(), self.lasting_keys()
