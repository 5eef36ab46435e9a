"""What one side could do with the ball while the pawns stand still, in whole numbers.

A *spread* is a number with a byte for each square, whose six low bits are the rolls that get there.
One `|` then joins two pawns' runs over the whole pitch. Runs take no notice of pawns in the way.
Worths are in thousandths of a goal. They are rules of thumb: the network learns what they mean.
"""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from operator import getitem, itemgetter
from typing import TypeAlias

from engine.game import FACES
from engine.soccer import odds, offside
from engine.soccer.battles import KEEPER_BONUS
from engine.soccer.paths import ball_reach, pawn_reach
from engine.soccer.pitch import (
    BIT,
    COLUMNS,
    HALF,
    LONG_SHOT,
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
    list_squares,
    mask_of,
)
from engine.soccer.team import DEFENDERS, KEEPER, NUMBERED, Team

Spread: TypeAlias = int
SHOT = 585
_SIZE, _ROLLS = len(SQUARES), len(FACES)
_BITS_SET = bytes(byte.bit_count() for byte in range(256))
_CONTROL_BY_ROW = (-45, -40, -20, 5, 25, 50, 85, 120, 160, 200, 235, 265, 290, 330, 350, 330)
_A_PASS, _A_SHOOTING_ROLL = 15, 70
"""What a direct pass adds to two thirds of control, and each roll that then gives a shot."""


def _guess_control(side: Side, square: Square) -> int:
    return SHOT if BIT[square] & PENALTY_AREA[1 - side] else _CONTROL_BY_ROW[depth(side, square)]


CONTROL = [[_guess_control(side, square) for square in SQUARES] for side in SIDES]
"""The worth of having the ball, by side and square."""
_DEPTHS = [[*(depth(side, square) for square in SQUARES), 0] for side in SIDES]
OFF_CENTRE = [*(abs(2 * column(square) - COLUMNS + 1) for square in SQUARES), 0]


def _spread(by_roll: Sequence[Mask]) -> Spread:
    rolls = (sum(1 << n for n, mask in enumerate(by_roll) if mask & bit) for bit in BIT[:_SIZE])
    return int.from_bytes(bytes(rolls), "little")


@cache
def _spread_all(squares: Mask) -> Spread:
    return _spread([squares] * _ROLLS)


@cache
def _run_from(start: Square) -> Spread:
    return _spread([pawn_reach(start, roll) for roll in FACES])


@cache
def _kick_from(start: Square) -> Spread:
    return _spread([ball_reach(start, roll) for roll in FACES])


@cache
def _list_kicks(start: Square) -> tuple[bytes, Mask, list[Callable[[list[int]], Sequence[int]]]]:
    """Return the ball's rolls by square, all that it reaches, and a getter of each roll's ends."""
    rolls = _kick_from(start).to_bytes(_SIZE, "little")
    getters = [itemgetter(*list_squares(ball_reach(start, roll))) for roll in FACES]
    return rolls, mask_of(square for square in SQUARES if rolls[square]), [*getters]


@lru_cache(maxsize=64)
def _cover(side: Side, squares: tuple[Square, ...], left_out: Mask) -> tuple[Spread, int]:
    """Return the field pawns' runs, and the same with each byte as a count of its rolls."""
    runs = 0
    for square in squares[DEFENDERS.start : DEFENDERS.stop]:
        if square != OFF:
            runs |= _run_from(square)
    runs &= _spread_all(HALF[side])
    for square in squares[NUMBERED.start :]:
        if BIT[square] & ~left_out:
            runs |= _run_from(square)
    return runs, int.from_bytes(runs.to_bytes(_SIZE, "little").translate(_BITS_SET), "little")


@cache
def battle_odds(lead: int) -> float:
    return float(odds.winning_chance(lead))


@cache
def _tabulate_chase(gain: int, loss: int, lead: int) -> list[int]:
    """List a loose ball's worth by our rolls to it, theirs, and whether their keeper is near."""
    worths = []
    for keeper in False, True:
        for ours in range(_ROLLS + 1):
            for theirs in range(_ROLLS + 1):
                p, q = ours / _ROLLS, 1 if keeper else theirs / _ROLLS
                battle = battle_odds(-KEEPER_BONUS if keeper else lead)
                chance = (
                    p * (1 - q) + p * q * battle + (1 - p) * (1 - q) * (p + 0.3) / (p + q + 0.6)
                )
                worths.append(round(chance * ((SHOT if keeper else gain) + loss)) - loss)
    return worths


@cache
def _tabulate_chases(side: Side, defender_bonus: int) -> list[list[int]]:
    leads = (defender_bonus if bit & HALF[side] else -defender_bonus for bit in BIT[:_SIZE])
    return [*map(_tabulate_chase, CONTROL[side], CONTROL[1 - side], leads)]


@cache
def _mark_keeper(side: Side, square: Square) -> int:
    """Return what a keeper adds to each square's index in `_tabulate_chase`."""
    return _spread([around(square) & PENALTY_AREA[side]]) * (_ROLLS + 1) ** 2


