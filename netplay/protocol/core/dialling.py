"""Whom to dial during a match. A player seeks every other player; a spectator needs just one."""

from netplay.log.position import Gone
from netplay.protocol.core.context import PeerContext
from netplay.protocol.core.links import Links
from netplay.protocol.match.branch import Line
from netplay.protocol.match.presence import Presence


def wanted(me: PeerContext, links: Links, line: Line, presence: Presence) -> list[str]:
    linked = {link.key for link in links.lively}
    served = not linked.isdisjoint(line.peers) or (linked and presence.heard)
    if line.mine is None and served:
        return []
    others = {key: peer for key, peer in line.peers.items() if key not in {*linked, me.key}}
    missing = [key for key, peer in others.items() if _has_business(line, presence, peer)]
    known = [address for key in missing for address in me.memory.addresses.get(key, ())]
    return [*known, *me.memory.typed] if missing else []


def keep_one_source(links: Links, line: Line) -> None:
    """A spectator that has reached several peers keeps one, a player's if it can."""
    dialled = [link for link in links.lively if link.address and link.have.n > 0]
    for link in sorted(dialled, key=lambda link: link.key not in line.peers)[1:]:
        links.drop(link)


def _has_business(line: Line, presence: Presence, peer: int) -> bool:
    """Whether there is anything left to tell this peer. One that has left may stay to watch."""
    position, word = line.position, presence.words.get(peer)
    both_finished = position.finished and word is not None and word.status.head == position.head
    return not both_finished and not (position.peers[peer] == Gone() and presence.has_left(peer))
