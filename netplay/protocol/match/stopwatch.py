"""How long the current decision has taken, and whether anybody has paused the clocks."""

from netplay.log.position import Position
from netplay.model.view import Paused
from netplay.protocol.core.context import PeerContext
from netplay.protocol.core.messages import Pause, Status
from netplay.protocol.match.branch import Branch

MAX_LEAP = 2**20
"""The most that a peer may raise a pause's version or a round by, so the numbers never run out."""
MAX_RESTARTS = 2
"""How often, on one decision, a writer that has resumed is given its time afresh."""


class Stopwatch:
    def __init__(self, ctx: PeerContext, branch: Branch) -> None:
        self._ctx, self._branch = ctx, branch
        self._decision = _decision(branch.position)
        self._at_ms = ctx.now_ms
        self.waited_ms = self._restarts = 0
        self.running = False
        self.pause = Pause()

    @property
    def so_far_ms(self) -> int:
        """The time taken up to now; `waited_ms` is only as of the last `update`."""
        return self.waited_ms + (self._ctx.now_ms - self._at_ms if self.running else 0)

    def update(self) -> None:
        """Count the time since the last update, and start afresh on a new decision."""
        now_ms, decision = self._ctx.now_ms, _decision(self._branch.position)
        if decision != self._decision:
            self._decision, self.waited_ms, self._restarts = decision, 0, 0
        else:
            self.waited_ms = self.so_far_ms
        self._at_ms = now_ms

    def on_status(self, peer: int, status: Status, *, restarted: bool) -> None:
        position = self._branch.position
        if peer == position.writer and status.head == position.head:
            # The writer keeps the time. A player lets it raise ours, but lower it only on resume.
            self._restarts += restarted
            trusted = (restarted and self._restarts <= MAX_RESTARTS) or self._branch.mine is None
            self.waited_ms = max(status.waited_ms, 0 if trusted else self.waited_ms)
        pause = status.pause
        named = pause.by in range(len(position.peers)) and peer in position.present
        if named and self.pause < pause and pause.version < self.pause.version + MAX_LEAP:
            self._set(pause)

    def set_paused(self, by: int, *, paused: bool) -> None:
        if paused != self.pause.paused:
            self._set(Pause(self.pause.version + 1, by, paused))

    def _set(self, pause: Pause) -> None:
        if pause.paused != self.pause.paused:
            self._ctx.emit(Paused(self._branch.header.name_of(pause.by), pause.paused))
        self.pause = pause


def _decision(position: Position) -> tuple[object, ...]:
    """Identify the current decision. An entry that leaves the same choice open keeps the id."""
    return position.commands, position.outcomes, position.writer, position.actor
