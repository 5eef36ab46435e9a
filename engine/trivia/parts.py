"""The three parts that a card is dealt in: its front, its choices and its key."""

from collections.abc import Sequence
from enum import StrEnum
from functools import cached_property, lru_cache
from random import Random
from typing import Literal, TypeAlias

from attrs import frozen

from engine.text import is_plain
from engine.trivia.cards import (
    LONGEST_ANSWER,
    LONGEST_NOTE,
    LONGEST_QUESTION,
    MOST_ACCEPTED,
    MOST_WRONG,
    Card,
)
from engine.trivia.choices import names_others, needs_choices, split_choices

FRONT, CHOICES, KEY = range(3)


class HasChoices(StrEnum):
    NONE = "none"
    OPTIONAL = "optional"
    NEEDED = "needed"


@frozen
class Front:
    question: str
    choices: HasChoices
    level: Literal["pro", "college"] | None = None

    @cached_property
    def is_playable(self) -> bool:
        return is_plain(self.question, LONGEST_QUESTION)


@frozen
class Choices:
    """Chance orders the `shuffled` choices, and the `last` follow them as they stand."""

    shuffled: tuple[str, ...] = ()
    last: tuple[str, ...] = ()

    @cached_property
    def is_playable(self) -> bool:
        texts = self.shuffled + self.last
        return 2 <= len(set(texts)) == len(texts) <= 1 + MOST_WRONG and _are_answers(texts)


@frozen
class Key:
    """The answer, its other accepted spellings, and the note that is shown with it."""

    answer: str
    accept: tuple[str, ...] = ()
    note: str = ""

    @cached_property
    def is_playable(self) -> bool:
        note = not self.note or is_plain(self.note, LONGEST_NOTE)
        answers = (self.answer, *self.accept)
        return note and len(self.accept) <= MOST_ACCEPTED and _are_answers(answers)


Part: TypeAlias = Front | Choices | Key


def split(cards: Sequence[Card], number: int) -> tuple[Front, Choices, Key]:
    """Split a card so that its front and choices are the same whichever choice is right."""
    card = cards[number]
    front, choices, key = _split_card(card)
    if choices.shuffled and any(map(names_others, choices.last)):
        # An answer such as `A and C` pins the letters, so a wrong one must pin them too. The order
        # comes from the whole deck, which only a dealer knows.
        order = Random(f"{number} {tuple(cards)}").sample(choices.shuffled, len(choices.shuffled))
        choices = Choices((), (*order, *choices.last))
    return front, choices, key


def split_as_revision_1(card: Card) -> tuple[Front, Choices, Key]:
    """Split a card as revision 1 played it: all its choices shuffled, and none ever needed."""
    return _front(card, needed=False), Choices((card.answer, *card.wrong)), _key(card)


@lru_cache(maxsize=4096)
def _split_card(card: Card) -> tuple[Front, Choices, Key]:
    free, last = split_choices(card) if card.wrong else ((), ())
    pinned = names_others(card.answer)
    choices = Choices((), free + last) if pinned else Choices(tuple(sorted(free)), last)
    return _front(card, needed=needs_choices(card)), choices, _key(card)


def _front(card: Card, *, needed: bool) -> Front:
    has = HasChoices.NEEDED if needed else HasChoices.OPTIONAL if card.wrong else HasChoices.NONE
    return Front(card.question, has, card.level)


def _key(card: Card) -> Key:
    return Key(card.answer, card.accept, card.note)


def _are_answers(texts: Sequence[str]) -> bool:
    return all(is_plain(text, LONGEST_ANSWER) for text in texts)
