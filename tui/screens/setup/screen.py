"""The form that sets up a match or a simulation: game, seats, options and deck."""

import asyncio
from collections.abc import Callable, Sequence
from typing import ClassVar

from attrs import evolve
from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.widgets import Static

from decks import DeckError
from engine import GAMES, BadSetup
from netplay import Free, Person
from tui.launch import planning
from tui.launch.planning import Dealt
from tui.presentation.commentary import format_count
from tui.presentation.registry import PACKAGES, presenter
from tui.screens.base import Page, sentence
from tui.screens.rules import RulesScreen
from tui.screens.setup.cards import pick_cards
from tui.screens.setup.draft import (
    Draft,
    LocalPlayer,
    Occupant,
    format_seat_counts,
    preselect_options,
)
from tui.screens.setup.options import OptionsForm
from tui.widgets.dialogs import Ask
from tui.widgets.form import Form, Row, after


class SetupScreen(Page[None]):
    """The shared form. A subclass adds rows at its end, and starts what was set up."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("s", "start", "Start"),
        Binding("a,plus", "add", show=False),
        Binding("x,minus,delete", "remove", show=False),
        Binding("question_mark", "rules", "Rules"),
    ]

    def __init__(self, game: str, seats: tuple[Occupant, ...], *, bots_only: bool = False) -> None:
        super().__init__()
        self.draft = self._with_game(Draft(GAMES[game], {}, seats, bots_only), game)
        self._picked: dict[str, Dealt] = {}

    def make_last_rows(self) -> Sequence[Row]:
        raise NotImplementedError

    def turn(self, key: str, step: int) -> None:
        """Change the value of one of the last rows to its next or previous one."""
        raise NotImplementedError

    async def begin(self, dealt: Dealt) -> None:
        raise NotImplementedError

    def body(self) -> ComposeResult:
        with Vertical(id="sheet"):
            yield Form("game", "Game", label_width=10)
            yield Horizontal(Form("seats", "Seats", label_width=17), OptionsForm())
            yield Form("table", "Table", label_width=10)
            yield Static(id="help")

    def on_mount(self) -> None:
        self.fill()

    def fill(self) -> None:
        draft, game = self.draft, presenter(self.draft.game.name)
        row = Row("game", "Play", game.title, sentence(game.tagline), turns=len(PACKAGES) > 1)
        self.query_one("#game", Form).fill([row])
        self.query_one("#seats", Form).fill(_make_seat_rows(draft))
        self.caption("#seats", "a Add  x Remove")
        hints = None if draft.bots_only else draft.hints
        self.query_one(OptionsForm).offer(draft.game, draft.options, hints=hints)
        self.query_one("#table", Form).fill([*self._make_deck_row(), *self.make_last_rows()])
        warnings = self._picked.get(draft.game.name, Dealt()).warnings
        self.caption("#table", f"! {warnings[-1]}" if warnings else "")

    def _make_deck_row(self) -> Sequence[Row]:
        if self.draft.game.card_type is None:
            return ()
        about = "Enter chooses other decks, or your own file. Only you need to have it."
        if (dealt := self._picked.get(self.draft.game.name)) is None:
            return [Row("deck", "Deck", "built in", about)]
        value = f"{dealt.deck}, {format_count(len(dealt.cards), 'card')}"
        return [Row("deck", "Deck", value, " ".join(map(sentence, dealt.warnings)) or about)]

    def _with_game(self, draft: Draft, game: str) -> Draft:
        options = preselect_options(game, self.app.settings.options.get(game, {}))
        if draft.bots_only and not GAMES[game].allows_bots(options):
            options = preselect_options(game, presenter(game).quick_options)
        return evolve(draft, game=GAMES[game], options=options)

    def _change(self, change: Callable[[], Draft], note: object = None) -> None:
        try:
            self.draft = change()
        except BadSetup as error:
            note = error
        self.fill()
        if note:  # By way of the form, so that it comes after the form's own line of help.
            (self.focused or self).post_message(Form.Objected(note))

    def on_options_form_proposed(self, event: OptionsForm.Proposed) -> None:
        self._change(lambda: self.draft.with_options(event.options), event.passed_over)

    def on_options_form_hints_turned(self, event: OptionsForm.HintsTurned) -> None:
        self._change(lambda: evolve(self.draft, wants_hints=event.on))

    def on_form_turned(self, event: Form.Turned) -> None:
        key = event.row.key
        if key == "game":
            game = after(list(PACKAGES), self.draft.game.name, event.step)[0]
            self._change(lambda: self._with_game(self.draft, game))
        elif key.isdigit():
            self._change(lambda: self.draft.cycle_seat(int(key), event.step))
        else:
            self.turn(key, event.step)
            self.fill()

    async def on_form_chosen(self, event: Form.Chosen) -> None:
        key = event.row.key
        if key.isdigit() and isinstance(self.draft.seats[int(key)], LocalPlayer):
            self._rename(int(key))
        elif event.row.turns:
            self.on_form_turned(Form.Turned(event.row, 1))
        else:
            await self.run_action(key)

    @work(exclusive=True)
    async def _rename(self, seat: int) -> None:
        if name := await self.app.push_screen_wait(Ask(f"Who sits in seat {seat + 1}?")):
            self._change(lambda: self.draft.rename_seat(seat, name))

    def action_add(self) -> None:
        self._change(self.draft.add_seat)

    def action_remove(self) -> None:
        form, last = self.query_one("#seats", Form), len(self.draft.seats) - 1
        seat = min(form.highlighted or 0, last) if form.has_focus else last
        self._change(lambda: self.draft.remove_seat(seat))

    @work(exclusive=True)
    async def action_deck(self) -> None:
        game = self.draft.game.name
        try:
            if dealt := await pick_cards(self.app, game):
                self._picked[game] = dealt
                self.fill()
        except DeckError as error:
            self.complain(error)

    @work(exclusive=True)
    async def action_start(self) -> None:
        game = self.draft.game.name
        try:
            await self.begin(self._picked.get(game) or await asyncio.to_thread(planning.deal, game))
        except (BadSetup, DeckError) as error:
            self.complain(error)

    def action_rules(self) -> None:
        self.app.push_screen(RulesScreen(self.draft.game.name))


def _make_seat_rows(draft: Draft) -> list[Row]:
    no_bots = "" if draft.game.allows_bots(draft.options) else " Bots cannot play these options."
    rows = [_make_seat_row(n, seat, no_bots) for n, seat in enumerate(draft.seats)]
    if len(rows) < draft.counts[-1]:
        rows.append(
            Row("add", "+ Add a seat", help=f"This game takes {format_seat_counts(draft.counts)}.")
        )
    return rows


def _make_seat_row(n: int, seat: Occupant, no_bots: str) -> Row:
    match seat:
        case LocalPlayer(name):
            about = "A person at this keyboard. Enter changes the name."
            label, value = name, "here"
        case Free(Person(name)):
            about = "Kept for this guest, who is called to it. Change it to another, or a bot."
            label, value = "Guest", name
        case Free():
            about = "For a friend on another machine. That makes this a hosted table."
            label, value = "Free seat", "on the LAN"
        case _:
            about = "A bot. Change it to another level, a person here or a seat for the LAN."
            label, value = "Bot", seat.value
    return Row(str(n), f"{n + 1} {label}", value, about + no_bots, turns=True)
