"""The screen of a party's host: how to connect, the tables, the guests and the standings.

To play, watch or show the TV, it lends the terminal to a guest's process, and runs on unseen.
"""

import asyncio
from functools import partial
from typing import ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import Static

from engine import GAMES, BadSetup
from engine.text import listed
from netplay import Listing
from netplay.limits import MAX_SEATS
from tui.launch.requests import TableFlags
from tui.presentation.commentary import format_count
from tui.presentation.registry import PACKAGES
from tui.screens.base import Page, sentence
from tui.screens.host.invitation import InvitationPanel
from tui.server import limits, overview
from tui.server.guest_list import HOST_KEY, Guest
from tui.server.host_client import borrow_terminal
from tui.server.host_tables import HostTable, keep_seat
from tui.server.messages import TV
from tui.server.server import LoginRefused, News, Server
from tui.storage.paths import CannotStore, party_matches
from tui.watching.guide import Listed
from tui.widgets.dialogs import Ask, Confirm, Tell
from tui.widgets.form import Form, Row, TextInput
from tui.widgets.keys import Key, KeyBar
from tui.widgets.list_dialogs import Tick
from tui.widgets.live_board import Preview
from tui.widgets.table_list import TableList

_STANDINGS_S = 5.0
_NOBODY = Row("", "Nobody has come yet.", muted=True)
_NO_TABLE = "No table is open. Guests open their own, or o opens one for them."


