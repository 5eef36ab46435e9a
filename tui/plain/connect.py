"""Open or join the table that a request names, in plain mode, and print how others can join."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from functools import cache
from typing import TypeAlias

from attrs import evolve

import netplay
from netplay import OPEN_CODE, Browser, Listing, Manner, Party, Table, TableError, Trouble
from tui.launch import planning
from tui.launch.demo import open_demo
from tui.launch.listings import (
    PartyBrowser,
    can_only_watch,
    describe,
    drop_finished,
    format_details,
    format_players,
    has_room,
)
from tui.launch.requests import Demo, Host, Join, Play, Resume
from tui.plain.input import LineInput
from tui.plain.output import BOARD, PROMPT, Output
from tui.presentation.waiting import tell_progress_plainly
from tui.storage.paths import is_guest
from tui.system.command_line import command_line, invocation
from tui.watching.bulletin import read_bulletin
from tui.watching.guide import Guide, make_spectator_guide

Live: TypeAlias = Play | Host | Join | Resume | Demo
BROWSE_S = 3.5
"""How long a script's choice waits for its table to be found."""


@asynccontextmanager
async def open_table(
    request: Live, stdin: LineInput, out: Output
) -> AsyncIterator[tuple[Table, Guide | None]]:
    """Yield the request's table, and close it afterwards. Raises `TableError` and `BadSetup`.

    A table that was joined or watched comes with the list of the others around it.
    """
    async with AsyncExitStack() as stack:
        if isinstance(request, Demo):
            yield await stack.enter_async_context(open_demo(request)), None
        else:
            table, guide = await _open(request, stdin, out)
            stack.push_async_callback(table.close)
            _announce(request, table, out)
            yield table, guide


async def _open(
    request: Play | Host | Join | Resume, stdin: LineInput, out: Output
) -> tuple[Table, Guide | None]:
    manner = planning.manner(request.flags)
    if not stdin.is_terminal:  # A script is here to play, and has nobody to ask.
        manner = evolve(manner, come_back=True)
    match request:
        case Play(plan, code=code):
            return await netplay.play(plan, manner, code), None
        case Host(plan, code):
            return await netplay.host(evolve(plan, start_when_full=True), manner, code), None
        case Join():
            return await _choose_and_join(request, manner, stdin, out)
        case Resume(log, peers):
            return await netplay.resume(manner, log, peers), None


async def _choose_and_join(
    request: Join, manner: Manner, stdin: LineInput, out: Output
) -> tuple[Table, Guide]:
    """Join a table. With no address, list the LAN's first; at a party's address, list its own."""
    if not request.addresses:
        chooser = TableChooser(stdin, out, watch=request.watch)
        chosen = await chooser.choose(Browser(chooser.wake))
        request = evolve(
            request, addresses=chosen.addresses, code=None if chosen.open else request.code
        )
    code = request.code or OPEN_CODE  # Only if the table is not open is its code asked for.
    is_party = False
    try:
        try:
            table = await _join(request, code, manner, out)
        except TableError as error:
            if request.code or error.trouble is not Trouble.CODE:
                raise
            code = await _ask_code(stdin, out)
            table = await _join(request, code, manner, out)
    except Party as party:
        is_party = True
        if (cup := read_bulletin(party.bulletin).tournament) and cup.takes_entrants:
            line = command_line("enter", request.addresses[0], "--code", code)
            out.tell(f"The party has a tournament. To sign up, run: {line}")
        chooser = TableChooser(stdin, out, watch=request.watch)
        chosen = await chooser.choose(
            PartyBrowser(party, request.addresses, code, manner, chooser.wake)
        )
        table = await _join(evolve(request, addresses=chosen.addresses), code, manner, out)
    return table, make_spectator_guide(request.addresses[0], code, request.flags, is_party=is_party)


async def _ask_code(stdin: LineInput, out: Output) -> str:
    out.show(PROMPT, ["What is the table's join code?"])
    if not (code := await stdin.read_line()):
        raise TableError(Trouble.CODE, "this table needs its join code: give it with --code")
    return code


async def _join(request: Join, code: str, manner: Manner, out: Output) -> Table:
    addresses, name, wait = request.addresses, request.flags.name, request.flags.wait
    if request.watch:
        name, tell_once = name or planning.default_name(), cache(out.tell)
        return await netplay.watch(
            addresses, code, name, manner, wait, lambda done: tell_once(tell_progress_plainly(done))
        )
    try:
        return await netplay.join(addresses, code, planning.person(name), manner, wait)
    except TableError as error:
        if not can_only_watch(error):
            raise
        command = command_line("watch", addresses[0], "--code", code)
        offer = "type watch" if is_guest() else f"run: {command}"
        raise TableError(error.trouble, f"{error}; to watch it, {offer}") from None


