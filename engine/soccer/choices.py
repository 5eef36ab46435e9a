"""Hundreds of legal commands, kept as masks: a command is made only when somebody asks for it."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeAlias, overload

from engine.soccer.commands import Order
from engine.soccer.pitch import COLUMNS, HALF, HOME, ROWS, Mask, Square, squares_in

Targets: TypeAlias = dict[Square, Mask]
"""Where each pawn may go, by the square that it stands on."""
_HALFWAY = HALF[HOME].bit_length()
_COLUMNS_IN = [tuple(squares_in(row)) for row in range(1 << COLUMNS)]


class Choices(Sequence[Order]):
    """The `plain` commands, and then `make(start, end)` for each of the `targets`."""

    __slots__ = ("_length", "_make", "_plain", "_targets")

    def __init__(
        self, plain: Sequence[Order], make: Callable[[Square, Square], Order], targets: Targets
    ) -> None:
        self._plain, self._make, self._targets = plain, make, targets
        self._length = len(plain) + sum(map(int.bit_count, targets.values()))

    def __len__(self) -> int:
        return self._length

    def __iter__(self) -> Iterator[Order]:
        yield from self._plain
        for start, ends in self._targets.items():
            for end in squares_in(ends):
                yield self._make(start, end)

    @overload
    def __getitem__(self, index: int) -> Order: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Order]: ...
    def __getitem__(self, index: int | slice) -> Order | Sequence[Order]:
        if isinstance(index, slice):
            return list(self)[index]
        if not 0 <= index < self._length:
            index = range(self._length)[index]
        if index < (plain := len(self._plain)):
            return self._plain[index]
        index -= plain
        for start, ends in self._targets.items():
            if index < (count := ends.bit_count()):
                return self._make(start, _nth(ends, index))
            index -= count
        raise AssertionError("the length counts every target")


def _nth(squares: Mask, index: int) -> Square:
    """Find a mask's square by its rank, a row at a time."""
    first = 0
    if index >= (in_home_half := (squares & HALF[HOME]).bit_count()):
        first, index, squares = _HALFWAY, index - in_home_half, squares >> _HALFWAY
    for row in squares.to_bytes(ROWS, "little"):
        columns = _COLUMNS_IN[row]
        if index < len(columns):
            break
        index -= len(columns)
        first += COLUMNS
    return first + columns[index]
