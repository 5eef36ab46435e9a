"""Two dice. An attempt lands when they reach the target."""

from fractions import Fraction
from functools import cache
from itertools import product

from engine.game import FACES, Chance

HIGHEST_TARGET = 12
ROLLS = tuple(product(FACES, FACES))
"""The dice for each outcome of chance: (1, 1), (1, 2) and so on to (6, 6)."""
TWO_DICE = Chance(len(ROLLS))


@cache
def odds(target: int, attempts: int = 1) -> Fraction:
    """The chance that at least one of so many attempts lands."""
    miss = Fraction(sum(sum(roll) < target for roll in ROLLS), len(ROLLS))
    return 1 - miss**attempts
