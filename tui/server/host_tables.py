"""Tables that the server opens for chosen guests, as the host or a tournament asks.

The server is their opener, and has no seat. Each seat is kept for its guest, who is called to it,
and the match starts when all have come. The server's tickets are in `party/tables/`, so it is back
at these tables after a restart.
"""

import asyncio
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

from attrs import define, evolve

import netplay
from engine import BadSetup, Holder, Level
from engine.text import listed
from netplay import Free, Listing, Manner, Person, Plan, Recording, Score, Stage, Table, TableError
from netplay.frontend import AbsenceReason, PartyAccess, describe_os_error
from tui.launch import planning
from tui.launch.requests import TableFlags
from tui.library.endings import find_ending, store_ending
from tui.presentation.commentary import format_count
from tui.presentation.registry import presenter
from tui.server.guest_list import SAME_PARTY_S, Guest
from tui.server.messages import Call
from tui.server.migration import keep_once
from tui.server.offered_decks import list_shared_decks
from tui.storage import players
from tui.storage.paths import guest_folder, party_folder, party_matches

MAX_HOST_TABLES = 32
HOST = "The host"
_FOLDER = "tables"
_GONE = AbsenceReason.LEFT, AbsenceReason.SILENT


def keep_seat(guest: Guest) -> Free:
    """Make a plan's seat for a guest, who need not be connected."""
    return Free(kept_for=find_person(guest))


def find_person(guest: Guest) -> Person:
    """Return a guest's name with their lasting id. Raises `CannotStore`."""
    return _find_person(guest.name, guest_folder(guest.id))


@cache
def _find_person(name: str, folder: Path) -> Person:
    return Person(name, players.find_own_id(name, chosen=True, folder=folder))


def find_tables_home() -> Path:
    """Return the data folder of the server's own peers."""
    return party_folder() / _FOLDER


@define(eq=False)
class HostTable:
    table: Table
    owner: str = HOST
    """Whose table it is, in lists and calls."""
    calls: int = 1
    """How often its guests have been called."""
    warning: str = ""
    """What a call says after naming the match."""

    @property
    def listing(self) -> Listing | None:
        """In a lobby, it names all who are to play, and has no seat free for anybody else."""
        listing, lobby = self.table.listing, self.table.view.lobby
        if listing and lobby and (awaited := self.awaited):
            who = awaited[0] if len(awaited) == 1 else format_count(len(awaited), "player")
            players = tuple(place.name for place in lobby.places)
            listing = evolve(listing, free=0, players=players, score=Score(clock=f"awaits {who}"))
        return listing and evolve(listing, opener=self.owner)

    @property
    def is_deserted(self) -> bool:
        """Whether every player is away. A guest's own table would then be on no list either."""
        recording, away = self.table.recording, self.table.view.away
        gone = {seat for absence in away if absence.why in _GONE for seat in absence.seats}
        holders = enumerate(recording.position.holders if recording else ())
        return bool(gone) and all(seat in gone for seat, held in holders if held is Holder.PERSON)

    @property
    def awaited(self) -> list[str]:
        """The names of the guests who have yet to sit down."""
        view = self.table.view
        places = view.lobby.places if view.lobby and view.stage is Stage.LOBBY else ()
        return [place.name for place in places if place.free]


