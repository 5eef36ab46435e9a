"""What stays the same for a whole match: the variants chosen, and the cards as they are played."""

from collections.abc import Sequence
from typing import Self

from attrs import evolve, field, frozen

from engine.errors import BadSetup
from engine.game import Setup
from engine.skate.cards import KINDS, STANCE, TRICK, WEIRD, Card, Kind
from engine.skate.options import Confirm


@frozen(cache_hash=True)
class Rules:
    """A match's variants and cards. Marks that the variants ignore are removed from `cards`."""

    players: int
    real: bool
    confirm: Confirm
    beginner: bool
    full_tilt: bool
    first_to_10: bool
    locked_down: bool
    letters: bool
    weird: bool
    equal_turns: bool
    cards: tuple[Card, ...] = field(repr=False)

    @classmethod
    def of(cls, setup: Setup) -> Self:
        """Build the rules of a match. Raises `BadSetup` for a deck that cannot be played."""
        _check(setup.cards)
        on = {key for key, value in setup.options.items() if value == "on"}
        confirm = Confirm(setup.options["confirm"])
        cards = setup.cards
        if on & {"beginner", "letters"}:
            cards = tuple(map(_without_star, cards))
        if on & {"beginner", "letters", "full_tilt"}:
            cards = tuple(evolve(card, combo=False) if card.combo else card for card in cards)
        return cls(
            players=len(setup.seats) - (confirm is Confirm.JUDGE),
            real=setup.options["skating"] == "real",
            confirm=confirm,
            beginner="beginner" in on,
            full_tilt="full_tilt" in on,
            first_to_10="first_to_10" in on,
            locked_down="locked_down" in on,
            letters="letters" in on,
            weird="weird" in on,
            equal_turns="equal_turns" in on,
            cards=cards,
        )

    @property
    def judge(self) -> int | None:
        """The judge's seat, which comes after the players'."""
        return self.players if self.confirm is Confirm.JUDGE else None

    @property
    def kinds(self) -> tuple[Kind, ...]:
        """The piles in play."""
        if self.beginner or self.letters:
            return TRICK, STANCE
        return tuple(kind for kind in KINDS if self.weird or kind != WEIRD)

    @property
    def limit(self) -> int:
        """The most cards to a trick, stars aside."""
        return 2 if self.beginner or self.letters else 4

    @property
    def goal(self) -> int:
        """The score that sets off the final round, or that wins `first_to_10`."""
        return 5 if self.beginner and not self.first_to_10 else 10

    def in_pile(self, kind: Kind) -> list[int]:
        """The cards, by number, that this pile starts with."""
        if kind not in self.kinds:
            return []
        numbers = [n for n, card in enumerate(self.cards) if card.pile == kind]
        return [n for n in numbers if self.cards[n].beginner] if self.beginner else numbers


def _check(cards: Sequence[Card]) -> None:
    for number, card in enumerate(cards, 1):
        for name, expected in card.faults():
            raise BadSetup(f"card {number} cannot be played: for its {name}, expected {expected}")


def _without_star(card: Card) -> Card:
    return evolve(
        card,
        rule="",
        extra_attempts=0,
        fixed_attempts=None,
        limit=None,
        must_draw=None,
        must_not_draw=None,
        double=False,
        free_refusal=False,
    )
