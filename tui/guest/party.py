"""A guest's link to the party's server, for their screens and their plain mode alike.

It says which requests the guest may make, tells the server where they are, and stores each
finished match for the party.
"""

import asyncio
import socket
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from attrs import evolve

from netplay import OPEN_CODE, Listing, Table, unfinished
from netplay.frontend import describe_os_error
from tui.guest import shares
from tui.launch.requests import Host, Join, Play, Request, Resume, Serve, TableFlags, Tv
from tui.library.endings import find_ending, store_ending
from tui.reports.guesses import Verdict
from tui.server import limits
from tui.server.messages import TV, Activity, Call, Channel, GuestState, ServerState
from tui.server.migration import keep_once
from tui.storage import settings
from tui.storage.paths import CannotStore, data_folder, guest_folder, party_matches
from tui.watching.bulletin import read_bulletin
from tui.watching.guide import Guide, Listed

R = TypeVar("R", bound=Request)
MAX_REPORTED_VERDICTS = 4


class NotAllowed(Exception):
    """A guest may not make a request. Both texts are for them."""

    def __init__(self, heading: str, detail: str) -> None:
        super().__init__(f"{heading}. {detail}")
        self.heading, self.detail = heading, detail


class PartyLink:
    def __init__(
        self, party: ServerState, channel: socket.socket, warn: Callable[[str], object]
    ) -> None:
        self.party = party
        self.sent = GuestState()
        self.table: Table | None = None
        self.silent = False
        """Set when the process is ending, so that the server remembers where the guest was."""
        self.on_report: Callable[[], object] = lambda: None
        self._channel: Channel[GuestState, ServerState] = Channel(channel, ServerState)
        self._warn = warn
        self._visited: list[Table] = []
        """The tables of the running request: a rematch is a new one."""
        self._stored: dict[str, Path] = {}
        """The party's log of each ending that this process has stored, by its last entry's hash."""
        self._calls_taken: set[Call] = set()
        self._messages_taken = 0
        self._hides_solo = False
        self.guide = Guide()
        """The tables that the guest can watch, and the party's bulletin."""
        self._update_guide()

    async def listen(self, on_change: Callable[[ServerState], object]) -> None:
        """Follow the server until it has gone. `on_change` is given the state that was before."""
        async with asyncio.TaskGroup() as lookups:

            def update(party: ServerState) -> None:
                before, self.party = self.party, party
                for address in set(party.peer_addresses) - set(before.peer_addresses):
                    if self.table:
                        lookups.create_task(self.table.try_address(address))
                if party.access != before.access:
                    self._follow_party()
                self._update_guide()
                on_change(before)

            await self._channel.run(update)

    def send(self, **changes: Any) -> None:
        self.sent = evolve(self.sent, **changes)
        if not self.silent:
            self._channel.send(self.sent)

    def find_first_request(self) -> Join | Resume | Tv | None:
        """Return what to do on arrival: go back to the match that the guest was in, if any."""
        if self.party.opening == TV:
            return Tv()
        if self.party.opening:
            return self.make_join_by_id(Join(watch=True), self.party.opening) or Join(watch=True)
        if self.party.resume and (matches := unfinished(data_folder())):
            return Resume(matches[0].log)
        return None

    def prepare(self, request: R) -> R:
        """Fit a request to the party, whose code a hosted table takes. Raises `NotAllowed`."""
        if isinstance(request, Serve):
            raise NotAllowed("You are at a party already", "Only its host can serve one here.")
        sits = isinstance(request, Play | Host) or (isinstance(request, Join) and not request.watch)
        if self.party.watch_only and (sits or isinstance(request, Resume)):
            raise NotAllowed("This window only watches", "Play in your first window.")
        if sits and len(unfinished(data_folder())) >= limits.MAX_UNFINISHED_MATCHES:
            detail = "Resume one, and finish it or leave it for good. Then you can start another."
            raise NotAllowed("You have too many unfinished matches", detail)
        if isinstance(request, Play | Host | Join) and (why := shares.explain_full_disk()):
            raise NotAllowed("There is no room for another match", why)
        if isinstance(request, Host) or (isinstance(request, Play) and settings.load().listed):
            flags = evolve(request.flags, party=self.party.access)
            return evolve(request, code=self.party.code, flags=flags)
        if isinstance(request, Resume) and request.log:
            return evolve(request, log=find_ending(party_matches(), request.log) or request.log)
        return request

    def make_join(self, request: Join, table: Listing) -> Join:
        """Address a request to a listed table. It has no `code` if the guest must give one."""
        party = self.party
        flags = evolve(request.flags, other_homes=tuple(map(guest_folder, party.same_key)))
        if code := party.codes.get(table.id):
            flags = evolve(flags, party=party.access)
        code = code or (OPEN_CODE if table.open else None)
        return evolve(request, addresses=table.addresses, code=code, flags=flags)

    def make_join_by_id(self, request: Join, table_id: str) -> Join | None:
        """Address a request to one of the party's tables, unless that has gone."""
        tables = (table for table in self.party.tables if table.id == table_id)
        return next((self.make_join(request, table) for table in tables), None)

    def take_messages(self) -> list[str]:
        """Return the host's messages that have yet to be shown."""
        new = [one for one in self.party.messages if one.number > self._messages_taken]
        self._messages_taken = new[-1].number if new else self._messages_taken
        return [one.text for one in new]

    def take_call(self) -> Call | None:
        """Return a call to a table that has yet to be put to the guest, unless they are playing."""
        new = (call for call in self.party.calls if call not in self._calls_taken)
        if self.sent.activity in (Activity.ARRIVING, Activity.PLAYING):
            return None
        if call := next(new, None):
            self._calls_taken.add(call)
        return call

    def repeat_call(self, call: Call) -> None:
        self._calls_taken.discard(call)

    def report_guess(self, verdict: Verdict) -> None:
        if self.table and self._is_partys(self.table):
            self.send(verdicts=(*self.sent.verdicts, verdict)[-MAX_REPORTED_VERDICTS:])

    def set_table(self, table: Table | None) -> None:
        """Note each table that a request reaches, and None at its end. Raises `CannotStore`."""
        self.table, self._hides_solo = table, not settings.load().listed
        if table is None:
            self._tidy_logs(self._visited)
        else:
            # A rematch does not pass through `prepare`.
            if self._visited and (why := shares.explain_full_disk()):
                raise CannotStore(why)
            self._tidy_logs([one for one in self._visited if one.closed])
            self._visited.append(table)
            self._follow_party()
            table.subscribe(lambda _: self.report())
        self.report()

    def report(self) -> None:
        """Tell the server where the guest is."""
        if (table := self.table) is None:
            self.send(activity=Activity.MENUS, game="", table=None, code="")
        else:
            activity, game, listing = _describe(table)
            ours = self._is_partys(table)
            if activity is Activity.FINISHED and (ours or not table.view.spectator):
                self._store_ending(table)
            solo = table.recording is not None and len(table.recording.header.peers) == 1
            listing = listing if ours and not (solo and self._hides_solo) else None
            code = table.code if listing else ""
            endings = len(self._stored)
            self.send(activity=activity, game=game, table=listing, code=code, endings=endings)
        self.on_report()

    def _update_guide(self) -> None:
        party, watching = self.party, Join(watch=True, flags=TableFlags(name=self.party.name))
        joins = ((one, self.make_join(watching, one)) for one in (*party.tables, *party.nearby))
        tables = [Listed(table, request.code, request.flags) for table, request in joins]
        self.guide.show(tables, read_bulletin(party.bulletin))

    def _follow_party(self) -> None:
        """Pass on the party's code, to an old table too: it stays open until its rematch starts."""
        for table in filter(self._is_partys, self._visited):
            table.follow_party(self.party.access)

    def _is_partys(self, table: Table) -> bool:
        return table.party_id == self.party.access.id

    def _store_ending(self, table: Table) -> None:
        if (recording := table.recording) and table.log_path and recording.head not in self._stored:
            try:
                self._stored[recording.head] = store_ending(party_matches(), recording)
            except OSError as error:
                self._stored[recording.head] = table.log_path
                problem = f"The party could not store this match: {describe_os_error(error)}."
                self._warn(f"{problem} Tell the host.")

    def _tidy_logs(self, tables: list[Table]) -> None:
        """Keep no match twice: link a player's log to the party's, and delete a spectator's."""
        for table in [*tables]:
            self._visited.remove(table)
            if (log := table.log_path) and (recording := table.recording):
                stored = self._stored.get(recording.head)
                if table.view.spectator and stored != log:
                    with suppress(OSError):
                        log.unlink()
                elif stored:
                    keep_once(log, stored)


def _describe(table: Table) -> tuple[Activity, str, Listing | None]:
    """Return what the guest is doing at the table, its game, and the listing to give of it.

    Each guest in a match lists it, as its announcing peer may be no guest.
    """
    view, recording = table.view, table.recording
    if recording is None:
        return Activity.LOBBY, view.lobby.game if view.lobby else "", table.listing
    listing = table.make_listing() if table.addresses and not view.spectator else None
    doing = Activity.WATCHING if view.spectator else Activity.PLAYING
    return Activity.FINISHED if recording.finished else doing, recording.header.game, listing
