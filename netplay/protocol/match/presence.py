"""The latest word from each playing peer, heard directly or passed on by another."""

from attrs import frozen

from netplay.addresses import dialable
from netplay.errors import Unreadable
from netplay.keys import is_signed
from netplay.log.entries import body_of
from netplay.protocol.core.context import PeerContext
from netplay.protocol.core.links import Link, Links
from netplay.protocol.core.messages import Signed, Status
from netplay.protocol.core.timing import SILENT_MS
from netplay.protocol.core.token_bucket import Budget
from netplay.protocol.match.branch import Line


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

    def _learn(self, signed: Signed, status: Status) -> None:
        if addresses := dialable(status.addresses):
            self._me.remember(addresses={**self._me.memory.addresses, signed.key: addresses})
