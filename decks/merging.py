"""Several decks played as one."""

from collections.abc import Sequence

from decks.deck import Deck, DeckError, Skipped, quoted
from decks.questions.validation import Categories, what_is_asked, without_repeats
from engine.text import listed
from engine.trivia.cards import Card


def merge(decks: Sequence[Deck]) -> Deck:
    """The cards of one or more decks of one kind, each card once. Raises `DeckError`."""
    if len(decks) == 1:
        return decks[0]
    kinds = sorted({deck.kind for deck in decks})
    if len(kinds) != 1:
        raise DeckError(f"{listed(kinds, 'and')} decks cannot be played together")
    cards = tuple(dict.fromkeys(card for deck in decks for card in deck.cards))
    warnings = [f"{deck.name}: {warning}" for deck in decks for warning in deck.warnings]
    if kinds == ["trivia"]:
        cards, disputed = _agreed(cards)
        warnings += [
            f"the decks disagree on {quoted(text)}, so it is left out" for text in disputed
        ]
    skipped = [
        Skipped(skip.line, f"{deck.name}: {skip.reason}") for deck in decks for skip in deck.skipped
    ]
    name = listed([deck.name for deck in decks], "and")
    formats = listed(list(dict.fromkeys(deck.format for deck in decks)), "and")
    return Deck(kinds[0], cards, tuple(skipped), tuple(warnings), name, formats)


def _agreed(cards: Sequence[Card]) -> tuple[tuple[Card, ...], list[str]]:
    """The cards on whose answers the decks agree, and the questions of the others."""
    kept, _ = without_repeats(list(enumerate(map(Categories().respell, cards))))
    disputed = {what_is_asked(card): card.question for card in cards}
    for card in kept:
        del disputed[what_is_asked(card)]
    return kept, list(disputed.values())
