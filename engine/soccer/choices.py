"""Hundreds of legal commands, kept as masks: a command is made only when somebody asks for it."""

from bisect import bisect
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate
from typing import TypeAlias, overload

from engine.soccer.commands import Order
from engine.soccer.pitch import COLUMNS, Mask, Square, squares_in

Targets: TypeAlias = dict[Square, Mask]
"""Where each pawn may go, by the square that it stands on."""
_HALVES = [(rows * COLUMNS, (1 << rows * COLUMNS) - 1) for rows in (8, 4, 2, 1)]
_ROW = (1 << COLUMNS) - 1
_COLUMNS_IN = [tuple(squares_in(row)) for row in range(1 << COLUMNS)]


class Choices(Sequence[Order]):
    """The `plain` commands, and then `make(start, end)` for each of the `targets`."""

    __slots__ = ("_firsts", "_length", "_make", "_plain", "_targets")

    def __init__(
        self, plain: Sequence[Order], make: Callable[[Square, Square], Order], targets: Targets
    ) -> None:
        self._plain, self._make, self._targets = plain, make, targets
        self._firsts = [*accumulate(map(int.bit_count, targets.values()), initial=len(plain))]
        """The index of each pawn's first command."""
        self._length = self._firsts[-1]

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
        if (pawn := bisect(self._firsts, index) - 1) < 0:
            return self._plain[index]
        start = [*self._targets][pawn]
        return self._make(start, _nth(self._targets[start], index - self._firsts[pawn]))


def _nth(squares: Mask, index: int) -> Square:
    """Find a mask's square by its rank, halving the pitch until one row is left."""
    first = 0
    for size, lower_half in _HALVES:
        if index >= (count := (squares & lower_half).bit_count()):
            first, index, squares = first + size, index - count, squares >> size
    return first + _COLUMNS_IN[squares & _ROW][index]
