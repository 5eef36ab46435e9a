"""One guest's session: their process, and the SSH client that shows it, if one is connected.

When the connection drops, a player's process ends at once, so that the table knows them to be away;
their ticket keeps the seat. A guest in a lobby or watching has no ticket, so that process waits a
while for them to reconnect.
"""

import asyncio
from collections import deque
from collections.abc import Callable, Mapping
from pathlib import Path

from attrs import evolve

from engine.text import plain
from tui.reports.guesses import Verdict
from tui.server import limits
from tui.server.messages import Activity, Claim, GuestState, Message
from tui.server.process import GuestProcess, choose_colours
from tui.server.ssh import SshSession

_AWAITS_RECONNECT = (Activity.LOBBY, Activity.WATCHING, Activity.FINISHED)


class GuestSession:
    def __init__(self, client: SshSession, on_change: Callable[[bool], object]) -> None:
        """`on_change` is told whether the connection has just dropped. Raises `OSError`."""
        self.process = GuestProcess(self._show)
        self.colours = choose_colours(client.terminal_type)
        self.client: SshSession | None = None
        self.terminals = 0
        self.state = GuestState()
        self.ending = False
        self.ended = asyncio.Event()
        self.claim: Claim | None = None
        self.messages: deque[Message] = deque(maxlen=limits.MAX_WAITING_MESSAGES)
        self.words_given = self.endings_seen = self.sign_ups_seen = 0
        """How far the server has dealt with the counts in `state`."""
        self._claims = 0
        self._verdicts_taken: tuple[Verdict, ...] = ()
        self._changed = asyncio.Event()
        self._on_change = on_change
        self._disconnect_task: asyncio.Task[None] | None = None

    async def run(self, folder: Path, environment: Mapping[str, str]) -> int:
        """Run the process to its end, and return its exit code. Raises `OSError`."""
        try:
            return await self.process.run(folder, environment, self._on_state)
        finally:
            self.ending = True
            if self._disconnect_task:
                self._disconnect_task.cancel()

    def attach(self, client: SshSession) -> None:
        self.client, self.terminals = client, self.terminals + 1
        client.on_keys, client.on_resize = self._send_keys, self._resize
        client.start_keepalives()
        self._resize()
        if self._disconnect_task:
            self._disconnect_task.cancel()
        self._disconnect_task = asyncio.create_task(self._await_disconnect(client))

    async def ask_to_give_way(self, address: str) -> bool:
        """Ask the guest whether somebody at that address may take over.

        A connection that ends meanwhile has nothing to keep. Only one person may ask at a time.
        """
        if self.claim:
            return False
        self._claims += 1
        self.claim = Claim(self._claims, address)
        try:
            self._notify()
            while self.client and self.state.answer[0] != self._claims:
                self._changed.clear()
                await self._changed.wait()
            return self.client is None or self.state.answer[1]
        finally:
            self.claim = None
            if not self.ending:
                self._notify()

    def take_verdicts(self) -> list[Verdict]:
        """Return the verdicts in `state` that are new."""
        before, self._verdicts_taken = self._verdicts_taken, self.state.verdicts
        return [verdict for verdict in self.state.verdicts if verdict not in before]

    def tell(self, text: str) -> None:
        self.messages.append(Message(self.messages[-1].number + 1 if self.messages else 1, text))

    def disconnect(self, message: str, status: int = 1) -> None:
        """Disconnect the client, if there is one, with a message."""
        client, self.client = self.client, None
        if client:
            client.disconnect(message, status)
        self._changed.set()

    def end(self) -> None:
        self.ending = True
        self.process.stop()

    def _show(self, output: bytes) -> None:
        if self.client:
            self.client.show(output)

    def _resize(self) -> None:
        if self.client:
            self.process.resize(*self.client.size)

    def _send_keys(self, keys: bytes) -> None:
        if not self.process.send_keys(keys):
            self.disconnect(
                "Your terminal sent far more than anyone types. Connect again to go on."
            )
            self.end()

    async def _await_disconnect(self, client: SshSession) -> None:
        await client.wait_closed()
        dropped, self.client = self.client is not None, None
        self._notify(dropped=dropped)
        await asyncio.sleep(limits.RECONNECT_WAIT_S)
        self.end()

    def _on_state(self, state: GuestState) -> None:
        table = state.table and state.table.sanitize()
        self.state = evolve(state, game=plain(state.game), table=table)
        self._notify()

    def _notify(self, *, dropped: bool = False) -> None:
        if self.client is None and self.state.activity not in _AWAITS_RECONNECT:
            self.end()
        self._changed.set()
        self._on_change(dropped)
