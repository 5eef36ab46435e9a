"""What happens in a trivia match."""

from enum import Enum

from attrs import frozen

from engine.game import Event
from engine.seats import Level
from engine.trivia.state import Question, Stake


class Cause(Enum):
    """Why a pawn moved."""

    RIGHT = "right"
    WRONG = "wrong"
    TRUMPED = "trumped"
    CHALLENGE = "challenge"
    FINISH = "finish"


@frozen
class OpeningRoll(Event):
    seat: int
    roll: int


@frozen
class OpeningTie(Event):
    seats: tuple[int, ...]


@frozen
class Starts(Event):
    seat: int


@frozen
class PawnChosen(Event):
    seat: int
    pawn: str


@frozen
class Rolled(Event):
    seat: int
    roll: int


@frozen
class Overshot(Event):
    """The roll went past FINISH, which is `needed` spaces away."""

    seat: int
    needed: int


@frozen
class Asked(Event):
    stake: Stake
    question: Question


@frozen
class Withdrawn(Event):
    """The open question has lost its dealers, and another will be asked in its place."""

    seat: int


@frozen
class DeckChanged(Event):
    """Cards now come from the match's own deck (0), the spare (1), or nowhere."""

    deck: int | None


@frozen
class Typed(Event):
    """A typed answer, which now waits for its verdict."""

    seat: int
    text: str


@frozen
class TimedOut(Event):
    seat: int


@frozen
class Judged(Event):
    """`given` is None if the answer was spoken, never came, or was a bot's miss with no choices.

    The question has its key, unless nobody was left to give it.
    """

    seat: int
    question: Question
    given: str | None
    right: bool
    bot: Level | None = None
    """The level of the bot whose guess it was."""


@frozen
class Moved(Event):
    seat: int
    start: int
    end: int
    cause: Cause


@frozen
class Trumped(Event):
    seat: int
    victim: int
    spaces: int


@frozen
class Challenged(Event):
    seat: int
    target: int


@frozen
class Dared(Event):
    seat: int
    category: int


@frozen
class SafeTaken(Event):
    seat: int


@frozen
class SafePlayed(Event):
    seat: int


@frozen
class SafeKept(Event):
    seat: int


@frozen
class Conceded(Event):
    seat: int


@frozen
class Won(Event):
    seat: int
