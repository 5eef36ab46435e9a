"""A lobby's seats as they fill, and what its opener can do with them."""

from collections.abc import Callable
from typing import ClassVar

from textual import work
from textual.binding import Binding, BindingType

from engine import GAMES, Level, Refused
from netplay import Table, View
from netplay.frontend import Lobby, Place
from tui.screens.setup.draft import LEVELS
from tui.widgets.dialogs import Confirm
from tui.widgets.form import Form, Row
from tui.widgets.list_dialogs import Pick

_OPENERS_HELP = "Shift with ↑ or ↓ moves a seat, and x removes it. Enter offers both."
_MOVES = (
    Row("shift(-1)", "Move up"),
    Row("shift(1)", "Move down"),
    Row("remove", "Remove"),
)


class SeatsForm(Form):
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
        levels = [Row(level, level.title()) for level in LEVELS]
        if level := await self.app.push_screen_wait(Pick("How good a bot?", levels, Level.NORMAL)):
            self.attempt(lambda: self._table.add(Level(level)))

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
    return Row(str(n), f"{n + 1} {name}", role, about, muted=place.free)


def _make_add_rows(lobby: Lobby) -> list[Row]:
    game = GAMES[lobby.game]
    room = len(lobby.places) < game.seat_counts(lobby.options)[-1]
    rows = []
    if game.allows_bots(lobby.options) and (room or any(place.free for place in lobby.places)):
        rows.append(Row("bot", "+ Add a bot", help="It takes a free seat, or else a new one."))
    if room:
        rows.append(Row("add", "+ Add a free seat", help="For one more friend."))
    return rows
