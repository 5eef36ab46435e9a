"""A deck on the table: a face-down pile for each category, and which pile a card comes from."""

from functools import lru_cache
from itertools import accumulate
from typing import Self

from attrs import evolve, frozen

from engine.errors import BadSetup
from engine.game import HiddenDeck
from engine.piles import Pile
from engine.text import is_plain
from engine.trivia.cards import LONGEST_CATEGORY, MOST_CATEGORIES, Card, categories_of
from engine.tuples import replaced


@frozen
class Deck:
    """A deck is asked in rounds: no card comes up again until every pile has run out."""

    categories: tuple[str, ...]
    piles: tuple[Pile, ...]
    unasked: tuple[int, ...]
    """How many cards of each pile are left in this round."""
    dealt: bool = True
    """Whether anybody in the match can deal it."""
    dealers: tuple[int, ...] = ()
    """The seats of the people whose peers deal it."""

    @classmethod
    @lru_cache(maxsize=4)
    def from_cards(cls, cards: tuple[Card, ...], met: frozenset[int]) -> Self:
        """Check the cards and sort them. It is cached, as it takes as long as a bots' match."""
        categories = categories_of(cards)
        piles = tuple(
            Pile.shuffled((n for n, card in enumerate(cards) if card.category == name), met)
            for name in categories
        )
        return cls(categories, piles, tuple(map(len, piles)))

    @classmethod
    def from_hidden(cls, hidden: HiddenDeck) -> Self:
        categories, sizes = tuple(n for n, _ in hidden.piles), tuple(s for _, s in hidden.piles)
        if not 1 <= len(set(categories)) == len(categories) <= MOST_CATEGORIES:
            raise BadSetup(f"a deck needs 1 to {MOST_CATEGORIES} different categories")
        if min(sizes) < 1 or not all(is_plain(name, LONGEST_CATEGORY) for name in categories):
            raise BadSetup("each category needs a plain name and a card")
        ends = zip(accumulate(sizes), sizes, strict=True)
        piles = tuple(Pile.shuffled(range(end - size, end), hidden.met) for end, size in ends)
        return cls(categories, piles, sizes, dealers=hidden.dealers)

    def pile_for(self, category: int) -> int:
        """Return the category's pile or, once that has run out, the one with most cards left."""
        pile = category % len(self.piles)
        return pile if self.unasked[pile] else self.unasked.index(max(self.unasked))

    def draw(self, pile: int, outcome: int) -> tuple[int, "Deck"]:
        """Draw a card, and put it under its pile. The last of a round sits out the next."""
        number, rest = self.piles[pile].draw(outcome)
        piles = replaced(self.piles, pile, rest.put_under(number))
        unasked = replaced(self.unasked, pile, self.unasked[pile] - 1)
        if max(unasked) <= 0:
            unasked = replaced(tuple(map(len, piles)), pile, len(rest))
        return number, evolve(self, piles=piles, unasked=unasked)
