"""The app as an SSH guest gets it: the whole game, and nothing that would touch the host.

It tells the server where the guest is, and copies each finished match to the host's library.
"""

import os
import socket
import sys
from contextlib import suppress
from typing import Any, NoReturn

from attrs import evolve
from textual import work
from textual.app import ComposeResult
from textual.containers import VerticalGroup
from textual.content import Content
from textual.widgets import Static

from netplay import OPEN_CODE, Listing, Table, TableError, unfinished
from netplay.frontend import read_code, replace_file
from tui.app.app import SidelineApp
from tui.guest.driver import GuestDriver
from tui.launch import planning
from tui.launch.listings import format_title, has_room
from tui.launch.requests import Host, Join, Play, Request, Resume, Serve
from tui.presentation.commentary import format_count
from tui.screens.base import Page
from tui.screens.home import HomeScreen
from tui.screens.join import join_or_watch
from tui.server import limits
from tui.server.messages import Activity, Channel, GuestState, ServerState
from tui.storage.paths import data_folder, shared_matches
from tui.terminal.app import format_crash
from tui.widgets.dialogs import Ask, Tell
from tui.widgets.table_list import TableList

_NONE_YET = "No table is open yet. They appear here as they open, or you can go back and host one."


class GuestJoinScreen(Page[Table | TableError]):
    """A guest's screen for joining or watching: a list to pick from, and no address to type."""

    DEFAULT_CSS = "GuestJoinScreen #tables { max-height: 17; padding: 1 2; }"
    app: "GuestApp"

    def __init__(self, request: Join) -> None:
        super().__init__()
        self.heading = "Watch a table" if request.watch else "Join a table"
        self._request = request
        self._joining = False

    def body(self) -> ComposeResult:
        with VerticalGroup(id="card"):
            yield TableList("Tables at this party", watch=self._request.watch)
            yield Static(id="help")

    def on_mount(self) -> None:
        self.list_tables()

    def list_tables(self) -> None:
        party, tables = self.app.party, self.query_one(TableList)
        tables.show([*party.tables, *party.nearby], _NONE_YET, code_known=party.tables)
        tables.enter()
        if not tables.listings:
            self.explain("")

    @work(group="join")
    async def on_table_list_picked(self, event: TableList.Picked) -> None:
        if self._joining:
            return
        self._joining = True
        try:
            if code := await self._get_code(event.listing):
                self.explain(f"Going to {format_title(event.listing)}…")
                person = planning.person(self.app.party.name)
                self.finish(
                    await join_or_watch(
                        self.app, self._request, event.listing.addresses, code, person
                    )
                )
        except TableError as error:
            self.complain(error)
        finally:
            self._joining = False

    async def _get_code(self, table: Listing) -> str | None:
        if any(ours.id == table.id for ours in self.app.party.tables):
            return self.app.party.code
        if table.open:
            return OPEN_CODE
        detail = "It is not one of the party's tables. Its opener's screen shows the code."
        return await self.app.push_screen_wait(
            Ask(f"What is the code of {format_title(table)}?", detail)
        )


