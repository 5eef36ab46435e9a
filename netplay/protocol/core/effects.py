"""Effects: the I/O that the protocol asks its runner to do, strictly in order.

The order ensures that a crash cannot make a peer contradict itself: a `Send` comes after the
`Append` or `SaveTicket` that it depends on, and must not happen if that failed.
"""

from collections.abc import Mapping
from typing import TypeAlias

from attrs import field, frozen

from netplay.keys import Digest, Key
from netplay.log.deals import DeckCopy
from netplay.model.admission import Admission
from netplay.model.plan import Person
from netplay.model.view import Notice

LinkId: TypeAlias = int | bytes
"""A number for a link that we dialled, and the transport's own bytes for one that we accepted."""


@frozen
class Proof:
    """Two different ordinary entries that one peer signed on the same predecessor."""

    first: str
    second: str


@frozen
class ResumeState:
    """What a peer must still know after a crash, besides its key and its log."""

    game: str = ""
    names: tuple[str, ...] = ()
    people: tuple[Person, ...] = ()
    table: Key | None = None
    """The opener's key, which tells this table from others that have the same code."""
    runs: int = 0
    """How often the peer was resumed. It keeps the counter on its messages rising."""
    round: int = 0
    """The last carry-on round that it signed."""
    addresses: Mapping[Key, tuple[str, ...]] = field(factory=dict)
    typed: tuple[str, ...] = ()
    """Addresses that the player gave."""
    proofs: tuple[Proof, ...] = ()
    informed: tuple[int, ...] = ()
    """Once the match is over, the peers that have no need of its ending."""
    admission: Admission | None = None
    """Set if the table is a party's."""


@frozen
class Send:
    link: LinkId
    data: bytes


@frozen
class Dial:
    link: int
    address: str


@frozen
class HangUp:
    link: int


@frozen
class Append:
    """Add a line to the log. With `sync`, it must be on the disk before the next effect."""

    line: bytes
    sync: bool


@frozen
class Rewrite:
    """Replace the whole log atomically, after saving any `abandoned` branch in a side file."""

    lines: tuple[bytes, ...]
    abandoned: tuple[bytes, ...] = ()


@frozen
class KeepOtherEnding:
    """Store the finished log of a group that went on separately, beside this peer's own."""

    head: Digest
    lines: tuple[bytes, ...]


@frozen
class RetireTicket:
    """Keep the ticket of a finished match aside, to hand its ending over with."""

    memory: ResumeState


@frozen
class SaveTicket:
    """Write the ticket. It must be on the disk before the next effect."""

    memory: ResumeState


@frozen
class SaveCards:
    """Write the decks that this peer deals beside its ticket. They are deleted with it."""

    decks: tuple[DeckCopy, ...]


@frozen
class DeleteTicket:
    """Delete the ticket, since there is no seat left to resume."""


Effect: TypeAlias = (
    Send
    | Dial
    | HangUp
    | Append
    | Rewrite
    | SaveTicket
    | SaveCards
    | KeepOtherEnding
    | RetireTicket
    | DeleteTicket
    | Notice
)
