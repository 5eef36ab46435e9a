"""Sending the log to players and spectators: new entries unasked, and the rest on request."""

from collections.abc import Callable
from functools import cached_property

from netplay.keys import Digest, digest
from netplay.limits import KIB, MAX_PAGE_BYTES
from netplay.log.entries import Ordinary
from netplay.protocol.core.context import PeerContext
from netplay.protocol.core.links import Link, Links
from netplay.protocol.core.messages import Entries, HeaderPage, Pull, PullHeader
from netplay.protocol.core.paging import limit_page, pack_opening
from netplay.protocol.core.timing import SPECTATOR_BATCH_MS
from netplay.protocol.match.branch import Branch

BYTES_PER_TOKEN = 4 * KIB
"""A page that its link has had before is charged by size, since a pull is cheap to send."""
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

    def on_pull_header(self, link: Link, pull: PullHeader) -> None:
        if self._branch.position.n < 1:
            return
        packed, packed_digest = self._opening
        offset, size = min(max(pull.offset, 0), len(packed)), limit_page(pull.size)
        text = packed[offset : offset + size]
        _charge_for_page(link, (0, offset), (0, offset + len(text)), len(text))
        self._links.send([link], HeaderPage(packed_digest, len(packed), offset, text))

    def on_pull(self, link: Link, pull: Pull) -> None:
        held = [n for n, head in pull.known if self._branch.holds(n, head)]
        # Somebody who knows only entries that we do not, even the header, is in another match.
        first = max(held, default=self._branch.position.n) + 1
        page = self._page(first, limit_page(pull.size), answer=True)
        _charge_for_page(link, (first, 0), (first + len(page.lines), 0), sum(map(len, page.lines)))
        link.paging = page.more
        self._links.send([link], page)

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
        links = [link for link in links if link.have.n >= 0 and not link.paging]
        links = [link for link in links if self._lacks(link, n, None)]
        while links and self._spectators_have < n:
            page = self._page(self._spectators_have + 1)
            self._spectators_have += len(page.lines)
            self._links.send(links, page)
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
            page = self._page(first)
            self._links.send(lacking, self._page(n) if page.more else page)

    @cached_property
    def _opening(self) -> tuple[str, Digest]:
        """The header, packed with the `start` that signs for it, and the digest of that."""
        packed = pack_opening(self._branch.moments[0].line, self._branch.moments[1].line)
        return packed, digest(packed.encode())

    def _page(self, first: int, size: int = MAX_PAGE_BYTES, *, answer: bool = False) -> Entries:
        """Take as many lines from `first` on as fit in `size` bytes, and at least one."""
        moments, end = self._branch.moments, first
        while end < len(moments) and (end == first or len(moments[end].line) <= size):
            size, end = size - len(moments[end].line), end + 1
        more = end < len(moments)
        lines = tuple(moment.line.decode() for moment in moments[first:end])
        return Entries(lines, answer, more)


def _charge_for_page(link: Link, start: tuple[int, int], end: tuple[int, int], size: int) -> None:
    """Let a link have each page once for nothing, so that a long log is not taken for a flood."""
    if link.served <= start < end:
        link.rate_limit.refund(1)
    else:
        link.rate_limit.charge(size / BYTES_PER_TOKEN)
    link.served = max(link.served, end)
