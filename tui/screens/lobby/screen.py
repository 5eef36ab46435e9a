"""The lobby screen. Everybody sees the same lobby, and its opener can change it."""

from typing import ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.message import Message
from textual.widgets import Static

from decks import DeckError
from engine import GAMES
from netplay import Chat, Notice, Plan, Stage, Table, View, Warned
from netplay.frontend import Lobby
from tui.launch.planning import Dealt
from tui.presentation.commentary import format_count
from tui.presentation.registry import presenter
from tui.screens.base import Page
from tui.screens.lobby.chat import ChatPanel
from tui.screens.lobby.invitation import Invitation, PartyInvitation
from tui.screens.lobby.seats import SeatsForm
from tui.screens.rules import RulesScreen
from tui.screens.setup.cards import ask_checklist, pick_cards
from tui.screens.setup.options import OptionsForm
from tui.widgets.dialogs import Confirm
from tui.widgets.form import Form


class LobbyScreen(Page[None]):
    """Closes when the match starts or the table closes. `plan` is the opener's, with its cards."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("s", "start", "Start"),
        Binding("b", "seats('bot')", show=False),
        Binding("a,plus", "seats('add')", show=False),
        Binding("d", "deck", show=False),
        Binding("t", "talk", "Talk", priority=True),  # Or what follows it could miss the field.
        Binding("question_mark", "rules", "Rules"),
        Binding("escape,q", "back", "Leave"),
    ]

    class Noticed(Message):
        def __init__(self, notice: Notice) -> None:
            super().__init__()
            self.notice = notice

    def __init__(self, table: Table, plan: Plan | None = None) -> None:
        super().__init__()
        assert table.view.lobby
        self.table = table
        self._lobby: Lobby = table.view.lobby
        self._dealt = Dealt(plan.cards, plan.met, plan.deck) if plan else None

    def body(self) -> ComposeResult:
        with Vertical(id="sheet"):
            addresses = self.table.addresses if self.table.view.opener else self._lobby.addresses
            if self.app.party and self.app.party.code == self.table.code:
                yield PartyInvitation(self.app.party)
            elif addresses and self.table.code:
                yield Invitation(addresses, self.table.code)
            yield Horizontal(SeatsForm(self.table), OptionsForm())
            yield ChatPanel()
            yield Static(id="help")

    def on_mount(self) -> None:
        self._unsubscribe = self.table.subscribe(lambda it: self.post_message(self.Noticed(it)))
        self.query_one(ChatPanel).show(self.table.chat)
        self._update()

    def on_unmount(self) -> None:
        self._unsubscribe()

    def on_lobby_screen_noticed(self, event: Noticed) -> None:
        self._update()
        match event.notice:
            case Chat():
                self.query_one(ChatPanel).show(self.table.chat)
            case Warned(text):
                self.complain(f"warning: {text}")
            case _:
                pass

    def _update(self) -> None:
        view = self.table.view
        if self.table.recording or view.stage is Stage.CLOSED:
            self.finish()
        elif view.lobby:
            if self.app.settings.bell and _count_people(view.lobby) > _count_people(self._lobby):
                self.app.bell()
            self._lobby = view.lobby
            self._draw(view, view.lobby)

    def _draw(self, view: View, lobby: Lobby) -> None:
        seeded = ", with seeded dice" if lobby.seeded else ""
        whose = f" at {lobby.opener}'s table" if lobby.opener else ""
        self.show("#heading", f"{presenter(lobby.game).title}{whose}{seeded}")
        self.show("#aside", _format_status(view, lobby))
        self.query_one(SeatsForm).show(view, lobby)
        self.query_one(OptionsForm).offer(GAMES[lobby.game], lobby.options, editable=view.opener)
        key = "d " if view.opener else ""
        self.caption("#options", f"{key}Deck: {lobby.deck}" if lobby.deck else "")
        self.caption("ChatPanel", _format_watchers(lobby))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "deck" and GAMES[self._lobby.game].card_type is None:
            return False
        return action not in ("start", "seats", "deck") or self.table.view.opener

    def on_options_form_proposed(self, event: OptionsForm.Proposed) -> None:
        self.query_one(SeatsForm).attempt(lambda: self.table.set_options(event.options))
        self._update()
        if event.passed_over:
            self.query_one(OptionsForm).post_message(Form.Objected(event.passed_over))

    def on_chat_panel_said(self, event: ChatPanel.Said) -> None:
        self.query_one(SeatsForm).attempt(lambda: self.table.say(event.text))

    async def action_seats(self, action: str) -> None:
        await self.query_one(SeatsForm).run_action(action)

    def action_talk(self) -> None:
        self.query_one(ChatPanel).talk()

    def action_rules(self) -> None:
        self.app.push_screen(RulesScreen(self._lobby.game))

    @work(exclusive=True)
    async def action_deck(self) -> None:
        try:
            if dealt := await pick_cards(self.app, self._lobby.game):
                self._dealt = dealt
                self._set_cards(dealt)
                if dealt.warnings:
                    self.complain("; ".join(dealt.warnings))
        except DeckError as error:
            self.complain(error)

    def _set_cards(self, dealt: Dealt) -> None:
        attempt = self.query_one(SeatsForm).attempt
        attempt(lambda: self.table.set_cards(dealt.cards, dealt.met, dealt.deck))

    @work(exclusive=True)
    async def action_start(self) -> None:
        if self._dealt:
            dealt = await ask_checklist(
                self.app, self._lobby.game, self._lobby.options, self._dealt
            )
            if dealt is None:
                return
            self._set_cards(dealt)
        self.query_one(SeatsForm).attempt(self.table.start)

    @work(exclusive=True)
    async def action_back(self) -> None:  # type: ignore[override]
        view = self.table.view
        if view.opener:
            question = Confirm("Close the table?", "Everyone at it is told.", "Close", "Stay")
        else:
            question = Confirm("Leave the table?", "", "Leave", "Stay")
        alone = view.opener and _count_people(self._lobby) <= len(view.seats)
        if alone or view.spectator or await self.app.push_screen_wait(question):
            self.finish()


def _count_people(lobby: Lobby) -> int:
    return sum(not (place.free or place.bot) for place in lobby.places)


def _format_status(view: View, lobby: Lobby) -> str:
    if free := sum(place.free for place in lobby.places):
        return f"Waiting for {format_count(free, 'more player')}"
    return "All seated: s starts" if view.opener else "Waiting for the opener to start"


def _format_watchers(lobby: Lobby) -> str:
    """List the spectators, with the count first, since a long list is cut off."""
    names = f": {', '.join(lobby.watchers)}" if lobby.watchers else ""
    return f"{lobby.watching} watching{names}" if lobby.watching else ""
