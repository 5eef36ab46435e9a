"""Receiving entries: checking those that neighbours push, pulling the rest, and finding forks."""

from attrs import define, field

from netplay.errors import BadEntry
from netplay.keys import Digest
from netplay.log import chain
from netplay.log.entries import Ordinary, SignedEntry, read_entry
from netplay.log.position import Moment
from netplay.protocol.core.context import PeerContext
from netplay.protocol.core.effects import Proof
from netplay.protocol.core.links import Link, Links
from netplay.protocol.core.messages import Entries, Pull
from netplay.protocol.core.paging import Pacer
from netplay.protocol.core.timing import LIVE_LINK_MS, STALLED_MS
from netplay.protocol.match import forks
from netplay.protocol.match.branch import Branch
from netplay.protocol.match.forks import CheatProofs


@define
class Source:
    """What we know of one neighbour's branch."""

    shared: int = 0
    """The latest entry that we know both branches to hold."""
    tail: list[Moment] = field(factory=list)
    """Their entries after `shared`, where ours differ. All have been checked."""
    page_end: tuple[int, Digest] | None = None
    """Where their last page ended, while more are to come.

    If they have switched branch, `shared` and `tail` are out of date, and only this moves on.
    """
    pacer: Pacer = field(factory=Pacer)
    pull_again: bool = False
    more: bool = False

    @property
    def reach(self) -> int:
        """The last of their entries that we have seen."""
        return self.tail[-1].n if self.tail else self.shared

    def turn_page(self, page: list[SignedEntry]) -> bool:
        """Note where this page ends, and say whether that is past the end of the one before."""
        before = self.page_end[0] if self.page_end else 0
        self.page_end = (page[-1].entry.n, page[-1].hash) if page else None
        return self.page_end is not None and self.page_end[0] > before


@define
class Backlog:
    """A run of pages that lengthens our branch."""

    link: Link
    began_ms: int
    moved_ms: int


