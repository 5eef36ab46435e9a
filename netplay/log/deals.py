"""Hidden cards: committing to a deck, dealing a card's parts, and checking a deal.

Each part of a card is a salted leaf. A card's leaves hash to one node of the deck's tree, whose
root is in the header. So a dealer can neither choose a card nor change one, and nothing can be
learned of a part before it is dealt.
"""

import re
from base64 import b64decode, b64encode
from collections import Counter
from collections.abc import Container
from hashlib import blake2b
from typing import Any

from attrs import evolve, field, frozen

from engine import Dealer, Event
from engine.dealing import AnyDealtGame, DealtGame
from netplay import codec
from netplay.errors import BadEntry, Unreadable
from netplay.keys import Digest, Identity, Key, digest
from netplay.log import hash_tree
from netplay.log.entries import Deal, OpenPart, Ordinary
from netplay.log.hash_tree import HashTree
from netplay.log.header import DeckRecord, to_bitmap
from netplay.log.position import Position, ProvenCard

SEALED_BLOCK_BYTES = 2048
"""A sealed part is padded to a multiple of this, so that its length tells nothing."""
_SALT = re.compile("([0-9a-f]{32})?")
_BASE64 = re.compile("[A-Za-z0-9+/]*=?=?")


@frozen
class DeckCopy:
    """What a dealer keeps of a deck. With no `salt_key` the deck is public, and has no salts."""

    cards: tuple[Any, ...] = field(repr=False)
    salt_key: Digest | None = field(default=None, repr=False)
    name: str = ""


class CommittedDeck:
    """A dealer's deck with its hash tree. Here, cards are numbered pile after pile."""

    def __init__(self, game: AnyDealtGame, copy: DeckCopy) -> None:
        self.copy = copy
        names = [game.pile_of(card) for card in copy.cards]
        self._piles = Counter(names)
        rank = {name: place for place, name in enumerate(self._piles)}
        self.order = sorted(range(len(names)), key=lambda n: rank[names[n]])
        """Where each card lies in `copy.cards`."""
        self._parts = [game.split(copy.cards, n) for n in self.order]
        self._tree = HashTree([hash_tree.join(self._leaves(n)) for n in range(len(names))])
        self.root = self._tree.root

    def record(self, met: Container[int]) -> DeckRecord:
        """Describe the deck for a header. `met` holds positions in `copy.cards`."""
        numbers = (number for number, n in enumerate(self.order) if n in met)
        return DeckRecord(tuple(self._piles.items()), self.root, to_bitmap(numbers))

    def get_part(self, due: Dealer) -> Any:
        return self._parts[due.card][due.part]

    def make_deal(self, position: Position, identity: Identity) -> Deal:
        """Gather all the parts of one card that the game now asks for."""
        game, state, first = _dealt_game(position), position.state, position.actor
        assert isinstance(first, Dealer)
        parts: list[OpenPart] = []
        sealed = ""
        while isinstance(due := game.actor(state), Dealer) and _same_card(due, first):
            part = self.get_part(due)
            opened = OpenPart(codec.parse(codec.encode(part)), self._salt(due.card, due.part))
            if due.sealed_for is None:
                parts.append(opened)
            else:
                sealed, part = _seal(opened, identity, position, due.sealed_for), None
            state, _ = game.deal(state, part)
        if position.card and _same_card(first, position.card):
            return Deal(tuple(parts), sealed)
        return Deal(tuple(parts), sealed, self._leaves(first.card), self._tree.path(first.card))

    def _leaves(self, number: int) -> tuple[Digest, ...]:
        parts = enumerate(self._parts[number])
        return tuple(_leaf(self._salt(number, index), part) for index, part in parts)

    def _salt(self, number: int, index: int) -> str:
        if self.copy.salt_key is None:
            return ""
        key = bytes.fromhex(self.copy.salt_key)
        return blake2b(f"{number} {index}".encode(), key=key, digest_size=16).hexdigest()


