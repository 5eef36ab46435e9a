"""The word `next`, which takes a spectator in plain mode to another table."""

import asyncio
from contextlib import AsyncExitStack, suppress

from engine import Refused
from netplay import Table, TableError
from tui.plain.connect import BROWSE_S
from tui.watching.guide import Guide
from tui.watching.spectator import Spectator


class TableSwitcher:
    """Goes round a guide's tables. It looks for none until first asked, and stops with `exits`."""

    def __init__(self, guide: Guide, exits: AsyncExitStack) -> None:
        self._spectator, self._exits = Spectator(guide), exits
        self._is_following = False

    async def reach_next(self, current: Table) -> Table:
        """Return the table after this one, once its match has been fetched. Raises `Refused`."""
        spectator = self._spectator
        if not self._is_following:
            self._is_following = True
            await self._exits.enter_async_context(spectator.follow())
            spectator.arrive(current)
        if (following := await self._wait_for_next()) is None:
            raise Refused("no other match that you can watch is under way")
        try:
            table = await spectator.reach(following)
        except TableError as error:
            raise Refused(str(error)) from None
        spectator.arrive(table)
        return table

    async def _wait_for_next(self) -> str | None:
        listeners, changed = self._spectator.guide.listeners, asyncio.Event()
        listeners.append(changed.set)
        try:
            with suppress(TimeoutError):
                async with asyncio.timeout(BROWSE_S):
                    while self._spectator.find_next() is None:
                        await changed.wait()
                        changed.clear()
        finally:
            listeners.remove(changed.set)
        return self._spectator.find_next()
