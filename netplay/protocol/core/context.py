"""What all parts of one `Peer` share: its key, its clock, its saved state and its effects."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any

from attrs import define, evolve, field

from netplay.errors import TableError, Trouble
from netplay.keys import Digest, Identity, Key
from netplay.log.recording import Recording
from netplay.model.plan import SharedDeck
from netplay.model.view import Failed, Warned
from netplay.protocol.core import messages
from netplay.protocol.core.dealer import DealerDecks
from netplay.protocol.core.effects import Effect, ResumeState, SaveTicket
from netplay.protocol.core.messages import Payload, Signed

MAX_WARNINGS = 100
MAX_WARNINGS_PER_SENDER = 10
"""Warnings about one player's messages. All senders with no seat count as one."""
COUNTS_PER_RUN = 2**32


@define
class PeerContext:
    identity: Identity
    release: str
    rng: Random
    utc_now: Callable[[], str]
    """The date and time, for a header."""
    addresses: tuple[str, ...] = ()
    holds_seat: Callable[[Recording], bool] = lambda _: False
    """Says whether this peer's people have a seat in a match, at this peer or another."""
    name: str = "Player"
    """What this peer is called as a spectator."""
    background: bool = False
    """Whether this spectator only keeps up with the match, and so is not counted."""
    carry_on_after_ms: int | None = None
    comes_back: bool = False
    opener: str | None = None
    """This peer's name in the lobby, if it opened the table in this run."""
    shared_decks: Callable[[str], Sequence[SharedDeck]] = lambda _: ()
    decks: DealerDecks = field(init=False)
    now_ms: int = 0
    """The time since this peer started, less any that the machine spent suspended."""
    saved: ResumeState = field(factory=ResumeState)
    effects: list[Effect] = field(factory=list)
    _count: int = 0
    _warned: dict[int | None, set[str]] = field(factory=dict)

    def __attrs_post_init__(self) -> None:
        self.decks = DealerDecks(self.identity, self.shared_decks)

    @property
    def key(self) -> Key:
        return self.identity.key

    def emit(self, effect: Effect) -> None:
        self.effects.append(effect)

    def save(self, **changes: Any) -> None:
        """Update `saved`. It goes to disk only once `game` is set, which means we have a seat."""
        saved = evolve(self.saved, **changes)
        if saved != self.saved and saved.game:
            self.emit(SaveTicket(saved))
        self.saved = saved

    def sign(self, payload: Payload) -> Signed:
        self._count += 1
        counter = self.saved.runs * COUNTS_PER_RUN + self._count
        body = messages.write(payload).decode()
        return Signed(self.key, counter, body, self.identity.sign(Signed.statement(counter, body)))

    def nonce(self) -> Digest:
        return Digest(self.rng.randbytes(32).hex())

    def warn(self, text: str) -> None:
        """Show a warning, but only once, so that nobody can flood the screen."""
        self._warn(text, None, MAX_WARNINGS)

    def warn_about(self, text: str, sender: int) -> None:
        """Warn of a bad message. Each sender has its own quota, so cannot hide another's."""
        self._warn(text, sender, MAX_WARNINGS_PER_SENDER)

    def fail(self, trouble: Trouble, message: str) -> None:
        self.emit(Failed(TableError(trouble, message)))

    def _warn(self, text: str, sender: int | None, limit: int) -> None:
        given = self._warned.setdefault(sender, set())
        if text not in given and len(given) < limit:
            given.add(text)
            self.emit(Warned(text))
