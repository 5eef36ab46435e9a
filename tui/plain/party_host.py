"""The host's terminal in plain mode: a line for each thing that happens, and a few commands."""

import asyncio
import os
from collections.abc import Awaitable, Callable
from functools import partial

from attrs import frozen

from decks import DeckError
from engine import GAMES, BadSetup, Level, Refused
from engine.text import listed
from netplay import TableError
from tui.launch import parsing, planning
from tui.launch.listings import describe
from tui.launch.requests import Serve
from tui.plain.host_tournament import run_cup_command
from tui.plain.input import LineInput
from tui.plain.library import look_up
from tui.plain.output import BOARD, Output
from tui.reports.room import format_room
from tui.server import overview
from tui.server.guest_list import Guest
from tui.server.host_client import HostClient
from tui.server.host_tables import HostTable, keep_seat
from tui.server.login import race
from tui.server.messages import TV
from tui.server.server import LoginRefused, News, Server
from tui.server.serving import open_party
from tui.storage.paths import CannotStore, party_matches
from tui.system.signals import QuitRequest


@frozen
class ConsoleCommand:
    """`run` is given the rest of the line, which is empty unless `usage` has a second word.

    It raises `Refused`, `TableError`, `DeckError` or `CannotStore` to have `illegal:` printed.
    """

    usage: str
    help: str
    run: Callable[[str], Awaitable[object] | None]


def run_host_plain(serve: Serve) -> None:
    """Serve a party. It outlasts its input and output, so it can be left in the background."""
    asyncio.run(_run(serve))


async def _run(serve: Serve) -> None:
    await QuitRequest().run_until_asked(_serve(serve))


async def _serve(serve: Serve) -> None:
    async with open_party(serve) as server:
        stdin = LineInput(on_end=lambda: None)
        console = _HostConsole(server, stdin)
        while (line := await stdin.read_line()) != "quit":
            if line is None:
                await asyncio.Event().wait()
            elif line:
                await console.run(line)


