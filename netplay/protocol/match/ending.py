"""Who has a finished match's ending, so that it can be handed to a player who missed it.

The entries travel as they always do. This only decides whether a peer keeps its ticket after the
end, for whom it waits when it is resumed, and what each side is told.
"""

from attrs import evolve

from netplay.keys import Digest
from netplay.log.position import Left, Out
from netplay.model.view import Handover
from netplay.protocol.core.context import PeerContext
from netplay.protocol.core.effects import DeleteTicket, RetireTicket
from netplay.protocol.core.links import Link
from netplay.protocol.match.branch import Branch
from netplay.protocol.match.presence import Presence
from netplay.protocol.match.receiver import EntryReceiver


class Ending:
    def __init__(
        self, ctx: PeerContext, branch: Branch, presence: Presence, receiver: EntryReceiver
    ) -> None:
        self._ctx, self._branch, self._presence, self._receiver = ctx, branch, presence, receiver
        self._offered: tuple[Digest | None, str] | None = None
        self._awaited: list[int] = []

    def on_first_have(self, link: Link) -> None:
        """Note a neighbour that had the ending already when this resumed peer found it."""
        branch = self._branch
        if link.have.finished and self._ctx.saved.runs and not branch.position.finished:
            peer = branch.peers.get(link.key) if link.key else None
            giver = "a spectator" if peer is None else branch.header.name_of(peer)
            self._offered = link.have.head, giver

    def note_copied(self) -> None:
        self._offered = self._branch.position.head, "a copy of the log"

    def hand_over(self, *, only_to_those_out: bool) -> None:
        """Begin to wait for the players who lack the ending."""
        self._awaited = [p for p in self._lacking if self._is_out(p) or not only_to_those_out]

    def goodbye(self) -> None:
        """Delete the ticket, or keep it aside if somebody may come back for the ending."""
        ctx, lacking = self._ctx, self._lacking
        informed = tuple(peer for peer in self._branch.peers.values() if peer not in lacking)
        ctx.emit(RetireTicket(evolve(ctx.saved, informed=informed)) if lacking else DeleteTicket())

    @property
    def came_late(self) -> bool:
        """Whether the match was over before this run of the peer reached it."""
        return bool(self._awaited or self._giver)

    def view(self) -> Handover:
        if not self._branch.position.finished:
            return Handover()
        lacking, presence = self._lacking, self._presence
        gone = (p for p in lacking if p not in presence.heard and not self.came_late)
        missed = [
            p for p in gone if self._is_out(p) or presence.has_left(p) or presence.is_silent(p)
        ]
        apart = [peer for peer in self._awaited if self._knows_of_split(peer)]
        return Handover(
            giver=self._giver,
            missed=self._name(missed if self._branch.mine is not None else []),
            waiting_for=self._name([p for p in self._awaited if p in lacking and p not in apart]),
            handed_to=self._name([p for p in self._awaited if p not in lacking and p not in apart]),
            apart=self._name(apart),
        )

    @property
    def _giver(self) -> str | None:
        head, giver = self._offered or (None, None)
        return giver if head == self._branch.position.head else None

    @property
    def _lacking(self) -> list[int]:
        """The peers with a seat to come back to, which are not known to have our ending.

        A spectator, or a peer that was handed the ending, may never hear the last statuses. So it
        counts only those who are out.
        """
        branch, last = self._branch, self._branch.moments[-1]
        left = {*last.position.left, *(e.seat for e in last.events if isinstance(e, Left))}
        saw_all = branch.mine is not None and not self._giver
        return [
            peer
            for peer in branch.peers.values()
            if peer not in (branch.mine, *self._ctx.saved.informed)
            and not left.issuperset(branch.header.seats_of(peer))
            and (saw_all or self._is_out(peer))
            and not self._has_ending(peer)
        ]

    def _has_ending(self, peer: int) -> bool:
        """Say whether the peer has ended on our head, or on its own and has been shown ours."""
        latest = self._presence.statuses.get(peer)
        if latest is None or not latest.status.finished:
            return False
        return latest.status.head == self._branch.position.head or self._knows_of_split(peer)

    def _knows_of_split(self, peer: int) -> bool:
        latest, mine = self._presence.statuses.get(peer), self._branch.mine
        told = latest is not None and (mine is None or mine in latest.status.apart)
        return told and peer in self._receiver.apart

    def _is_out(self, peer: int) -> bool:
        return isinstance(self._branch.position.peers[peer], Out)

    def _name(self, peers: list[int]) -> tuple[str, ...]:
        return tuple(map(self._branch.header.name_of, peers))
