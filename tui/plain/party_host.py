"""The host's terminal in plain mode: a line for each thing that happens, and a few commands."""

import asyncio

from tui.launch.listings import describe
from tui.launch.requests import Serve
from tui.plain.input import LineInput
from tui.plain.output import BOARD, Output
from tui.server import overview
from tui.server.server import News, Server
from tui.server.serving import serving
from tui.system.signals import Quitting

WIDTH = 48
_HELP = "Type guests, tables, standings, remove NAME, allow NAME, word NAME or quit."


def run_host_plain(serve: Serve) -> None:
    """The party outlasts its input and its reader, so it can be left running in the background."""
    asyncio.run(_run(serve))


async def _run(serve: Serve) -> None:
    await Quitting().unless_asked(_serve(serve))


async def _serve(serve: Serve) -> None:
    async with serving(serve) as server:
        console, keyboard = _Console(server), LineInput(when_ended=lambda: None)
        while (line := await keyboard.line()) != "quit":
            if line is None:
                await asyncio.Event().wait()
            elif line:
                await console.obey(line)


class _Console:
    def __init__(self, server: Server) -> None:
        self._server, self._out = server, Output()
        self._tables: dict[str, str] = {}
        server.listeners.append(self._follow)
        door = server.door
        for word, text in [
            ("listening", door.addresses[0]),
            ("code", door.code),
            ("ssh", door.ssh),
            ("join", door.join),
            ("host-key", door.fingerprint),
            *(("also", address) for address in door.addresses[1:]),
        ]:
            self._out.announce(word, text)
        self._out.tell(_HELP)

    async def obey(self, line: str) -> None:
        match line.split(maxsplit=1):
            case ["guests"]:
                entries = overview.guests(self._server)
                self._list([f"{e.guest.name}: {e.status} {e.address}" for e in entries], "guests")
            case ["tables"]:
                self._list([*self._tables.values()], "tables")
            case ["standings"]:
                self._list(
                    await asyncio.to_thread(overview.standings_lines, WIDTH), "finished matches"
                )
            case ["remove" | "allow" | "word" as verb, name]:
                self._see_to(verb, name)
            case _:
                self._out.announce("illegal", _HELP)

    def _see_to(self, verb: str, name: str) -> None:
        if (guest := self._server.book.with_name(name)) is None:
            self._out.announce("illegal", f"no guest is called {name}")
        elif verb == "word":
            self._out.announce("word", guest.word)
        elif verb == "remove":
            self._server.remove(guest)
        else:
            self._server.allow(guest)

    def _list(self, lines: list[str], what: str) -> None:
        self._out.show(BOARD, lines or [f"There are no {what} yet."])

    def _follow(self, news: News | None) -> None:
        if news:
            self._out.announce(news.kind, news.text)
        tables = {table.id: describe(table) for table in self._server.tables()}
        for table, text in tables.items():
            if self._tables.get(table) != text:
                self._out.announce("table", text)
        self._tables = tables