class _HostConsole:
    def __init__(self, server: Server, stdin: LineInput) -> None:
        self._server, self._input, self._out = server, stdin, Output()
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
        self._commands = {one.usage.split()[0]: one for one in self._list_commands()}
        self._hint = f"Type {listed([*self._commands, 'quit'])}."
        self._out.tell(self._hint)

    def _list_commands(self) -> list[ConsoleCommand]:
        server, find = self._server, self._find_guest
        return [
            ConsoleCommand("guests", "list the guests", self._list_guests),
            ConsoleCommand("tables", "list the tables", self._list_tables),
            ConsoleCommand(
                "standings [GAME] [tonight|all]",
                "list the standings",
                lambda words: self._look_up(f"standings {words}"),
            ),
            ConsoleCommand(
                "results [N]",
                "list past tournaments, or show one",
                lambda number: self._look_up(f"results {number}"),
            ),
            ConsoleCommand(
                "player NAME", "show a player's page", lambda name: self._look_up(f"player {name}")
            ),
            ConsoleCommand(
                "room",
                "show how the room answered the last question, and who leads it",
                lambda _: self._out.show(BOARD, format_room(server.summarize_room())),
            ),
            ConsoleCommand("say TEXT", "send everybody a message", server.say),
            ConsoleCommand(
                "open GAME NAME,NAME [KEY=VALUE]…",
                "open a table for these guests or bots, with these options or deck=NAME",
                self._open_table,
            ),
            ConsoleCommand(
                "call NAME",
                "call again those who are awaited at this guest's table",
                lambda name: server.host_tables.call_again(self._find_host_table(name)),
            ),
            ConsoleCommand(
                "close NAME",
                "close the table that you opened for this guest, before it starts",
                lambda name: server.host_tables.close(self._find_host_table(name)),
            ),
            ConsoleCommand(
                "cup [WORDS]",
                "show the tournament; cup help says how to run one",
                partial(run_cup_command, server, self._out),
            ),
            ConsoleCommand("play", "play here, until you type quit", lambda _: self._be_guest()),
            ConsoleCommand("watch NAME", "watch this guest's table, until quit", self._watch),
            ConsoleCommand("tv", "follow the evening, until quit", lambda _: self._be_guest(TV)),
            ConsoleCommand("decks", "list the decks on offer", self._list_decks),
            ConsoleCommand("offer FILE", "offer a file or an installed deck", self._offer),
            ConsoleCommand("withdraw DECK", "stop offering a deck", server.withdraw_deck),
            ConsoleCommand("remove NAME", "cut a guest off", lambda n: server.remove(find(n))),
            ConsoleCommand("allow NAME", "let them back in", lambda n: server.allow(find(n))),
            ConsoleCommand("word NAME", "show a guest's return word", self._show_word),
            ConsoleCommand("help", "show this list", self._help),
        ]

    async def run(self, line: str) -> None:
        word, _, rest = line.partition(" ")
        try:
            if (command := self._commands.get(word.lower())) is None:
                raise Refused(self._hint)
            if bool(rest) != (" " in command.usage) and f"{word.lower()} [" not in command.usage:
                raise Refused(f"type {command.usage}")
            if running := command.run(rest.strip()):
                await running
        except (Refused, TableError, DeckError, CannotStore) as error:
            self._out.announce("illegal", error)

    def _help(self, _: str) -> None:
        self._out.tell(*(f"{one.usage}: {one.help}" for one in self._commands.values()))
        self._out.tell("quit: close the party; its matches are kept")

    def _list_guests(self, _: str) -> None:
        entries = overview.list_guests(self._server)
        self._list([f"{e.guest.name}: {e.status} {e.address}" for e in entries], "guests")

    def _list_tables(self, _: str) -> None:
        self._list([*self._tables.values()], "tables")

    async def _look_up(self, line: str) -> None:
        backlog = overview.describe_backlog(await self._server.standings.fetch())
        lines = await asyncio.to_thread(look_up, line, [party_matches()], check=False)
        self._out.show(BOARD, [*lines, *backlog])

    def _list_decks(self, _: str) -> None:
        self._list(self._server.decks.list_names(), "decks of yours on offer")

    def _offer(self, source: str) -> Awaitable[None]:
        return self._server.offer_deck(os.path.expanduser(source))  # noqa: PTH111

    def _show_word(self, name: str) -> None:
        self._out.announce("word", self._find_guest(name).word)

    async def _open_table(self, text: str) -> None:
        game, *words = text.split()
        if (game := game.lower()) not in GAMES:
            raise BadSetup(f"the game is {listed([*GAMES])}, not {game!r}")
        options = dict(parsing.parse_setting(word) for word in words if "=" in word)
        if not (names := " ".join(word for word in words if "=" not in word)):
            raise BadSetup(f"say who is to play, such as: open {game} Ann,Bo")
        seats = [
            player if isinstance(player, Level) else keep_seat(self._find_invitee(player))
            for player in parsing.parse_players(names)
        ]
        sources = [self._server.decks.locate(options.pop("deck"))] if "deck" in options else []
        dealt = await asyncio.to_thread(planning.deal, game, sources)
        await self._server.host_tables.open(planning.make_plan(game, seats, options, dealt))
        for warning in dealt.warnings:
            self._out.announce("warning", warning)

    async def _watch(self, name: str) -> None:
        name = self._find_guest(name).name
        tables = (table for table in self._server.tables() if name in table.players)
        if (table := next(tables, None)) is None:
            raise Refused(f"{name} is at no listed table")
        await self._be_guest(table.id)

    async def _be_guest(self, window: str | None = None) -> None:
        """Pass what is typed to a guest's process of the host's, until that ends."""
        client = HostClient(plain=True)
        try:
            await race(self._server.host_here(client, window), self._pass_lines(client))
        except LoginRefused as refusal:
            client.failure = str(refusal)
        finally:
            client.disconnect("", 0)
            await client.flush()
        if client.failure:
            self._out.announce("warning", client.failure)
        self._out.tell("This is the host's console again.")

    async def _pass_lines(self, client: HostClient) -> None:
        while (line := await self._input.read_line()) is not None:
            client.on_keys(f"{line}\n".encode())

    def _find_guest(self, name: str) -> Guest:
        if (guest := self._server.guests.find_by_name(name)) is None:
            raise Refused(f"no guest is called {name}")
        return guest

    def _find_invitee(self, name: str) -> Guest:
        is_own = name.casefold() == planning.default_name().casefold()
        if is_own and not self._server.guests.find_by_name(name):
            self._server.enrol_host()
        if (guest := self._find_guest(name)) not in overview.list_invitees(self._server):
            raise Refused(f"{guest.name} is not at this party")
        return guest

    def _find_host_table(self, name: str) -> HostTable:
        name = self._find_guest(name).name
        for one in self._server.host_tables:
            lobby = one.table.view.lobby
            if one.awaited and lobby and any(place.name == name for place in lobby.places):
                return one
        raise Refused(f"no table of yours with a seat for {name} is waiting to start")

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