def apply(position: Position, entry: Ordinary, deal: Deal) -> tuple[Position, tuple[Event, ...]]:
    """Check a deal against the header's root, and hand its parts to the game."""
    game, state, first = _dealt_game(position), position.state, position.actor
    if not isinstance(first, Dealer):
        raise BadEntry("no card is owed")
    if entry.by != position.dealer:
        raise BadEntry("that peer is not a dealer of the deck")
    card, parts = _prove(position, first, deal), list(deal.parts)
    events: tuple[Event, ...] = ()
    while isinstance(due := game.actor(state), Dealer) and _same_card(due, first):
        if due.sealed_for is not None:
            part, card = None, evolve(card, sealed=(due, entry))
        elif parts:
            part = _check_part(game, card, due, parts.pop(0))
        else:
            raise BadEntry("the deal lacks a part of the card")
        state, more = game.deal(state, part)
        events += more
    seals = card.sealed is not None and card.sealed[1] is entry
    if parts or (deal.sealed and not seals) or not _BASE64.fullmatch(deal.sealed):
        raise BadEntry("the deal holds more of the card than is owed")
    return evolve(position, state=state, actor=game.actor(state), card=card), events


def read_sealed(position: Position, seat: int, identity: Identity) -> Any:
    """Return the part of the card in play that is sealed for this seat of ours, if any is.

    Raises `BadEntry` if it does not open, or is not the card's.
    """
    if position.card is None or position.card.sealed is None:
        return None
    due, entry = position.card.sealed
    assert entry.deal
    if due.sealed_for != seat:
        return None
    try:
        box, dealer = b64decode(entry.deal.sealed), position.header.peers[entry.by].key
        opened = codec.decode(identity.unseal(box, dealer, entry.prev), OpenPart)
    except (ValueError, Unreadable):
        raise BadEntry("the reader's part of the card does not open") from None
    return _check_part(_dealt_game(position), position.card, due, opened)


def _prove(position: Position, due: Dealer, deal: Deal) -> ProvenCard:
    """Check the card's leaves, unless the deal before was of this card and has proved them."""
    if position.card and _same_card(due, position.card) and not (deal.leaves or deal.path):
        return evolve(position.card, sealed=None)
    deck = position.header.decks[due.deck]
    shape = len(_dealt_game(position).part_types), hash_tree.depth_for(deck.size)
    root = hash_tree.root_from(hash_tree.join(deal.leaves), due.card, deal.path)
    if (len(deal.leaves), len(deal.path)) != shape or root != deck.root:
        raise BadEntry("the card is not the one that was drawn from the header's deck")
    return ProvenCard(due.deck, due.card, deal.leaves)


def _check_part(game: AnyDealtGame, card: ProvenCard, due: Dealer, opened: OpenPart) -> Any:
    try:
        part: Any = codec.structure(opened.part, game.part_types[due.part])
    except Unreadable as error:
        raise BadEntry(f"the card cannot be read: {error}") from None
    if not _SALT.fullmatch(opened.salt) or _leaf(opened.salt, part) != card.leaves[due.part]:
        raise BadEntry("the card was changed: it is not the one in the header's deck")
    return part


def _seal(opened: OpenPart, identity: Identity, position: Position, seat: int) -> str:
    text = codec.encode(opened)
    padded = text + b" " * (-len(text) % SEALED_BLOCK_BYTES)
    try:
        return b64encode(identity.seal(padded, _key_of(position, seat), position.head)).decode()
    except ValueError:  # That peer chose a key that nothing can be sealed for.
        return ""


def _leaf(salt: str, part: object) -> Digest:
    return digest(salt.encode() + codec.encode(part))


def _same_card(due: Dealer, other: Dealer | ProvenCard) -> bool:
    return (due.deck, due.card) == (other.deck, other.card)


def _key_of(position: Position, seat: int) -> Key:
    return position.header.peers[position.header.seats[seat].peer or 0].key


def _dealt_game(position: Position) -> AnyDealtGame:
    if not isinstance(position.game, DealtGame):
        raise BadEntry("this game has no cards to deal")
    return position.game
