"""The state of a soccer match."""

from enum import Enum, IntEnum
from typing import TypeAlias

from attrs import evolve, frozen

from engine.game import Step
from engine.soccer.options import Rules
from engine.soccer.phases import Phase
from engine.soccer.pitch import AWAY, HOME, Side, Square
from engine.soccer.team import Pawn, Team
from engine.tuples import replaced


class Period(IntEnum):
    FIRST_HALF = 0
    SECOND_HALF = 1
    FIRST_EXTRA = 2
    SECOND_EXTRA = 3
    SHOOT_OUT = 4


class Kick(Enum):
    """The kinds of restart."""

    KICK_OFF = "kick-off"
    GOAL_KICK = "goal kick"
    CORNER = "corner"
    FREE_KICK = "free kick"


@frozen
class Restart:
    """A restart and its taker. It is in force until another pawn has reached the ball."""

    kick: Kick
    taker: Pawn


@frozen
class Flags:
    """Offside as of the ball's last move: which of the kicker's team-mates stood there."""

    numbers: tuple[int, ...] = ()
    waived: bool = False


NO_FLAGS = Flags()


@frozen
class Sheet:
    """What the referee notes about a side."""

    line_up: tuple[Square, ...]
    goals: int = 0
    booked: tuple[int, ...] = ()
    """The pawns whose yellow card still counts."""
    yellows: int = 0
    reds: int = 0


@frozen
class Time:
    period: Period = Period.FIRST_HALF
    played_ms: int = 0
    """The match clock, from the start of this period."""
    spent_ms: int = 0
    """The time spent so far on the current decision."""
    overrun: int = 0
    """The decisions made since time was up."""
    decisions: tuple[int, ...] = (0, 0)
    """How many decisions each side has made. Partners take them in turn."""
    opener: Side = HOME
    """The side that rolled lower at the last toss."""


@frozen
class State:
    """`teams` and `sheets` go by side. `owner` has the ball, or was the last to have it."""

    rules: Rules
    phase: Phase
    teams: tuple[Team, ...]
    ball: Square
    owner: Side
    restart: Restart | None
    flags: Flags
    sheets: tuple[Sheet, ...]
    time: Time

    @property
    def score(self) -> tuple[int, int]:
        return self.sheets[0].goals, self.sheets[1].goals

    @property
    def carrier(self) -> Pawn:
        """The owner's pawn on the ball. There is none in a chase."""
        return self.teams[self.owner].pawn_on(self.ball)

    def seat(self, side: Side) -> int:
        """Whose turn it is to decide for a side. Home has the even seats, and Away the odd."""
        return (side + 2 * self.time.decisions[side]) % self.rules.seats

    # Nearly every step copies the state by one of these, which are twice as fast as `evolve`.

    def then(self, phase: Phase) -> "State":
        """The same position, in another phase."""
        ball, owner, restart, flags = self.ball, self.owner, self.restart, self.flags
        teams, sheets, time = self.teams, self.sheets, self.time
        return State(self.rules, phase, teams, ball, owner, restart, flags, sheets, time)

    def at(self, time: Time) -> "State":
        ball, owner, restart, flags = self.ball, self.owner, self.restart, self.flags
        phase, teams, sheets = self.phase, self.teams, self.sheets
        return State(self.rules, phase, teams, ball, owner, restart, flags, sheets, time)

    def with_team(self, team: Team) -> "State":
        ball, owner, restart, flags = self.ball, self.owner, self.restart, self.flags
        phase, sheets, time = self.phase, self.sheets, self.time
        teams = (team, self.teams[AWAY]) if team.side == HOME else (self.teams[HOME], team)
        return State(self.rules, phase, teams, ball, owner, restart, flags, sheets, time)

    def with_ball(
        self, ball: Square, owner: Side, restart: Restart | None, flags: Flags
    ) -> "State":
        phase, teams, sheets, time = self.phase, self.teams, self.sheets, self.time
        return State(self.rules, phase, teams, ball, owner, restart, flags, sheets, time)

    def with_pawn(self, pawn: Pawn, square: Square) -> "State":
        return self.with_team(self.teams[pawn.side].moved(pawn.number, square))

    def with_sheet(self, side: Side, sheet: Sheet) -> "State":
        return evolve(self, sheets=replaced(self.sheets, side, sheet))


Next: TypeAlias = Step[State]