class HostTables:
    def __init__(
        self,
        flags: TableFlags,
        access: PartyAccess,
        on_change: Callable[[], object],
        warn: Callable[[str], object],
    ) -> None:
        self._flags, self._access, self._on_change, self._warn = flags, access, on_change, warn
        self._running: dict[HostTable, asyncio.Task[None]] = {}
        self.on_ending: list[Callable[[Recording, Path], object]] = []
        """Each is called with a match that has ended at one of these tables, and its stored log."""

    def __iter__(self) -> Iterator[HostTable]:
        return (one for one in [*self._running] if one.table.view.stage is not Stage.CLOSED)

    def list_open(self) -> list[tuple[Listing, str]]:
        """List the tables that somebody is at or called to, each with its code."""
        attended = (one for one in self if not one.is_deserted)
        return [(listing, one.table.code or "") for one in attended if (listing := one.listing)]

    def has_seated(self, guest: Guest) -> bool:
        """Whether a match here waits on this guest, though a crash may have lost word of that."""
        return any(
            seat.name == guest.name and holder is Holder.PERSON
            for one in self
            if (recording := one.table.recording) and not recording.finished
            for seat, holder in zip(recording.header.seats, recording.position.holders, strict=True)
        )

    def find(self, table_id: str) -> HostTable | None:
        return next((one for one in self if one.listing and one.listing.id == table_id), None)

    async def open(self, plan: Plan, owner: str = HOST) -> HostTable:
        """Open a table whose seats are bots or from `keep_seat`, and call those guests.

        Raises `BadSetup` and `TableError`.
        """
        _check_seats(plan.seats)
        if len(self._running) >= MAX_HOST_TABLES:
            raise BadSetup(f"the host has {MAX_HOST_TABLES} tables open, which is the most")
        manner = evolve(self._make_manner(), party=self._access)
        table = await netplay.host(evolve(plan, start_when_full=True), manner, self._access.code)
        return self._keep(HostTable(table, owner))

    async def resume(self) -> None:
        """Return to the tables of this party that a restart interrupted."""
        manner = self._make_manner()
        for match in netplay.unfinished(manner.home)[:MAX_HOST_TABLES]:
            recent = time.time() - match.played_at < SAME_PARTY_S
            if recent and not find_ending(party_matches(), match.log):
                try:
                    self._keep(HostTable(await netplay.resume(manner, match.log)))
                except TableError as error:
                    self._warn(f"one of the host's tables cannot be opened again: {error}")

    def call_again(self, one: HostTable) -> None:
        one.calls += 1
        self._on_change()

    async def close(self, one: HostTable) -> None:
        """Close a table. If its match has begun, the players can carry on without the server."""
        if task := self._running.get(one):
            await one.table.close()
            await asyncio.wait([task])

    async def close_all(self) -> None:
        await asyncio.gather(*map(self.close, [*self._running]))

    def follow_party(self, access: PartyAccess) -> None:
        self._access = access
        for one in self:
            one.table.follow_party(access)

    def list_calls(self, guest: Guest) -> Iterator[Call]:
        for one in self:
            lobby = one.table.view.lobby
            if one.awaited and lobby and (listing := one.listing):
                player = find_person(guest).player  # An installed player may have the same name.
                if not any(place.free and place.player == player for place in lobby.places):
                    continue
                others = [place.name for place in lobby.places if place.player != player]
                match = f"{presenter(lobby.game).title} with {listed(others, 'and') or 'nobody'}"
                text = f"{one.owner} has a seat for you: {match}. {one.warning}"
                yield Call(listing.id, one.calls, text.strip())

    def _make_manner(self) -> Manner:
        manner, home = planning.manner(self._flags), find_tables_home()
        return evolve(manner, home=home, decks=list_shared_decks, announce=False, come_back=True)

    def _keep(self, one: HostTable) -> HostTable:
        one.table.follow_party(self._access)
        self._running[one] = asyncio.create_task(self._run(one))
        self._on_change()
        return one

    async def _run(self, one: HostTable) -> None:
        table = one.table
        shown = one.listing, one.awaited, one.is_deserted

        def follow(_: object) -> None:
            nonlocal shown
            if (view := table.view).agreeing and not view.agreed:
                table.carry_on()  # With no seat, the server leaves that choice to the players.
            if shown != (shown := (one.listing, one.awaited, one.is_deserted)):
                self._on_change()

        table.subscribe(follow)
        try:
            if await table.until(lambda: table.recording and table.recording.finished):
                await self._finish(table)
        except TableError as error:
            self._warn(f"one of the host's tables has closed: {error}")
        finally:
            await table.close()
            del self._running[one]
            self._on_change()

    async def _finish(self, table: Table) -> None:
        assert table.recording
        assert table.log_path
        try:
            stored = store_ending(party_matches(), table.recording)
        except OSError as error:
            self._warn(f"the party could not store a match: {describe_os_error(error)}")
            return
        for listener in [*self.on_ending]:
            listener(table.recording, stored)
        with suppress(TableError):
            await table.linger()
        keep_once(table.log_path, stored)


def _check_seats(seats: Sequence[Person | Level | Free]) -> None:
    people = [seat for seat in seats if not isinstance(seat, Level)]
    if not all(isinstance(seat, Free) and seat.kept_for for seat in people):
        raise BadSetup("each seat needs a guest or a bot")
    if len(set(people)) < len(people):
        raise BadSetup("a guest can have only one seat")
