"""The games that have decks, each with its reader and writer of the editable format."""

from collections.abc import Callable, Sequence
from typing import Any

from attrs import frozen

from decks.deck import Deck
from decks.formats import editable
from decks.formats.skate import read_skate, write_skate
from decks.hints import Hints
from decks.questions.validation import validate


@frozen
class Kind:
    read: Callable[[str, Hints], Deck]
    write: Callable[[Sequence[Any]], str]


KINDS = {
    "trivia": Kind(
        lambda text, hints: validate(editable.read(text), hints.category), editable.write
    ),
    "skate": Kind(lambda text, hints: read_skate(text), write_skate),
}
