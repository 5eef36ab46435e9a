"""The host's terminal in plain mode: a line for each thing that happens, and a few commands."""

import asyncio

from tui.launch.listings import describe
from tui.launch.requests import Serve
from tui.plain.input import LineInput
from tui.plain.output import BOARD, Output
from tui.server import overview
from tui.server.server import News, Server
from tui.server.serving import open_party
from tui.system.signals import QuitRequest

WIDTH = 48
_HELP = "Type guests, tables, standings, remove NAME, allow NAME, word NAME or quit."


def run_host_plain(serve: Serve) -> None:
    """Serve a party. It outlasts its input and output, so it can be left in the background."""
    asyncio.run(_run(serve))


async def _run(serve: Serve) -> None:
    await QuitRequest().run_until_asked(_serve(serve))


async def _serve(serve: Serve) -> None:
    async with open_party(serve) as server:
        console, stdin = _Console(server), LineInput(on_end=lambda: None)
        while (line := await stdin.read_line()) != "quit":
            if line is None:
                await asyncio.Event().wait()
            elif line:
                await console.run(line)


class _Console:
    def __init__(self, server: Server) -> None:
        self._server, self._out = server, Output()
        self._tables: dict[str, str] = {}
        server.listeners.append(self._on_change)
        address = server.address
        for word, text in [
            ("listening", address.addresses[0]),
            ("code", address.code),
            ("ssh", address.ssh_command),
            ("join", address.join_command),
            ("host-key", address.fingerprint),
            *(("also", other) for other in address.addresses[1:]),
        ]:
            self._out.announce(word, text)
        for warning in server.early_warnings:
            self._out.announce("warning", warning)
        self._out.tell(_HELP)

    async def run(self, line: str) -> None:
        match line.split(maxsplit=1):
            case ["guests"]:
                entries = overview.list_guests(self._server)
                self._list([f"{e.guest.name}: {e.status} {e.address}" for e in entries], "guests")
            case ["tables"]:
                self._list([*self._tables.values()], "tables")
            case ["standings"]:
                ranking = await self._server.standings.fetch()
                self._list(overview.format_standings(ranking, WIDTH), "finished matches")
            case ["remove" | "allow" | "word" as verb, name]:
                self._run_guest_command(verb, name)
            case _:
                self._out.announce("illegal", _HELP)

    def _run_guest_command(self, verb: str, name: str) -> None:
        if (guest := self._server.guests.find_by_name(name)) is None:
            self._out.announce("illegal", f"no guest is called {name}")
        elif verb == "word":
            self._out.announce("word", guest.word)
        elif verb == "remove":
            self._server.remove(guest)
        else:
            self._server.allow(guest)

    def _list(self, lines: list[str], what: str) -> None:
        self._out.show(BOARD, lines or [f"There are no {what} yet."])

    def _on_change(self, news: News | None) -> None:
        if news:
            self._out.announce(news.kind, news.text)
        if news and news.kind == "code":
            self._out.announce("join", self._server.address.join_command)
        tables = {table.id: describe(table) for table in self._server.tables()}
        for table, text in tables.items():
            if self._tables.get(table) != text:
                self._out.announce("table", text)
        self._tables = tables
