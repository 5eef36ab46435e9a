"""The lobby screen. Everybody sees the same lobby, and its opener can change it."""

from collections.abc import Callable, Sequence
from typing import ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.content import Content
from textual.message import Message
from textual.widget import Widget
from textual.widgets import Input, Static

from decks import DeckError
from engine import GAMES, Level, Refused
from netplay import Chat, Notice, Plan, Stage, Table, View, Warned
from netplay.frontend import Lobby, Place
from netplay.limits import MAX_CHAT_LENGTH
from tui.launch.planning import Dealt
from tui.presentation.commentary import format_count, name_speaker, tell_absence, tell_who_brought
from tui.presentation.registry import presenter
from tui.presentation.waiting import tell_free_seats, tell_progress
from tui.screens.base import Page
from tui.screens.invitation import Invitation, PartyInvitation
from tui.screens.rules import RulesScreen
from tui.screens.setup.cards import ask_checklist, pick_cards
from tui.screens.setup.draft import LEVELS
from tui.screens.setup.options import OptionsForm
from tui.widgets.dialogs import Confirm
from tui.widgets.form import Form, Row, TextInput
from tui.widgets.list_dialogs import Pick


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
        yield TextInput(placeholder="Enter sends it", max_length=MAX_CHAT_LENGTH)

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
    return Content.assemble((f"{name_speaker(said)}: ", "bold $secondary"), said.text)


_OPENERS_HELP = "Shift with ↑ or ↓ moves a seat, and x removes it. Enter offers both."
_MOVES = (
    Row("shift(-1)", "Move up"),
    Row("shift(1)", "Move down"),
    Row("remove", "Remove"),
)
_NEW_SEAT = Row("new", "In a new seat", "friends keep theirs")
_FREE_SEAT = Row("free", "In a free seat", "one friend fewer")


