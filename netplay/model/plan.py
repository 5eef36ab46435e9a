"""What an opener decides before a table opens."""

from collections.abc import Mapping
from typing import Any

from attrs import field, frozen

from engine import Level


@frozen
class Person:
    """A human player. `player` is their lasting id, which standings are kept by."""

    name: str
    player: str


@frozen
class Free:
    """A seat for somebody at another peer: anybody, or the person that it is kept for."""

    kept_for: Person | None = None


@frozen
class SharedDeck:
    """A whole deck that other peers may hold too. Every player that holds it can deal from it.

    With no `secret` it is public, as the built-in deck is, and the first such deck is the spare.
    Otherwise all its holders need the same random `secret`, which keeps the others from guessing
    at its cards, and a lobby says that its `owner` brought it.
    """

    name: str
    cards: tuple[Any, ...] = field(repr=False)
    secret: bytes = field(default=b"", repr=False)
    owner: str = ""


@frozen
class Plan:
    """A table to open. In `seats`, a `Person` is at the opener's keyboard; a `Level` is a bot."""

    game: str
    seats: tuple[Person | Level | Free, ...]
    options: Mapping[str, str] = field(factory=dict)
    cards: tuple[Any, ...] = field(default=(), repr=False)
    met: frozenset[int] = frozenset()
    deck: str = ""
    """The deck's name, as the lobby shows it."""
    seed: int | None = None
    start_when_full: bool = False
    hints: bool | None = None
    """Whether people may take hints. By default only somebody who plays alone against bots may."""
    bot_names: Mapping[int, str] = field(factory=dict)
    """By seat, the names of any bots that are not to be named for their level."""
