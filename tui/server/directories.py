"""A party's two directories of tables: one for those who know its code, one for holders of a pass.

A directory's keys come from its code. So the first is opened again whenever the party's code
changes. It is behind the party's own address, and also on the first free port for tables, where an
address without a port leads. The second keeps its code, and prefers the last such port.
"""

import asyncio
from collections.abc import Sequence
from contextlib import suppress

from netplay import Directory, Listing, TableError
from netplay.frontend import PORTS, Pass, Unreadable, codec, join_address, split_address
from tui.reports.guesses import GuessNote
from tui.server.briefing import make_bulletin
from tui.server.guest_list import GuestList
from tui.server.server import News, Server
from tui.server.tournament_desk import answer_question
from tui.watching.bulletin import write_bulletin


class Directories:
    def __init__(self, host: str) -> None:
        self._host = host
        self._server: Server | None = None
        self._open: list[Directory] = []
        self._reopening: asyncio.Task[None] | None = None

    async def open(self, guests: GuestList, party_port: int) -> Pass:
        """Open both, and return the pass. Raises `TableError`."""
        self._by_code = await self._open_one(guests.codes[-1], None)
        code = guests.derive_secret(f"pass {guests.codes[0]}")[:32]
        before = guests.directory or join_address(self._host, PORTS[-1])
        self._by_pass = await self._open_one(code, before)
        guests.directory = self._by_pass.addresses[0]
        ports = party_port, split_address(self._by_code.addresses[0])[1] or 0
        self._by_code.party_pass = party_pass = Pass(code, ports, self._by_pass.addresses)
        return party_pass

    def follow(self, server: Server) -> None:
        self._server, self._by_pass.codes = server, lambda: server.listings.codes
        server.listeners.append(self._on_change)

    async def find_address(self) -> str:
        """Return the address of the directory that the party's code opens now."""
        if self._reopening:
            await asyncio.wait([self._reopening])
        return self._by_code.addresses[0]

    def close(self) -> None:
        if self._reopening:
            self._reopening.cancel()
        while self._open:
            self._open.pop().close()

    async def _open_one(self, code: str, before: str | None) -> Directory:
        self._open.append(await Directory.open(self._host, code, self._list_tables, before))
        self._open[-1].answer_note = self._answer_note
        self._open[-1].bulletin = self._write_bulletin
        return self._open[-1]

    def _answer_note(self, text: str) -> str:
        if self._server is None:
            return ""
        with suppress(Unreadable):
            self._server.count_guess(codec.decode(text.encode(), GuessNote))
            return ""
        return answer_question(self._server, text)

    def _list_tables(self) -> Sequence[Listing]:
        return self._server.listings.tables if self._server else ()

    def _write_bulletin(self) -> str:
        return write_bulletin(make_bulletin(self._server)) if self._server else ""

    def _on_change(self, news: News | None) -> None:
        if news and news.kind == "code" and self._server and self._by_code in self._open:
            self._open.remove(self._by_code)
            self._by_code.close()
            self._reopening = asyncio.create_task(self._reopen(self._server))

    async def _reopen(self, server: Server) -> None:
        try:
            self._by_code = await self._open_one(server.address.code, self._by_code.addresses[0])
            self._by_code.party_pass = server.access.party_pass
        except TableError as error:
            server.warn(f"installed players cannot list the tables with the new code: {error}")
