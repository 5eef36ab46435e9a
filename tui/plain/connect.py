"""Coming to the table that a request asks for, and saying how others can come too."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from typing import TypeAlias

from attrs import evolve

import netplay
from netplay import OPEN_CODE, Browser, Listing, Manner, Party, Table, TableError, Trouble
from tui.launch import planning
from tui.launch.demo import demo_table
from tui.launch.listings import PartyBrowser, describe, has_room
from tui.launch.requests import Demo, Host, Join, Play, Resume
from tui.plain.input import LineInput
from tui.plain.output import PROMPT, Output
from tui.system.command_line import command_line, invocation

Live: TypeAlias = Play | Host | Join | Resume | Demo
LOOKING_S = 3.5
"""For how long a script's question waits for tables to be found."""


@asynccontextmanager
async def at_table(request: Live, keyboard: LineInput, out: Output) -> AsyncIterator[Table]:
    """The request's table, which is closed afterwards. Raises `TableError` and `BadSetup`."""
    async with AsyncExitStack() as stack:
        if isinstance(request, Demo):
            yield await stack.enter_async_context(demo_table(request))
        else:
            table = await _open(request, keyboard, out)
            stack.push_async_callback(table.close)
            _announce(request, table, out)
            yield table


async def _open(request: Play | Host | Join | Resume, keyboard: LineInput, out: Output) -> Table:
    manner = planning.manner(request.flags)
    if not keyboard.is_terminal:  # A script is here to play, and has nobody to ask.
        manner = evolve(manner, come_back=True)
    match request:
        case Play(plan):
            return await netplay.play(plan, manner)
        case Host(plan, code):
            return await netplay.host(evolve(plan, start_when_full=True), manner, code)
        case Join():
            return await _come_in(request, manner, keyboard, out)
        case Resume(log, peers):
            return await netplay.resume(manner, log, peers)


async def _come_in(request: Join, manner: Manner, keyboard: LineInput, out: Output) -> Table:
    """With no address the LAN's tables are listed, and at a party's address its own."""
    if not request.addresses:
        chooser = TableChooser(keyboard, out, watch=request.watch)
        chosen = await chooser.choose(Browser(chooser.stir))
        request = evolve(
            request, addresses=chosen.addresses, code=None if chosen.open else request.code
        )
    code = request.code or OPEN_CODE  # Only if the table is not open is its code asked for.
    try:
        try:
            return await _knock(request, code, manner)
        except TableError as error:
            if request.code or error.trouble is not Trouble.CODE:
                raise
        code = await _ask_code(keyboard, out)
        return await _knock(request, code, manner)
    except Party as party:
        chooser = TableChooser(keyboard, out, watch=request.watch)
        chosen = await chooser.choose(
            PartyBrowser(party, request.addresses, code, manner, chooser.stir)
        )
    return await _knock(evolve(request, addresses=chosen.addresses), code, manner)


async def _ask_code(keyboard: LineInput, out: Output) -> str:
    out.show(PROMPT, ["What is the table's join code?"])
    if not (code := await keyboard.line()):
        raise TableError(Trouble.CODE, "this table needs its join code: give it with --code")
    return code


async def _knock(request: Join, code: str, manner: Manner) -> Table:
    addresses, name, wait = request.addresses, request.flags.name, request.flags.wait
    if request.watch:
        return await netplay.watch(addresses, code, name or planning.default_name(), manner, wait)
    try:
        return await netplay.join(addresses, code, planning.person(name), manner, wait)
    except TableError as error:
        if error.trouble not in (Trouble.FULL, Trouble.STARTED):
            raise
        offer = command_line("watch", addresses[0], "--code", code)
        raise TableError(error.trouble, f"{error}; to watch it, run: {offer}") from None


def _announce(request: Live, table: Table, out: Output) -> None:
    view = table.view
    if table.addresses:
        out.announce("listening", table.addresses[0])
    if table.code and isinstance(request, Host | Resume):
        out.announce("code", table.code)
    if isinstance(request, Host):
        for verb in ("join", "watch"):
            out.announce(verb, command_line(verb, table.addresses[0], "--code", table.code))
        if invocation() != "sideline":
            out.tell("On another machine, start those lines with its own path to sideline.")
    if isinstance(request, Join) and not request.watch:
        for seat in view.seats:
            out.announce("seated", seat + 1)


class TableChooser:
    def __init__(self, keyboard: LineInput, out: Output, *, watch: bool) -> None:
        self._keyboard, self._out, self._watch = keyboard, out, watch
        self._numbers: dict[str, str] = {}
        self._shown: dict[str, Listing] = {}
        self._problem: str | None = None

    def stir(self) -> None:
        """Give this to the browser, to call when it has news."""
        self._keyboard.stirred.set()

    async def choose(self, browser: Browser | PartyBrowser) -> Listing:
        """Raises `TableError` if the input ends with none chosen."""
        async with browser:
            if browser.problem:  # It cannot look at all.
                raise TableError(Trouble.ADDRESS, browser.problem)
            self._show(browser)
            if isinstance(browser, PartyBrowser) and (only := self._only()):
                return only
            self._out.show(PROMPT, ["Which table? Type its number. They are listed as they open."])
            while (line := await self._line(browser)) is not None:
                if table := await self._numbered(line, browser):
                    return table
                self._out.announce("illegal", f"no table has the number {line}")
            await self._look(browser, lambda: isinstance(browser, PartyBrowser), LOOKING_S)
        advice = "type its number, or give its address"
        nothing = self._problem or "no table is open yet: try again when one is"
        raise TableError(
            Trouble.ADDRESS, f"no table was chosen: {advice}" if self._shown else nothing
        )

    def _only(self) -> Listing | None:
        """A choice with one answer is made for the player."""
        tables = [table for table in self._shown.values() if self._watch or has_room(table)]
        return tables[0] if len(tables) == 1 else None

    async def _line(self, browser: Browser | PartyBrowser) -> str | None:
        await self._look(browser, lambda: self._keyboard.lines or self._keyboard.ended, None)
        return await self._keyboard.line()

    async def _numbered(self, number: str, browser: Browser | PartyBrowser) -> Listing | None:
        if not self._keyboard.is_terminal:
            await self._look(browser, lambda: number in self._shown, LOOKING_S)
        return self._shown.get(number)

    async def _look(
        self, browser: Browser | PartyBrowser, until: Callable[[], object], seconds: float | None
    ) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while not until():
                    await self._keyboard.stirred.wait()
                    self._keyboard.stirred.clear()
                    self._show(browser)

    def _show(self, browser: Browser | PartyBrowser) -> None:
        tables = {self._number(table): table for table in browser.tables}
        for number in sorted(self._shown.keys() - tables.keys()):
            self._out.announce("gone", number)
        for number, table in tables.items():
            if self._shown.get(number) != table:
                entry = ", open" if table.open else ""
                self._out.announce(
                    "table", f"{number} {table.addresses[0]} {describe(table)}{entry}"
                )
        if browser.problem and browser.problem != self._problem:
            self._out.announce("warning", browser.problem)
        self._shown, self._problem = tables, browser.problem

    def _number(self, table: Listing) -> str:
        return self._numbers.setdefault(table.id, str(len(self._numbers) + 1))
