"""Which playing peers are heard, whom to dial, and who is away and why.

A peer that is *lost* cannot be heard or cannot be played with, and the clocks stop for it. The
other reasons for being away are for a peer that is heard but keeps the table waiting. The clocks
also stop for a peer that is still loading the match, which is not away.
"""

from collections.abc import Collection

from attrs import frozen

from engine import Chance, Dealer
from netplay.addresses import keep_dialable
from netplay.errors import Unreadable
from netplay.keys import is_signed
from netplay.log.entries import body_of
from netplay.log.position import Gone
from netplay.model.view import Absence, AbsenceReason, Loading, Returned, Split, WentAway
from netplay.protocol.core.context import PeerContext
from netplay.protocol.core.links import Link, Links, TokenBucket
from netplay.protocol.core.messages import NO_LOG, Signed, Status
from netplay.protocol.core.timing import (
    IDLE_MS,
    MAX_LOADING_MS,
    OWED_WITNESS_MS,
    PAST_THE_CLOCK_MS,
    SILENT_MS,
)
from netplay.protocol.match.branch import Branch
from netplay.protocol.match.forks import CheatProofs
from netplay.protocol.match.stopwatch import Stopwatch


@frozen
class PeerStatus:
    status: Status
    signed: Signed
    heard_ms: int


class Presence:
    """Keeps each playing peer's latest status, whether heard directly or relayed."""

    def __init__(self, ctx: PeerContext, links: Links, branch: Branch) -> None:
        self._ctx, self._links, self._branch = ctx, links, branch
        self._since_ms = ctx.now_ms
        self._rate_limits = {
            peer: TokenBucket(per_second=20, burst=100) for peer in branch.peers.values()
        }
        self.statuses: dict[int, PeerStatus] = {}

    def is_new(self, signed: Signed) -> bool:
        """Say whether the status is new. A repeat need not have its signature checked again."""
        latest = self.statuses.get(self._branch.peers.get(signed.key, -1))
        return latest is None or signed != latest.signed

    def on_status(self, link: Link, signed: Signed, status: Status) -> bool:
        """Store a status and relay it. Return False if it is stale or over the rate limit."""
        ctx, peer = self._ctx, self._branch.peers.get(signed.key)
        if peer is None and status.n == NO_LOG:
            return False  # It lost its place in the lobby, and the header will tell it so.
        if peer is None:
            raise Unreadable("a spectator never counts as present")
        last = self.statuses.get(peer)
        if peer == self._branch.mine or (last and signed.counter <= last.signed.counter):
            return False
        vote = status.vote
        changed = vote and not (last and vote == last.status.vote)
        if vote and changed and not is_signed(signed.key, body_of(vote.entry), vote.sig):
            raise Unreadable("its vote is not signed")
        if not self._rate_limits[peer].allows(ctx.now_ms):
            ctx.warn(f"{self._branch.header.name_of(peer)} sends too many heartbeats")
            return False
        self.statuses[peer] = PeerStatus(status, signed, ctx.now_ms)
        if not last or last.status.addresses != status.addresses:
            self._save_addresses(signed, status)
        others = (other for other in self._links.verified if other is not link)
        self._links.send((other for other in others if self.needs_relay(other, peer)), signed)
        return True

    def needs_relay(self, link: Link, origin: int) -> bool:
        """Say whether this neighbour would miss the origin's messages unless we relay them."""
        peer = self._branch.peers.get(link.key) if link.key else None
        if peer is None:
            return not link.address
        if self._branch.mine is None or peer == origin:
            return False
        latest = self.statuses.get(peer)
        if latest and latest.status.n == NO_LOG:
            return False  # It can use nothing until it has the header.
        return origin == self._branch.mine or latest is None or origin not in latest.status.hears

    def on_link_verified(self, link: Link) -> None:
        """Send current statuses, and any request to leave: its sender may never repeat it."""
        heard = self.heard
        for peer, latest in self.statuses.items():
            if latest.status.leave or (peer in heard and self.needs_relay(link, peer)):
                self._links.send([link], latest.signed)

    @property
    def linked(self) -> set[int]:
        """The playing peers that we have a live link to."""
        peers = self._branch.peers
        return {peers[link.key] for link in self._links.live if link.key in peers}

    @property
    def heard(self) -> dict[int, Status]:
        """The statuses of the peers that are not silent and have not said goodbye."""
        since_ms = self._ctx.now_ms - SILENT_MS
        statuses = self.statuses.items()
        return {p: w.status for p, w in statuses if w.heard_ms >= since_ms and not w.status.goodbye}

    def has_left(self, peer: int) -> bool:
        return peer in self.statuses and self.statuses[peer].status.goodbye

    def is_bound(self, peer: int) -> bool:
        """Say whether the peer has signed a carry-on that is not yet complete."""
        return peer in self.statuses and self.statuses[peer].status.vote is not None

    def is_silent(self, peer: int) -> bool:
        heard_ms = self.statuses[peer].heard_ms if peer in self.statuses else self._since_ms
        return self._ctx.now_ms - heard_ms > SILENT_MS

    def addresses_to_dial(self) -> list[str]:
        """List the addresses to dial: a player needs every other player, a spectator any one."""
        ctx, branch = self._ctx, self._branch
        linked = {link.key for link in self._links.live}
        served = not linked.isdisjoint(branch.peers) or (linked and self.heard)
        if branch.mine is None and served:
            return []
        others = {key: peer for key, peer in branch.peers.items() if key not in {*linked, ctx.key}}
        missing = [key for key, peer in others.items() if self._needs_link(peer)]
        known = [address for key in missing for address in ctx.saved.addresses.get(key, ())]
        return [*known, *ctx.saved.typed] if missing else []

    def keep_one_source(self) -> None:
        """Drop all but one of the links that a spectator dialled, preferring a player's."""
        dialled = [link for link in self._links.live if link.address and link.have.n > 0]
        for link in sorted(dialled, key=lambda link: link.key not in self._branch.peers)[1:]:
            self._links.drop(link)

    def _needs_link(self, peer: int) -> bool:
        """Say whether the peer may still need entries. One that left its seat may stay to watch."""
        position, latest = self._branch.position, self.statuses.get(peer)
        both_finished = position.finished and latest and latest.status.head == position.head
        return not both_finished and not (position.peers[peer] == Gone() and self.has_left(peer))

    def _save_addresses(self, signed: Signed, status: Status) -> None:
        if addresses := keep_dialable(status.addresses):
            self._ctx.save(addresses={**self._ctx.saved.addresses, signed.key: addresses})


