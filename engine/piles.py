"""Face-down piles. Chance picks a card only as it is drawn, so there is no order to spy on."""

from collections.abc import Container, Iterable
from typing import Self

from attrs import frozen


@frozen
class Pile:
    """Cards, by their number in the deck, in layers from the top down.

    The cards within a layer have no order yet: chance picks among them. A returned card is a
    layer of its own, at the bottom.
    """

    layers: tuple[tuple[int, ...], ...]

    @classmethod
    def shuffled(cls, cards: Iterable[int], met: Container[int] = ()) -> Self:
        """Make a fresh pile, with the cards that were `met` in earlier matches at the bottom."""
        cards = tuple(cards)
        layers = tuple(c for c in cards if c not in met), tuple(c for c in cards if c in met)
        return cls(tuple(filter(None, layers)))

    @property
    def top(self) -> tuple[int, ...]:
        """The cards that the next draw may bring, each as likely as the others."""
        return self.layers[0] if self.layers else ()

    def draw(self, outcome: int) -> tuple[int, "Pile"]:
        """Return the card `top[outcome]`, and the pile without it."""
        top = self.layers[0]
        rest = top[:outcome] + top[outcome + 1 :]
        return top[outcome], Pile((rest, *self.layers[1:]) if rest else self.layers[1:])

    def put_under(self, card: int) -> "Pile":
        return Pile((*self.layers, (card,)))

    def __len__(self) -> int:
        return sum(map(len, self.layers))