class GuestApp(SidelineApp):
    CSS_PATH = "../app/app.tcss"
    party: ServerState

    def __init__(self, party: ServerState, channel: socket.socket) -> None:
        super().__init__(party=party)
        self._channel: Channel[GuestState, ServerState] = Channel(channel, ServerState)
        self._table: Table | None = None
        self._reported = GuestState()
        self._ending = False

    def on_mount(self) -> None:
        self.run_worker(self._listen(), name="server")
        if self.party.resume and (matches := unfinished(data_folder())):
            self.go(Resume(matches[0].log))
        else:
            self._report()

    @property
    def motto(self) -> Content:
        party = self.party
        waiting = sum(map(has_room, party.tables))
        news = f" {format_count(waiting, 'table')} to join." if waiting else ""
        return Content.assemble(
            f"{party.name}, your return word is ",
            (party.word, "bold $accent"),
            ".",
            (news, "bold $primary"),
        )

    def get_driver_class(self) -> type[GuestDriver]:
        return GuestDriver

    def make_join_screen(self, request: Join) -> GuestJoinScreen:
        return GuestJoinScreen(request)

    def go(self, request: Request) -> None:
        """Run a request if a guest may. A table that they host takes the party's code."""
        if isinstance(request, Play | Host | Join) and self._has_too_many(request):
            detail = "Resume one, and finish it or leave it for good. Then you can start another."
            self.push_screen(Tell("You have too many unfinished matches", detail))
        elif isinstance(request, Host):
            super().go(evolve(request, code=self.party.code))
        elif not isinstance(request, Serve):
            super().go(request)

    def set_table(self, table: Table | None) -> None:
        self._table = table
        if table:
            table.subscribe(lambda _: self._report())
        self._report()

    def exit(self, result: None = None, return_code: int = 0, message: Any = None) -> None:
        """Exit with no more reports, so that the server remembers the table that the guest left."""
        self._ending = True
        super().exit(result, return_code, message)

    def save_screenshot(self, *_: Any, **__: Any) -> NoReturn:
        raise PermissionError("a guest writes no files of their choosing")

    def deliver_screenshot(self, *_: Any, **__: Any) -> None:
        """Do nothing: Textual would save the picture among the host's downloads."""

    def report_crash(self, error: BaseException) -> None:
        """Write the traceback to standard error, which only the host sees."""
        print(format_crash(error), end="", file=sys.__stderr__, flush=True)
        self._ending = True
        self.panic()

    def _has_too_many(self, request: Play | Host | Join) -> bool:
        watching = isinstance(request, Join) and request.watch
        return not watching and len(unfinished(data_folder())) >= limits.MAX_UNFINISHED_MATCHES

    async def _listen(self) -> None:
        await self._channel.run(self._update_party)
        self.exit()

    def _update_party(self, party: ServerState) -> None:
        if self._table:
            for address in set(party.peer_addresses) - set(self.party.peer_addresses):
                self.run_worker(self._table.try_address(address), name="peer")
        moved, self.party = party.terminals != self.party.terminals, party
        if moved and isinstance(self.driver, GuestDriver):
            self.driver.restart_terminal()
            self.refresh(layout=True)
        for screen in self.screen_stack:
            if isinstance(screen, GuestJoinScreen) and screen.is_mounted:
                screen.list_tables()
            elif isinstance(screen, HomeScreen) and screen.is_mounted:
                screen.show("#motto", self.motto)

    def _report(self) -> None:
        before, self._reported = self._reported, _make_state(self._table, self.party.code)
        if self._table and self._reported.activity is Activity.FINISHED is not before.activity:
            _share_match(self._table)
        if not self._ending:
            self._channel.send(self._reported)


def _make_state(table: Table | None, party_code: str) -> GuestState:
    if table is None:
        return GuestState(Activity.MENUS)
    view, recording = table.view, table.recording
    ours = table.code is not None and read_code(table.code) == read_code(party_code)
    if recording is None:
        game = view.lobby.game if view.lobby else ""
        return GuestState(Activity.LOBBY, game, table.listing if ours else None)
    if recording.finished:
        return GuestState(Activity.FINISHED, recording.header.game)
    if view.spectator:
        return GuestState(Activity.WATCHING, recording.header.game)
    listing = _make_listing(table) if ours else None
    return GuestState(Activity.PLAYING, recording.header.game, listing)


def _share_match(table: Table) -> None:
    """Copy a finished match to the host's library. All its guests write the same file."""
    if (recording := table.recording) and not table.view.spectator:
        header, folder = recording.header, shared_matches()
        name = f"{header.started[:10]}-party-{recording.id[:16]}.jsonl"
        mine = folder / f".{name}.{os.getpid()}"
        with suppress(OSError):  # The guest's own copy stands.
            folder.mkdir(exist_ok=True)
            replace_file(mine, b"".join(moment.line + b"\n" for moment in recording.moments))
            mine.replace(folder / name)


def _make_listing(table: Table) -> Listing | None:
    """List a running match. Each guest in it does, as its announcing peer may be no guest."""
    if not (table.recording and table.addresses):
        return None
    header, is_open = table.recording.header, table.code == OPEN_CODE
    opener = header.peers[0].key[:16]
    return Listing(opener, header.game, header.name_of(0), 0, True, is_open, table.addresses)