def _announce(request: Live, table: Table, out: Output) -> None:
    if not is_guest():
        _announce_address(request, table, out)
    elif isinstance(request, Host):
        out.tell("The table is on everybody's list. It starts when it is full, or on start.")
    if isinstance(request, Join) and not request.watch:
        for seat in table.view.seats:
            out.announce("seated", seat + 1)


def _announce_address(request: Live, table: Table, out: Output) -> None:
    if table.addresses:
        out.announce("listening", table.addresses[0])
    if table.code and isinstance(request, Host | Resume):
        out.announce("code", table.code)
    if isinstance(request, Host):
        for verb in ("join", "watch"):
            out.announce(verb, command_line(verb, table.addresses[0], "--code", table.code))
        if invocation() != "sideline":
            out.tell("On another machine, start those lines with its own path to sideline.")


class TableChooser:
    """Lists tables as they are found, and reads a choice. A table keeps its number throughout."""

    def __init__(self, stdin: LineInput, out: Output, *, watch: bool) -> None:
        self._input, self._out, self._watch = stdin, out, watch
        self._numbers: dict[str, str] = {}
        self._shown: dict[str, Listing] = {}
        self._problem: str | None = None

    def wake(self) -> None:
        """Redraw the list. This is the browser's callback."""
        self._input.wake_up.set()

    async def choose(self, browser: Browser | PartyBrowser) -> Listing:
        """Return the chosen table. Raises `TableError` if the input ends with none chosen."""
        async with browser:
            if browser.problem:  # It cannot look at all.
                raise TableError(Trouble.ADDRESS, browser.problem)
            self._show(browser)
            if isinstance(browser, PartyBrowser) and (only := self._find_only_choice()):
                return only
            self._out.show(PROMPT, ["Which table? Type its number. They are listed as they open."])
            while (line := await self._read_line(browser)) is not None:
                if table := await self._find_table(line, browser):
                    return table
                self._out.announce("illegal", f"no table has the number {line}")
            await self._browse(browser, lambda: isinstance(browser, PartyBrowser), BROWSE_S)
        advice = "type its number, or give its address"
        nothing = self._problem or "no table is open yet: try again when one is"
        raise TableError(
            Trouble.ADDRESS, f"no table was chosen: {advice}" if self._shown else nothing
        )

    def _find_only_choice(self) -> Listing | None:
        """Return the one table that would do, if there is just one, so that nobody is asked."""
        tables = [table for table in self._shown.values() if self._watch or has_room(table)]
        return tables[0] if len(tables) == 1 else None

    async def _read_line(self, browser: Browser | PartyBrowser) -> str | None:
        await self._browse(browser, lambda: self._input.lines or self._input.ended, None)
        return await self._input.read_line()

    async def _find_table(self, number: str, browser: Browser | PartyBrowser) -> Listing | None:
        if not self._input.is_terminal:
            await self._browse(browser, lambda: number in self._shown, BROWSE_S)
        return self._shown.get(number)

    async def _browse(
        self, browser: Browser | PartyBrowser, until: Callable[[], object], seconds: float | None
    ) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while not until():
                    await self._input.wake_up.wait()
                    self._input.wake_up.clear()
                    self._show(browser)

    def _show(self, browser: Browser | PartyBrowser) -> None:
        tables = {self._assign_number(table): table for table in drop_finished(browser.tables)}
        for number in sorted(self._shown.keys() - tables.keys()):
            self._out.announce("gone", number)
        for number, table in tables.items():
            shown = self._shown.get(number)
            if shown is None or _format_entry(shown) != _format_entry(table):
                self._out.announce("table", f"{number} {_format_entry(table)}")
            if shown is None or format_players(shown) != format_players(table):
                self._out.show(BOARD, [f"{number} {format_details(table)}"])
        if browser.problem and browser.problem != self._problem:
            self._out.announce("warning", browser.problem)
        self._shown, self._problem = tables, browser.problem

    def _assign_number(self, table: Listing) -> str:
        return self._numbers.setdefault(table.id, str(len(self._numbers) + 1))


def _format_entry(table: Listing) -> str:
    return f"{table.addresses[0]} {describe(table)}{', open' if table.open else ''}"
