"""Writing a skate deck, so that reading it gives the same cards."""

from collections.abc import Iterable, Iterator

from decks.formats import skate_keys as keys
from decks.formats.stanzas import write_stanzas
from engine.skate.cards import Card, Place


def write_skate(cards: Iterable[Card]) -> str:
    return write_stanzas("skate", keys.VERSION, map(_stanza, cards))


def _stanza(card: Card) -> list[tuple[str, str]]:
    return [
        (card.pile, card.name),
        ("how", card.how),
        ("target", str(card.target or "")),
        ("adds", str(card.adds)),
        ("marks", ", ".join(mark for mark in keys.MARKS if getattr(card, mark))),
        ("say", card.words),
        ("place", "" if card.place == Place.FIRST else card.place),
        ("replaces", card.replaces),
        *((key, ", ".join(getattr(card, name))) for key, name in keys.TAGS.items()),
        ("needs", card.needs),
        *(("star", star) for star in _stars(card)),
        ("rule", card.rule),
    ]


def _stars(card: Card) -> Iterator[str]:
    if card.extra_attempts:
        yield f"attempts {card.extra_attempts:+}"
    if card.fixed_attempts:
        yield f"attempts {card.fixed_attempts}"
    if card.limit:
        yield f"limit {card.limit}"
    for words, name in keys.STAR_PILES.items():
        if pile := getattr(card, name):
            yield f"{words} {pile}"
    yield from (words for words, name in keys.STAR_FLAGS.items() if getattr(card, name))
