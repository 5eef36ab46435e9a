"""Which of two branches from one predecessor gives way. Both sides reach the same verdict.

A peer only ever switches to a line whose latest carry-on has a higher round than its own line's.
So it never returns to a head that it has written on, and switching comes to an end.
"""

from collections.abc import Sequence
from itertools import takewhile

from netplay.log.entries import CarryOn, Ordinary
from netplay.log.position import Moment
from netplay.protocol.match.cheat_proofs import Cheats

Branch = Sequence[Moment]
"""The entries after the fork. A carry-on's signers are those `present` once it is made."""


def gives_way(ours: Branch, theirs: Branch, cheats: Cheats) -> bool:
    """If only they have a carry-on, or a signer of our latest one signed a higher round there."""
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


def is_split(ours: Branch, theirs: Branch, cheats: Cheats) -> bool:
    """Both went on, and neither will give way."""
    went_on = any(carry_ons(branch) or branch[-1].position.finished for branch in (ours, theirs))
    return went_on and not gives_way(ours, theirs, cheats) and not gives_way(theirs, ours, cheats)


def rewinds(ours: Branch, first: Moment) -> bool:
    """Whether this carry-on drops an entry that one of its own signers wrote."""
    dropped = takewhile(lambda entry: isinstance(entry, Ordinary), (m.entry for m in ours))
    authors = {entry.by for entry in dropped if isinstance(entry, Ordinary)}
    return isinstance(first.entry, CarryOn) and not authors.isdisjoint(first.position.present)


def carry_ons(branch: Branch) -> list[Moment]:
    return [moment for moment in branch if isinstance(moment.entry, CarryOn)]
