"""Lists of tables, for the join screen, plain mode and a party's host alike."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Self

import netplay
from engine.text import listed, plain
from netplay import Listing, Manner, Party, Score, TableError, Trouble, Unfinished
from tui.presentation.commentary import format_count

POLL_S = 2.0
MAX_NAMED = 2
"""More spectators than this are counted, and not all named."""


def format_title(table: Listing) -> str:
    return plain(f"{table.opener}'s {table.game}")


def format_state(table: Listing) -> str:
    if table.started:
        return "under way"
    return format_count(table.free, "free seat") if table.free else "full"


def describe(table: Listing) -> str:
    return f"{format_title(table)}, {format_state(table)}"


def format_score(score: Score) -> str:
    """Write `Ann 2-1 Bo`, or with more sides `Ann 12, Cy 9, Bo 4`, the leader first."""
    pairs = [*zip(score.sides, score.points, strict=True)]
    if len(pairs) == 2:
        return f"{pairs[0][0]} {pairs[0][1]}-{pairs[1][1]} {pairs[1][0]}"
    return ", ".join(f"{side} {points}" for side, points in sorted(pairs, key=lambda p: -p[1]))


def format_players(table: Listing) -> str:
    """Name the players, with the score once there is one."""
    return format_score(table.score) or ", ".join(table.players) or table.opener


def format_clock(table: Listing) -> str:
    """Give a match's minute or turn, or a lobby's free seats."""
    return table.score.clock or format_state(table)


def format_watchers(table: Listing) -> str:
    """Write `Cy and Di watching`, `Cy, Di and 3 more watching`, or nothing."""
    names = [*dict.fromkeys(table.watchers)][:MAX_NAMED]
    more = table.watching - sum(name in names for name in table.watchers)
    if more > 0:
        names.append(f"{more} more" if names else str(more))
    return f"{listed(names, 'and')} watching" if names else ""


def format_details(table: Listing) -> str:
    """Give the players, the score, the clock and who is watching, in a line."""
    details = format_players(table), table.score.clock, format_watchers(table)
    return "; ".join(filter(None, details))


def drop_finished(tables: Sequence[Listing]) -> list[Listing]:
    """Leave out the tables that are listed only so that their result is heard."""
    return [table for table in tables if not table.score.over]


def has_room(table: Listing) -> bool:
    return bool(table.free) and not table.started


def can_only_watch(refusal: TableError) -> bool:
    """Say whether a table has refused a seat, but would take a spectator."""
    return refusal.trouble in (Trouble.FULL, Trouble.STARTED)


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
