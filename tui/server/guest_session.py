"""One guest's session: their process, and the SSH client that shows it, if one is connected.

When the connection drops, a player's process ends at once, so that the table knows them to be away;
their ticket keeps the seat. A guest in a lobby or watching has no ticket, so that process waits a
while for them to reconnect. A guest's further windows are sessions too, and wait for nobody.
"""

import asyncio
from collections import deque
from collections.abc import Callable
from pathlib import Path

from attrs import evolve

from engine.text import plain
from tui.reports.guesses import Verdict
from tui.server import limits
from tui.server.client import Client
from tui.server.fork_server import ForkServer
from tui.server.messages import WANTS_PLAIN, Activity, Claim, GuestState, Message, ServerState
from tui.server.process import GuestProcess, choose_colours

_AWAITS_RECONNECT = (Activity.LOBBY, Activity.WATCHING, Activity.FINISHED)
_CTRL_C = b"\x03"


class GuestSession:
    def __init__(
        self,
        guest_id: str,
        client: Client,
        on_change: Callable[["GuestSession", bool], object],
        window: str | None = None,
    ) -> None:
        """`on_change` is told whether the connection has just dropped. Raises `OSError`.

        With `window` it is a further window, which only watches. That is its `opening`.
        """
        self.guest_id, self.window, self.plain = guest_id, window, client.plain
        self.process = GuestProcess(self._show, plain=self.plain, echo=not client.edits_lines)
        self.colours = choose_colours(client.terminal_type)
        self.client: Client | None = None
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

    async def run(self, forks: ForkServer, folder: Path, listen: str) -> int:
        """Run the process to its end, and return its exit code. Raises `OSError`."""
        variables = {**self.colours, "SIDELINE_LISTEN": listen}
        try:
            status = await self.process.run(forks, folder, variables, self._on_state)
            if status == WANTS_PLAIN and self._switch_to_plain():
                status = await self.process.run(forks, folder, variables, self._on_state)
            return 0 if status == WANTS_PLAIN else status
        finally:
            self.ending = True
            if self._disconnect_task:
                self._disconnect_task.cancel()

    def suits(self, client: Client) -> bool:
        """Say whether the process can go on with this client."""
        same_look = (self.plain, self.colours) == (
            client.plain,
            choose_colours(client.terminal_type),
        )
        return same_look and not (self.ending or client.edits_lines)

    def send(self, state: ServerState) -> None:
        """Send the party's state. A seat that is kept for the guest is free to them alone."""
        if self.window is None and (called := {call.table for call in state.calls}):
            tables = (evolve(one, free=1) if one.id in called else one for one in state.tables)
            state = evolve(state, tables=tuple(tables))
        elif self.window is not None:
            state = evolve(state, watch_only=True, opening=self.window)
            state = evolve(state, word="", resume=False, calls=())
        self.process.channel.send(evolve(state, plain=self.plain))

    def attach(self, client: Client) -> None:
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

    def _switch_to_plain(self) -> bool:
        """Make a process for plain mode, unless the client has gone. Raises `OSError`."""
        if self.client is None or self.ending:
            return False
        self.client.plain = self.plain = True
        self.process = GuestProcess(self._show, plain=True, echo=True)
        self.state = GuestState()
        self.words_given = self.endings_seen = self.sign_ups_seen = 0
        self.messages.clear()
        self._resize()
        self._notify()
        return True

    def _show(self, output: bytes) -> None:
        if self.client:
            self.client.show(output)

    def _resize(self) -> None:
        if self.client:
            self.process.resize(*self.client.size)

    def _send_keys(self, keys: bytes) -> None:
        if self.plain and _CTRL_C in keys:
            self.end()
        elif not self.process.send_keys(keys):
            self.disconnect(
                "Your terminal sent far more than anyone types. Connect again to go on."
            )
            self.end()

    async def _await_disconnect(self, client: Client) -> None:
        await client.wait_closed()
        dropped, self.client = self.client is not None, None
        self._notify(dropped=dropped)
        await asyncio.sleep(limits.RECONNECT_WAIT_S)
        self.end()

    def _on_state(self, state: GuestState) -> None:
        table = state.table and state.table.tidied()
        self.state = evolve(state, game=plain(state.game), table=table)
        self._notify()

    def _notify(self, *, dropped: bool = False) -> None:
        awaits = self.window is None and self.state.activity in _AWAITS_RECONNECT
        if self.client is None and not awaits:
            self.end()
        self._changed.set()
        self._on_change(self, dropped)
