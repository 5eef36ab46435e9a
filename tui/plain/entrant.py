"""A party's tournament in plain mode, for a guest or an installed player."""

import asyncio
from contextlib import suppress

from engine import Refused
from netplay import NetplayError, Table
from tui.launch.requests import Enter, Join, Resume
from tui.plain.console import Console
from tui.plain.live import LiveTable, wait_until_done
from tui.plain.output import BOARD, Output
from tui.tournament.news import list_news, tell_call
from tui.tournament.overview import Overview, Phase
from tui.tournament.text import format_overview
from tui.watching.desk import Desk, RemoteDesk

HELP = "cup: show the tournament; enter: sign up for it; withdraw: leave it"
RETRY_S = 2.0


class TournamentLines:
    """Prints a tournament's news, and takes the words in `HELP`."""

    def __init__(self, desk: Desk, out: Output) -> None:
        self._desk, self._out = desk, out
        self._asking: asyncio.Task[None] | None = None
        desk.listeners.append(self._tell_news)
        if desk.overview and desk.overview.phase is not Phase.OVER:
            self._tell_news(None)

    def take(self, line: str) -> bool:
        """Act on a line if it is one of those words, and say whether it was."""
        match line.lower(), self._desk.overview:
            case "cup" | "enter" | "withdraw", None:
                self._out.announce("refused", "there is no tournament")
            case "cup", Overview() as overview:
                self._out.show(BOARD, format_overview(overview))
            case "enter" | "withdraw" as word, _:
                self._asking = asyncio.create_task(self._sign_up(entering=word == "enter"))
            case _:
                return False
        return True

    async def _sign_up(self, *, entering: bool) -> None:
        try:
            await self._desk.sign_up(entering=entering)
        except (Refused, NetplayError) as error:
            self._out.announce("refused", error)

    def _tell_news(self, before: Overview | None) -> None:
        if after := self._desk.overview:
            for word, text in list_news(before, after):
                self._out.announce(word, text)
            is_new = before is None or before.id != after.id
            if is_new and after.takes_entrants and not self._desk.is_entered:
                self._out.tell(HELP)


async def take_part(request: Enter, console: Console) -> None:
    """Sign up at a party, and play each match until the tournament is over. Raises `TableError`."""
    desk = RemoteDesk(request)
    tasks = [
        asyncio.create_task(one) for one in (desk.guide.run(), _EntrantSession(desk, console).run())
    ]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        done.pop().result()
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)


class _EntrantSession:
    """Takes an installed player from table to table, until the tournament is over.

    At a terminal it asks before sitting down. A script or `--autoplay` sits at once.
    """

    def __init__(self, desk: Desk, console: Console) -> None:
        self._desk, self._console, self._out = desk, console, console.out
        self._asks = console.input.is_terminal and desk.flags.autoplay is None
        self._changed = asyncio.Event()
        self._live: asyncio.Task[None] | None = None
        self._table: Table | None = None
        self._wanted: Join | Resume | None = None
        self._called: str | None = None
        self._problem: str | None = None
        self._quits = False
        self._lines = TournamentLines(desk, self._out)
        desk.listeners.append(self._follow)
        console.input.intercept = self._take

    async def run(self) -> None:
        desk = self._desk
        self._out.tell("Waiting for a tournament to sign up for…")
        while not (self._quits or (desk.overview and desk.overview.phase is not Phase.OVER)):
            await self._wait()
        if not (self._quits or desk.is_entered):
            await desk.sign_up(entering=True)
            self._out.tell("You have signed up. While you wait, watch MATCH follows a match.")
        while desk.overview and desk.overview.phase is not Phase.OVER and not self._quits:
            request, self._wanted = self._wanted, None
            if request := request or (None if self._asks else desk.make_seat_request()):
                await self._visit(request)
            await self._wait()
        if desk.overview and not self._quits:
            self._out.show(BOARD, format_overview(desk.overview))

    async def _wait(self) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(RETRY_S):
                await self._changed.wait()
        self._changed.clear()

    async def _visit(self, request: Join | Resume) -> None:
        live = LiveTable(request, self._console, on_table=lambda t: setattr(self, "_table", t))
        self._live = task = asyncio.create_task(live.run())
        try:
            await wait_until_done(task)
        finally:
            self._live, table, self._table = None, self._table, None
        recording = table and table.recording
        if self._desk.forget_if_called_off(table) or task.cancelled():
            return
        if isinstance(error := task.exception(), NetplayError):
            self._out.announce("warning", error)
        else:
            task.result()
            sat = isinstance(request, Resume) or not request.watch
            self._quits = sat and not self._asks and not (recording and recording.finished)

    def _take(self, line: str) -> bool:
        """Take a word that is for the tournament, at a table too."""
        desk, sitting = self._desk, self._table is not None and not self._table.view.spectator
        match line.lower().split():
            case ["quit"] if self._live is None and self._asks:
                self._quits = True
            case ["sit"] | [] if self._asks and not sitting and desk.find_own_fixture():
                self._go(desk.make_seat_request())
            case ["watch", number] if not sitting:
                fixtures = desk.overview.fixtures if desk.overview else ()
                named = (one for one in fixtures if str((one.number or 0) + 1) == number)
                self._go(next((desk.make_join_request(one, watch=True) for one in named), None))
            case _ if self._lines.take(line):
                pass
            case _ if self._live is None and self._asks:
                self._out.tell(HELP, "sit: go to your table; watch MATCH: follow one; quit: stop")
            case _:
                return False
        self._changed.set()
        return True

    def _go(self, request: Join | Resume | None) -> None:
        self._wanted = request
        if request is None:
            self._out.announce("refused", "that table is not open")
        elif self._live:
            self._live.cancel()

    def _follow(self, _: Overview | None) -> None:
        desk = self._desk
        self._changed.set()
        if desk.guide.problem and desk.guide.problem != self._problem:
            self._out.announce("warning", desk.guide.problem)
        self._problem = desk.guide.problem
        if self._live and desk.explain_called_off(self._table):
            self._live.cancel()
        fixture = desk.find_own_fixture()
        if desk.overview and fixture and fixture.table not in ("", self._called):
            self._called = fixture.table
            call = tell_call(desk.overview, fixture, desk.person.player)
            self._out.announce("call", f"{call} Press Enter to sit." if self._asks else call)
            if self._live and not self._asks and self._table and self._table.view.spectator:
                self._live.cancel()
