"""What the ball is worth to a side, in goals, wherever it may go while the pawns stand still.

An outlook starts from a guess at the worth of control on each square. It takes the mean over the
dice and the best of the choices, for a kick, a direct pass and the chase or battle that follows.
`deeper` then puts the result in place of the guess, which searches one more play.
"""

from collections.abc import Callable, Sequence
from functools import cache
from operator import itemgetter
from typing import Self, TypeAlias

from attrs import evolve, frozen

from engine.game import FACES
from engine.soccer import offside
from engine.soccer.battles import KEEPER_BONUS, bonus
from engine.soccer.bots.runs import ALWAYS, Runners, shares, win
from engine.soccer.options import Rules
from engine.soccer.paths import ball_reach
from engine.soccer.pitch import (
    BIT,
    HALF,
    PENALTY_AREA,
    SHOOTING,
    SIDES,
    SQUARES,
    Mask,
    Side,
    Square,
    around,
    column,
    depth,
    squares_in,
)
from engine.soccer.state import State
from engine.soccer.team import KEEPER, NUMBERED
from engine.tuples import replaced

Worths: TypeAlias = Sequence[float]
"""A worth for each square of the pitch."""

SHOT = 0.55
"""A shot's worth in goals: it scores half the time, and wins a corner a quarter of the time."""
A_PAWN_MOVE = 0.01
_BY_ROW = (-20, -15, -8, 0, 8, 16, 25, 35, 50, 65, 85, 105, 120, 130, 130, 120)


def _guess(side: Side, square: Square) -> float:
    if BIT[square] & PENALTY_AREA[1 - side]:
        return SHOT
    return _BY_ROW[depth(side, square)] / 1000 * (1.1 - abs(column(square) - 3.5) / 20)


GUESS: Sequence[Worths] = [[_guess(side, square) for square in SQUARES] for side in SIDES]


@cache
def _targets(start: Square) -> list[Callable[[Worths], Worths]]:
    """Return, for each roll, a getter of the squares that the roll takes the ball to."""
    return [itemgetter(*squares_in(ball_reach(start, roll))) for roll in FACES]


@cache
def rolls_between(start: Square, end: Square) -> tuple[int, ...]:
    """The rolls that take the ball from one square to the other."""
    return tuple(roll for roll in FACES if ball_reach(start, roll) & BIT[end])


def best_by_roll(start: Square, landings: Worths) -> list[float]:
    return [max(pick(landings)) for pick in _targets(start)]


def kick(start: Square, landings: Worths) -> float:
    return sum(best_by_roll(start, landings)) / ALWAYS


@cache
def _chase_tables(side: Side, defender_bonus: int, keeper: Square) -> list[list[list[float]]]:
    """Return a chase's odds by square. Defenders contest their own half, a keeper next to him."""
    ours, theirs, keepers = shares(defender_bonus), shares(-defender_bonus), shares(-KEEPER_BONUS)
    return [
        keepers if BIT[square] & around(keeper) else ours if BIT[square] & HALF[side] else theirs
        for square in SQUARES
    ]


class Attack:
    """The outlook for one side when it kicks."""

    def __init__(
        self, outlook: "Outlook", side: Side, *, waived: bool = False, taker: Mask = 0
    ) -> None:
        ours, theirs = outlook.runners[side], outlook.runners[1 - side]
        self.rules, self.team, self.rivals = outlook.rules, ours.team, theirs.team
        self.gain, self.loss = outlook.control[side], outlook.control[1 - side]
        self.follows_passes = outlook.follows_passes
        self.offside = 0 if waived else offside.behind(self.rivals)
        self.our_rolls, self.their_rolls = ours.rolls(self.offside | taker), theirs.rolls()
        self.openings = list(squares_in(SHOOTING[1 - side] & ~self.offside & ~self.team.mask))
        self.unattended = self._unattended()
        """The worth of a kick to each square, if no team-mate were there."""
        self.second = self._with_mates(self.unattended, passes=2)
        """The worth of a kick to each square, after one direct pass."""
        self.first = self._with_mates(self.second, passes=1)

    def _unattended(self) -> list[float]:
        side, rivals = self.team.side, self.rivals
        tables = _chase_tables(side, self.rules.defender_bonus, rivals.squares[KEEPER])
        squares = zip(tables, self.our_rolls, self.their_rolls, self.gain, self.loss, strict=True)
        worths = [table[a][b] * (gain + loss) - loss for table, a, b, gain, loss in squares]
        for square in squares_in(rivals.mask):
            worths[square] = -self.loss[square]
        return worths

    def _with_mates(self, landings: Worths, passes: int) -> list[float]:
        worths = list(landings)
        for square in squares_in(self.team.mask):
            worths[square] = self.pass_to(square, self.team.squares.index(square), passes)
        return worths

    def pass_to(self, square: Square, number: int, passes: int) -> float:
        """The worth of a pass to this pawn, supposing that it stands on the square."""
        bit = BIT[square]
        if bit & self.offside:
            return -self.loss[square]
        shot = bit & SHOOTING[1 - self.team.side]
        if bit & self.rivals.mask:
            return self.battle(square, number, SHOT if shot else self.gain[square])
        if shot:
            return SHOT
        if passes == 1 and self.follows_passes:
            return kick(square, self.second)
        return self.hold(square, number)

    def battle(self, square: Square, number: int, prize: float) -> float:
        rival = self.rivals.squares.index(square)
        chance = win(bonus(self.rules, number) - bonus(self.rules, rival))
        return chance * (SHOT if rival == KEEPER else prize) - (1 - chance) * self.loss[square]

    def hold(self, square: Square, number: int) -> float:
        """The worth of having the ball while the other side closes down."""
        defenders = self.rules.defender_bonus if BIT[square] & HALF[self.rivals.side] else 0
        lost = self.their_rolls[square] / ALWAYS * win(defenders - bonus(self.rules, number))
        return (1 - lost) * self.gain[square] - lost * self.loss[square]

    def control(self, square: Square) -> float:
        """Value having the ball here: a shot, or a run (perhaps to a shot) and a kick."""
        if BIT[square] & PENALTY_AREA[self.rivals.side]:
            return SHOT
        worth, run = kick(square, self.first), A_PAWN_MOVE
        for opening in self.openings:
            if rolls := len(rolls_between(square, opening)):
                chance = rolls * self.our_rolls[opening] / ALWAYS**2
                run = max(run, chance * (self.pass_to(opening, NUMBERED[0], 1) - worth))
        return worth + run


@frozen
class Outlook:
    rules: Rules
    runners: tuple[Runners, ...]
    control: Sequence[Worths]
    follows_passes: bool
    """Whether a direct pass is worth the kick that it leads to, or only the ball where it is."""

    @classmethod
    def of(cls, state: State, *, follows_passes: bool = False) -> Self:
        runners = tuple(Runners.of(state.teams[side], state.teams[1 - side]) for side in SIDES)
        return cls(state.rules, runners, GUESS, follows_passes)

    def deeper(self) -> "Outlook":
        """Search one play further. Half of the old guess is kept, since pawns do move."""
        attacks = [Attack(self, side) for side in SIDES]
        control = [
            [(attack.control(square) + guess[square]) / 2 for square in SQUARES]
            for attack, guess in zip(attacks, GUESS, strict=True)
        ]
        return evolve(self, control=control)

    def moved(self, side: Side, number: int, end: Square) -> "Outlook":
        runners = self.runners[side].moved(number, end, self.runners[1 - side].team)
        return evolve(self, runners=replaced(self.runners, side, runners))
