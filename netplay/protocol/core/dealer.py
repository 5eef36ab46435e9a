"""The decks that this peer can deal: its own, and those that it shares with other peers.

No deck is ever sent. The opener says which cards of which shared decks are in the match, and a peer
that holds those decks picks out the same cards, and finds that it gets the same root.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from typing import Any

from attrs import evolve, frozen

from engine import GAMES
from engine.dealing import AnyDealtGame, DealtGame
from netplay.keys import Digest, Identity, Key, digest
from netplay.limits import MAX_CARDS
from netplay.log.deals import CommittedDeck, DeckCopy
from netplay.log.header import DeckRecord, Header, Selection
from netplay.model.plan import Plan, SharedDeck

MAX_SELECTIONS = 16
"""Cards that come from more shared decks than this are dealt as the opener's own."""


@frozen
class Offer:
    """The decks of a lobby: the match's own and any spare, and whose the first one is."""

    records: tuple[DeckRecord, ...] = ()
    owner: str | None = ""
    """Empty for a public deck, and None for the opener's own."""


class DealerDecks:
    def __init__(self, identity: Identity, shared: Callable[[str], Sequence[SharedDeck]]) -> None:
        self._identity, self._shared = identity, shared
        self._decks: dict[Digest, CommittedDeck] = {}
        self._asked: tuple[object, ...] = ()

    @property
    def roots(self) -> tuple[Digest, ...]:
        return tuple(self._decks)

    @property
    def copies(self) -> tuple[DeckCopy, ...]:
        return tuple(deck.copy for deck in self._decks.values())

    def get(self, record: DeckRecord) -> CommittedDeck | None:
        return self._decks.get(record.root)

    def offer(self, plan: Plan) -> Offer:
        """As the opener, commit to the plan's cards, and to a public spare if they are secret."""
        game, table = GAMES[plan.game], self._identity.key
        if not isinstance(game, DealtGame):
            return Offer()
        shared = self._shared(plan.game)
        source = _locate(plan.cards, shared)
        copy = _select(source, shared, table) or DeckCopy(plan.cards, self._identity.salt_key)
        decks = [(CommittedDeck(game, evolve(copy, name=plan.deck)), source)]
        if copy.salt_key and (spare := next((one for one in shared if not one.secret), None)):
            cards = spare.cards[:MAX_CARDS]
            whole = (Selection(spare.name, (0, len(cards))),)
            decks.append((CommittedDeck(game, DeckCopy(cards, name=spare.name)), whole))
        self._decks = {deck.root: deck for deck, _ in decks}
        met = plan.met if plan.seed is None else ()
        records = (
            evolve(deck.record(() if number else met), source=source)
            for number, (deck, source) in enumerate(decks)
        )
        used = (one for one in shared if one.secret and one.name in {s.deck for s in source})
        return Offer(tuple(records), next((one.owner for one in used), "") if source else None)

    def match(self, name: str, records: Sequence[DeckRecord], table: Key) -> None:
        """Hold whichever of a lobby's or a header's decks we have or can put together."""
        game, asked = GAMES[name], (name, table, *((r.root, r.source) for r in records))
        if asked == self._asked or not isinstance(game, DealtGame):
            return
        self._asked = asked
        decks = (self.get(one) or rebuild_deck(game, one, self._shared, table) for one in records)
        self._decks = {deck.root: deck for deck in decks if deck}

    def restore(self, name: str, copies: Sequence[DeckCopy]) -> None:
        """Take up the copies that were kept before a restart."""
        if isinstance(game := GAMES.get(name), DealtGame):
            decks = [CommittedDeck(game, copy) for copy in copies]
            self._decks = {deck.root: deck for deck in decks}

    def lacks(self, header: Header) -> bool:
        """Say whether the header names this peer as a dealer of a deck that it does not hold."""
        mine = header.peer_with(self._identity.key)
        return any(mine in deck.dealers and not self.get(deck) for deck in header.decks)


def rebuild_deck(
    game: AnyDealtGame,
    record: DeckRecord,
    shared: Callable[[str], Sequence[SharedDeck]],
    table: Key,
) -> CommittedDeck | None:
    """Put a header's deck together from the shared ones, if they hold just those cards."""
    copy = _select(record.source, shared(game.name), table) if record.source else None
    deck = CommittedDeck(game, copy) if copy else None
    return deck if deck and deck.root == record.root else None


def _locate(cards: Sequence[Any], shared: Sequence[SharedDeck]) -> tuple[Selection, ...]:
    """Say where the cards lie in the shared decks, or nothing if any of them is in none."""
    places = {deck.name: {card: n for n, card in enumerate(deck.cards)} for deck in shared}
    found: list[tuple[str, int]] = []
    for card in cards:
        names = (*(name for name, _ in found[-1:]), *places)
        if (name := next((name for name in names if card in places[name]), None)) is None:
            return ()
        found.append((name, places[name][card]))
    source = tuple(
        Selection(name, tuple(_to_runs([n for _, n in run])))
        for name, run in groupby(found, key=lambda place: place[0])
    )
    return source if len(source) <= MAX_SELECTIONS else ()


def _to_runs(numbers: Sequence[int]) -> Iterator[int]:
    end = 0
    for _, pairs in groupby(enumerate(numbers), key=lambda pair: pair[1] - pair[0]):
        run = [number for _, number in pairs]
        yield from (run[0] - end, len(run))
        end = run[-1] + 1


def _select(
    source: Sequence[Selection], shared: Sequence[SharedDeck], table: Key
) -> DeckCopy | None:
    """Pick the cards out of the shared decks. Their salts are fresh for each table."""
    decks = {deck.name: deck for deck in shared}
    if not all(selection.deck in decks for selection in source):
        return None
    cards: list[Any] = []
    for selection in source:
        end = 0
        for skip, take in zip(selection.runs[::2], selection.runs[1::2], strict=False):
            if take < 1 or len(cards) + take > MAX_CARDS:
                return None
            end += skip + take
            cards += decks[selection.deck].cards[end - take : end]
    secret = b"".join(decks[selection.deck].secret for selection in source)
    salt_key = digest(secret + table.encode()) if secret else None
    name = " + ".join(dict.fromkeys(selection.deck for selection in source))
    return DeckCopy(tuple(cards), salt_key, name) if cards else None