class Attack:
    """One side's passes, runs and shots. With `waived`, nobody is offside."""

    __slots__ = ("landings", "marked", "onside", "rivals", "runs", "shape", "shooters", "team")

    def __init__(self, team: Team, rivals: Team, defender_bonus: int, waived: bool) -> None:
        self.team, self.rivals = team, rivals
        behind = 0 if waived else offside.behind(rivals)
        self.onside = SHOOTING[rivals.side] & ~behind
        """The squares from which a pass may be shot."""
        self.marked = team.mask & self.onside & rivals.mask
        self.shooters = team.mask & self.onside ^ self.marked
        self.runs, ours = _cover(team.side, team.squares, behind & team.mask)
        theirs = _cover(rivals.side, rivals.squares, 0)[1]
        chases = ours * (_ROLLS + 1) + theirs + _mark_keeper(rivals.side, rivals.squares[KEEPER])
        tables = _tabulate_chases(team.side, defender_bonus)
        self.landings: list[int] = [*map(getitem, tables, chases.to_bytes(_SIZE, "little"))]
        """The worth of a kick to each square."""
        shots = 0
        for square in list_squares(self.shooters):
            shots |= _kick_from(square)
        self._land_on_pawns(behind, shots, battle_odds(-defender_bonus))
        self.shape = self._describe_shape(behind, shots)
        """The features that hold wherever the ball is."""

    def _land_on_pawns(self, behind: Mask, shots: Spread, battle: float) -> None:
        landings, gain, loss = self.landings, CONTROL[self.team.side], CONTROL[self.rivals.side]
        for square in self.rivals.squares:
            if square != OFF:
                landings[square] = -loss[square]
        rivals, onside, shot_rolls = self.rivals.mask, self.onside, shots.to_bytes(_SIZE, "little")
        for square in self.team.squares:
            if not (bit := BIT[square]):
                continue
            if bit & behind:
                landings[square] = -loss[square]
            elif bit & rivals:
                prize = SHOT if bit & onside else gain[square]
                landings[square] = int(battle * (prize + loss[square])) - loss[square]
            elif bit & onside:
                landings[square] = SHOT
            else:
                onward = _A_SHOOTING_ROLL * _BITS_SET[shot_rolls[square]]
                landings[square] = min(SHOT, 2 * gain[square] // 3 + _A_PASS + onward)

    def _describe_shape(self, behind: Mask, shots: Spread) -> list[int]:
        team, runs, landings, theirs = self.team, self.runs, self.landings, self.rivals.side
        side, squares, pawns, quarter = team.side, team.squares, team.mask, _SIZE // 4
        depths = itemgetter(*squares)(_DEPTHS[side])
        quarters = [sum(landings[n : n + quarter]) for n in range(0, _SIZE, quarter)]
        return [
            pawns.bit_count(),
            self.shooters.bit_count(),
            self.marked.bit_count(),
            shots.bit_count(),
            (pawns & behind).bit_count(),
            behind.bit_count(),
            (self.onside & LONG_SHOT[theirs] & ~self.rivals.mask).bit_count(),
            (pawns & PENALTY_AREA[side]).bit_count(),
            (pawns & HALF[theirs]).bit_count(),
            (around(squares[KEEPER]) & PENALTY_AREA[side]).bit_count(),
            depths[KEEPER],
            sum(depths[DEFENDERS.start : DEFENDERS.stop]),
            sum(depths[NUMBERED.start :]),
            sum(itemgetter(*squares)(OFF_CENTRE)),
            (runs & _spread_all(PENALTY_AREA[side])).bit_count(),
            (runs & _spread_all(HALF[side])).bit_count(),
            (runs & _spread_all(HALF[theirs])).bit_count(),
            (runs & _spread_all(PENALTY_AREA[theirs])).bit_count(),
            (runs & _spread_all(self.onside)).bit_count(),
            *(quarters[::-1] if side else quarters),
        ]

    def describe_kick(self, ball: Square) -> list[int]:
        """List the features of a kick from this square. The first is its mean worth."""
        rolls_to, in_range, getters = _list_kicks(ball)
        bests = [max(getter(self.landings)) for getter in getters]
        shots = battles = passes = 0
        for square in self.team.squares:
            if (bit := BIT[square]) & in_range:
                if bit & self.shooters:
                    shots |= rolls_to[square]
                elif bit & self.marked:
                    battles |= rolls_to[square]
                elif not bit & self.rivals.mask:
                    passes |= rolls_to[square]
        return [
            sum(bests) // _ROLLS,
            self._count_openings(rolls_to, in_range, shots),
            _BITS_SET[shots],
            _BITS_SET[battles & ~shots],
            _BITS_SET[passes & ~shots],
            min(bests),
            max(bests),
        ]

    def _count_openings(self, rolls_to: bytes, in_range: Mask, shots: int) -> int:
        """Count the pairs of rolls with which a run, and then a pass, would make a new shot."""
        free = self.onside & in_range & ~(self.team.mask | self.rivals.mask)
        if not free:
            return 0
        runs, by_kicks = self.runs.to_bytes(_SIZE, "little"), [0] * (_ROLLS + 1)
        for square in list_squares(free):
            by_kicks[_BITS_SET[rolls_to[square] & ~shots]] |= runs[square]
        pairs = as_good = 0
        for rolls in by_kicks[:0:-1]:
            as_good |= rolls
            pairs += _BITS_SET[as_good]
        return pairs


find_attack = lru_cache(maxsize=8)(Attack)
"""Return an `Attack`. All the kicks of one decision share theirs."""
