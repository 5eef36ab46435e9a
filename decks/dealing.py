"""Choose which of a deck's cards go into a match."""

import hashlib
import json
from collections import Counter
from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import chain, islice, zip_longest
from random import Random
from typing import Any, TypeVar

from attrs import asdict

from decks.deck import Deck, DeckError, get_category, quote
from decks.limits import MAX_MATCH_BYTES, MAX_MATCH_CARDS
from engine.text import listed, plain
from engine.trivia.cards import MOST_CATEGORIES, Card

C = TypeVar("C")
_QUESTIONS_PER_MATCH = 60
"""About how many a match of four asks on the standard board."""
_MAX_LISTED = 30


class TooManyCategories(DeckError):
    """The track has no room for all of the deck's categories, so the player must choose."""

    most = MOST_CATEGORIES
    """How many may be chosen."""

    def __init__(self, categories: Sequence[str]) -> None:
        self.categories = tuple(categories)
        super().__init__(
            f"a match takes at most {MOST_CATEGORIES} categories, not {len(categories)}: "
            f"choose with --category from {_list_some(categories)}"
        )


def fingerprint(card: object) -> str:
    """Return the id under which a card is remembered as met. It is the same in every release.

    A question keeps its fingerprint when its choices, category or note change.
    """
    text = f"{card.question}\n{card.answer}".lower() if isinstance(card, Card) else repr(card)
    return hashlib.blake2b(text.encode(), digest_size=8).hexdigest()


def deal(
    cards: Sequence[C],
    *,
    met: Container[str],
    rng: Random,
    categories: Iterable[str] | None = None,
) -> tuple[tuple[C, ...], frozenset[int]]:
    """Pick a match's cards. Return them in the deck's order, with the positions of those `met`.

    A deck too large for a match gives each category an equal share, unmet cards first.
    Raises `DeckError`, which is a `TooManyCategories` if the player must choose some.
    """
    piles = _sort_into_piles(cards, categories)
    queues = [_shuffle_unmet_first(pile, cards, met, rng) for pile in piles]
    in_turn = (number for number in chain.from_iterable(zip_longest(*queues)) if number is not None)
    dealt = tuple(cards[number] for number in sorted(_take_what_fits(in_turn, cards)))
    return dealt, frozenset(n for n, card in enumerate(dealt) if fingerprint(card) in met)


def repeat_warning(cards: Sequence[object]) -> str | None:
    """Return a warning if a match is likely to use up a category and repeat its cards."""
    counts = Counter(card.category for card in cards if isinstance(card, Card))
    share = _QUESTIONS_PER_MATCH / min(len(counts) or 1, MOST_CATEGORIES)
    short = [name for name, count in counts.items() if count < share]
    if not short:
        return None
    if len(short) == len(counts):
        return f"cards will repeat: the deck has only {len(cards)}"
    return f"cards will repeat: there are few in {_list_some(short)}"


def size_warning(deck: Deck, dealt: Sequence[object]) -> str | None:
    """Return a warning if the match has room for only some of the cards in its categories."""
    categories = set(map(get_category, dealt))
    offered = sum(get_category(card) in categories for card in deck.cards)
    if len(dealt) >= offered:
        return None
    return f"this match plays {len(dealt):,} of the {offered:,} cards: those not yet met come first"


def advice(deck: Deck) -> list[str]:
    """List what to expect when the deck is played, beyond its own `warnings`."""
    too_many = len(deck.categories) > MOST_CATEGORIES
    choose = f"a match takes up to {MOST_CATEGORIES} of the categories, and will ask which"
    return [*filter(None, [choose if too_many else None, repeat_warning(deck.cards)])]


def _sort_into_piles(cards: Sequence[Any], chosen: Iterable[str] | None) -> list[list[int]]:
    piles: dict[str, list[int]] = {}
    for number, card in enumerate(cards):
        piles.setdefault(get_category(card), []).append(number)
    found = [_find_category(name, list(piles)) for name in chosen or ()]
    names = list(dict.fromkeys(found or piles))
    if len(names) > MOST_CATEGORIES:
        raise TooManyCategories(names)
    return [pile for name, pile in piles.items() if name in names]


def _find_category(name: str, known: Sequence[str]) -> str:
    for category in known:
        if category.casefold() == plain(name).casefold():
            return category
    raise DeckError(f"the deck has no category {quote(name)}: choose from {_list_some(known)}")


def _shuffle_unmet_first(
    pile: list[int], cards: Sequence[object], met: Container[str], rng: Random
) -> Iterator[int]:
    rng.shuffle(pile)
    later = []
    for number in pile:
        if fingerprint(cards[number]) in met:
            later.append(number)
        else:
            yield number
    yield from later


def _take_what_fits(numbers: Iterable[int], cards: Sequence[Any]) -> Iterator[int]:
    size = 0
    for number in islice(numbers, MAX_MATCH_CARDS):
        size += len(json.dumps(asdict(cards[number]), default=str)) + len(", ")
        if size > MAX_MATCH_BYTES:
            return
        yield number


def _list_some(names: Sequence[str]) -> str:
    more = [f"{len(names) - _MAX_LISTED:,} more"] if len(names) > _MAX_LISTED else []
    return listed([*names[:_MAX_LISTED], *more], "and")
