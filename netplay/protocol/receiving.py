"""What comes in on the links: held to the limits, read, and handed to the part that it is for."""

from typing import TYPE_CHECKING

from netplay.errors import BadEntry, Trouble, Unreadable
from netplay.limits import KIB, MAX_MESSAGE_BYTES, MAX_SPECTATORS
from netplay.model.view import Lobby
from netplay.protocol.core import messages
from netplay.protocol.core.effects import LinkId, Proof
from netplay.protocol.core.links import Link
from netplay.protocol.core.messages import (
    PROTOCOL,
    Entries,
    Have,
    Hello,
    Look,
    Message,
    Pull,
    Refusal,
    Say,
    Signed,
    Sit,
    Status,
    Stranger,
    Tables,
)
from netplay.protocol.lobby.joiner import Joiner
from netplay.protocol.lobby.opener import Opener
from netplay.protocol.lobby.places import tidy_name
from netplay.protocol.match.match import Match

if TYPE_CHECKING:
    from netplay.protocol.peer import Peer

BYTES_FOR_A_TOKEN = KIB
"""A caller with no seat has nothing long to say, so its messages are charged by their size."""
NO_SEAT = -1
SPARE_LINKS = 3
"""To one key, beside its newest: both ends may dial, and a dead link lingers."""


class Receiving:
    def __init__(self, peer: "Peer") -> None:
        self._peer, self._me, self._links = peer, peer.me, peer.links

    def receive(self, link_id: LinkId, data: bytes) -> None:
        link = self._links.get(link_id)
        if link is None and isinstance(link_id, bytes):
            link = self._links.accept(link_id)
        if link is None:
            return
        if not link.budget.allows(self._me.now_ms):
            self._complain(
                link, f"{self._describe(link)} is flooding the table: the excess is dropped"
            )
            return
        if not link.address and self._player(link) is None:
            link.budget.charge(len(data) // BYTES_FOR_A_TOKEN)
        try:
            if len(data) > MAX_MESSAGE_BYTES and not (
                link.address and self._peer.recording is None
            ):
                raise Unreadable("it is too large")
            self._on_message(link, messages.read_message(data))
        except Unreadable as error:
            self._complain(link, f"refused a message from {self._describe(link)}: {error}")
        except BadEntry as error:
            names = [self._peer.match.line.header.name_of(peer) for peer in error.signers]
            who = f"signed by {' and '.join(names)}" if names else f"from {self._describe(link)}"
            self._complain(link, f"refused an entry {who}: {error}")

    def _on_message(self, link: Link, message: Message | Stranger) -> None:
        stage = self._peer.stage
        if link.key:
            link.heard_ms = self._me.now_ms
        match message, stage:
            case Stranger(), _:
                self._on_stranger(link, message)
            case Hello(), _:
                if self._links.on_hello(link, message):
                    self._welcome(link)
            case Tables(), Joiner() if link.address:
                stage.on_tables(link.address, message.tables)
            case Tables(), _:
                pass  # A party has the address now that a peer of ours once had.
            case _ if link.key is None:
                self._links.greet(link)
            case Have(), _:
                self._on_have(link, message)
            case Signed(), _:
                if not isinstance(stage, Match) or stage.presence.is_news(message):
                    self._on_signed(link, message)
            case Entries(), Joiner():
                stage.on_entries(link, message)
            case Entries(), Match():
                if not (message.answer and message.lines and message.lines[0][:5] != '{"n":'):
                    stage.fetching.on_entries(link, message)
            case Pull(), Match():
                stage.feeding.on_pull(link, message)
            case Proof(), Match():
                stage.cheats.on_proof(message)
            case _:
                pass  # It belongs to a stage that this peer has yet to reach, or has left.

    def _on_signed(self, link: Link, signed: Signed) -> None:
        stage = self._peer.stage
        match messages.read_payload(signed), stage:
            case Status() as status, Match():
                stage.on_status(link, signed, status)
            case Say() as say, _ if self._peer.inside:
                self._peer.chat.on_say(link, signed, say)
            case Sit() as sit, Opener():
                stage.on_sit(link, signed.key, sit)
            case Look() as look, Opener() if signed.key == link.key:
                link.name = tidy_name(look.name)
            case Lobby() as lobby, Joiner():
                stage.on_lobby(link, signed, lobby)
            case Refusal() as refusal, Joiner():
                stage.on_refusal(link, signed.key, refusal)
            case _:
                pass

    def _on_have(self, link: Link, have: Have) -> None:
        stage = self._peer.stage
        if have.inside and not link.have.inside:
            self._peer.chat.send_backlog(link)
        if link.have.n < 0 <= have.n and isinstance(stage, Match) and self._player(link) is None:
            # Without the header, a spectator had to drop its first welcome, addresses and all.
            stage.welcome(link)
        link.have = have
        if not isinstance(stage, Opener):
            stage.on_have(link)

    def _on_stranger(self, link: Link, stranger: Stranger) -> None:
        if link.address and isinstance(self._peer.stage, Joiner):
            self._peer.stage.on_stranger(stranger)
            return
        if not link.address:
            self._links.greet(link)
        theirs = f"Sideline {stranger.release} (protocol {stranger.protocol})"
        self._complain(
            link, f"{theirs} cannot play with this {self._me.release} (protocol {PROTOCOL})"
        )

    def _welcome(self, link: Link) -> None:
        spectators = [o for o in self._links.settled if o.key and self._peer.name_at(o.key) is None]
        if link.key and link in spectators and len(spectators) > MAX_SPECTATORS:
            self._links.send([link], self._me.sign(Refusal(link.key, Trouble.FULL)))
            self._links.drop(link)
            return
        same = [o for o in self._links.settled if o.key == link.key and o is not link]
        for old in same[:-SPARE_LINKS]:
            self._links.drop(old)
        self._peer.stage.welcome(link)
        self._links.send([link], self._peer.have())

    def _player(self, link: Link) -> int | None:
        """The number of the playing peer at the other end, once there is a header."""
        stage = self._peer.stage
        return stage.line.peers.get(link.key) if link.key and isinstance(stage, Match) else None

    def _complain(self, link: Link, text: str) -> None:
        player = self._player(link)
        self._me.complain(text, NO_SEAT if player is None else player)

    def _describe(self, link: Link) -> str:
        return (self._peer.name_at(link.key) or "a spectator") if link.key else "an unknown peer"