LOST = (AbsenceReason.LEFT, AbsenceReason.SILENT, AbsenceReason.SPLIT, AbsenceReason.CHEATED)


class Absences:
    def __init__(
        self,
        ctx: PeerContext,
        branch: Branch,
        presence: Presence,
        cheats: CheatProofs,
        stopwatch: Stopwatch,
    ) -> None:
        self._ctx, self._branch, self._presence = ctx, branch, presence
        self._cheats, self._stopwatch = cheats, stopwatch
        self._since_ms: dict[int, int] = {}
        self._notified_splits: set[int] = set()
        self.why: dict[int, AbsenceReason] = {}
        self.loading: tuple[Loading, ...] = ()
        self._loading_since: tuple[str, int] | None = None
        """Our head when somebody was first heard to be loading there, and the time."""

    @property
    def anybody_lost(self) -> bool:
        return any(why in LOST for why in self.why.values())

    def of(self, peer: int) -> Absence:
        header, for_ms = self._branch.header, self._ctx.now_ms - self._since_ms[peer]
        return Absence(header.name_of(peer), header.seats_of(peer), self.why[peer], for_ms)

    def update(self, apart: Collection[int], holding_up: dict[int, AbsenceReason]) -> None:
        """Work out who is away, given who split from us and who is holding up a carry-on."""
        branch, base = self._branch, self._cheats.base
        split = {*apart, *self._reported_splits()}
        self._notify_split(split)
        peers = () if base.finished else (peer for peer in base.present if peer != branch.mine)
        found = {peer: self._reason(peer, split) or holding_up.get(peer) for peer in peers}
        before, self.why = self.why, {peer: why for peer, why in found.items() if why}
        self._since_ms = {peer: self._since_ms.get(peer, self._ctx.now_ms) for peer in self.why}
        self._update_loading([peer for peer, why in found.items() if not why])
        for peer in before:
            if peer in found and peer not in self.why:
                self._ctx.emit(Returned(branch.header.name_of(peer)))
        for peer in self.why:
            if peer not in before:
                self._ctx.emit(WentAway(self.of(peer)))

    def _update_loading(self, peers: Collection[int]) -> None:
        """List who is loading. Nobody can check that, so it is believed only for so long."""
        branch, heard, now_ms = self._branch, self._presence.heard, self._ctx.now_ms
        self.loading = tuple(
            Loading(branch.header.name_of(peer), percent)
            for peer in peers
            if peer in heard and (percent := heard[peer].loading) is not None
            if 0 <= percent < 100 and heard[peer].n < branch.position.n
        )
        if self.loading:
            if not self._loading_since or self._loading_since[0] != branch.position.head:
                self._loading_since = branch.position.head, now_ms
            if now_ms - self._loading_since[1] > MAX_LOADING_MS:
                self.loading = ()

    def _reason(self, peer: int, split: Collection[int]) -> AbsenceReason | None:
        if peer in self._cheats:
            return AbsenceReason.CHEATED
        if peer in split:
            return AbsenceReason.SPLIT
        if self._presence.has_left(peer):
            return AbsenceReason.LEFT
        if self._presence.is_silent(peer):
            return AbsenceReason.SILENT
        waited_ms, position = self._stopwatch.waited_ms, self._branch.position
        if waited_ms <= OWED_WITNESS_MS or peer != position.writer:
            return None
        if self.anybody_lost and self._presence.is_bound(peer):
            return None  # It may not write until the table has carried on.
        if isinstance(position.actor, Chance):
            return AbsenceReason.OWES
        if isinstance(position.actor, Dealer):
            return None if position.dealer is None else AbsenceReason.OWES
        clock = position.game.clock(position.state)
        if clock and clock.limit_ms is not None:
            return AbsenceReason.LATE if waited_ms > clock.limit_ms + PAST_THE_CLOCK_MS else None
        return AbsenceReason.IDLE if waited_ms > IDLE_MS else None

    def _reported_splits(self) -> list[int]:
        """List the peers that one on our branch reports as split, if their own head agrees.

        This is only for a peer that we have no link to, and so cannot compare branches with.
        """
        branch, statuses = self._branch, self._presence.statuses
        return [
            peer
            for latest in statuses.values()
            for peer in latest.status.apart
            if branch.holds(latest.status.n, latest.status.head)
            and peer in statuses
            and peer not in self._presence.linked
            and not branch.holds(statuses[peer].status.n, statuses[peer].status.head)
        ]

    def _notify_split(self, split: set[int]) -> None:
        if news := sorted(split - self._notified_splits):
            self._notified_splits.update(news)
            self._ctx.emit(Split(tuple(map(self._branch.header.name_of, news))))
