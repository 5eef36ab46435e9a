"""The trick that the drawn cards make."""

from fractions import Fraction
from itertools import combinations

from attrs import field, frozen

from engine.skate.cards import Card
from engine.skate.dice import HIGHEST_TARGET, odds
from engine.skate.phrase import phrase

OLLIE = 3
"""The target of the ollie that a stance alone stands for."""


@frozen
class Trick:
    """The `cards` in the order drawn, and their `numbers` in the deck."""

    numbers: tuple[int, ...] = ()
    cards: tuple[Card, ...] = field(default=(), repr=False, eq=False)

    def plus(self, number: int, card: Card) -> "Trick":
        return Trick((*self.numbers, number), (*self.cards, card))

    @property
    def phrase(self) -> str:
        return phrase(self.cards)

    @property
    def target(self) -> int:
        """What the dice must reach: the first TRICK card's target, plus what the others add."""
        base, added = None, 0
        for card in self.cards:
            if base is None and card.target:
                base = card.target
            else:
                added += card.adds
        return min((base or OLLIE) + added, HIGHEST_TARGET)

    @property
    def attempts(self) -> int:
        """How many attempts the trick gives: one for each card, and always at least one.

        Stars that give more or fewer add up. A star that fixes the number clashes with any other
        star about attempts, and the later one wins.
        """
        fixed, extra = None, 0
        for card in self.cards:
            if card.fixed_attempts:
                fixed, extra = card.fixed_attempts, 0
            elif card.extra_attempts:
                fixed, extra = None, extra + card.extra_attempts
        return fixed or max(1, len(self.cards) + extra)

    @property
    def worth(self) -> int:
        """What landing it adds to a score."""
        return sum(card.worth for card in self.cards)

    @property
    def free_refusal(self) -> bool:
        return any(card.free_refusal for card in self.cards)

    @property
    def contradiction(self) -> tuple[Card, Card] | None:
        """Two of the cards that cannot be done together, going by their `never_with` and `tags`."""
        for one, other in combinations(self.cards, 2):
            if one.contradicts(other):
                return one, other
        return None

    def odds(self, attempts: int | None = None) -> Fraction:
        """The chance that dice land it within so many attempts; by default, within all of them."""
        return odds(self.target, self.attempts if attempts is None else attempts)


NO_CARDS = Trick()
