"""A network with one hidden layer, in whole numbers, so that every machine gets the same answer.

Each feature's weights are packed into one long number, with a lane for each hidden unit. One
multiplication then does the work of a whole row.
"""

from collections.abc import Sequence
from operator import mul
from struct import Struct

ONE = 1 << 20
"""A weight of 1. The weights are fixed-point numbers."""
_LANE_BITS = 32
_ZERO = 1 << _LANE_BITS - 1
"""What a lane holds for 0, so that a negative unit borrows nothing from its neighbour."""

Rows = Sequence[Sequence[int]]


def _pack(row: Sequence[int]) -> int:
    return sum(weight << lane * _LANE_BITS for lane, weight in enumerate(row))


def parse_rows(text: str) -> Rows:
    """Read rows of numbers, with an empty line between two rows."""
    return [[*map(int, row.split())] for row in text.split("\n\n")]


class Network:
    """`inputs` has a row for each feature. `biases` and `outputs` have one for each stage."""

    def __init__(self, inputs: Rows, biases: Rows, outputs: Rows) -> None:
        self._inputs = [*map(_pack, inputs)]
        self._biases = [_pack([bias + _ZERO for bias in row]) for row in biases]
        self._outputs = outputs
        self._lanes = Struct(f"<{len(inputs[0])}I")

    def predict(self, stage: int, features: Sequence[int]) -> float:
        packed = sum(map(mul, features, self._inputs), self._biases[stage])
        units = self._lanes.unpack(packed.to_bytes(self._lanes.size, "little"))
        pairs = zip(units, self._outputs[stage], strict=True)
        return sum([(unit - _ZERO) * weight for unit, weight in pairs if unit > _ZERO]) / ONE**2
