"""Hands the ending of a party's match to an installed player who missed it, when they resume.

The guests who finished it have moved on, so the server waits in place of one of them, with the
ticket that they left. A guest who missed an ending needs none of this: they read the party's log.
"""

import asyncio
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import netplay
from netplay import Manner, Table, TableError, Unfinished
from netplay.frontend import list_endings, read_ticket
from tui.library.index import skim_header
from tui.server.guest_list import SAME_PARTY_S
from tui.server.server import News, Server
from tui.storage.paths import GUESTS_FOLDER, data_folder, guest_folder, party_folder
from tui.storage.players import read_own_id

MAX_HANDOVERS = 8
LOOK_EVERY_S = 2.0


class Handovers:
    def __init__(self, server: Server) -> None:
        self._server = server
        self._tables: list[Table] = []
        self._begun: set[str] = set()
        """The ids of the matches, since each guest in one may have left a ticket."""
        server.listeners.append(self._follow_party)

    async def run(self) -> None:
        """Wait for the players who missed a recent ending, until cancelled."""
        try:
            while True:
                await self._close_delivered()
                guests = filter(self._server.has_let_in, self._server.guests)
                owed = list_owed([guest_folder(guest.id) for guest in guests])
                for match, home, ending in await asyncio.to_thread(list, owed):
                    if match not in self._begun and len(self._tables) < MAX_HANDOVERS:
                        self._begun.add(match)
                        await self._begin(home, ending)
                await asyncio.sleep(LOOK_EVERY_S)
        finally:
            await asyncio.gather(*(table.close() for table in self._tables))

    async def _begin(self, home: Path, ending: Unfinished) -> None:
        manner = Manner(home=home, listen=self._server.address.host, announce=False)
        try:
            self._tables.append(await netplay.resume(manner, ending.log))
        except TableError as error:
            self._server.warn(f"the ending of a match cannot be handed over: {error}")
        self._follow_party()

    async def _close_delivered(self) -> None:
        for table in [table for table in self._tables if not table.view.handover.waiting_for]:
            self._tables.remove(table)
            await table.close()

    def _follow_party(self, news: News | None = None) -> None:
        for table in self._tables:
            if table.party_id == self._server.access.id:
                table.follow_party(self._server.access)


def list_owed(homes: list[Path]) -> Iterator[tuple[str, Path, Unfinished]]:
    """Yield each recent ending that somebody who is no guest lacks, after its match and folder."""
    endings = [
        (home, ending)
        for home in homes
        for ending in list_endings(home)
        if not ending.in_use and time.time() - ending.played_at < SAME_PARTY_S
    ]
    guests = _read_guests_ids() if endings else set()
    for home, ending in endings:
        if skimmed := skim_header(ending.log):
            header, match = skimmed
            with suppress(TableError):
                informed = read_ticket(ending.ticket).memory.informed
                at_party = {seat.peer for seat in header.seats if seat.player in guests}
                if set(range(len(header.peers))) - at_party - set(informed):
                    yield match, home, ending


def _read_guests_ids() -> set[str | None]:
    """Read the guests' lasting ids, but for the host's, who may play either way."""
    ids = set(map(read_own_id, (party_folder() / GUESTS_FOLDER).glob("*/")))
    return ids - {None, read_own_id(data_folder())}
