"""The `Deck` that reading a file gives, and the errors that reading raises."""

from collections import Counter
from typing import Any

from attrs import frozen

from engine.text import plain
from engine.trivia.cards import Card


class DeckError(Exception):
    """The whole deck cannot be used. The message is one line, fit to show a player."""

    def __init__(self, message: str) -> None:
        super().__init__(plain(message))


class Ambiguous(DeckError):
    """The file reads in more than one way. `hint` names the field of `Hints` that settles it.

    The message is the `doubt` and then the `advice`, which is for the command line.
    """

    def __init__(self, doubt: str, advice: str, hint: str) -> None:
        super().__init__(f"{doubt}: {advice}")
        self.doubt, self.advice, self.hint = plain(doubt), advice, hint


class BadCard(Exception):
    """One card cannot be trusted. Its reader catches this, and lists the card as `Skipped`."""


@frozen
class Skipped:
    """A card that was left out, with the line of the file on which it starts."""

    line: int
    reason: str


@frozen
class Deck:
    """Cards for the game called `kind`. `name` and `format` say where they came from."""

    kind: str
    cards: tuple[Any, ...]
    skipped: tuple[Skipped, ...] = ()
    warnings: tuple[str, ...] = ()
    name: str = ""
    format: str = ""
    encoding: str = ""
    """The file's encoding and an accented word to check it by, unless the file is ASCII."""

    @property
    def has_questions(self) -> bool:
        """Whether its cards have a `question`, an `answer` and `wrong` choices."""
        return self.kind == "trivia"

    @property
    def categories(self) -> dict[str, int]:
        """The number of cards in each category or pile, in the order that they first appear."""
        return dict(Counter(map(get_category, self.cards)))


def get_category(card: Any) -> str:
    """Return a question's category, or the pile of any other card."""
    if isinstance(card, Card):
        return card.category
    return str(getattr(card.pile, "value", card.pile))


def quote(text: str, longest: int = 40) -> str:
    """Shorten and quote a piece of somebody's file, so that it is safe in a message."""
    text = plain(text[: longest * 10])
    return f"'{text}'" if len(text) <= longest else f"'{text[: longest - 3]}...'"
