"""A side's pawns. Each has a number: 0 is the keeper, and 5 to 10 are worn on the shirt."""

from collections.abc import Iterable
from enum import Enum
from typing import Self

from attrs import field, frozen

from engine.errors import IllegalCommand
from engine.soccer.pitch import (
    BIT,
    BY_NAME,
    NAMES,
    OFF,
    SIDES,
    Mask,
    Side,
    Square,
    mask_of,
    seen_by,
)


class Role(Enum):
    KEEPER = "keeper"
    DEFENDER = "defender"
    MIDFIELDER = "midfielder"
    STRIKER = "striker"


KEEPER, DEFENDERS, NUMBERED = 0, range(1, 5), range(5, 11)
ROLES = (Role.KEEPER, *[Role.DEFENDER] * 4, *[Role.MIDFIELDER] * 4, *[Role.STRIKER] * 2)
STANDARD_LINE_UP = "d1 b4 d4 e4 g4 a6 c6 f6 h6 c8 f8"


@frozen
class Pawn:
    side: Side
    number: int

    @property
    def role(self) -> Role:
        return ROLES[self.number]

    @property
    def shirt(self) -> int | None:
        """The number that it wears. The keeper and the defenders wear none."""
        return self.number if self.number in NUMBERED else None


PAWNS = tuple(tuple(Pawn(side, number) for number in range(len(ROLES))) for side in SIDES)
"""Every pawn, by side and number."""


@frozen
class Team:
    """Where a side's pawns stand. `squares` is indexed by pawn number; `mask` is their set."""

    side: Side
    squares: tuple[Square, ...]
    mask: Mask = field(repr=False)

    def __hash__(self) -> int:
        return hash(self.squares)

    @classmethod
    def on(cls, side: Side, squares: Iterable[Square]) -> Self:
        squares = tuple(squares)
        return cls(side, squares, mask_of(squares))

    @classmethod
    def lined_up(cls, side: Side, names: str = STANDARD_LINE_UP) -> Self:
        """Build a full team from a formation, whose squares are named as for Home."""
        return cls.on(side, (seen_by(side, BY_NAME[name]) for name in names.split()))

    @property
    def field_mask(self) -> Mask:
        return self.mask ^ BIT[self.squares[KEEPER]]

    @property
    def numbers(self) -> list[int]:
        """The pawns that are on the pitch."""
        return [number for number, square in enumerate(self.squares) if square != OFF]

    @property
    def field_numbers(self) -> list[int]:
        return [number for number in self.numbers if number != KEEPER]

    def holds(self, square: Square) -> bool:
        return bool(self.mask & BIT[square])

    def pawn_on(self, square: Square) -> Pawn:
        return PAWNS[self.side][self.squares.index(square)]

    def moved(self, number: int, square: Square) -> "Team":
        mask = self.mask ^ BIT[self.squares[number]] | BIT[square]
        squares = [*self.squares]
        squares[number] = square
        return Team(self.side, tuple(squares), mask)

    def swapped(self, number: int, other: int) -> "Team":
        squares = list(self.squares)
        squares[number], squares[other] = squares[other], squares[number]
        return Team(self.side, tuple(squares), self.mask)


def own_pawn(team: Team, square: Square) -> Pawn:
    """The pawn that a command names."""
    if not team.mask & BIT[square]:
        raise IllegalCommand(f"you have no pawn on {NAMES[square]}")
    return PAWNS[team.side][team.squares.index(square)]
