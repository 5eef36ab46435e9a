"""A letter for each legal square, so that one key points at it.

A letter from a to g goes only to a square in the column of that name. So it makes no difference
whether the player means the letter, or has begun to type a square. The letters that are missing
are other keys, or look like something else on the pitch.
"""

from collections.abc import Sequence

from engine.soccer.pitch import NAMES, Square

OWN_COLUMN = "abcdefg"
OTHERS = "mnrsuvwyzABEFGHJLMNPQRTYCSUVWZ"


def letter(squares: Sequence[Square]) -> dict[Square, str]:
    """The first squares get the letters that need no shift key. The last may get none."""
    columns, others, letters = set(OWN_COLUMN), iter(OTHERS), {}
    for square in squares:
        if (column := NAMES[square][0]) in columns:
            columns.remove(column)
            letters[square] = column
        elif other := next(others, None):
            letters[square] = other
    return letters
