"""Games whose cards hide something, and so enter a match part by part as they are played.

Such a game can start from `Setup.hidden`, which has only the sizes of the piles. Chance picks a
card's number, and the actor is then a `Dealer`, who supplies one part of that card. Started from
`Setup.cards`, the same game deals to itself by the same rules, and no `Dealer` ever acts.
"""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Any, ClassVar, TypeAlias

from engine.game import C, Game, HiddenDeck, S, Step


class DealtGame(Game[S, C]):
    part_types: ClassVar[tuple[type, ...]]
    """The frozen attrs class of each part of a card, in the order that `split` gives them."""

    @abstractmethod
    def pile_of(self, card: Any) -> str:
        """Name the pile that a card belongs to."""

    @abstractmethod
    def split(self, cards: Sequence[Any], number: int) -> tuple[Any, ...]:
        """Split one of the cards into its parts. No part may hint at a later one."""

    @abstractmethod
    def deal(self, state: S, part: Any) -> Step[S]:
        """The `Dealer` supplies a part: None if it is `sealed_for` a seat. Raises `Refused`."""

    @abstractmethod
    def peek(self, state: S, part: Any) -> S:
        """Return the state as it looks to the seat that this part was sealed for."""

    @abstractmethod
    def add_spare(self, state: S, deck: HiddenDeck) -> S:
        """Lay one more deck after the others, for practice where none of those is to hand."""

    @abstractmethod
    def set_dealt(self, state: S, dealt: tuple[bool, ...]) -> Step[S]:
        """Learn which hidden decks have a dealer in the match, in any state but the last."""


AnyDealtGame: TypeAlias = DealtGame[Any, Any]