class SeatsForm(Form):
    """The seats as they fill, and what the opener can do with them."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("shift+up,K", "shift(-1)", show=False),
        Binding("shift+down,J", "shift(1)", show=False),
        Binding("x,minus,delete", "remove", show=False),
    ]

    def __init__(self, table: Table) -> None:
        super().__init__("seats", "Seats", label_width=21)
        self._table = table

    @property
    def _places(self) -> tuple[Place, ...]:
        """The seats that this peer may change: all for the opener, and none for anybody else."""
        view = self._table.view
        return view.lobby.places if view.lobby and view.opener else ()

    def show(self, view: View, lobby: Lobby) -> None:
        rows = [_make_row(n, place, view, lobby) for n, place in enumerate(lobby.places)]
        if view.opener:
            self.border_subtitle = "b Bot  a Add  x Remove"
            rows += _make_add_rows(lobby)
        self.fill(rows)

    def attempt(self, action: Callable[[], object]) -> None:
        """Call `action`, and show the reason if the table refuses it."""
        try:
            action()
        except Refused as error:
            self.post_message(self.Objected(error))

    async def on_form_chosen(self, event: Form.Chosen) -> None:
        event.stop()
        if not event.row.key.isdigit():
            await self.run_action(event.row.key)
        elif self._places:
            self._offer_moves(event.row)

    @work(exclusive=True)
    async def _offer_moves(self, row: Row) -> None:
        if action := await self.app.push_screen_wait(Pick(f"Seat {row.label}", _MOVES)):
            self.call_later(self.run_action, action)

    def action_add(self) -> None:
        self.attempt(lambda: self._table.add(None))

    @work(exclusive=True)
    async def action_bot(self) -> None:
        """Seat a bot. A friend may be on their way to a free seat, so it takes one only if told."""
        levels = [Row(level, level.title()) for level in LEVELS]
        level = await self.app.push_screen_wait(Pick("How good a bot?", levels, Level.NORMAL))
        if level and (seat := await self._ask_where_bot_sits()):
            self.attempt(lambda: self._seat_bot(Level(level), in_new_seat=seat == _NEW_SEAT.key))

    async def _ask_where_bot_sits(self) -> str | None:
        lobby = self._table.view.lobby
        if lobby is None or not any(place.free for place in lobby.places):
            return _NEW_SEAT.key
        if _has_room(lobby):
            question = Pick("Where does the bot sit?", (_NEW_SEAT, _FREE_SEAT))
            return await self.app.push_screen_wait(question)
        detail = "The table has room for no more, so one friend fewer could join."
        confirm = Confirm("Give a free seat to the bot?", detail, "Give it", "Keep it free")
        return _FREE_SEAT.key if await self.app.push_screen_wait(confirm) else None

    def _seat_bot(self, level: Level, *, in_new_seat: bool) -> None:
        lobby = self._table.view.lobby
        if in_new_seat and lobby and GAMES[lobby.game].allows_bots(lobby.options):
            self._table.add(None)  # A bot takes the last free seat, which is now this one.
        self._table.add(level)

    def action_shift(self, step: int) -> None:
        at = self.highlighted or 0
        if min(at, at + step) >= 0 and max(at, at + step) < len(self._places):
            self.attempt(lambda: self._table.swap(at, at + step))
            self.highlighted = at + step

    @work(exclusive=True)
    async def action_remove(self) -> None:
        at = self.highlighted or 0
        if at >= len(self._places):
            return
        place = self._places[at]
        if place.key and not place.bot and at not in self._table.view.seats:
            question = Confirm(f"Send {place.name} away?", "", "Remove", "Keep")
            if not await self.app.push_screen_wait(question):
                return
        if self._places[at : at + 1] == (place,):  # Somebody else may have the seat by now.
            self.attempt(lambda: self._table.remove(at))


def _make_row(n: int, place: Place, view: View, lobby: Lobby) -> Row:
    if place.free:
        name, role = place.name or "Free seat", "awaited" if place.name else "waiting…"
    elif place.bot:
        name, role = place.name, f"{place.bot} bot"
    else:
        opener = "opener" if place.name == lobby.opener else "seated"
        name, role = place.name, "you" if n in view.seats else opener
    about = _OPENERS_HELP if view.opener else "The opener arranges the seats, and starts."
    if not (view.opener or lobby.opener):
        about = "The match starts when every seat is taken."
    return Row(str(n), f"{n + 1} {name}", role, about, muted=place.free)


def _has_room(lobby: Lobby) -> bool:
    return len(lobby.places) < GAMES[lobby.game].seat_counts(lobby.options)[-1]


def _make_add_rows(lobby: Lobby) -> list[Row]:
    game = GAMES[lobby.game]
    room = _has_room(lobby)
    rows = []
    if game.allows_bots(lobby.options) and (room or any(place.free for place in lobby.places)):
        rows.append(Row("bot", "+ Add a bot", help="In a new seat, or in a free one."))
    if room:
        rows.append(Row("add", "+ Add a free seat", help="For one more friend."))
    return rows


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
            if self.app.party and self.app.party.access.id == self.table.party_id:
                yield PartyInvitation()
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
        self.query_one(OptionsForm).offer(
            GAMES[lobby.game], lobby.options, hints=lobby.hints, editable=view.opener
        )
        key = "d " if view.opener else ""
        self.caption("#options", f"{key}Deck: {lobby.deck}" if lobby.deck else "")
        self.caption("SeatsForm", tell_who_brought(lobby) or "")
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

    def on_options_form_hints_turned(self, event: OptionsForm.HintsTurned) -> None:
        self.query_one(SeatsForm).attempt(lambda: self.table.set_hints(event.on))
        self._update()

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
        if not await self._agrees_to_drop_free_seats():
            return
        if self._dealt:
            dealt = await ask_checklist(
                self.app, self._lobby.game, self._lobby.options, self._dealt
            )
            if dealt is None:
                return
            self._set_cards(dealt)
        self.query_one(SeatsForm).attempt(self.table.start)

    async def _agrees_to_drop_free_seats(self) -> bool:
        """Ask before starting without somebody, unless the table would refuse to start anyway."""
        lobby = self._lobby
        free = sum(place.free for place in lobby.places)
        if not free or len(lobby.places) - free not in GAMES[lobby.game].seat_counts(lobby.options):
            return True
        question = f"Start without {format_count(free, 'more player')}?"
        detail = "Free seats are taken away. Anybody who comes later can only watch."
        return await self.app.push_screen_wait(Confirm(question, detail, "Start", "Wait"))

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
    if view.progress is not None:
        return tell_progress(view.progress)
    if view.away:
        return tell_absence(view.away[0]).removesuffix(".")
    if waiting := tell_free_seats(lobby):
        return waiting
    return "All seated: s starts" if view.opener else "Waiting for the opener to start"


def _format_watchers(lobby: Lobby) -> str:
    """List the spectators, with the count first, since a long list is cut off."""
    names = f": {', '.join(lobby.watchers)}" if lobby.watchers else ""
    return f"{lobby.watching} watching{names}" if lobby.watching else ""
