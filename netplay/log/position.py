"""Where a log stands after some entry, and who may write the next."""

from collections.abc import Container
from typing import Any

from attrs import field, frozen

from engine import Chance, Dealer, Event, Holder
from engine.game import Actor, AnyGame
from netplay.keys import Digest
from netplay.log.entries import Entry, Ordinary
from netplay.log.header import Header


@frozen
class Playing:
    """A peer in the match. It has committed to the secret that it derives from `basis`."""

    commit: Digest
    basis: Digest


@frozen
class Out:
    """A peer that was removed by the carry-on entry with this hash. It may return."""

    carry_on: Digest


@frozen
class Gone:
    """A peer whose people have all left for good."""


@frozen
class Roll:
    """Chance is pending: this peer has revealed its secret, and a witness must add another."""

    caller: int
    secret: Digest


@frozen
class ProvenCard:
    """The card that was dealt last, with the hashes of its parts."""

    deck: int
    card: int
    leaves: tuple[Digest, ...]
    sealed: tuple[Dealer, Ordinary] | None = None
    """The part that its last deal sealed, and that entry."""


@frozen
class Position:
    """The match after entry `n`. `peers` is indexed by peer, `holders` by seat."""

    header: Header = field(repr=False)
    game: AnyGame = field(repr=False)
    n: int
    head: Digest
    state: Any
    actor: Actor
    peers: tuple[Playing | Out | Gone, ...]
    holders: tuple[Holder, ...]
    left: tuple[int, ...] = ()
    roll: Roll | None = None
    round: int = 0
    """The round of the latest carry-on."""
    hinted_at: int | None = None
    """What `commands` was when the latest hint was taken."""
    commands: int = 0
    outcomes: int = 0
    card: ProvenCard | None = None

    @property
    def finished(self) -> bool:
        return self.actor is None

    @property
    def owes_hint_entry(self) -> bool:
        """Whether a hint on the decision at hand has yet to be logged."""
        return self.header.logs_hints and self.hinted_at != self.commands

    @property
    def present(self) -> tuple[int, ...]:
        """The peers that are in the match, in header order."""
        return tuple([n for n, peer in enumerate(self.peers) if type(peer) is Playing])

    @property
    def writer(self) -> int | None:
        """The one peer that may write the next ordinary entry."""
        if self.n == 0:
            return 0
        if self.actor is None:
            return None
        if isinstance(self.actor, Chance):
            return self._witness
        if isinstance(self.actor, Dealer):
            # With no dealer the table waits, but somebody must still be able to let one back in.
            return self.present[0] if self.dealer is None else self.dealer
        if self.holders[self.actor] is Holder.PERSON:
            return self.header.seats[self.actor].peer
        return self.present[0]

    @property
    def dealer(self) -> int | None:
        """The peer that owes a deal now: the deck's first dealer that is in the match, if any."""
        if not isinstance(self.actor, Dealer):
            return None
        dealers = self.header.decks[self.actor.deck].dealers
        return next((peer for peer in self.present if peer in dealers), None)

    def dealt(self, away: Container[int] = ()) -> tuple[bool, ...]:
        """Say for each hidden deck whether it has a dealer in the match, besides those `away`."""
        staying = {peer for peer in self.present if peer not in away}
        return tuple(not staying.isdisjoint(deck.dealers) for deck in self.header.decks)

    @property
    def _witness(self) -> int:
        """The next peer after the caller; the caller itself, if no other is in the match."""
        present = self.present
        caller = self.roll.caller if self.roll else -1
        return next((peer for peer in present if peer > caller), present[0])

    def signers(self, away: tuple[int, ...]) -> tuple[int, ...]:
        """Return the peers that must sign a carry-on without those `away`."""
        return tuple(peer for peer in self.present if peer not in away)


@frozen
class Moment:
    """One line of a log, with the position and events that result. The header has no `entry`."""

    line: bytes = field(repr=False)
    entry: Entry | None
    position: Position
    events: tuple[Event, ...] = ()
    unwitnessed: bool = False
    """Whether its dice came from one peer's secrets alone."""

    @property
    def n(self) -> int:
        return self.position.n

    @property
    def state(self) -> Any:
        return self.position.state


@frozen
class CarriedOn(Event):
    """The table went on without the people in these seats, which `holder` has taken."""

    seats: tuple[int, ...]
    holder: Holder


@frozen
class Hinted(Event):
    """The person in this seat asked what a bot would do."""

    seat: int


@frozen
class CameBack(Event):
    seats: tuple[int, ...]


@frozen
class Left(Event):
    """A person left for good. `holder` takes the seat, or is None if leaving conceded the match."""

    seat: int
    holder: Holder | None
