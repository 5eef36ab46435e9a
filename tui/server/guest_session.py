"""One guest's stay: their process, and the terminal that it is shown on, if any.

When the connection drops, a player's process ends at once, so that the table knows them to be
away; their ticket keeps the seat. A lobby or a view has no ticket, so that process waits a while.
"""

import asyncio
from collections.abc import Callable, Mapping
from pathlib import Path

from engine.text import plain
from netplay import Listing
from tui.server import limits
from tui.server.address import PartyAddress
from tui.server.guest_list import Guest
from tui.server.messages import Activity, GuestState, ServerState
from tui.server.process import GuestProcess, colours
from tui.server.ssh import SshSession

_WORTH_WAITING = (Activity.LOBBY, Activity.WATCHING, Activity.FINISHED)


class GuestSession:
    def __init__(self, caller: SshSession, on_change: Callable[[bool], object]) -> None:
        """`on_change` is told whether the connection has just dropped. Raises `OSError`."""
        self.process = GuestProcess(self._show)
        self.colours = colours(caller.terminal_type)
        self.caller: SshSession | None = None
        self.terminals = 0
        self.report = GuestState()
        self.ending = False
        self.over = asyncio.Event()
        self._on_change = on_change
        self._watching: asyncio.Task[None] | None = None

    async def run(self, folder: Path, environment: Mapping[str, str]) -> int:
        """Gives the process's exit code. Raises `OSError`."""
        try:
            return await self.process.run(folder, environment, self._hear)
        finally:
            self.ending = True
            if self._watching:
                self._watching.cancel()

    def attach(self, caller: SshSession) -> None:
        self.caller, self.terminals = caller, self.terminals + 1
        caller.on_keys, caller.on_resize = self._type, self._resize
        self._resize()
        if self._watching:
            self._watching.cancel()
        self._watching = asyncio.create_task(self._watch(caller))

    def brief(
        self,
        guest: Guest,
        door: PartyAddress,
        tables: tuple[Listing, ...],
        nearby: tuple[Listing, ...],
        mates: tuple[str, ...],
    ) -> None:
        briefing = ServerState(
            name=guest.name,
            word=guest.word,
            code=door.code,
            ssh=door.ssh,
            join=door.join,
            has_key=bool(guest.key and self.caller and self.caller.fingerprint == guest.key),
            resume=guest.playing,
            terminals=self.terminals,
            tables=tables,
            nearby=nearby,
            mates=mates,
        )
        self.process.channel.tell(briefing)

    def dismiss(self, words: str, status: int = 1) -> None:
        """Hang up on the terminal, if there is one."""
        caller, self.caller = self.caller, None
        if caller:
            caller.dismiss(words, status)

    def end(self) -> None:
        self.ending = True
        self.process.stop()

    def _show(self, output: bytes) -> None:
        if self.caller:
            self.caller.show(output)

    def _resize(self) -> None:
        if self.caller:
            self.process.resize(*self.caller.size)

    def _type(self, keys: bytes) -> None:
        if not self.process.type(keys):
            self.dismiss("Your terminal sent far more than anyone types. Connect again to go on.")
            self.end()

    async def _watch(self, caller: SshSession) -> None:
        await caller.gone()
        dropped, self.caller = self.caller is not None, None
        self._changed(dropped=dropped)
        await asyncio.sleep(limits.PLACE_KEPT_S)
        self.end()

    def _hear(self, report: GuestState) -> None:
        self.report = GuestState(
            report.doing, plain(report.game), report.table and report.table.sanitize()
        )
        self._changed()

    def _changed(self, *, dropped: bool = False) -> None:
        if self.caller is None and self.report.doing not in _WORTH_WAITING:
            self.end()
        self._on_change(dropped)
