"""The three boards. START is space 0."""

from typing import Self

from attrs import frozen

START = 0
CHALLENGE_SPACES = 6
"""What is won or lost on a Challenge."""

# Laid out so that six spaces on from any Challenge is a category: never a Challenge or FINISH.
BOARDS = {
    "short": (25, (5, 10, 18)),
    "standard": (35, (5, 10, 17, 22, 27)),
    "long": (47, (5, 12, 19, 26, 33, 40)),
}


@frozen
class Track:
    finish: int
    challenges: tuple[int, ...]
    categories: tuple[int | None, ...]
    """Each space's category, by number. START, FINISH and the Challenge spaces have none."""

    @classmethod
    def lay(cls, board: str, categories: int) -> Self:
        """The board, with the categories in rotation on all its ordinary spaces."""
        finish, challenges = BOARDS[board]
        ordinary = [space for space in range(START + 1, finish) if space not in challenges]
        category = {space: index % categories for index, space in enumerate(ordinary)}
        return cls(finish, challenges, tuple(map(category.get, range(finish + 1))))


def back(space: int, spaces: int) -> int:
    """Return the space so many steps back, which is never behind START."""
    return max(START, space - spaces)
