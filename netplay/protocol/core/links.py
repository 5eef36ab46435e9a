"""Links: dialling, the handshake, rate limits, and dropping the links that fall silent.

ZeroMQ reports no hung peer, and its routing ids are the sender's own choice. So a link is
*verified* only once its other end has signed our nonce, and *live* only while that end keeps
sending.
"""

from collections.abc import Collection, Iterable
from itertools import count

from attrs import define, field

from netplay.keys import Digest, Key, is_signed
from netplay.limits import MAX_MESSAGES_PER_SECOND, MAX_UNVERIFIED_LINKS
from netplay.protocol.core import messages
from netplay.protocol.core.context import PeerContext
from netplay.protocol.core.effects import Dial, HangUp, LinkId, Send
from netplay.protocol.core.messages import PROTOCOL, Have, Hello, Message
from netplay.protocol.core.timing import HEARTBEAT_MS, LIVE_LINK_MS, SILENT_MS, TICK_MS


@define
class TokenBucket:
    """A rate limit that allows a burst. It starts full."""

    per_second: int
    burst: int
    _spent: float = field(default=0, init=False)
    _at_ms: int = field(default=0, init=False)

    def allows(self, now_ms: int) -> bool:
        """Spend one token, if there is one."""
        self.refund((now_ms - self._at_ms) * self.per_second / 1000)
        self._at_ms = now_ms
        if self._spent + 1 > self.burst:
            return False
        self._spent += 1
        return True

    def charge(self, tokens: float) -> None:
        self._spent += tokens

    def refund(self, tokens: float) -> None:
        self._spent = max(0, self._spent - tokens)


@define(eq=False)
class Link:
    """A connection to a peer. `address` is set if we dialled, and `key` once it is verified."""

    id: LinkId
    nonce: Digest
    opened_ms: int
    heard_ms: int
    address: str | None = None
    key: Key | None = None
    release: str = ""
    name: str = ""
    """The name of a spectator in a lobby."""
    voucher: Digest | None = None
    their_nonce: Digest | None = None
    hello_sent_ms: int = -HEARTBEAT_MS
    have: Have = field(factory=lambda: Have(inside=False))
    served: tuple[int, int] = (0, 0)
    """How far it has pulled, as an entry's number and an offset in the header."""
    paging: bool = False
    """Whether it has more to pull, and so no use for new entries."""
    rate_limit: TokenBucket = field(
        factory=lambda: TokenBucket(MAX_MESSAGES_PER_SECOND, 2 * MAX_MESSAGES_PER_SECOND)
    )


class Links:
    def __init__(self, ctx: PeerContext) -> None:
        self._ctx = ctx
        self._links: dict[LinkId, Link] = {}
        self._numbers = count()

    @property
    def verified(self) -> list[Link]:
        return [link for link in self._links.values() if link.key]

    @property
    def live(self) -> list[Link]:
        since_ms = self._ctx.now_ms - LIVE_LINK_MS
        return [link for link in self._links.values() if link.key and link.heard_ms >= since_ms]

    def get(self, link_id: LinkId) -> Link | None:
        return self._links.get(link_id)

    def accept(self, link_id: bytes) -> Link:
        unverified = [link for link in self._links.values() if not link.key and not link.address]
        if len(unverified) >= MAX_UNVERIFIED_LINKS:
            self.drop(unverified[0])
        return self._open(link_id, None)

    def drop(self, link: Link) -> None:
        if self._links.pop(link.id, None) and isinstance(link.id, int):
            self._ctx.emit(HangUp(link.id))

    def send(self, links: Iterable[Link], message: Message) -> None:
        """Send the message on each of these links that is still open."""
        data = b""
        for link in links:
            if self._links.get(link.id) is link:
                data = data or messages.write(message)
                self._ctx.emit(Send(link.id, data))

    def send_hello(self, link: Link) -> None:
        """Begin the handshake, unless we have just tried that."""
        if self._ctx.now_ms - link.hello_sent_ms >= TICK_MS:
            link.hello_sent_ms = self._ctx.now_ms
            self.send([link], self._hello(link))

    def on_hello(self, link: Link, hello: Hello) -> bool:
        """Answer a handshake message, and say whether it has just verified the link."""
        ctx = self._ctx
        if hello.key == ctx.key or len({hello.table, ctx.saved.table} - {None}) > 1:
            # Another table under the same code, or our own address. ZeroMQ reconnects unseen,
            # so this may be a link that was verified for whoever listened there before.
            link.key = None
            if not link.address and hello.key != ctx.key:
                self.send_hello(link)
            return False
        if hello.nonce != link.their_nonce:
            link.their_nonce, link.key, link.have = hello.nonce, None, Have(inside=False)
        statement = Hello.statement(link.nonce, ctx.key, dialled=not link.address)
        if hello.proof and not is_signed(hello.key, statement, hello.proof):
            return False
        verifies = hello.proof is not None and link.key is None
        if verifies:
            link.key, link.release, link.heard_ms = hello.key, hello.release, ctx.now_ms
            link.voucher = hello.voucher
        if not hello.settled:
            self.send([link], self._hello(link, asker=hello.key))
        return verifies

    def maintain(self, wanted: Collection[str]) -> None:
        """Drop silent and duplicate links, and keep dialling the `wanted` addresses."""
        now_ms = self._ctx.now_ms
        for link in [*self._links.values()]:
            unwanted = link.address and not link.key and link.address not in wanted
            if unwanted or now_ms - link.heard_ms > SILENT_MS:
                self.drop(link)
        self._drop_duplicates()
        dialling = {link.address for link in self._links.values()}
        for address in wanted:
            if address not in dialling:
                dialling.add(address)
                number = next(self._numbers)
                self._open(number, address)
                self._ctx.emit(Dial(number, address))
        for link in self._links.values():
            if link.address and not link.key:
                self.send_hello(link)

    def _open(self, link_id: LinkId, address: str | None) -> Link:
        now_ms = self._ctx.now_ms
        link = self._links[link_id] = Link(link_id, self._ctx.nonce(), now_ms, now_ms, address)
        return link

    def _hello(self, link: Link, asker: Key | None = None) -> Hello:
        ctx, nonce, proof = self._ctx, link.their_nonce, None
        if asker and nonce:
            proof = ctx.identity.sign(Hello.statement(nonce, asker, dialled=bool(link.address)))
        table, admission, settled = ctx.saved.table, ctx.saved.admission, link.key is not None
        voucher = admission.make_voucher(ctx.key) if admission else None
        return Hello(
            PROTOCOL, ctx.release, ctx.key, link.nonce, table, proof, settled, voucher, ctx.opener
        )

    def _drop_duplicates(self) -> None:
        """Keep one link to each peer. If both dialled, the one with the greater key hangs up."""
        proven = [link for link in self.live if link.heard_ms - link.opened_ms > LIVE_LINK_MS]
        kept = {link.key for link in proven if not link.address and str(link.key) < self._ctx.key}
        for link in proven:
            if link.address and link.key in kept:
                self.drop(link)
            elif link.address:
                kept.add(link.key)
