"""The latest word from each playing peer, heard directly or passed on by another."""

from collections.abc import Collection

from attrs import frozen

from engine import Chance
from netplay.addresses import dialable
from netplay.errors import Unreadable
from netplay.keys import is_signed
from netplay.log.entries import body_of
from netplay.log.position import Gone
from netplay.model.view import Absence, AbsenceReason, Returned, Split, WentAway
from netplay.protocol.core.context import PeerContext
from netplay.protocol.core.links import Budget, Link, Links
from netplay.protocol.core.messages import Signed, Status
from netplay.protocol.core.timing import IDLE_MS, OWED_WITNESS_MS, PAST_THE_CLOCK_MS, SILENT_MS
from netplay.protocol.match.branch import Line
from netplay.protocol.match.forks import Cheats
from netplay.protocol.match.stopwatch import Stopwatch


@frozen
class Word:
    status: Status
    signed: Signed
    heard_ms: int


class Presence:
    def __init__(self, me: PeerContext, links: Links, line: Line) -> None:
        self._me, self._links, self._line = me, links, line
        self._since_ms = me.now_ms
        self._budgets = {peer: Budget(per_second=20, burst=100) for peer in line.peers.values()}
        self.words: dict[int, Word] = {}

    def is_news(self, signed: Signed) -> bool:
        """False for a status that has been heard already, which need not be checked again."""
        word = self.words.get(self._line.peers.get(signed.key, -1))
        return word is None or signed != word.signed

    def on_status(self, link: Link, signed: Signed, status: Status) -> bool:
        """Keep it and pass it on. False if it is stale."""
        me, peer = self._me, self._line.peers.get(signed.key)
        if peer is None:
            raise Unreadable("a spectator never counts as present")
        last = self.words.get(peer)
        if peer == self._line.mine or (last and signed.counter <= last.signed.counter):
            return False
        vote = status.vote
        changed = vote and not (last and vote == last.status.vote)
        if vote and changed and not is_signed(signed.key, body_of(vote.entry), vote.sig):
            raise Unreadable("its vote is not signed")
        if not self._budgets[peer].allows(me.now_ms):
            me.warn(f"{self._line.header.name_of(peer)} sends too many heartbeats")
            return False
        self.words[peer] = Word(status, signed, me.now_ms)
        if not last or last.status.addresses != status.addresses:
            self._learn(signed, status)
        others = (other for other in self._links.settled if other is not link)
        self._links.send((other for other in others if self.needs_us(other, peer)), signed)
        return True

    def needs_us(self, link: Link, origin: int) -> bool:
        """Whether this neighbour would miss the origin's news, if we did not pass it on."""
        peer = self._line.peers.get(link.key) if link.key else None
        if peer is None:
            return not link.address
        if self._line.mine is None or peer == origin:
            return False
        word = self.words.get(peer)
        return origin == self._line.mine or word is None or origin not in word.status.hears

    def welcome(self, link: Link) -> None:
        """Pass on what is current, and any request to leave, whose sender may never repeat it."""
        heard = self.heard
        for peer, word in self.words.items():
            if word.status.leave or (peer in heard and self.needs_us(link, peer)):
                self._links.send([link], word.signed)

    @property
    def linked(self) -> set[int]:
        """The playing peers that we have a lively link to."""
        peers = self._line.peers
        return {peers[link.key] for link in self._links.lively if link.key in peers}

    @property
    def heard(self) -> dict[int, Status]:
        """The peers that are neither silent nor gone."""
        since_ms = self._me.now_ms - SILENT_MS
        words = self.words.items()
        return {p: w.status for p, w in words if w.heard_ms >= since_ms and not w.status.goodbye}

    def has_left(self, peer: int) -> bool:
        return peer in self.words and self.words[peer].status.goodbye

    def is_silent(self, peer: int) -> bool:
        heard_ms = self.words[peer].heard_ms if peer in self.words else self._since_ms
        return self._me.now_ms - heard_ms > SILENT_MS

    def wanted(self) -> list[str]:
        """List the addresses to dial: a player needs every other player, a spectator any one."""
        me, line = self._me, self._line
        linked = {link.key for link in self._links.lively}
        served = not linked.isdisjoint(line.peers) or (linked and self.heard)
        if line.mine is None and served:
            return []
        others = {key: peer for key, peer in line.peers.items() if key not in {*linked, me.key}}
        missing = [key for key, peer in others.items() if self._needs_link(peer)]
        known = [address for key in missing for address in me.memory.addresses.get(key, ())]
        return [*known, *me.memory.typed] if missing else []

    def keep_one_source(self) -> None:
        """Drop all but one of the links that a spectator dialled, preferring a player's."""
        dialled = [link for link in self._links.lively if link.address and link.have.n > 0]
        for link in sorted(dialled, key=lambda link: link.key not in self._line.peers)[1:]:
            self._links.drop(link)

    def _needs_link(self, peer: int) -> bool:
        """Say whether the peer may still need entries. One that left its seat may stay to watch."""
        position, word = self._line.position, self.words.get(peer)
        both_finished = position.finished and word and word.status.head == position.head
        return not both_finished and not (position.peers[peer] == Gone() and self.has_left(peer))

    def _learn(self, signed: Signed, status: Status) -> None:
        if addresses := dialable(status.addresses):
            self._me.remember(addresses={**self._me.memory.addresses, signed.key: addresses})


