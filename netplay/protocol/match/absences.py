"""Who is away, and why.

A peer that is *lost* cannot be heard or cannot be played with, and the clocks stand for it. The
other reasons are for a peer that is there but keeps the table waiting.
"""

from collections.abc import Collection

from engine import Chance
from netplay.model.view import Absence, AbsenceReason, Returned, Split, WentAway
from netplay.protocol.core.context import PeerContext
from netplay.protocol.core.timing import IDLE_MS, OWED_WITNESS_MS, PAST_THE_CLOCK_MS
from netplay.protocol.match.branch import Line
from netplay.protocol.match.cheat_proofs import Cheats
from netplay.protocol.match.presence import Presence
from netplay.protocol.match.stopwatch import Stopwatch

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
