"""A party's standings, from logs that one process checks once, at a low priority.

That process is this module. For each line that it reads, it checks the logs that the index lacks,
and writes a `Ranking` after each batch. The index is saved as it goes, so guests' libraries read
its work, and stopping loses one batch at most.
"""

import asyncio
import os
import sys
from collections.abc import Callable
from contextlib import suppress

from attrs import evolve, frozen

from netplay.frontend import Unreadable, codec, describe_os_error
from netplay.limits import MIB
from tui.library import Catalogue
from tui.library.ratings import list_results
from tui.library.standings import Standing, compute_standings, find_tonight
from tui.storage.paths import party_matches
from tui.storage.players import read_unranked
from tui.system.priority import WORK_NICENESS

BATCH_S = 0.5
FETCH_WAIT_S = 2.0
"""For a match that has only just ended. Nobody waits for a backlog."""
_BACKLOG = 4


@frozen
class Ranking:
    """Tonight's standings, or those of all time until a match has been finished tonight."""

    rows: tuple[Standing, ...] = ()
    tonight: bool = False
    unchecked: int = 0


class Standings:
    """The server's end. It starts the checking process once there is a log."""

    def __init__(self, warn: Callable[[str], object], on_change: Callable[[], object]) -> None:
        self._warn, self._on_change = warn, on_change
        self._ranking = Ranking()
        self._checker: asyncio.subprocess.Process | None = None
        self._wanted, self._ready = asyncio.Event(), asyncio.Event()
        self._wanted.set()

    @property
    def latest(self) -> Ranking:
        return self._ranking

    def refresh(self) -> None:
        self._wanted.set()
        if self._ranking.unchecked < _BACKLOG:
            self._ready.clear()

    async def fetch(self) -> Ranking:
        """Look for new logs, and return the ranking as far as they can be checked in a moment."""
        self.refresh()
        with suppress(TimeoutError):
            async with asyncio.timeout(FETCH_WAIT_S):
                await self._ready.wait()
        return self._ranking

    async def run(self) -> None:
        """Keep the ranking up to date, until cancelled."""
        try:
            while await self._wanted.wait():
                self._wanted.clear()
                if self._checker or await self._start():
                    await self._check()
                if not self._wanted.is_set():
                    self._ready.set()
        finally:
            await self._stop()

    async def _start(self) -> bool:
        if logs := len([*party_matches().glob("*.jsonl")]):
            self._ranking = evolve(self._ranking, unchecked=logs)
            try:
                self._checker = await asyncio.create_subprocess_exec(
                    *(sys.executable, "-P", "-m", __name__),
                    stdin=asyncio.subprocess.PIPE,
                    stdout=asyncio.subprocess.PIPE,
                    stderr=asyncio.subprocess.DEVNULL,
                    limit=MIB,
                    process_group=0,
                )
            except OSError as error:
                self._warn(f"the party's logs cannot be checked: {describe_os_error(error)}")
        return self._checker is not None

    async def _check(self) -> None:
        assert self._checker
        assert self._checker.stdin
        assert self._checker.stdout
        try:
            self._checker.stdin.write(b"\n")
            while True:
                self._ranking = codec.decode(await self._checker.stdout.readline(), Ranking)
                if not self._ranking.unchecked:
                    self._on_change()
                    return
                if self._ranking.unchecked >= _BACKLOG:
                    self._ready.set()
        except (OSError, ValueError, Unreadable):
            self._warn("the check of the party's logs has stopped, and will be tried again")
            await self._stop()

    async def _stop(self) -> None:
        checker, self._checker = self._checker, None
        if checker:
            with suppress(ProcessLookupError):
                checker.kill()
            await checker.wait()


def _rank(catalogue: Catalogue) -> Ranking:
    results = list_results(catalogue.matches(), read_unranked())
    since = find_tonight(results)
    return Ranking(tuple(compute_standings(results, since)), bool(since), catalogue.unchecked)


def _check_logs() -> None:
    os.nice(WORK_NICENESS)
    catalogue = Catalogue([party_matches()])
    for _ in sys.stdin:
        catalogue.scan()
        while True:
            sys.stdout.buffer.write(codec.encode(_rank(catalogue)) + b"\n")
            sys.stdout.buffer.flush()
            if not catalogue.unchecked:
                break
            catalogue.check(BATCH_S)
            catalogue.save()


if __name__ == "__main__":
    _check_logs()
