"""A party's two directories of tables: one for those who know its code, one for holders of a pass.

A directory's keys come from its code. So the first is opened again whenever the party's code
changes, behind the party's own address. The second keeps its code, and has a port of its own.
"""

import asyncio
from collections.abc import Sequence

from netplay import Directory, Listing
from netplay.frontend import Pass
from tui.server.guest_list import GuestList
from tui.server.server import News, Server


class Directories:
    def __init__(self) -> None:
        self._server: Server | None = None
        self._by_pass: Directory | None = None
        self._by_code: Directory | None = None
        self._opening = asyncio.Lock()

    async def open(self, guests: GuestList, host: str, party_port: int) -> Pass:
        """Open the directory for passes, where it last was if possible, and return the pass."""
        code = guests.derive_secret(f"pass {guests.codes[0]}")[:32]
        self._by_pass = await Directory.open(host, code, self._list_tables, guests.directory)
        guests.directory = self._by_pass.addresses[0]
        return Pass(code, party_port, self._by_pass.addresses)

    def follow(self, server: Server) -> None:
        self._server = server
        server.listeners.append(self._on_change)
        if self._by_pass:
            self._by_pass.codes = server.list_table_codes

    async def find_address(self) -> str:
        """Return the loopback address of the directory that the party's code opens now."""
        assert self._server
        async with self._opening:
            if self._by_code is None:
                code = self._server.address.code
                self._by_code = await Directory.open("127.0.0.1:0", code, self._list_tables)
                self._by_code.party_pass = self._server.access.party_pass
        return self._by_code.addresses[0]

    def close(self) -> None:
        for directory in filter(None, (self._by_pass, self._by_code)):
            directory.close()

    def _list_tables(self) -> Sequence[Listing]:
        return self._server.tables() if self._server else ()

    def _on_change(self, news: News | None) -> None:
        if news and news.kind == "code" and self._by_code:
            self._by_code.close()
            self._by_code = None
