"""What the ball is worth to a side, in goals, wherever it may go while the pawns stand still.

An outlook starts from a guess at the worth of control on each square. It takes the mean over the
dice and the best of the choices, for a kick, a direct pass and the chase or battle that follows.
`deeper` then puts the result in place of the guess, which searches one more play.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import cache, reduce
from itertools import accumulate
from operator import add, itemgetter, or_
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
    OFF,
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
    mask_of,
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
def rolls_from(start: Square) -> list[tuple[int, ...]]:
    """List, by square, the rolls that take the ball there from `start`, or back again."""
    reaches = [(roll, ball_reach(start, roll)) for roll in FACES]
    return [tuple(roll for roll, reach in reaches if reach & bit) for bit in BIT]


@cache
def _in_range(start: Square) -> Mask:
    return mask_of(square for square in SQUARES if rolls_from(start)[square])


def best_by_roll(start: Square, landings: Worths) -> list[float]:
    return [max(pick(landings)) for pick in _targets(start)]


def average_rolls(worths: Iterable[float]) -> float:
    """Average over a die. Python 3.12 changed how `sum` rounds, which would break ties anew."""
    return reduce(add, worths, 0.0) / ALWAYS


def kick(start: Square, landings: Worths) -> float:
    """The worth of a kick: the best landing for each roll, and the mean of those."""
    return average_rolls(best_by_roll(start, landings))


@cache
def _kicks_to(end: Square) -> int:
    """Return a byte for each start and roll, which is 1 if that kick can land on the square."""
    return int.from_bytes(bytes(r in rolls for rolls in rolls_from(end)[:-1] for r in FACES))


def kick_from_everywhere(landings: Worths) -> list[float]:
    """Work out `kick` for all the squares at once.

    Go through the landings from the best down. Each kick's byte counts the steps since the first
    that it could reach, and so ends up as the rank of its best landing.
    """
    rising = sorted(SQUARES, key=landings.__getitem__)
    ranks = sum(accumulate(map(_kicks_to, reversed(rising)), or_))
    by_rank = [0.0, *itemgetter(*rising)(landings)]
    bests = iter(itemgetter(*ranks.to_bytes(ALWAYS * len(SQUARES)))(by_rank))
    by_start = zip(*[bests] * ALWAYS, strict=True)
    return [(a + b + c + d + e + f) / ALWAYS for a, b, c, d, e, f in by_start]


@cache
def _ways_through(opening: Square, runs: int) -> bytes:
    """Count, by the ball's square, the pairs of rolls that bring a pawn and then the ball here."""
    return bytes(len(rolls) * runs for rolls in rolls_from(opening)[:-1])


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
        self.unattended = self._unattended()
        """The worth of a kick to each square, if no team-mate were there."""
        self.second = self._with_mates(self.unattended, self.team.mask, passes=2)
        """The worth of a kick to each square, after one direct pass."""

    def first(self, ball: Square | None = None) -> list[float]:
        """List the worth of a kick to each square. Given a `ball`, only those within a die hold."""
        if not self.follows_passes:
            return self.second
        mates = self.team.mask if ball is None else self.team.mask & _in_range(ball)
        return self._with_mates(self.second, mates, passes=1)

    def _unattended(self) -> list[float]:
        side, rivals = self.team.side, self.rivals
        tables = _chase_tables(side, self.rules.defender_bonus, rivals.squares[KEEPER])
        squares = zip(tables, self.our_rolls, self.their_rolls, self.gain, self.loss, strict=True)
        worths = [table[a][b] * (gain + loss) - loss for table, a, b, gain, loss in squares]
        for square in rivals.squares:
            if square != OFF:
                worths[square] = -self.loss[square]
        return worths

    def _with_mates(self, landings: Worths, mates: Mask, passes: int) -> list[float]:
        worths = list(landings)
        for number, square in enumerate(self.team.squares):
            if BIT[square] & mates:
                worths[square] = self.pass_to(square, number, passes)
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
        worth, run = kick(square, self.first(square)), A_PAWN_MOVE
        for opening in squares_in(self._openings() & _in_range(square)):
            if ways := _ways_through(opening, self.our_rolls[opening])[square]:
                run = max(run, ways / ALWAYS**2 * (self.pass_to(opening, NUMBERED[0], 1) - worth))
        return worth + run

    def control_everywhere(self) -> list[float]:
        """Work out `control` for all the squares at once."""
        worths, runs = kick_from_everywhere(self.first()), [A_PAWN_MOVE] * len(SQUARES)
        by_prize: dict[float, list[bytes]] = {}
        for opening in squares_in(self._openings()):
            if rolls := self.our_rolls[opening]:
                prize = self.pass_to(opening, NUMBERED[0], 1)
                by_prize.setdefault(prize, []).append(_ways_through(opening, rolls))
        for prize, openings in by_prize.items():
            for square, ways in enumerate(map(max, zip(*openings, strict=True))):
                if ways and (run := ways / ALWAYS**2 * (prize - worths[square])) > runs[square]:
                    runs[square] = run
        control = list(map(add, worths, runs))
        for square in squares_in(PENALTY_AREA[self.rivals.side]):
            control[square] = SHOT
        return control

    def _openings(self) -> Mask:
        """The squares that a pawn might run to for a shot."""
        return SHOOTING[self.rivals.side] & ~self.offside & ~self.team.mask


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
        found = [Attack(self, side).control_everywhere() for side in SIDES]
        control = [
            [(new + old) / 2 for new, old in zip(found[side], GUESS[side], strict=True)]
            for side in SIDES
        ]
        return evolve(self, control=control)

    def moved(self, side: Side, number: int, end: Square) -> "Outlook":
        runners = self.runners[side].moved(number, end, self.runners[1 - side].team)
        return evolve(self, runners=replaced(self.runners, side, runners))
