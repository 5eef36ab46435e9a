"""What peers say to each other: one JSON object a message, named by its `type`.

Everyone at a table shares the links' keys, so whatever speaks for a peer travels inside `Signed`.
The other messages concern one link, or carry entries, which have signatures of their own.
"""

from collections.abc import Mapping
from typing import TypeAlias, get_args

from attrs import field, frozen

from engine.text import plain
from netplay import codec
from netplay.errors import Trouble, Unreadable
from netplay.keys import Digest, Key, Signature, is_signed
from netplay.limits import MAX_PAGE_BYTES, MAX_SIGNED_BYTES
from netplay.log.entries import CarryOn, Leaving, Return
from netplay.model.admission import Admission, Pass
from netplay.model.listing import Listing
from netplay.model.plan import Person
from netplay.model.view import Lobby
from netplay.protocol.core.effects import Proof

PROTOCOL = 2
"""Raised by any change to the messages or to the log's format."""
NO_LOG = -1


@frozen
class Hello:
    """The handshake: each end proves its key by signing the other's nonce.

    `settled` says that the receiver's key has been verified. `protocol` and `release` keep their
    names and meaning in every protocol.
    """

    protocol: int
    release: str
    key: Key
    nonce: Digest
    table: Key | None = None
    proof: Signature | None = None
    settled: bool = False
    voucher: Digest | None = None
    opener: str | None = None
    """The sender's name, if it opened the table in this run."""

    @staticmethod
    def statement(nonce: Digest, asker: Key, *, dialled: bool) -> bytes:
        """Build the bytes to sign. They name the signer's role, so cannot be used in the other."""
        return f"hello {'dialler' if dialled else 'listener'} {nonce} {asker}".encode()


@frozen
class ForeignHello:
    """All that can be read of a `Hello` in another protocol."""

    protocol: int
    release: str


@frozen
class Have:
    """A link's heartbeat: the sender's last entry, and a fingerprint of the game's state there."""

    n: int = NO_LOG
    head: Digest | None = None
    fingerprint: str | None = None
    inside: bool = True
    """False until the sender knows who is at the table."""
    watching: int = 0
    """The spectators who watch through the sender."""
    finished: bool = False
    name: str = ""
    """The sender's, if it is a spectator."""
    background: bool = False
    """Whether the sender only keeps up with the match, with nobody looking at it."""


@frozen
class PullHeader:
    """Asks for `size` characters of the packed header, from `offset` on."""

    offset: int
    size: int


@frozen
class HeaderPage:
    """Part of the packed header, which has `total` characters and this `digest`."""

    digest: Digest
    total: int
    offset: int
    text: str


@frozen
class Pull:
    """Asks for `size` bytes of the entries after the latest `known` one that the receiver has."""

    known: tuple[tuple[int, Digest], ...] = ()
    size: int = MAX_PAGE_BYTES


@frozen
class Entries:
    """Consecutive lines of the sender's log: the newest, or the `answer` to a `Pull`."""

    lines: tuple[str, ...]
    answer: bool = False
    more: bool = False


@frozen
class Tables:
    """A party's directory gives this answer to whatever it is sent, but a `Note`."""

    tables: tuple[Listing, ...]
    party_pass: Pass | None = None
    codes: Mapping[str, str] = field(factory=dict)
    """Each table's join code, by its id."""
    bulletin: str = ""


@frozen
class Note:
    """A front end's question to a party's directory, or the answer to one."""

    text: str


@frozen
class Welcome:
    """Sent on each link at a party's table, when the link is made and when `admission` changes."""

    admission: Admission
    party_pass: Pass | None = None


@frozen
class Signed:
    """A `Payload` in JSON, signed by its origin and relayed unchanged. `counter` stops replays."""

    key: Key
    counter: int
    body: str
    sig: Signature

    @staticmethod
    def statement(counter: int, body: str) -> bytes:
        return f"signed {counter} {body}".encode()


@frozen
class Vote:
    """One signer's signature on a carry-on."""

    entry: CarryOn
    sig: Signature


@frozen(order=True)
class Pause:
    """Whether the clocks are paused. The highest version wins, and every peer repeats it."""

    version: int = 0
    by: int = 0
    paused: bool = False


@frozen(kw_only=True)
class Status:
    """A playing peer's heartbeat. It says all that is current, so a lost one costs nothing."""

    n: int = field(eq=False)
    head: Digest = field(eq=False)
    waited_ms: int = field(default=0, eq=False)
    loading: int | None = field(default=None, eq=False)
    """While it fetches the header (and `n` is `NO_LOG`) or a backlog, the percentage done."""
    finished: bool = False
    addresses: tuple[str, ...] = ()
    hears: tuple[int, ...] = ()
    """The peers that it has a live link to, whose messages need not be relayed to it."""
    consent: tuple[int, ...] = ()
    """The peers that it agrees to carry on without."""
    vote: Vote | None = None
    back: Return | None = None
    leave: tuple[Leaving, ...] = ()
    pause: Pause = Pause()
    apart: tuple[int, ...] = ()
    """The peers whose branch it has found to be split from its own."""
    watching: int = 0
    watchers: tuple[str, ...] = ()
    wants_rematch: bool = False
    rematch_at: tuple[str, ...] = ()
    goodbye: bool = False


@frozen
class Sit:
    """Asks the opener for places, and is repeated to keep them. With no `people`, gives them up."""

    people: tuple[Person, ...]
    commit: Digest
    addresses: tuple[str, ...] = ()
    deals: tuple[Digest, ...] = ()
    """The roots of the lobby's decks that this peer holds."""


@frozen
class Look:
    """Tells the opener a spectator's name."""

    name: str


@frozen
class Refusal:
    to: Key
    trouble: Trouble


@frozen
class Say:
    """A chat message. `name` is used only for a spectator."""

    name: str
    text: str


Message: TypeAlias = (
    Hello
    | Have
    | PullHeader
    | HeaderPage
    | Pull
    | Entries
    | Proof
    | Tables
    | Note
    | Welcome
    | Signed
)
Payload: TypeAlias = Status | Lobby | Sit | Look | Refusal | Say

_MESSAGES: dict[str, type[Message]] = {kind.__name__.lower(): kind for kind in get_args(Message)}
_PAYLOADS: dict[str, type[Payload]] = {kind.__name__.lower(): kind for kind in get_args(Payload)}


def write(message: Message | Payload) -> bytes:
    return codec.encode(message, type=type(message).__name__.lower())


def read_message(data: bytes) -> Message | ForeignHello:
    fields = codec.parse(data)
    kind = _MESSAGES.get(str(fields.pop("type", None)))
    if kind is None:
        raise Unreadable("it is no kind of message")
    if kind is Hello and fields.get("protocol") != PROTOCOL:
        common = {key: fields.get(key) for key in ("protocol", "release")}
        other = codec.structure(common, ForeignHello)
        return ForeignHello(other.protocol, plain(other.release)[:40])
    message: Message = codec.structure(fields, kind)
    return message


def read_payload(signed: Signed) -> Payload:
    if len(signed.body) > MAX_SIGNED_BYTES:
        raise Unreadable("it is too large")
    if not is_signed(signed.key, Signed.statement(signed.counter, signed.body), signed.sig):
        raise Unreadable("its signature is forged")
    fields = codec.parse(signed.body.encode())
    kind = _PAYLOADS.get(str(fields.pop("type", None)))
    if kind is None:
        raise Unreadable("it is no kind of message")
    payload: Payload = codec.structure(fields, kind)
    return payload
