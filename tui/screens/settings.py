"""The settings screen: name, theme, bell, animation, answers and pawn. Each is saved at once."""

from importlib import import_module
from typing import Any

from attrs import evolve
from textual import work
from textual.app import ComposeResult
from textual.containers import VerticalGroup
from textual.widgets import Static

from engine import BadSetup
from netplay.limits import MAX_NAME_LENGTH
from tui.launch import planning
from tui.presentation.registry import PACKAGES, PAWN_GAME
from tui.screens.base import Page
from tui.storage import settings
from tui.storage.paths import CannotStore
from tui.widgets.dialogs import Ask
from tui.widgets.form import Form, Row, TextInput, after
from tui.widgets.theme import THEMES

_ON_OFF = {True: "on", False: "off"}
_RETURN_WORD = Row("word", "Return word", "hidden", "Enter shows it, and lets you change it.")


class SettingsScreen(Page[None]):
    heading = "Settings"

    def body(self) -> ComposeResult:
        board = import_module(f"{PACKAGES[PAWN_GAME]}.board")
        self._pawns = board.PAWN_ROW(lambda pawn: self._store(pawn=pawn))
        with VerticalGroup(id="card"):
            yield Form("settings", "Remembered for next time", label_width=16)
            yield self._pawns
            yield Static(id="help")

    def on_mount(self) -> None:
        self._fill()

    def _fill(self) -> None:
        now, themed = self.app.settings, not self.app.few_colours
        name = now.name or planning.default_name()
        theme = "The colours. The terminal theme uses your terminal's own."
        if not themed:
            theme = "With 16 colours or NO_COLOR, Sideline keeps to your terminal's own."
        naming = "What the other players see. Enter changes it."
        if self.app.party:
            naming = "You gave it when you came to the party."
        bell = "Ring the terminal's bell when your turn comes, or a friend sits down."
        animation = "Let pawns travel and dice tumble. Any key skips that."
        confirm = "A letter only picks a question's answer, and Enter confirms it."
        pawn = f"The pawn that you take in {PAWN_GAME} whenever it is free."
        listed = "Let the other guests and the TV watch your matches against bots."
        solo = Row(
            "listed", "Bot matches", "listed" if now.listed else "hidden", listed, turns=True
        )
        self._pawns.show(now.pawn)
        self.query_one(Form).fill(
            [
                Row("name", "Name", name, naming, muted=self.app.guest),
                Row("theme", "Theme", self.app.theme, theme, turns=themed, muted=not themed),
                Row("bell", "Bell", _ON_OFF[now.bell], bell, turns=True),
                Row("animation", "Animation", _ON_OFF[now.animation], animation, turns=True),
                Row("confirm", "Confirm answers", _ON_OFF[now.confirm], confirm, turns=True),
                Row("pawn", "Pawn", now.pawn or "choose each match", pawn, turns=True),
                *([solo, _RETURN_WORD] if self.app.guest else []),
            ]
        )

    def on_form_chosen(self, event: Form.Chosen) -> None:
        if event.row.key == "name" and not self.app.guest:
            self._rename(event.row.value)
        elif event.row.key == _RETURN_WORD.key:
            self.app.show_return_word()
        elif event.row.turns:
            self.on_form_turned(Form.Turned(event.row, 1))

    def on_form_turned(self, event: Form.Turned) -> None:
        key = event.row.key
        if key == "theme":
            self._store(theme=after(list(THEMES), self.app.theme, event.step)[0])
        elif key == "pawn":
            self._store(
                pawn=after(("", *self._pawns.shapes), self.app.settings.pawn, event.step)[0]
            )
        else:
            self._store(**{key: not getattr(self.app.settings, key)})
        if key == "bell" and self.app.settings.bell:
            self.app.bell()

    @work(exclusive=True)
    async def _rename(self, name: str) -> None:
        question = Ask("What is your name?", field=TextInput(name, max_length=MAX_NAME_LENGTH))
        try:
            if typed := await self.app.push_screen_wait(question):
                self._store(name=planning.check_name(typed))
        except BadSetup as error:
            self.complain(error)

    def _store(self, **change: Any) -> None:
        """Apply and save a change. If it cannot be saved, it still holds until Sideline quits."""
        self.app.settings = evolve(self.app.settings, **change)
        self.app.apply_settings()
        self._fill()
        try:
            planning.rename(change["name"]) if "name" in change else settings.save(**change)
        except CannotStore as error:
            self.query_one(Form).post_message(Form.Objected(error))
