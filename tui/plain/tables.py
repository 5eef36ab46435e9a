"""Choosing from a list of tables, in plain mode. A table keeps its number while we look."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from netplay import Browser, Listing, TableError, Trouble
from tui.launch.listings import PartyBrowser, describe, has_room
from tui.plain.input import LineInput
from tui.plain.output import PROMPT, Output

LOOKING_S = 3.5
"""For how long a script's question waits for tables to be found."""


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
