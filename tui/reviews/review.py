"""What a review holds. It is plain data, already worded, so that it can be cached."""

from attrs import frozen

from engine.analysis import Cause, Grade
from engine.evaluator import Unit


@frozen
class TurningPoint:
    """The entry at which the chance of `side` rose from `before` to `after`."""

    entry: int
    side: int
    before: float
    after: float
    cause: Cause
    text: str


@frozen
class SeatReview:
    """`luck` and `knowledge` are all that the rolls, and the answers, did to the seat's side."""

    seat: int
    side: int
    name: str
    luck: float
    knowledge: float | None
    """None in a game without questions."""
    decisions: int
    """How many were not forced."""
    cost: float
    """The total loss of those decisions."""
    summary: str

    @property
    def loss(self) -> float:
        """The mean loss of a decision."""
        return self.cost / (self.decisions or 1)


@frozen
class Mistake:
    """A marked decision. It was made in the moment before `entry`."""

    entry: int
    seat: int
    grade: Grade
    loss: float
    played: str
    best: str
    """Like `played`, a command's text."""
    played_words: str
    best_words: str
    """Like `played_words`, the command as a player would say it: 'take a Safe card'."""
    reason: str


@frozen(kw_only=True)
class Review:
    """Luck, knowledge and loss are in `unit`. A match that has `no_odds` has none of the rest."""

    no_odds: str = ""
    """Why the match cannot be reviewed, if it cannot."""
    unit: Unit = Unit.CHANCE
    sides: tuple[str, ...] = ()
    """Each side's name. Side n wears the colour of seat n."""
    chances: tuple[tuple[float, ...], ...] = ()
    """`chances[n][side]` is that side's chance of winning after entry n."""
    turning_points: tuple[TurningPoint, ...] = ()
    seats: tuple[SeatReview, ...] = ()
    mistakes: tuple[Mistake, ...] = ()
    """In the order of the match, as the turning points are."""
