"""Plain mode as an SSH guest gets it: the party's tables by number, and no address to type."""

import asyncio
import socket
from collections.abc import Sequence

from engine import Refused
from netplay import Listing
from tui.guest.desk import GuestDesk
from tui.guest.exports import export_in_words
from tui.guest.party import NotAllowed, PartyLink
from tui.launch.listings import describe, drop_finished, format_details, has_room
from tui.launch.requests import Join, Tv
from tui.plain import entrant
from tui.plain.connect import Live
from tui.plain.console import Console
from tui.plain.live import LiveTable, wait_until_done
from tui.plain.menu import Menu
from tui.plain.output import BOARD, PROMPT
from tui.plain.tv import show_tv
from tui.reports.room import format_room
from tui.server.messages import Activity, ServerState

_HELP = (
    "tv: follow the evening, as the big screen does",
    "export: take a finished match home, as a web page or its log",
    "tables: list the party's tables; join and watch take a number from that list",
    "room: hear how the room answered the last question, and who leads it",
    "word: hear your return word; new word changes it",
    entrant.HELP,
    "From tables on, those work at a table too.",
)


class GuestMenu(Menu):
    def __init__(self, console: Console, party: ServerState, channel: socket.socket) -> None:
        super().__init__(console)
        self._out = console.out
        self._link = link = PartyLink(
            party, channel, lambda text: self._out.announce("warning", text)
        )
        self._numbers: dict[str, str] = {}
        """Of each table, by its id. A table keeps its number throughout."""
        self._at_table: asyncio.Task[None] | None = None
        self._desk = GuestDesk(link)
        self._desk.listeners.append(self._leave_if_called_off)
        self._tournament = entrant.TournamentLines(self._desk, self._out)
        link.on_report = self._tell_calls
        console.scorebook.listeners.append(link.report_guess)
        console.input.intercept = self._take_anywhere

    async def serve(self) -> None:
        """Run the menu until the guest quits or the server goes."""
        first = self._link.find_first_request()
        if first is None:
            self._link.report()
        self._tell_messages()
        tasks = (
            asyncio.create_task(self._begin(first)),
            asyncio.create_task(self._link.listen(self._on_party)),
        )
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            done.pop().result()
        finally:
            self._link.silent = True
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)

    async def _begin(self, first: Live | Tv | None) -> None:
        if isinstance(first, Tv):
            await self._try("tv")
        elif first and self._link.party.opening:
            await self._try(first)
        else:
            await self.run(first)

    async def run_request(self, request: Live) -> None:
        try:
            request = self._link.prepare(request)
        except NotAllowed as refusal:
            raise Refused(str(refusal)) from None
        live = LiveTable(
            request, self.console, on_table=self._link.set_table, guide=self._link.guide
        )
        self._at_table = task = asyncio.create_task(live.run())
        try:
            await wait_until_done(task)  # `sit` cancels it.
        finally:
            self._at_table, table = None, self._link.table
            self._link.set_table(None)
            self._desk.forget_if_called_off(table)
        if not task.cancelled():
            task.result()

    def make_join(self, addresses: Sequence[str], *, watch: bool) -> Join:
        """Take a table's number where an installed Sideline takes an address."""
        tables = self._number_tables()
        suited = [number for number, table in tables.items() if watch or has_room(table)]
        if len(chosen := addresses or suited) != 1 or chosen[0] not in tables:
            self._list_tables()
            raise Refused(f"type {'watch' if watch else 'join'} and the number of a table")
        return self._link.make_join(Join(watch=watch), tables[chosen[0]])

    async def _read(self, line: str) -> Live | None:
        match line.lower():
            case "sit":
                return self._answer_call()
            case "tv":
                await show_tv(self._link.guide, self.console)
                return None
            case words if words.split()[:1] == ["export"]:
                await export_in_words(words.split()[1:], self._link, self._out)
                return None
            case _:
                return await super()._read(line)

    def _answer_call(self) -> Join:
        calls = (self._link.make_join_by_id(Join(), call.table) for call in self._link.party.calls)
        if (request := next(calls, None)) is None:
            raise Refused("no seat is being kept for you")
        return request

    def _show_help(self) -> None:
        if self._link.party.watch_only:
            self._out.tell("This window only watches. Type tables, watch NUMBER, tv, room or quit.")
        else:
            super()._show_help()
            self._out.tell(*_HELP)

    def _take_anywhere(self, line: str) -> bool:
        """Act on a line that is for the party, whatever is being asked. Say whether it was one."""
        link, party = self._link, self._link.party
        match line.lower():
            case "tables":
                self._list_tables()
            case "room":
                self._out.show(BOARD, format_room(link.guide.bulletin.room))
            case "word" if not party.watch_only:
                self._out.announce("word", party.word)
            case "new word" if not party.watch_only:
                link.send(new_words=link.sent.new_words + 1)
            case "move" if party.claim:
                link.send(answer=(party.claim.number, True))
            case "stay" if party.claim:
                link.send(answer=(party.claim.number, False))
                self._out.tell("Somebody else knows your return word. Type new word to change it.")
            case "sit" if party.calls and self._at_table:
                self._at_table.add_done_callback(lambda _: self.console.input.push(line))
                self._at_table.cancel()
            case _:
                return self._tournament.take(line)
        return True

    def _leave_if_called_off(self, _: object) -> None:
        if self._at_table and self._desk.explain_called_off(self._link.table):
            self._at_table.cancel()

    def _number_tables(self) -> dict[str, Listing]:
        party, numbers = self._link.party, self._numbers
        tables = drop_finished([*party.tables, *party.nearby])
        return {numbers.setdefault(table.id, str(len(numbers) + 1)): table for table in tables}

    def _list_tables(self) -> None:
        tables = self._number_tables().items()
        lines = [f"{n}: {describe(table)}. {format_details(table)}" for n, table in tables]
        self._out.show(BOARD, lines or ["No table is open yet."])

    def _on_party(self, before: ServerState) -> None:
        party, out = self._link.party, self._out
        if party.terminals != before.terminals:
            out.tell("You are back where you were. Type help for the choices.")
        if party.claim and party.claim != before.claim:
            who = f"Somebody at {party.claim.address} has given your return word."
            out.show(
                PROMPT, [f"{who} If that is you, type move to go on there. If not, type stay."]
            )
        if party.word != before.word:
            out.announce("word", party.word)
        if self._link.sent.activity is Activity.PLAYING:
            for call in set(party.calls) - set(before.calls):
                out.announce("call", f"{call.text} Type sit to take it; this match is saved.")
        self._tell_messages()
        self._tell_calls()

    def _tell_messages(self) -> None:
        for text in self._link.take_messages():
            self._out.announce("message", text)

    def _tell_calls(self) -> None:
        while call := self._link.take_call():
            self._out.announce("call", f"{call.text} Type sit to take it.")