class EntryReceiver:
    def __init__(self, ctx: PeerContext, links: Links, branch: Branch, cheats: CheatProofs) -> None:
        self._ctx, self._links, self._branch, self._cheats = ctx, links, branch, cheats
        self._sources: dict[Link, Source] = {}
        self._switches = branch.switches
        self._apart: dict[int, int] = {}
        self._backlog: Backlog | None = None

    @property
    def catching_up(self) -> bool:
        return any(source.more for source in self._sources.values())

    def percent_loaded(self, after_ms: int = 0) -> int | None:
        """Say how much of the log is here, if a backlog has been coming in for this long."""
        backlog, now_ms, n = self._backlog, self._ctx.now_ms, self._branch.position.n
        if backlog and now_ms - backlog.moved_ms <= STALLED_MS:
            behind = n < backlog.link.have.n and now_ms - backlog.began_ms >= after_ms
            return 100 * n // backlog.link.have.n if behind else None
        return None

    @property
    def apart(self) -> tuple[int, ...]:
        """The neighbours whose branch is split from ours."""
        self._forget_if_switched()
        return tuple(sorted(self._apart))

    def shared_with(self, link: Link) -> int:
        return self._source(link).shared

    def prune(self) -> None:
        links = set(self._links.verified)
        self._sources = {link: source for link, source in self._sources.items() if link in links}

    def on_have(self, link: Link) -> None:
        have, source = link.have, self._source(link)
        if self._branch.holds(have.n, have.head):
            source.more = False
            self._mark_shared(link, source, have.n)
            self._compare_fingerprints(link)
        elif source.tail and source.tail[-1].position.head == have.head:
            source.more = False  # Pushed entries may have brought what the pages were to.
            self._resolve_fork(link, source)
        elif have.n > 0 and self._trusts(link):
            self._pull(link, source)

    def on_entries(self, link: Link, entries: Entries) -> None:
        if not self._trusts(link):
            if entries.answer:
                return
            raise BadEntry("a spectator can add nothing to the log")
        source, page = self._source(link), [read_entry(text.encode()) for text in entries.lines]
        reach, n = source.reach, self._branch.position.n
        followed = all(self._take(link, source, sealed) for sealed in page)
        # A pull that was repeated is answered twice. Only the first answer leads to another pull.
        further = entries.answer and source.turn_page(page if followed and entries.more else [])
        answered = further or (entries.answer and not entries.more)
        if answered:
            source.more = entries.more
            source.pacer.on_answered(self._ctx.now_ms)
            link.rate_limit.refund(source.reach > reach)
            self._track_backlog(link, source, grew=self._branch.position.n > n)
        if source.tail:
            self._resolve_fork(link, source)
        if not followed or (answered and (source.more or source.pull_again)):
            self._pull(link, self._source(link))

    def _track_backlog(self, link: Link, source: Source, *, grew: bool) -> None:
        now_ms, backlog = self._ctx.now_ms, self._backlog
        if grew and source.more:
            self._backlog = Backlog(link, backlog.began_ms if backlog else now_ms, now_ms)
        elif backlog and (grew or backlog.link is link) and not source.more:
            self._backlog = None

    def _trusts(self, link: Link) -> bool:
        """Say whether to take entries from this link. A spectator can give only an ending."""
        return self._branch.mine is None or link.key in self._branch.peers or link.have.finished

    def _source(self, link: Link) -> Source:
        self._forget_if_switched()
        if link not in self._sources:
            self._sources[link] = Source()
        return self._sources[link]

    def _forget_if_switched(self) -> None:
        if self._switches != self._branch.switches:
            self._switches, self._sources, self._apart = self._branch.switches, {}, {}

    def _take(self, link: Link, source: Source, sealed: SignedEntry) -> bool:
        """Add the entry to our branch or their tail. Return False if we lack its predecessor."""
        branch, tail, n, prev = self._branch, source.tail, sealed.entry.n, sealed.entry.prev
        index = n - tail[0].n if tail else -1
        if branch.holds(n, sealed.hash):
            self._mark_shared(link, source, n)
        elif 0 <= index < len(tail) and tail[index].position.head == sealed.hash:
            pass
        elif 0 < index <= len(tail) and tail[index - 1].position.head == prev:
            tail[index:] = [chain.advance(tail[index - 1].position, sealed)]
        elif not branch.holds(n - 1, prev):
            return False
        elif n > branch.position.n:
            branch.append(chain.advance(branch.position, sealed), own=False)
            self._mark_shared(link, source, n)
        else:
            source.shared, tail[:] = n - 1, [chain.advance(branch.moments[n - 1].position, sealed)]
        return True

    def _mark_shared(self, link: Link, source: Source, n: int) -> None:
        source.shared = max(source.shared, n)
        if source.tail and source.tail[0].n <= n:
            source.tail.clear()
        peer = self._branch.peers.get(link.key) if link.key else None
        if peer is not None and self._apart.get(peer, n + 1) <= n:
            del self._apart[peer]

    def _resolve_fork(self, link: Link, source: Source) -> None:
        branch, cheats, theirs = self._branch, self._cheats, source.tail
        ours = branch.moments[theirs[0].n :]
        if isinstance(ours[0].entry, Ordinary) and isinstance(theirs[0].entry, Ordinary):
            cheats.on_proof(Proof(ours[0].line.decode(), theirs[0].line.decode()))
        peer = branch.peers.get(link.key) if link.key else None
        if forks.gives_way(ours, theirs, cheats):
            branch.switch(theirs)
        elif source.more or not forks.is_split(ours, theirs, cheats):
            return
        elif branch.mine is None and not branch.position.finished:
            # A spectator has no stake in either branch, and follows the peer that it watches.
            branch.switch(theirs)
        elif peer is None:
            self._keep_if_finished(ours, theirs)
        else:
            self._apart[peer] = theirs[0].n
            self._keep_if_finished(ours, theirs)
            if forks.rewinds(ours, theirs[0]) and not cheats.excuses(theirs[0]):
                names = " and ".join(map(branch.header.name_of, theirs[0].position.present))
                self._ctx.warn(
                    f"refused a carry-on by {names}, which takes back a signer's own move"
                )

    def _keep_if_finished(self, ours: forks.Tail, theirs: forks.Tail) -> None:
        """Keep the other side's ending, unless it took cheating to reach."""
        cheated = all(peer in self._cheats for peer in theirs[-1].position.present)
        if theirs[-1].position.finished and not (cheated or forks.rewinds(ours, theirs[0])):
            self._branch.keep_other_ending(theirs)

    def _pull(self, link: Link, source: Source) -> None:
        now_ms, backlog = self._ctx.now_ms, self._backlog
        if backlog and backlog.link is not link and now_ms - backlog.moved_ms <= LIVE_LINK_MS:
            return  # The same pages from every neighbour would only share out a slow link.
        source.pull_again = not source.pacer.may_ask(now_ms)
        if not source.pull_again:
            known = self._checkpoints(source, searching=not source.more)
            source.pacer.on_asked(now_ms)
            self._links.send([link], Pull(known, source.pacer.page_bytes))

    def _checkpoints(self, source: Source, *, searching: bool) -> tuple[tuple[int, Digest], ...]:
        """Pick entries at doubling distances back from our head, so that a few find any fork.

        Once their pages are coming, it is enough to say where the last one ended.
        """
        moments = self._branch.moments
        last = len(moments) - 1
        backs = {last + 1 - 2**power for power in range(last.bit_length() if searching else 1)}
        ours = [moments[n] for n in sorted({0, source.shared, *backs})]
        known = {(m.n, m.position.head) for m in [*ours, *source.tail[-1:]]}
        return tuple(sorted(known.union(filter(None, [source.page_end]))))

    def _compare_fingerprints(self, link: Link) -> None:
        branch, have = self._branch, link.have
        playing = link.key in branch.peers
        comparable = have.fingerprint and playing and link.release == self._ctx.release
        if link.key and comparable and have.fingerprint != branch.fingerprint(have.n):
            name = branch.header.name_of(branch.peers[link.key])
            self._ctx.warn(
                f"{name}'s game has diverged from this one: one was changed, or has a bug"
            )
