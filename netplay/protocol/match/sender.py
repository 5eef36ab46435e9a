"""Sending entries to players and spectators: new ones unasked, and older ones on request."""

from collections.abc import Callable

from netplay.limits import CHUNK_BYTES, KIB
from netplay.log.entries import Ordinary
from netplay.protocol.core.context import PeerContext
from netplay.protocol.core.links import Link, Links
from netplay.protocol.core.messages import Entries, Pull
from netplay.protocol.core.timing import SPECTATOR_BATCH_MS
from netplay.protocol.match.branch import Branch

BYTES_PER_TOKEN = 16 * KIB
"""An answer is charged to its link's rate limit by size, since a pull is cheap to send."""
TOKENS_PER_ENTRY = 4
"""Refunded to every link for each new entry, so that a fast match is never taken for a flood."""


class EntrySender:
    def __init__(
        self,
        ctx: PeerContext,
        links: Links,
        branch: Branch,
        lacks: Callable[[Link, int, int | None], bool],
    ) -> None:
        """`lacks` says whether a neighbour needs us for entry n, by this author."""
        self._ctx, self._links, self._branch, self._lacks = ctx, links, branch, lacks
        self._players_have = self._spectators_have = branch.position.n
        self._switches = branch.switches
        self.spectators_due_ms: int | None = None

    def on_pull(self, link: Link, pull: Pull) -> None:
        held = [n for n, head in pull.known if self._branch.holds(n, head)]
        # Somebody who knows only entries that we do not, even the header, is in another match.
        first = max(held, default=self._branch.position.n) + 1 if pull.known else 0
        chunk = self._chunk(first, answer=True)
        link.rate_limit.charge(sum(map(len, chunk.lines)) / BYTES_PER_TOKEN)
        self._links.send([link], chunk)

    def step(self) -> None:
        """Send new entries: to players at once, and to spectators in batches, which cost less."""
        branch, n = self._branch, self._branch.position.n
        if self._switches != branch.switches:
            self._switches = branch.switches
            self._players_have = self._spectators_have = n - 1
        if self._players_have < n:
            self._push_to_players(self._players_have + 1)
            self._players_have = n
            if self.spectators_due_ms is None:
                self.spectators_due_ms = self._ctx.now_ms + SPECTATOR_BATCH_MS
        due_ms = self.spectators_due_ms
        if due_ms is not None and (self._ctx.now_ms >= due_ms or branch.position.finished):
            self.flush()

    def flush(self) -> None:
        branch, n = self._branch, self._branch.position.n
        links = [link for link in self._links.verified if link.key not in branch.peers]
        links = [link for link in links if link.have.n >= 0 and self._lacks(link, n, None)]
        while links and self._spectators_have < n:
            chunk = self._chunk(self._spectators_have + 1)
            self._spectators_have += len(chunk.lines)
            self._links.send(links, chunk)
        self._spectators_have, self.spectators_due_ms = n, None

    def _push_to_players(self, first: int) -> None:
        branch, n = self._branch, self._branch.position.n
        entry = branch.moments[-1].entry
        author = entry.by if isinstance(entry, Ordinary) else None
        links = self._links.verified
        for link in links:
            link.rate_limit.refund(TOKENS_PER_ENTRY * (n + 1 - first))
        players = [link for link in links if link.key in branch.peers and branch.mine is not None]
        if lacking := [link for link in players if self._lacks(link, n, author)]:
            # Skip the entries that the neighbours themselves sent us.
            while first < n and not any(self._lacks(link, first, None) for link in lacking):
                first += 1
            chunk = self._chunk(first)
            self._links.send(lacking, self._chunk(n) if chunk.more else chunk)

    def _chunk(self, first: int, *, answer: bool = False) -> Entries:
        """Pack lines from `first` on. The header always goes with the `start` that signs it."""
        moments, end, size = self._branch.moments, first, 0
        while end < len(moments) and (size < CHUNK_BYTES or end < 2):
            size, end = size + len(moments[end].line), end + 1
        more = end < len(moments)
        lines = tuple(moment.line.decode() for moment in moments[first:end])
        return Entries(lines, answer, more, None if more else self._branch.fingerprint)
