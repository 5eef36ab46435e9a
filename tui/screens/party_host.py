"""The screen of a party's host: how to connect, the guests, the tables and the standings."""

import asyncio
from typing import ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, HorizontalGroup, Vertical, VerticalGroup
from textual.content import Content
from textual.widgets import Static

from tui.launch.listings import format_state, format_title
from tui.presentation.commentary import format_count
from tui.screens.base import Page, sentence
from tui.screens.invitation import LargeCode
from tui.server import overview
from tui.server.guest_list import Guest
from tui.server.server import News, Server
from tui.storage.paths import party_matches
from tui.widgets.dialogs import Confirm, Tell
from tui.widgets.form import Form, Row

_STANDINGS_S = 5.0
_NOBODY = Row("", "Nobody has come yet.", muted=True)
_NO_TABLE = Row("", "No table is open.", muted=True)


class HostScreen(Page[None]):
    DEFAULT_CSS = """
    HostScreen {
        #facts { width: auto; padding-right: 1; }
        LargeCode { width: 1fr; height: 3; color: $accent; text-align: right; text-wrap: nowrap; }
        .panel > HorizontalGroup { margin-bottom: 1; }
        #side { width: 1fr; }
        #standings { height: 1fr; text-wrap: nowrap; text-overflow: ellipsis; }
        #tables { max-height: 50%; }
    }
    """
    heading = "LAN party"
    AUTO_FOCUS = "#guests"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("x,delete", "remove", "Remove"),
        Binding("a", "allow", "Allow back"),
        Binding("w", "word", "Return word"),
        Binding("p", "library", "Standings"),
        Binding("q,escape", "back", "Close the party"),
    ]

    def __init__(self, server: Server) -> None:
        super().__init__()
        self._server = server

    def body(self) -> ComposeResult:
        with Vertical(id="sheet"):
            yield InvitationPanel(self._server)
            with Horizontal():
                yield Form("guests", "Guests", label_width=15)
                with Vertical(id="side"):
                    yield Form("tables", "Tables", label_width=20)
                    yield Static(id="standings", classes="panel")
            yield Static(id="help")

    def on_mount(self) -> None:
        self.query_one("#standings").border_title = "Standings"
        self._server.listeners.append(self._queue_draw)
        self._draw()
        self._follow_standings()
        self.explain("To play too, type the ssh line in another terminal.")
        if warnings := self._server.early_warnings:
            self.app.push_screen(Tell("Before you begin", "\n\n".join(map(sentence, warnings))))

    def on_unmount(self) -> None:
        self._server.listeners.remove(self._queue_draw)

    def on_form_pointed(self, event: Form.Pointed) -> None:
        """Keep the latest news on the help line, in place of the row's help."""
        event.prevent_default()
        self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action not in ("remove", "allow", "word"):
            return True
        guest = self._get_pointed_guest()
        return guest is not None and (action == "allow") == self._server.has_removed(guest)

    def on_form_chosen(self, event: Form.Chosen) -> None:
        if event.row.help:
            self.explain(event.row.help)

    @work(exclusive=True)
    async def action_remove(self) -> None:
        if guest := self._get_pointed_guest():
            detail = "They are cut off, and their key and return word no longer let them in. " + (
                "The code stays as you chose it, so they could come back under another name."
                if self._server.keeps_code
                else "The code changes for newcomers. Nobody who is in needs the new one."
            )
            if await self.app.push_screen_wait(Confirm(f"Remove {guest.name}?", detail, "Remove")):
                self._server.remove(guest)

    def action_allow(self) -> None:
        if guest := self._get_pointed_guest():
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

    def _get_pointed_guest(self) -> Guest | None:
        row = self.query_one("#guests", Form).row
        return self._server.guests[row.key] if row and row.key else None

    def _queue_draw(self, news: News | None) -> None:
        self.call_later(self._draw, news)

    def _draw(self, news: News | None = None) -> None:
        server, form = self._server, self.query_one("#guests", Form)
        pointed = self._get_pointed_guest()
        rows = [_make_row(entry) for entry in overview.list_guests(server)]
        form.fill(rows or [_NOBODY])
        if pointed:  # So that a key meant for one guest never falls on another.
            form.highlighted = [row.key for row in rows].index(pointed.id)
        tables = [
            Row(table.id, format_title(table), format_state(table)) for table in server.tables()
        ]
        self.query_one("#tables", Form).fill(tables or [_NO_TABLE])
        self.show("#aside", f"{len(server.sessions)} of {format_count(server.max_guests, 'guest')}")
        if news and news.kind == "warning":
            self.complain(news.text)
        elif news and news.kind == "code":
            self.query_one(InvitationPanel).refresh(recompose=True)
            self.explain(f"The party code is now {news.text}. Only newcomers need it.")
        elif news:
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


class InvitationPanel(VerticalGroup):
    def __init__(self, server: Server) -> None:
        super().__init__(classes="panel")
        self._server = server
        self.border_title = "Invite your friends"
        if others := server.address.addresses[1:]:
            self.border_subtitle = Content(f"also at {', '.join(others)}")

    def compose(self) -> ComposeResult:
        def line(label: str, text: str, style: str = "bold") -> Content:
            return Content.assemble((f"{label:<12}", "$text-muted"), (text, style))

        address = self._server.address
        code = line("Party code", "none needed" if address.is_open else address.code)
        yield Static(line("Guests type", address.ssh_command, "bold $primary"))
        yield HorizontalGroup(Static(Content("\n") + code, id="facts"), LargeCode(address.code))
        yield Static(line("Installed", address.join_command, ""))
        yield Static(line("Host key", address.fingerprint, "$text-muted"))
