"""What every screen builds on: the app as a screen sees it, and the standard page.

The home screen paints before the engine and netplay load, so this module imports neither as it
loads.
"""

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar

from textual.app import ComposeResult
from textual.await_complete import AwaitComplete
from textual.binding import Binding, BindingType
from textual.containers import Container, HorizontalGroup
from textual.content import Content
from textual.geometry import Region
from textual.message import Message
from textual.screen import Screen
from textual.strip import Strip
from textual.widget import Widget
from textual.widgets import Static

from tui.storage import settings
from tui.storage.paths import hide_host_paths
from tui.terminal.app import TerminalApp
from tui.widgets import theme
from tui.widgets.breakpoints import set_breakpoints
from tui.widgets.flat import render_flat
from tui.widgets.form import Form
from tui.widgets.keys import BindingBar, KeyBar

if TYPE_CHECKING:
    from netplay import Recording
    from tui.launch.requests import Request, Tv
    from tui.reports.guesses import Scorebook
    from tui.server.messages import ServerState
    from tui.watching.guide import Guide

R = TypeVar("R")


class OpenReplay(Message):
    """Ask the app for a match's replay, from entry `at`, or of the clips with these last entries.

    If the replay lies just under the current screen, the app goes back to it.
    """

    def __init__(self, recording: "Recording", at: int = 0, clips: tuple[int, ...] = ()) -> None:
        super().__init__()
        self.recording, self.at, self.clips = recording, at, clips


class OpenReport(Message):
    """Ask the app for a match's report.

    If the report lies just under the current screen, the app goes back to it.
    """

    def __init__(self, recording: "Recording") -> None:
        super().__init__()
        self.recording = recording


class OpenReview(Message):
    """Ask the app for a match's review. If it lies just under the current screen, go back to it."""

    def __init__(self, recording: "Recording") -> None:
        super().__init__()
        self.recording = recording


class BaseApp(TerminalApp):
    """What screens may use of the app. `tui.app` adds the navigation between them."""

    def __init__(
        self, request: "Request | None" = None, party: "ServerState | None" = None
    ) -> None:
        super().__init__()
        self.request = request
        """The command line's request. The app exits when it ends."""
        self.party = party
        """The state of the party's server, if the player is an SSH guest."""
        self.settings = settings.load()
        for one in theme.THEMES.values():
            self.register_theme(one)
        self.apply_settings()
        self._css_variables = self.get_css_variables()
        self.stylesheet.set_variables(self._css_variables)

    @property
    def guest(self) -> bool:
        """Whether the player is an SSH guest, on somebody else's machine."""
        return self.party is not None

    @cached_property
    def scorebook(self) -> "Scorebook":
        """The player's guesses at other people's questions."""
        from tui.reports.guesses import Scorebook

        return Scorebook()

    @property
    def motto(self) -> str | Content:
        """The line under the home screen's logo."""
        return "Tabletop sports, between terminals. No server."

    @property
    def few_colours(self) -> bool:
        """Whether the terminal has at most 16 colours, or `NO_COLOR` is set."""
        return self.no_color or self.console.color_system not in ("256", "truecolor")

    def apply_settings(self) -> None:
        self.theme = theme.theme_for(self.settings.theme, few_colours=self.few_colours)
        self.animation_level = "full" if self.settings.animation else "none"

    def refresh_css(self, animate: bool = True) -> None:
        """Parse the styles again only for another theme. Textual would also do so at the start."""
        if (variables := self.get_css_variables()) != self._css_variables:
            self._css_variables = variables
            super().refresh_css(animate)

    def get_theme_variable_defaults(self) -> dict[str, str]:
        return {"line": "ansi_bright_black"}

    def pop_screen(self) -> AwaitComplete:
        self._forget_drawn_rows()
        return super().pop_screen()

    def switch_screen(self, screen: Screen[Any] | str) -> AwaitComplete:
        self._forget_drawn_rows()
        return super().switch_screen(screen)

    def _forget_drawn_rows(self) -> None:
        """Free a closing screen's picture. Textual would keep the last 1,024 widgets' rows."""
        for widget in self.screen.walk_children(Widget, with_self=True):
            widget.refresh()

    def uncover(self, screen: Screen[Any]) -> None:
        """Close every screen that lies over this one."""
        while self.screen is not screen:
            self.screen.dismiss()

    def go(self, request: "Request") -> None:
        """Run a request over the current screen, unless one is running."""
        raise NotImplementedError

    def make_guide(self, request: "Tv") -> "Guide":
        """Make the list of tables that a TV follows."""
        from tui.watching.guide import NetworkGuide

        return NetworkGuide(request.addresses, request.code, request.flags)

    def is_tournament_match(self, match: str) -> bool:
        """Say whether the match with this id is in the tournament of the player's party."""
        return False

    def run_long_work(self, work: Callable[[Callable[[], None]], None]) -> None:
        """Run work that is not play, from a thread. It must often call its argument, to rest."""
        work(lambda: None)

    def offer_download(self, data: bytes, name: str) -> tuple[str, str]:
        """Keep a file for a guest, and return the lines that fetch it. Raises `CannotStore`."""
        raise NotImplementedError

    def show_return_word(self) -> object:
        """Show a party's guest their return word, and offer to change it."""
        raise NotImplementedError

    def load_home_details(self) -> tuple[dict[str, str], str | None]:
        """Return each game's tagline, and a description of the match to continue, if any.

        This loads the games and reads the disk, so call it in a thread.
        """
        raise NotImplementedError

    def open_menu_item(self, item: str, game: str) -> None:
        """Open an item of the home screen, with `game` chosen where it needs one.

        This is a call because a message would queue behind keys that were typed ahead, and they
        would miss the new screen.
        """
        raise NotImplementedError


