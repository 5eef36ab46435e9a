"""Forks: what a peer does when another's branch of the log differs from its own.

Two ordinary entries signed by one key on the same predecessor prove cheating. The table then stops,
and the others may carry on without the cheat from that predecessor.

Otherwise both sides reach the same verdict on which branch gives way. A peer only switches to a
branch whose latest carry-on has a higher round than its own. So it never returns to a head that it
has written on, and switching comes to an end.
"""

from collections.abc import Sequence
from itertools import takewhile

from netplay.errors import Unreadable
from netplay.log.entries import CarryOn, Ordinary, read_entry
from netplay.log.position import Moment, Position
from netplay.protocol.core.context import PeerContext
from netplay.protocol.core.effects import Proof
from netplay.protocol.core.links import Link, Links
from netplay.protocol.match.branch import Branch


class CheatProofs:
    """The peers proved to have cheated, each with the earliest proof that fits our branch."""

    def __init__(self, ctx: PeerContext, links: Links, branch: Branch) -> None:
        self._ctx, self._links, self._branch = ctx, links, branch
        self._proofs: dict[int, tuple[Ordinary, Proof]] = {}
        for proof in ctx.saved.proofs:
            entry = self._verify(proof)
            self._proofs[entry.by] = entry, proof

    def __contains__(self, peer: int) -> bool:
        return peer in self._proofs

    def on_proof(self, proof: Proof) -> None:
        if any(proof == known for _, known in self._proofs.values()):
            return
        entry = self._verify(proof)
        if entry.by in self._proofs and not self._is_better(entry, self._proofs[entry.by][0]):
            return
        self._proofs[entry.by] = entry, proof
        self._ctx.save(proofs=tuple(proof for _, proof in self._proofs.values()))
        name = self._branch.header.name_of(entry.by)
        self._ctx.warn(f"{name} cheated, by signing two different entries as number {entry.n}")
        self._links.send(self._links.verified, proof)

    def send_to(self, links: list[Link]) -> None:
        for _, proof in self._proofs.values():
            self._links.send(links, proof)

    @property
    def block_play(self) -> bool:
        return bool(self._proofs) and any(peer in self for peer in self.base.present)

    @property
    def base(self) -> Position:
        """The position that a carry-on follows: before any cheating, unless one came since."""
        branch = self._branch
        position = branch.position
        for entry, _ in self._proofs.values():
            if entry.n <= position.n and self._fits(entry):
                before = branch.moments[entry.n - 1].position
                if before.round == position.round and not position.finished:
                    position = before
        return position

    def excuses(self, first: Moment) -> bool:
        """Say whether this carry-on removes a cheat, and so may drop honest peers' entries."""
        carry_on = first.entry
        return isinstance(carry_on, CarryOn) and any(
            entry.prev == carry_on.prev and entry.by in carry_on.away
            for entry, _ in self._proofs.values()
        )

    def _fits(self, entry: Ordinary) -> bool:
        """Say whether a carry-on could take this entry's place on our branch."""
        return entry.n > 1 and self._branch.holds(entry.n - 1, entry.prev)

    def _is_better(self, entry: Ordinary, known: Ordinary) -> bool:
        """Prefer the earliest proof that fits, so a cheat cannot displace it by signing more."""
        return self._fits(entry) and (entry.n < known.n or not self._fits(known))

    def _verify(self, proof: Proof) -> Ordinary:
        first, second = read_entry(proof.first.encode()), read_entry(proof.second.encode())
        one, other, peers = first.entry, second.entry, self._branch.header.peers
        if (
            isinstance(one, Ordinary)
            and isinstance(other, Ordinary)
            and (one.by, one.n, one.prev) == (other.by, other.n, other.prev)
            and one.by in range(len(peers))
            and first.body != second.body
            and all(sealed.is_signed_by([peers[one.by].key]) for sealed in (first, second))
        ):
            return one
        raise Unreadable("it accuses a player without proof")


Tail = Sequence[Moment]
"""One branch's entries after a fork. A carry-on's signers are those `present` once it is made."""


def gives_way(ours: Tail, theirs: Tail, cheats: CheatProofs) -> bool:
    """Say whether we must switch to their branch.

    We must if only theirs has a carry-on, or if a signer of our latest signed a higher round there.
    """
    our_carry_ons, their_carry_ons = carry_ons(ours), carry_ons(theirs)
    if ours[-1].position.finished or not their_carry_ons:
        return False
    if all(signer in cheats for signer in their_carry_ons[0].position.present):
        return False
    if rewinds(ours, theirs[0]) and not cheats.excuses(theirs[0]):
        return False
    if not our_carry_ons:
        return True
    latest = our_carry_ons[-1].position
    return any(
        other.position.round > latest.round and set(other.position.present) & set(latest.present)
        for other in their_carry_ons
    )


def is_split(ours: Tail, theirs: Tail, cheats: CheatProofs) -> bool:
    """Say whether the branches have parted for good, with neither giving way."""
    went_on = any(carry_ons(branch) or branch[-1].position.finished for branch in (ours, theirs))
    return went_on and not gives_way(ours, theirs, cheats) and not gives_way(theirs, ours, cheats)


def rewinds(ours: Tail, first: Moment) -> bool:
    """Say whether this carry-on drops an entry that one of its own signers wrote."""
    dropped = takewhile(lambda entry: isinstance(entry, Ordinary), (m.entry for m in ours))
    authors = {entry.by for entry in dropped if isinstance(entry, Ordinary)}
    return isinstance(first.entry, CarryOn) and not authors.isdisjoint(first.position.present)


def carry_ons(branch: Tail) -> list[Moment]:
    return [moment for moment in branch if isinstance(moment.entry, CarryOn)]
