"""Lists of tables, for the join screen, plain mode and a party's host alike."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Self

import netplay
from engine.text import listed, plain
from netplay import Listing, Manner, Party, TableError, Unfinished
from tui.presentation.commentary import format_count

POLL_S = 2.0


def format_title(table: Listing) -> str:
    return plain(f"{table.opener}'s {table.game}")


def format_state(table: Listing) -> str:
    if table.started:
        return "under way"
    return format_count(table.free, "free seat") if table.free else "full"


def describe(table: Listing) -> str:
    return f"{format_title(table)}, {format_state(table)}"


def has_room(table: Listing) -> bool:
    return bool(table.free) and not table.started


class PartyBrowser:
    """Polls a party for its tables. It has the same interface as `netplay.Browser`."""

    def __init__(
        self,
        party: Party,
        addresses: Sequence[str],
        code: str,
        manner: Manner,
        on_change: Callable[[], object],
    ) -> None:
        self.tables: Sequence[Listing] = party.tables
        self.problem: str | None = None
        self._addresses, self._code, self._manner = addresses, code, manner
        self._on_change = on_change

    async def __aenter__(self) -> Self:
        self._task = asyncio.create_task(self._poll())
        return self

    async def __aexit__(self, *_: object) -> None:
        self._task.cancel()
        await asyncio.wait([self._task])

    async def _poll(self) -> None:
        while True:
            await asyncio.sleep(POLL_S)
            if (answer := await self._ask()) != (self.tables, self.problem):
                self.tables, self.problem = answer
                self._on_change()

    async def _ask(self) -> tuple[Sequence[Listing], str | None]:
        with suppress(TableError):
            try:
                table = await netplay.watch(self._addresses, self._code, "", self._manner)
            except Party as party:
                return party.tables, None
            await table.close()
        return (), "the party has stopped answering"


def describe_unfinished(match: Unfinished) -> str:
    others = [name for name in match.names if name not in match.you]
    players = f" with {listed(others, 'and')}" if others else f", {listed([*match.names], 'and')}"
    return plain(match.game.title() + (players if match.names else ""))
