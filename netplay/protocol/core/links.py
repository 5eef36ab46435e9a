"""A limit on a rate."""

from collections.abc import Collection, Iterable
from itertools import count

from attrs import define, field

from netplay.keys import Digest, Key, is_signed
from netplay.limits import MAX_STRANGERS, MESSAGES_PER_SECOND
from netplay.protocol.core import messages
from netplay.protocol.core.context import PeerContext
from netplay.protocol.core.effects import Dial, HangUp, LinkId, Send
from netplay.protocol.core.messages import PROTOCOL, Have, Hello, Message
from netplay.protocol.core.timing import BEAT_MS, LIVELY_MS, SILENT_MS, TICK_MS


@define
class Budget:
    """A token bucket, which starts full."""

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
    """`address` is set if we dialled. `key` is set once the other end has proved it."""

    id: LinkId
    nonce: Digest
    opened_ms: int
    heard_ms: int
    address: str | None = None
    key: Key | None = None
    release: str = ""
    name: str = ""
    """A spectator's, in a lobby."""
    their_nonce: Digest | None = None
    greeted_ms: int = -BEAT_MS
    have: Have = field(factory=lambda: Have(inside=False))
    budget: Budget = field(factory=lambda: Budget(MESSAGES_PER_SECOND, 2 * MESSAGES_PER_SECOND))


class Links:
    def __init__(self, me: PeerContext) -> None:
        self._me = me
        self._links: dict[LinkId, Link] = {}
        self._numbers = count()

    @property
    def settled(self) -> list[Link]:
        return [link for link in self._links.values() if link.key]

    @property
    def lively(self) -> list[Link]:
        since_ms = self._me.now_ms - LIVELY_MS
        return [link for link in self._links.values() if link.key and link.heard_ms >= since_ms]

    def get(self, link_id: LinkId) -> Link | None:
        return self._links.get(link_id)

    def accept(self, link_id: bytes) -> Link:
        strangers = [link for link in self._links.values() if not link.key and not link.address]
        if len(strangers) >= MAX_STRANGERS:
            self.drop(strangers[0])
        return self._open(link_id, None)

    def drop(self, link: Link) -> None:
        if self._links.pop(link.id, None) and isinstance(link.id, int):
            self._me.emit(HangUp(link.id))

    def send(self, links: Iterable[Link], message: Message) -> None:
        """To those of them that have not been dropped meanwhile."""
        data = b""
        for link in links:
            if self._links.get(link.id) is link:
                data = data or messages.write(message)
                self._me.emit(Send(link.id, data))

    def greet(self, link: Link) -> None:
        """Begin the handshake, unless we have just tried that."""
        if self._me.now_ms - link.greeted_ms >= TICK_MS:
            link.greeted_ms = self._me.now_ms
            self.send([link], self._hello(link))

    def on_hello(self, link: Link, hello: Hello) -> bool:
        """Answer it, and say whether it has settled the link."""
        me = self._me
        if hello.key == me.key or len({hello.table, me.memory.table} - {None}) > 1:
            # Another table under the same code, or our own address.
            if not link.address and hello.key != me.key:
                self.greet(link)
            return False
        if hello.nonce != link.their_nonce:
            link.their_nonce, link.key, link.have = hello.nonce, None, Have(inside=False)
        statement = Hello.statement(link.nonce, me.key, dialled=not link.address)
        if hello.proof and not is_signed(hello.key, statement, hello.proof):
            return False
        settles = hello.proof is not None and link.key is None
        if settles:
            link.key, link.release, link.heard_ms = hello.key, hello.release, me.now_ms
        if not hello.settled:
            self.send([link], self._hello(link, asker=hello.key))
        return settles

    def tend(self, wanted: Collection[str]) -> None:
        """Drop the silent and the doubled links, and keep dialling the `wanted` addresses."""
        now_ms = self._me.now_ms
        for link in [*self._links.values()]:
            unwanted = link.address and not link.key and link.address not in wanted
            if unwanted or now_ms - link.heard_ms > SILENT_MS:
                self.drop(link)
        self._drop_doubles()
        dialling = {link.address for link in self._links.values()}
        for address in wanted:
            if address not in dialling:
                dialling.add(address)
                number = next(self._numbers)
                self._open(number, address)
                self._me.emit(Dial(number, address))
        for link in self._links.values():
            if link.address and not link.key:
                self.greet(link)

    def _open(self, link_id: LinkId, address: str | None) -> Link:
        now_ms = self._me.now_ms
        link = self._links[link_id] = Link(link_id, self._me.nonce(), now_ms, now_ms, address)
        return link

    def _hello(self, link: Link, asker: Key | None = None) -> Hello:
        me, nonce, proof = self._me, link.their_nonce, None
        if asker and nonce:
            proof = me.identity.sign(Hello.statement(nonce, asker, dialled=bool(link.address)))
        table = me.memory.table
        return Hello(PROTOCOL, me.release, me.key, link.nonce, table, proof, link.key is not None)

    def _drop_doubles(self) -> None:
        """When two peers have dialled each other, the one with the greater key hangs up."""
        proven = [link for link in self.lively if link.heard_ms - link.opened_ms > LIVELY_MS]
        kept = {link.key for link in proven if not link.address and str(link.key) < self._me.key}
        for link in proven:
            if link.address and link.key in kept:
                self.drop(link)
            elif link.address:
                kept.add(link.key)
