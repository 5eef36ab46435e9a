"""What every part of one peer's machine shares: its key, its time, its memory and its effects."""

from collections.abc import Callable
from random import Random
from typing import Any

from attrs import define, evolve, field

from netplay.errors import TableError, Trouble
from netplay.keys import Digest, Identity, Key
from netplay.model.view import Failed, Warned
from netplay.protocol.core import messages
from netplay.protocol.core.effects import Effect, ResumeState, SaveTicket
from netplay.protocol.core.messages import Payload, Signed

MAX_WARNINGS = 100
MAX_WARNINGS_PER_SENDER = 10
"""The warnings about what one player sends, or about what all the rest do."""
COUNTS_PER_RUN = 2**32


@define
class PeerContext:
    identity: Identity
    release: str
    rng: Random
    utc_now: Callable[[], str]
    """The date and time, for a header."""
    addresses: tuple[str, ...] = ()
    carry_on_after_ms: int | None = None
    comes_back: bool = False
    now_ms: int = 0
    """The time that this peer has been awake."""
    saved: ResumeState = field(factory=ResumeState)
    effects: list[Effect] = field(factory=list)
    _count: int = 0
    _warned: dict[int | None, set[str]] = field(factory=dict)

    @property
    def key(self) -> Key:
        return self.identity.key

    def emit(self, effect: Effect) -> None:
        self.effects.append(effect)

    def save(self, **changes: Any) -> None:
        """Only a peer that has a seat, and so has remembered a game, keeps anything on disk."""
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
        """Each warning is given once, so that nobody can flood the screen with them."""
        self._warn(text, None, MAX_WARNINGS)

    def warn_about(self, text: str, sender: int) -> None:
        """Warn of a message. Its sender uses up only its own share of the warnings."""
        self._warn(text, sender, MAX_WARNINGS_PER_SENDER)

    def fail(self, trouble: Trouble, message: str) -> None:
        self.emit(Failed(TableError(trouble, message)))

    def _warn(self, text: str, sender: int | None, limit: int) -> None:
        given = self._warned.setdefault(sender, set())
        if text not in given and len(given) < limit:
            given.add(text)
            self.emit(Warned(text))
