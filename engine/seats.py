"""Seats, and who holds them."""

from enum import Enum, StrEnum

from attrs import frozen


class Level(StrEnum):
    """How well a bot plays."""

    RANDOM = "random"
    EASY = "easy"
    NORMAL = "normal"
    HARD = "hard"
    EXPERT = "expert"


class Holder(Enum):
    """Who decides for a seat. Some rules depend on it, such as who reads a card aloud."""

    PERSON = "person"
    BOT = "bot"
    NOBODY = "nobody"


@frozen
class Seat:
    """A place in a match: a person's, or a bot's if it has a level."""

    name: str
    bot: Level | None = None

    @property
    def holder(self) -> Holder:
        return Holder.PERSON if self.bot is None else Holder.BOT


def seats_after(seat: int, count: int) -> list[int]:
    """The other seats, going round the table from this one."""
    return [*range(seat + 1, count), *range(seat)]
