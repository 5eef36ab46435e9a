"""This peer's branch of the log. It grows at the end, or switches to one with a carry-on."""

from collections.abc import Sequence

from netplay.keys import Digest, digest
from netplay.log.entries import Ordinary
from netplay.log.position import Moment, Position
from netplay.log.recording import Recording
from netplay.model.view import Appended, Rewound, Split
from netplay.protocol.core.context import PeerContext
from netplay.protocol.core.effects import Append, KeepOtherEnding, Rewrite


class Branch:
    def __init__(self, ctx: PeerContext, recording: Recording) -> None:
        self._ctx = ctx
        self.recording = recording
        self.moments = recording.moments
        self.header = recording.header
        self.peers = {peer.key: n for n, peer in enumerate(self.header.peers)}
        self.mine = self.peers.get(ctx.key)
        """This peer's number in the header; None for a spectator."""
        self.switches = 0
        self._other_endings: set[Digest] = set()
        self._fingerprint = ("", "")

    @property
    def position(self) -> Position:
        return self.moments[-1].position

    def fingerprint(self, n: int) -> str:
        """Hash the state after entry `n`. That holds only within a release, so is not logged."""
        position = self.moments[n].position
        if self._fingerprint[0] != position.head:
            self._fingerprint = position.head, digest(repr(position.state).encode())[:16]
        return self._fingerprint[1]

    def holds(self, n: int, head: Digest | None) -> bool:
        return 0 <= n < len(self.moments) and self.moments[n].position.head == head

    def append(self, moment: Moment, *, own: bool) -> None:
        """Add an entry. Sync our own, and the match's last, since the others leave once we have it.

        Any other entry can be fetched again after a crash.
        """
        self.moments.append(moment)
        self._ctx.emit(Append(moment.line, sync=own or moment.position.finished))
        self._ctx.emit(Appended(moment))

    def switch(self, tail: Sequence[Moment]) -> None:
        """Replace our last entries with `tail`. Keep the old branch in a file, and say so."""
        fork = tail[0].n
        abandoned, dropped = tuple(moment.line for moment in self.moments), self.moments[fork:]
        own = sum(isinstance(m.entry, Ordinary) and m.entry.by == self.mine for m in dropped)
        self.moments[fork:] = tail
        self.switches += 1
        self._ctx.emit(Rewrite(tuple(moment.line for moment in self.moments), abandoned))
        self._ctx.emit(Rewound(fork - 1, len(dropped), own))
        for moment in tail:
            self._ctx.emit(Appended(moment))

    def keep_other_ending(self, tail: Sequence[Moment]) -> None:
        """Store a finished branch that is split from ours. There is at most one for each peer."""
        head = tail[-1].position.head
        if head in self._other_endings or len(self._other_endings) >= len(self.peers):
            return
        self._other_endings.add(head)
        lines = tuple(moment.line for moment in (*self.moments[: tail[0].n], *tail))
        self._ctx.emit(KeepOtherEnding(head, lines))
        if not self.position.finished:
            names = tuple(map(self.header.name_of, tail[-1].position.present))
            self._ctx.emit(Split(names, finished=True))