class Page(Screen[R | None]):
    """A screen with a title bar and a footer. Escape closes it, with the result None."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "back", "Back")]
    app: BaseApp
    heading = ""

    def on_compose(self) -> None:
        set_breakpoints(self)

    def render_lines(self, crop: Region) -> list[Strip]:
        return render_flat(self, crop)

    def compose(self) -> ComposeResult:
        with HorizontalGroup(id="bar"):
            yield Static("SIDELINE", id="brand")
            yield Static(Content(self.heading), id="heading")
            yield Static(id="aside")
        with Container(id="page"):
            yield from self.body()
        yield self.make_footer()

    def make_footer(self) -> KeyBar:
        return BindingBar()

    def body(self) -> ComposeResult:
        return ()

    def show(self, selector: str, text: str | Content) -> None:
        """Put text in a `Static`, unless it is there already. It is never read as markup."""
        content = Content(text) if isinstance(text, str) else text
        static = self.query_one(selector, Static)
        if not (isinstance(static.content, Content) and static.content.is_same(content)):
            static.update(content)

    def caption(self, selector: str, text: str) -> None:
        """Put plain text on a panel's lower border."""
        self.query_one(selector).border_subtitle = Content(text)

    def explain(self, text: str) -> None:
        """Show text on the help line."""
        self.query_one("#help").remove_class("-problem")
        self.show("#help", text)

    def complain(self, problem: object) -> None:
        """Show on the help line why something was not done."""
        self.query_one("#help").add_class("-problem")
        self.show("#help", f"! {sentence(problem)}")

    def on_form_pointed(self, event: Form.Pointed) -> None:
        self.explain(event.row.help)

    def on_form_objected(self, event: Form.Objected) -> None:
        self.complain(event.reason)

    def finish(self, result: R | None = None) -> None:
        """Close this screen with a result, after any that have been opened over it."""
        if self in self.app.screen_stack:
            self.app.uncover(self)
            self.dismiss(result)

    def action_back(self) -> None:
        self.finish()


def sentence(message: object) -> str:
    """Turn an error's message, which is worded to follow `sideline: `, into a sentence."""
    from engine.text import plain  # The home screen paints before the engine loads.

    text = plain(hide_host_paths(str(message)))
    first = text.split(" ", 1)[0].rstrip(",:")
    opening = text[:1].upper() if first.isalpha() else text[:1]
    return opening + text[1:] + ("" if text.endswith((".", "?", "!")) else ".")
