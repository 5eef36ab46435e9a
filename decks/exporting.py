"""A deck as text that reads back to the same cards."""

from decks.deck import Deck


def export(deck: Deck, *, as_json: bool = False) -> str:
    """In the editable format. Only questions can be `as_json`, which has a line for each card."""
    from decks.formats import exported
    from decks.formats.kinds import KINDS

    if as_json and deck.has_questions:
        return "".join(exported.write(deck.cards))
    return KINDS[deck.kind].write(deck.cards)