class HostScreen(Page[None]):
    heading = "LAN party"
    AUTO_FOCUS = "#guests"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("p", "lend_terminal", "Play"),
        Binding("t", f"lend_terminal('{TV}')", "TV"),
        Binding("o", "open_table", "Open a table"),
        Binding("c", "tournament", "Cup"),
        Binding("m", "message", "Message"),
        Binding("d", "decks", "Decks"),
        Binding("s", "library", show=False),
        Binding("x,delete", "remove", show=False),
        Binding("a", "allow", show=False),
        Binding("w", "word", show=False),
        Binding("q,escape", "back", "Close"),
    ]

    def __init__(self, server: Server) -> None:
        super().__init__()
        self._server = server
        self._lent = False
        self._draw_due = False

    def make_footer(self) -> KeyBar:
        """Show the screen's own keys in the footer. Those of a list are on its border."""
        return KeyBar()

    def body(self) -> ComposeResult:
        with Vertical(id="sheet"):
            yield InvitationPanel(self._server)
            yield TableList("Tables", watch=True)
            with Horizontal():
                with Vertical(id="people"):
                    yield Form("guests", "Guests", label_width=15)
                    yield Static(id="standings", classes="panel")
                yield Preview()
            yield Static(id="help")

    def on_mount(self) -> None:
        self.query_one("#standings").border_title = "Standings"
        shown = [one for one in self.BINDINGS if isinstance(one, Binding) and one.show]
        *keys, close = map(self._make_key, shown)
        self.query_one(KeyBar).show(keys, [close])
        self.caption("#standings", "s More")
        self._server.listeners.append(self._queue_draw)
        self._draw()
        self._follow_standings()
        self.explain("The party goes on while you play or show the TV here.")
        if warnings := self._server.early_warnings:
            self.app.push_screen(Tell("Before you begin", "\n\n".join(map(sentence, warnings))))

    def on_unmount(self) -> None:
        self._server.listeners.remove(self._queue_draw)

    def on_form_pointed(self, event: Form.Pointed) -> None:
        """Keep the latest news on the help line, in place of the row's help."""
        event.prevent_default()
        self._follow_cursor()

    def on_table_list_changed(self) -> None:
        self._follow_cursor()

    def on_resize(self) -> None:
        self.call_after_refresh(self._follow_cursor)

    def on_table_list_picked(self, event: TableList.Picked) -> None:
        self.action_lend_terminal(event.listing.id)

    def on_form_chosen(self, event: Form.Chosen) -> None:
        if event.row.help:
            self.explain(event.row.help)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action not in ("remove", "allow", "word"):
            return True
        if self._get_pointed_table():
            return action != "word" and self._get_waiting_table() is not None
        guest = self._get_pointed_guest()
        if guest is None or guest.key == HOST_KEY:
            return False
        return (action == "allow") == self._server.has_removed(guest)

    @work(group="lend")
    async def action_lend_terminal(self, window: str | None = None) -> None:
        """Let the host play here, or watch in a `window`, until they quit."""
        if self._lent or not (self.is_active and self.app.can_lend_terminal):
            return
        self._lent = True
        self._follow_cursor()
        try:
            with self.app.lend_terminal():
                async with borrow_terminal() as client:
                    await self._server.host_here(client, window)
            if client.failure:
                self.complain(client.failure)
        except LoginRefused as refusal:
            self.complain(refusal)
        finally:
            self._lent = False
        self._draw()

    @work(exclusive=True)
    async def action_open_table(self) -> None:
        from tui.screens.host.new_table import NewTableScreen

        server = self._server
        server.enrol_host()
        present = [row for row in overview.list_guests(server) if not server.has_removed(row.guest)]
        seats = {row.guest.id: keep_seat(row.guest) for row in present}
        question = Tick("Who is to play?", "", [*map(_make_row, present)], range(1, MAX_SEATS + 1))
        if ticked := await self.app.push_screen_wait(question):
            chosen, game = [seats[guest] for guest in ticked], _suggest_game(len(ticked))
            self.app.push_screen(
                NewTableScreen(server.host_tables, game, chosen, [*seats.values()])
            )

    @work(exclusive=True)
    async def action_tournament(self) -> None:
        from tui.screens.tournament.host import show_tournament

        await show_tournament(self.app, self._server, lambda t: self.action_lend_terminal(t).wait())

    @work(exclusive=True)
    async def action_message(self) -> None:
        field = TextInput(max_length=limits.MAX_MESSAGE_LENGTH)
        question = Ask("What is your message?", "Every guest sees it, wherever they are.", field)
        if text := await self.app.push_screen_wait(question):
            try:
                self._server.say(text)
            except BadSetup as error:
                self.complain(error)

    @work(exclusive=True)
    async def action_decks(self) -> None:
        from decks import DeckError
        from tui.screens.host.decks import change_offer

        try:
            await change_offer(self.app, self._server)
        except (DeckError, CannotStore) as error:
            self.complain(error)

    @work(exclusive=True)
    async def action_remove(self) -> None:
        if table := self._get_waiting_table():
            question = Confirm("Close this table?", "Its guests are no longer called.", "Close")
            if await self.app.push_screen_wait(question) and table.awaited:
                await self._server.host_tables.close(table)
        elif guest := self._get_pointed_guest():
            detail = "They are cut off, and their key and return word no longer let them in. " + (
                "The code stays as you chose it, so they could come back under another name."
                if self._server.keeps_code
                else "The code changes for newcomers. Nobody who is in needs the new one."
            )
            if await self.app.push_screen_wait(Confirm(f"Remove {guest.name}?", detail, "Remove")):
                self._server.remove(guest)

    def action_allow(self) -> None:
        """Allow a guest back, or at a table call its guests again."""
        if table := self._get_waiting_table():
            self._server.host_tables.call_again(table)
            self.explain(f"Called {listed(table.awaited, 'and')} again.")
        elif guest := self._get_pointed_guest():
            self._server.allow(guest)

    def action_library(self) -> None:
        from tui.screens.library.screen import LibraryScreen

        folders = [party_matches()]
        self.app.push_screen(LibraryScreen(folders, may_change=False, check=False, tab="standings"))

    def action_word(self) -> None:
        if guest := self._get_pointed_guest():
            detail = "With it and the party code, anyone can take their place while they are away."
            self.app.push_screen(Tell(f"{guest.name}'s return word is {guest.word}", detail))

    @work(exclusive=True)
    async def action_back(self) -> None:  # type: ignore[override]
        here = len(self._server.sessions)
        detail = (
            f"That cuts off {format_count(here, 'guest')}. Their matches are kept for next time."
        )
        question = Confirm("Close the party?", detail, "Close", "Stay")
        if not here or await self.app.push_screen_wait(question):
            self.finish()

    def _make_key(self, binding: Binding) -> Key:
        run = partial(self.call_later, self.run_action, binding.action)
        return Key(binding.key.replace(",", " "), run, binding.description)

    def _get_pointed_guest(self) -> Guest | None:
        row = self.query_one("#guests", Form).row
        return self._server.guests[row.key] if row and row.key else None

    def _get_pointed_table(self) -> Listing | None:
        tables = self.query_one(TableList)
        return tables.pointed if self.focused and tables in self.focused.ancestors else None

    def _get_waiting_table(self) -> HostTable | None:
        """Return the table under the cursor, if the host opened it and it has yet to start."""
        pointed = self._get_pointed_table()
        table = self._server.host_tables.find(pointed.id) if pointed else None
        return table if table and table.awaited else None

    def _follow_cursor(self) -> None:
        """Show the keys and the preview of whatever the cursor is on."""
        server, tables, short = self._server, self.query_one(TableList), self.has_class("-short")
        pointed = self._get_pointed_table()
        shown = None if self._lent else pointed if short else tables.pointed
        code = server.listings.codes.get(shown.id) if shown else None
        flags = TableFlags(party=server.access)
        self.query_one(Preview).show(Listed(shown, code, flags) if shown else None)
        self.set_class(shown is not None, "-previewing")
        self.query_one(InvitationPanel).set_class(short and bool(tables.listings), "-compact")
        waiting = "  a Call again  x Close" if self._get_waiting_table() else ""
        self.caption("TableList", f"enter Watch{waiting}" if pointed else "")
        keys = {"remove": "x Remove", "allow": "a Allow back", "word": "w Return word"}
        usable = (text for action, text in keys.items() if self.check_action(action, ()))
        self.caption("#guests", "" if pointed else "  ".join(usable))

    def _queue_draw(self, news: News | None) -> None:
        if news:
            self.call_later(self._tell, news)
        if not (self._draw_due or self._lent):
            self._draw_due = True
            self.call_later(self._draw)

    def _draw(self) -> None:
        server, form, self._draw_due = self._server, self.query_one("#guests", Form), False
        pointed = self._get_pointed_guest()
        rows = [_make_row(entry) for entry in overview.list_guests(server)]
        form.fill(rows or [_NOBODY])
        if pointed:  # So that a key meant for one guest never falls on another.
            form.highlighted = [row.key for row in rows].index(pointed.id)
        tables = server.tables()
        self.query_one(TableList).show(tables, _NO_TABLE, code_known=tables)
        self.show("#aside", f"{len(server.sessions)} of {format_count(server.max_guests, 'guest')}")

    def _tell(self, news: News) -> None:
        if news.kind == "warning":
            self.complain(news.text)
        elif news.kind == "code":
            self.query_one(InvitationPanel).refresh(recompose=True)
            self.explain(f"The party code is now {news.text}. Only newcomers need it.")
        else:
            self.explain(f"{news.kind.title()}: {news.text}")

    @work(group="standings")
    async def _follow_standings(self) -> None:
        nothing = Content.styled(" No match is finished yet.", "dim")
        while True:
            width = self.query_one("#standings").content_size.width or 34
            lines = overview.format_standings(await self._server.standings.fetch(), width - 1)
            self.show("#standings", "\n".join(f" {line}" for line in lines) or nothing)
            await asyncio.sleep(_STANDINGS_S)


def _make_row(entry: overview.GuestRow) -> Row:
    name = entry.guest.name
    where = f"{name} is connected from {entry.address}." if entry.address else ""
    return Row(entry.guest.id, name, entry.status, where, muted=not entry.address)


def _suggest_game(players: int) -> str:
    """Pick the first game that seats so many, by its usual options."""
    suited = (
        name for name in PACKAGES if players in GAMES[name].seat_counts(GAMES[name].settle({}))
    )
    return next(suited, next(iter(PACKAGES)))
