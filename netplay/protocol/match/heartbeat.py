"""What a peer keeps telling the others about itself during a match."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from netplay.limits import MAX_SPECTATORS
from netplay.protocol.core.context import PeerContext
from netplay.protocol.core.links import Link, Links
from netplay.protocol.core.messages import Have, Status

if TYPE_CHECKING:
    from netplay.protocol.match.match import Match


class Heartbeat:
    def __init__(self, me: PeerContext, links: Links, match: "Match") -> None:
        self._me, self._links, self._match, self._line = me, links, match, match.line
        self._announced: Status | None = None
        self._told_of_the_end = False
        self.wants_rematch = False
        self.rematch_at: tuple[str, ...] = ()

    @property
    def watching(self) -> int:
        """The spectators attached here, and those attached to them."""
        links = (link for link in self._links.lively if link.key not in self._line.peers)
        behind = {link.key: link.have.watching for link in links if not link.address}
        return sum(1 + min(max(0, more), MAX_SPECTATORS) for more in behind.values())

    def have(self) -> Have:
        position = self._line.position
        return Have(position.n, position.head, self._line.fingerprint, watching=self.watching)

    def step(self) -> None:
        """News does not wait for the next beat."""
        if self._line.mine is not None and self._status() != self._announced:
            self.announce()
        if self._line.position.finished and not self._told_of_the_end:
            self._told_of_the_end = True
            self._links.send(self._links.settled, self.have())

    def announce(self, *, goodbye: bool = False) -> None:
        if self._line.mine is not None:
            self._announced = self._status(goodbye=goodbye)
            self._send(self._links.settled, self._announced)

    def welcome(self, link: Link) -> None:
        if self._line.mine is not None:
            self._send([link], self._status())

    def _send(self, links: Iterable[Link], status: Status) -> None:
        if links:
            self._links.send(links, self._me.sign(status))

    def _status(self, *, goodbye: bool = False) -> Status:
        match, position = self._match, self._line.position
        return Status(
            n=position.n,
            head=position.head,
            waited_ms=match.stopwatch.waited_ms,
            finished=position.finished,
            addresses=self._me.addresses,
            hears=tuple(sorted(match.presence.linked)),
            consent=match.carrying_on.consent,
            vote=match.carrying_on.vote,
            back=match.writing.back,
            leave=match.writing.leave,
            pause=match.stopwatch.pause,
            apart=match.fetching.apart,
            watching=self.watching,
            wants_rematch=self.wants_rematch,
            rematch_at=self.rematch_at,
            goodbye=goodbye,
        )
