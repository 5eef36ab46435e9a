"""Skate cards in the editable format, which the top of `builtin/skate.deck` explains.

A card with a mistake is skipped, with the line of that mistake.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from decks.deck import Deck, Skipped, quote
from decks.formats.stanzas import Field, Stanza, read_stanzas, write_stanzas
from decks.limits import check_rows
from engine.skate.cards import KINDS, STANCE, TRICK, Card, Kind, Place
from engine.text import listed

VERSION = 1

TEXTS = {"how": "how", "say": "words", "replaces": "replaces", "needs": "needs", "rule": "rule"}
NUMBERS = ("target", "adds")
TAGS = {"is": "tags", "never with": "never_with"}
MARKS = ("beginner", "combo")
STAR_FLAGS = {"double": "double", "free refusal": "free_refusal"}
STAR_PILES = {"must draw": "must_draw", "must not draw": "must_not_draw"}
KEYS = (*NUMBERS, "marks", "place", *TAGS, "star", *TEXTS)
_STARS = (
    "'attempts +1', 'attempts -1', 'attempts 2', 'limit 5', 'must draw PILE', "
    "'must not draw PILE', 'double' or 'free refusal' (a rule in your own words goes after 'rule:')"
)
_OPENERS = listed([f"'{kind}:'" for kind in KINDS])


class _Mistake(Exception):
    def __init__(self, field: Field, expected: str) -> None:
        found = f"{field.key}: {field.value}" if field.key else field.value
        self.skipped = Skipped(field.line, f"{quote(found)}: expected {expected}")


def read_skate(text: str) -> Deck:
    """Read a skate deck. Raises `DeckError` if the text is not one at all."""
    cards, skipped = [], []
    for count, stanza in enumerate(read_stanzas(text, "skate", VERSION), 1):
        check_rows(count, "cards")
        try:
            cards.append(_read_card(stanza))
        except _Mistake as mistake:
            skipped.append(mistake.skipped)
    return Deck("skate", tuple(cards), tuple(skipped), tuple(_find_warnings(cards)))


def _read_card(stanza: Stanza) -> Card:
    first, *rest = stanza.fields
    if first.key not in KINDS:
        raise _Mistake(first, f"a card to start with {_OPENERS} and its name")
    pile = Kind(first.key)
    values: dict[str, Any] = {}
    sources: dict[str, Field] = {}
    for field in rest:
        for name, value in _read_field(field, pile).items():
            if name in sources:
                raise _Mistake(field, f"this only once, and line {sources[name].line} has it")
            values[name], sources[name] = value, field
    required = "target" if pile == TRICK else "adds"
    if required not in values:
        raise _Mistake(first, f"a line '{required}:' with a number under it")
    values.setdefault("adds", (values[required] - 1) // 2)
    card = Card(pile, first.value, **values)
    for name, expected in card.faults():
        raise _Mistake(sources.get(name, first), expected)
    return card


def _read_field(field: Field, pile: Kind) -> dict[str, Any]:
    """Return the fields of `Card` that one line sets."""
    key, lower = " ".join(field.key.split()), field.value.lower()
    if key in KINDS:
        raise _Mistake(field, "a blank line before the next card")
    if key not in KEYS:
        raise _Mistake(field, f"'key: value', where the key is {listed([*KEYS])}")
    if not field.value:
        return {}
    if key in ("place", "replaces") and pile != STANCE:
        raise _Mistake(field, "this on a STANCE card only")
    if key in TEXTS:
        return {TEXTS[key]: field.value}
    if key in TAGS:
        return {TAGS[key]: _split_list(lower)}
    if key in NUMBERS:
        # Anything else is out of range, and so is told what its range is.
        return {key: int(lower) if re.fullmatch(r"\+?[0-9]{1,3}", lower) else -1}
    if key == "place":
        return {key: Place(_require_one_of(field, lower, list(Place)))}
    if key == "marks":
        return {_require_one_of(field, mark, MARKS): True for mark in _split_list(lower)}
    return _read_star(field, lower)


def _read_star(field: Field, text: str) -> dict[str, Any]:
    words, _, last = text.rpartition(" ")
    if text in STAR_FLAGS:
        return {STAR_FLAGS[text]: True}
    if words in STAR_PILES:
        return {STAR_PILES[words]: Kind(_require_one_of(field, last, KINDS))}
    if words == "attempts" and re.fullmatch("[-+][1-9][0-9]?", last):
        return {"extra_attempts": int(last)}
    if words in ("attempts", "limit") and re.fullmatch("[0-9]{1,2}", last):
        return {"limit" if words == "limit" else "fixed_attempts": int(last)}
    raise _Mistake(field, _STARS)


def _require_one_of(field: Field, word: str, known: Sequence[str]) -> str:
    if word not in known:
        raise _Mistake(field, listed([*known]))
    return word


def _split_list(text: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, map(str.strip, re.split("[,;]", text)))))


def _find_warnings(cards: Sequence[Card]) -> Iterator[str]:
    if not any(card.pile == TRICK for card in cards):
        yield "there is no TRICK card, so this deck can only be played together with another"
    tags = {tag for card in cards for tag in card.tags}
    if unknown := sorted({tag for card in cards for tag in card.never_with} - tags):
        names = listed([quote(tag) for tag in unknown[:10]], "and")
        yield f"'never with:' names {names}, which no card in this deck has after 'is:'"


def write_skate(cards: Iterable[Card]) -> str:
    """Write a skate deck, so that reading it gives the same cards."""
    return write_stanzas("skate", VERSION, map(_write_card, cards))


def _write_card(card: Card) -> list[tuple[str, str]]:
    return [
        (card.pile, card.name),
        ("how", card.how),
        ("target", str(card.target or "")),
        ("adds", str(card.adds)),
        ("marks", ", ".join(mark for mark in MARKS if getattr(card, mark))),
        ("say", card.words),
        ("place", "" if card.place == Place.FIRST else card.place),
        ("replaces", card.replaces),
        *((key, ", ".join(getattr(card, name))) for key, name in TAGS.items()),
        ("needs", card.needs),
        *(("star", star) for star in _write_stars(card)),
        ("rule", card.rule),
    ]


def _write_stars(card: Card) -> Iterator[str]:
    if card.extra_attempts:
        yield f"attempts {card.extra_attempts:+}"
    if card.fixed_attempts:
        yield f"attempts {card.fixed_attempts}"
    if card.limit:
        yield f"limit {card.limit}"
    for words, name in STAR_PILES.items():
        if pile := getattr(card, name):
            yield f"{words} {pile}"
    yield from (words for words, name in STAR_FLAGS.items() if getattr(card, name))
