"""What happens in a soccer match. In a pair of figures, Home's is first."""

from enum import Enum

from attrs import frozen

from engine.game import Event
from engine.soccer.paths import Path
from engine.soccer.phases import Ending, Shot
from engine.soccer.pitch import Side, Square
from engine.soccer.spinner import Sector
from engine.soccer.state import Kick, Period
from engine.soccer.team import Pawn


class Die(Enum):
    """What a die was rolled for."""

    TOSS = "toss"
    PAWN = "pawn"
    BALL = "ball"
    BATTLE = "battle"


@frozen
class Decided(Event):
    """A decision was made. It comes before that decision's events, and carries the match clock."""

    seat: int
    side: Side
    took_ms: int
    period: Period
    played_ms: int
    owner: Side
    """Who was in possession meanwhile."""


@frozen
class Rolled(Event):
    seat: int
    side: Side
    pips: int
    die: Die


@frozen
class Tossed(Event):
    """Both sides rolled to start. `first` rolled lower; it is None on a tie, rolled again."""

    rolls: tuple[int, int]
    first: Side | None


@frozen
class PeriodStarted(Event):
    period: Period


@frozen
class PeriodEnded(Event):
    period: Period
    score: tuple[int, int]


@frozen
class Awarded(Event):
    """A restart. At a kick-off both teams also go back to their line-ups."""

    side: Side
    kick: Kick
    square: Square


@frozen
class Placed(Event):
    """A pawn is set down with no roll: by its side, or by the referee."""

    pawn: Pawn
    start: Square
    end: Square
    by_referee: bool


@frozen
class LinedUp(Event):
    side: Side


@frozen
class Moved(Event):
    pawn: Pawn
    start: Square
    path: Path


@frozen
class StoodStill(Event):
    """The side had no legal move, or let a placement go."""

    side: Side


@frozen
class Kicked(Event):
    pawn: Pawn
    start: Square
    path: Path


@frozen
class Dribbled(Event):
    pawn: Pawn
    start: Square
    end: Square


@frozen
class Received(Event):
    """A direct pass, the first or the second running."""

    pawn: Pawn
    passes: int


@frozen
class Intercepted(Event):
    """The ball was played to this lone opponent."""

    pawn: Pawn


@frozen
class Loose(Event):
    """A round of a chase begins."""

    square: Square


@frozen
class Controlled(Event):
    pawn: Pawn


@frozen
class Battled(Event):
    """Two pawns rolled for the ball. `winner` is None on a tie, which is rolled again."""

    pawns: tuple[Pawn, ...]
    rolls: tuple[int, ...]
    bonuses: tuple[int, ...]
    winner: Side | None


@frozen
class Foul(Event):
    """Every foul is a yellow card. It is `red` too if that is the second."""

    pawn: Pawn
    red: bool


@frozen
class SentOff(Event):
    pawn: Pawn
    square: Square


@frozen
class Offside(Event):
    pawn: Pawn
    square: Square


@frozen
class CrossedHalfway(Event):
    """A strict referee calls a defender's move. The pawn is back on `start`."""

    pawn: Pawn
    start: Square
    path: Path


@frozen
class TimedOut(Event):
    seat: int
    side: Side


@frozen
class PenaltyAwarded(Event):
    shooter: Pawn


@frozen
class Spun(Event):
    """A shot. The spinner stopped on sector number `index` of `spinner.sectors(shot)`."""

    shooter: Pawn
    square: Square
    shot: Shot
    index: int
    sector: Sector


@frozen
class Goal(Event):
    scorer: Pawn
    shot: Shot
    score: tuple[int, int]


@frozen
class ShootOutSpun(Event):
    """The spinner stopped on sector number `index` of `spinner.PENALTY`."""

    side: Side
    index: int
    scored: bool
    tally: tuple[int, int]


@frozen
class Ended(Event):
    """The match is over. `winner` is None for a draw."""

    winner: Side | None
    score: tuple[int, int]
    ending: Ending