LOST = (AbsenceReason.LEFT, AbsenceReason.SILENT, AbsenceReason.SPLIT, AbsenceReason.CHEATED)


class Absences:
    def __init__(
        self, me: PeerContext, line: Line, presence: Presence, cheats: Cheats, stopwatch: Stopwatch
    ) -> None:
        self._me, self._line, self._presence = me, line, presence
        self._cheats, self._stopwatch = cheats, stopwatch
        self._since_ms: dict[int, int] = {}
        self._told_apart: set[int] = set()
        self.why: dict[int, AbsenceReason] = {}

    @property
    def anybody_lost(self) -> bool:
        return any(why in LOST for why in self.why.values())

    def of(self, peer: int) -> Absence:
        header, for_ms = self._line.header, self._me.now_ms - self._since_ms[peer]
        return Absence(header.name_of(peer), header.seats_of(peer), self.why[peer], for_ms)

    def update(self, apart: Collection[int], holding_up: dict[int, AbsenceReason]) -> None:
        """`apart` are our own split neighbours; `holding_up` are those that a carry-on awaits."""
        line, base = self._line, self._cheats.base
        split = {*apart, *self._apart_by_hearsay()}
        self._tell_of_split(split)
        peers = () if base.finished else (peer for peer in base.present if peer != line.mine)
        found = {peer: self._reason(peer, split) or holding_up.get(peer) for peer in peers}
        before, self.why = self.why, {peer: why for peer, why in found.items() if why}
        self._since_ms = {peer: self._since_ms.get(peer, self._me.now_ms) for peer in self.why}
        for peer in before:
            if peer in found and peer not in self.why:
                self._me.emit(Returned(line.header.name_of(peer)))
        for peer in self.why:
            if peer not in before:
                self._me.emit(WentAway(self.of(peer)))

    def _reason(self, peer: int, split: Collection[int]) -> AbsenceReason | None:
        if peer in self._cheats:
            return AbsenceReason.CHEATED
        if peer in split:
            return AbsenceReason.SPLIT
        if self._presence.has_left(peer):
            return AbsenceReason.LEFT
        if self._presence.is_silent(peer):
            return AbsenceReason.SILENT
        waited_ms, position = self._stopwatch.waited_ms, self._line.position
        if waited_ms <= OWED_WITNESS_MS or peer != position.writer:
            return None
        if isinstance(position.actor, Chance):
            return AbsenceReason.OWES
        clock = position.game.clock(position.state)
        if clock and clock.limit_ms is not None:
            return AbsenceReason.LATE if waited_ms > clock.limit_ms + PAST_THE_CLOCK_MS else None
        return AbsenceReason.IDLE if waited_ms > IDLE_MS else None

    def _apart_by_hearsay(self) -> list[int]:
        """A peer on our line has met the split, and the other's own head does not deny it.

        This is only for a peer that we have no link to, and so cannot compare lines with.
        """
        line, words = self._line, self._presence.words
        return [
            peer
            for word in words.values()
            for peer in word.status.apart
            if line.holds(word.status.n, word.status.head)
            and peer in words
            and peer not in self._presence.linked
            and not line.holds(words[peer].status.n, words[peer].status.head)
        ]

    def _tell_of_split(self, split: set[int]) -> None:
        if news := sorted(split - self._told_apart):
            self._told_apart.update(news)
            self._me.emit(Split(tuple(map(self._line.header.name_of, news))))
