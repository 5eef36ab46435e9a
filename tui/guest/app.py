"""The app as an SSH guest gets it: the whole game, and nothing that would touch the host.

It tells the server where the guest is, and stores each finished match for the party.
"""

import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, NoReturn

from attrs import evolve
from textual import work
from textual.content import Content

from netplay import OPEN_CODE, Listing, Table, unfinished
from netplay.frontend import describe_os_error
from tui.app.app import SidelineApp
from tui.guest import shares
from tui.guest.driver import GuestDriver
from tui.guest.join import GuestJoinScreen
from tui.launch.listings import has_room
from tui.launch.requests import Host, Join, Play, Request, Resume, Serve
from tui.library.endings import find_ending, store_ending
from tui.presentation.commentary import format_count
from tui.screens.home import HomeScreen
from tui.screens.invitation import PartyInvitation
from tui.server import limits
from tui.server.messages import Activity, Channel, Claim, GuestState, ServerState
from tui.server.migration import keep_once
from tui.storage.paths import CannotStore, data_folder, party_matches
from tui.terminal.app import format_crash
from tui.widgets.dialogs import Ask, Confirm, Tell

_NO_ROOM = "There is no room for another match"


class GuestApp(SidelineApp):
    CSS_PATH = "../app/app.tcss"
    party: ServerState

    def __init__(self, party: ServerState, channel: socket.socket) -> None:
        super().__init__(party=party)
        self._channel: Channel[GuestState, ServerState] = Channel(channel, ServerState)
        self._table: Table | None = None
        self._visited: list[Table] = []
        """The tables of the running request: a rematch is a new one."""
        self._stored: dict[str, Path] = {}
        """The party's log of each ending that this process has stored, by its last entry's hash."""
        self._state = GuestState()
        self._claim_question: Ask | None = None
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
        hint = "" if party.has_key or news else " To see your return word, press s."
        return Content.assemble(f"Welcome, {party.name}.{hint}", (news, "bold $primary"))

    def get_driver_class(self) -> type[GuestDriver]:
        return GuestDriver

    def make_join_screen(self, request: Join) -> GuestJoinScreen:
        return GuestJoinScreen(request)

    def go(self, request: Request) -> None:
        """Run a request if a guest may. A table that they host takes the party's code."""
        if isinstance(request, Play | Host | Join) and self._has_too_many(request):
            detail = "Resume one, and finish it or leave it for good. Then you can start another."
            self.push_screen(Tell("You have too many unfinished matches", detail))
        elif isinstance(request, Play | Host | Join) and (why := shares.explain_full_disk()):
            self.push_screen(Tell(_NO_ROOM, why))
        elif isinstance(request, Host):
            flags = evolve(request.flags, party=self.party.access)
            super().go(evolve(request, code=self.party.code, flags=flags))
        elif isinstance(request, Resume) and request.log:
            ending = find_ending(party_matches(), request.log)
            super().go(evolve(request, log=ending or request.log))
        elif not isinstance(request, Serve):
            super().go(request)

    def set_table(self, table: Table | None) -> None:
        self._table = table
        if table is None:
            self._tidy_logs()
        else:
            # A rematch does not pass through `go`.
            if self._visited and (why := shares.explain_full_disk()):
                raise CannotStore(why)
            self._visited.append(table)
            self._follow_party()
            table.subscribe(lambda _: self._report())
        self._report()

    def run_long_work(self, work: Callable[[Callable[[], None]], None]) -> None:
        shares.run_below_play(work)

    @work(exclusive=True, group="word")
    async def show_return_word(self) -> None:
        detail = "With it and the party code, you can come back from any machine. Keep it hidden."
        heading = f"Your return word is {self.party.word}"
        if await self.push_screen_wait(Confirm(heading, detail, "Change it", "Close")):
            self._send(new_words=self._state.new_words + 1)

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
        before, self.party = self.party, party
        if party.terminals != before.terminals and isinstance(self.driver, GuestDriver):
            self.driver.restart_terminal()
            self.refresh(layout=True)
        if party.access != before.access:
            self._follow_party()
        if party.claim != before.claim:
            self._show_claim(party.claim)
        if party.word != before.word:
            self.push_screen(Tell(f"Your return word is now {party.word}", "The old one is void."))
        for screen in self.screen_stack:
            if isinstance(screen, GuestJoinScreen) and screen.is_mounted:
                screen.list_tables()
            elif isinstance(screen, HomeScreen) and screen.is_mounted:
                screen.show("#motto", self.motto)
            elif party.code != before.code:
                screen.query(PartyInvitation).refresh(recompose=True)

    def _follow_party(self) -> None:
        """Pass on the party's code, to an old table too: it stays open until its rematch starts."""
        for table in filter(self._is_partys, self._visited):
            table.follow_party(self.party.access)

    def _is_partys(self, table: Table) -> bool:
        return table.party_id == self.party.access.id

    def _show_claim(self, claim: Claim | None) -> None:
        """Ask whether to give way, or stop asking. It takes a word, so no stray key agrees."""
        if self._claim_question and self._claim_question.is_active:
            self._claim_question.dismiss()
        self._claim_question = None
        if claim:
            heading = f"Somebody at {claim.address} has given your return word"
            detail = "If that is you, type move to go on there. Anything else keeps you here."
            self._claim_question = Ask(heading, detail)
            self.push_screen(self._claim_question, partial(self._answer_claim, claim))

    def _answer_claim(self, claim: Claim, typed: str | None) -> None:
        if claim != self.party.claim:
            return
        gives_way = (typed or "").lower() == "move"
        self._send(answer=(claim.number, gives_way))
        if not gives_way:
            detail = "Somebody else knows it, and could take your place while you are away."
            self.push_screen(
                Confirm("Change your return word?", detail, "Change it", "Keep it"),
                lambda yes: self._send(new_words=self._state.new_words + 1) if yes else None,
            )

    def _report(self) -> None:
        table = self._table
        if table is None:
            self._send(activity=Activity.MENUS, game="", table=None, code="")
            return
        activity, game, listing = _describe(table)
        if activity is Activity.FINISHED and (self._is_partys(table) or not table.view.spectator):
            self._store_ending(table)
        listing = listing if self._is_partys(table) else None
        code = table.code if listing else ""
        self._send(
            activity=activity, game=game, table=listing, code=code, endings=len(self._stored)
        )

    def _send(self, **changes: Any) -> None:
        self._state = evolve(self._state, **changes)
        if not self._ending:
            self._channel.send(self._state)

    def _store_ending(self, table: Table) -> None:
        if (recording := table.recording) and table.log_path and recording.head not in self._stored:
            try:
                self._stored[recording.head] = store_ending(party_matches(), recording)
            except OSError as error:
                self._stored[recording.head] = table.log_path
                problem = f"The party could not store this match: {describe_os_error(error)}."
                self.notify(f"{problem} Tell the host.", severity="warning", markup=False)

    def _tidy_logs(self) -> None:
        """Keep no match twice: link a player's log to the party's, and delete a spectator's."""
        for table in self._visited:
            if (log := table.log_path) and (recording := table.recording):
                stored = self._stored.get(recording.head)
                if table.view.spectator and stored != log:
                    with suppress(OSError):
                        log.unlink()
                elif stored:
                    keep_once(log, stored)
        self._visited.clear()


def _describe(table: Table) -> tuple[Activity, str, Listing | None]:
    """Return what the guest is doing at the table, its game, and the listing to give of it."""
    view, recording = table.view, table.recording
    if recording is None:
        return Activity.LOBBY, view.lobby.game if view.lobby else "", table.listing
    if recording.finished:
        return Activity.FINISHED, recording.header.game, None
    if view.spectator:
        return Activity.WATCHING, recording.header.game, None
    return Activity.PLAYING, recording.header.game, _make_listing(table)


def _make_listing(table: Table) -> Listing | None:
    """List a running match. Each guest in it does, as its announcing peer may be no guest."""
    if not (table.recording and table.addresses):
        return None
    header, is_open = table.recording.header, table.code == OPEN_CODE
    opener = header.peers[0].key[:16]
    return Listing(opener, header.game, header.name_of(0), 0, True, is_open, table.addresses)
