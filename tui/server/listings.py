"""The party's tables as its guests and TVs are told of them.

A score or a clock changes with most moves, and each change goes to every guest. So those wait for
a second. A result stays listed for a moment, even if its players have gone at once.
"""

import asyncio
from collections.abc import Callable, Iterable

from netplay import Listing

DETAILS_EVERY_S = 1.0
RESULT_LISTED_S = 6.0


class PartyListings:
    def __init__(self, on_due: Callable[[], object]) -> None:
        """`on_due` is called when it is time to `update` again."""
        self.tables: tuple[Listing, ...] = ()
        self.codes: dict[str, str] = {}
        self._on_due = on_due
        self._results: dict[str, Listing] = {}
        self._delay: asyncio.TimerHandle | None = None

    def update(self, reported: Iterable[tuple[Listing, str]]) -> None:
        """Take each table that a guest or the host is at, with its join code."""
        loop, live, codes = asyncio.get_running_loop(), {}, {}
        was_live = {table.id for table in self.tables if not table.score.over}
        for table, code in reported:
            codes[table.id] = code
            if not table.score.over:
                live[table.id] = table
            elif table.id in was_live and table.id not in self._results:
                self._results[table.id] = table
                loop.call_later(RESULT_LISTED_S, self._forget_result, table.id)
        tables = tuple((live | self._results).values())
        if [*map(_find_essentials, tables)] != [*map(_find_essentials, self.tables)]:
            self.tables = tables
        elif tables != self.tables and not self._delay:
            self.tables, self._delay = tables, loop.call_later(DETAILS_EVERY_S, self._end_delay)
        self.codes = {table.id: (self.codes | codes)[table.id] for table in tables}

    def _forget_result(self, table_id: str) -> None:
        del self._results[table_id]
        self._on_due()

    def _end_delay(self) -> None:
        self._delay = None
        self._on_due()


def _find_essentials(table: Listing) -> object:
    """Pick what must not wait: all that decides whether and where to join, and the news."""
    return table.id, table.free, table.started, table.addresses, table.players, table.score.news_at
