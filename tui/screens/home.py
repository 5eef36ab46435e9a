"""The home screen. It paints first, and then loads the games and looks for a match to resume."""

import asyncio
import sys
from dataclasses import replace
from typing import ClassVar

from textual import on, work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup, VerticalGroup
from textual.content import Content
from textual.widgets import Static

from tui.presentation.registry import LESSONS, PACKAGES, presenter
from tui.screens.base import Page
from tui.widgets.big_text import huge, large
from tui.widgets.form import Form, Row
from tui.widgets.keys import BindingBar

_LEARN = Row(
    "learn",
    "Learn",
    f"New to {' or '.join(LESSONS)}? A guided match, in under five minutes",
    "You make every move, one idea at a time. Nothing is timed or recorded.",
    hotkey="e",
)
_PLAY = (
    Row("new", "New game", hotkey="n", help="Choose the game, the players and the options."),
    Row("host", "Host a table", hotkey="o", help="Open a table for friends on this network."),
    Row(
        "join", "Join a table", hotkey="i", help="Take a seat at a table that a friend has opened."
    ),
    Row("watch", "Watch a table", hotkey="w", help="Follow a match live, without a seat."),
    Row("resume", "Resume a match", hotkey="r", help="Return to any unfinished match."),
    Row("tournament", "Tournament", hotkey="u", help="A knock-out, a league or an arena."),
)
_MORE = (
    Row("library", "Library", hotkey="p", help="Past matches: replays, reports and standings."),
    Row("rules", "Rules", hotkey="?", help="How each game is played, and its options."),
    Row("decks", "Decks", hotkey="d", help="List, check, import and export decks of cards."),
    Row("demo", "Demo", hotkey="m", help="Watch two bots play over real network links."),
    Row("simulate", "Simulate", hotkey="b", help="Let bots play many matches, and count the wins."),
    Row("settings", "Settings", hotkey="s", help="Your name, the theme, the bell and animation."),
)


class Logo(Static):
    def render(self) -> Content:
        rows = huge("Sideline") if self.size.height >= 5 else large("Sideline")
        return Content("\n".join(rows))


class HomeScreen(Page[None], inherit_bindings=False):
    # All with priority, so that keys typed together act in order, and those which follow a choice
    # go to the screen that it opens.
    BINDINGS: ClassVar[list[BindingType]] = [
        replace(binding, priority=True)
        for binding in (
            Binding("down,j", "step(1)", "Point", key_display="↑↓"),
            Binding("up,k", "step(-1)", show=False),
            Binding("enter", "choose", "Choose", key_display="enter"),
            Binding("space", "choose", show=False),
            Binding("tab", "app.focus_next", show=False),
            Binding("shift+tab", "app.focus_previous", show=False),
            Binding("right,l", "focus_column('#more')", show=False),
            Binding("left,h", "focus_column('#play')", show=False),
            Binding("c", "open('continue')", show=False),
            *(Binding(str(n), f"open('{game}')", show=False) for n, game in enumerate(PACKAGES, 1)),
            *(
                Binding(row.hotkey, f"open('{row.key}')", row.label, row.hotkey == "?")
                for row in (_LEARN, *_PLAY, *_MORE)
            ),
            Binding("q", "open('quit')", "Quit"),
            Binding("t", "open('tv')", "TV"),
            Binding("v", "open('serve')", "Serve a LAN party"),
        )
    ]

    def __init__(self) -> None:
        super().__init__()
        self.game = next(iter(PACKAGES))
        """The game last pointed at, which the other screens open on."""
        self._latest: str | None = None
        """A description of the match that Continue resumes."""
        self._taglines: dict[str, str] = {}

    def compose(self) -> ComposeResult:
        with VerticalGroup(id="front"):
            yield Logo()
            yield Static(self.app.motto, id="motto")
            yield Form("now", "Quick match", label_width=10)
            yield HorizontalGroup(Form("play", "Play"), Form("more", "More"))
            yield Static(id="help")
        yield BindingBar()

    def on_mount(self) -> None:
        if self.app.guest:  # Their process has the games loaded, so one painting will do.
            self._taglines = {game: presenter(game).tagline for game in PACKAGES}
        if self.app.settings.game in PACKAGES:
            self.game = self.app.settings.game
        self.query_one("#play", Form).fill(_PLAY)
        self.query_one("#more", Form).fill(_MORE)
        self._fill()
        self.query_one("#now", Form).point_at(self.game)

    def on_screen_resume(self) -> None:
        self.call_after_refresh(self._load_details)

    @work(exclusive=True, group="details")
    async def _load_details(self) -> None:
        self._taglines, self._latest = await asyncio.to_thread(self.app.load_home_details)
        self._fill()

    def _fill(self) -> None:
        about = "You against a bot, at once. A new game lets you choose more."
        rows = [
            Row(game, game.title(), self._taglines.get(game, ""), about, hotkey=str(n))
            for n, game in enumerate(PACKAGES, 1)
        ]
        self.query_one("#now", Form).fill([*rows, self._make_continue_row(), _LEARN])

    def _make_continue_row(self) -> Row:
        if self._latest is None:
            about = "A match that you leave before its end will wait here."
            return Row("continue", "Continue", "no unfinished match", about, muted=True, hotkey="c")
        about = "Return to the unfinished match that you played last."
        return Row("continue", "Continue", self._latest, about, hotkey="c")

    @on(Form.Pointed)
    def _note_game(self) -> None:
        if (row := self._find_pointed_row()) and row.key in PACKAGES:
            self.game = row.key

    def _find_pointed_row(self) -> Row | None:
        return self.focused.row if isinstance(self.focused, Form) else None

    def on_form_chosen(self, event: Form.Chosen) -> None:
        self.action_open(event.row.key)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return parameters != ("serve",) or not (self.app.guest or sys.platform == "win32")

    def action_step(self, step: int) -> None:
        if isinstance(self.focused, Form):
            self.focused.action_step(step)
            self._note_game()

    def action_choose(self) -> None:
        if row := self._find_pointed_row():
            self.action_open(row.key)

    def action_focus_column(self, column: str) -> None:
        if isinstance(self.focused, Form) and self.focused.id != "now":
            self.query_one(column, Form).highlighted = self.focused.highlighted
            self.set_focus(self.query_one(column))

    def action_open(self, item: str) -> None:
        if item == "quit":
            self.app.exit()
        elif self.is_active:
            self.app.open_menu_item(item, self.game)
