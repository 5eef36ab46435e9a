"""How often a side gets to each square with one roll. An estimate: it leaves out the limits."""

from functools import cache, lru_cache

from attrs import frozen

from engine.game import FACES
from engine.soccer.odds import winning_chance
from engine.soccer.paths import pawn_reaches
from engine.soccer.pitch import (
    BIT,
    HALF,
    OFF,
    SQUARES,
    Mask,
    Square,
    around,
    list_squares,
    mask_of,
    steps,
)
from engine.soccer.team import KEEPER, NUMBERED, Team
from engine.tuples import replaced

_SIZE = len(SQUARES)
_AS_NUMBERS = bytes.maketrans(b"01", b"\0\1")
ALWAYS = len(FACES)
_EVERY_ROLL = sum(1 << lane * _SIZE for lane in range(ALWAYS))
_OWN_HALF = [half * _EVERY_ROLL for half in HALF]


def _run(team: Team, number: int, rivals: Team) -> int:
    """Return the squares that one pawn reaches: a mask for each roll, packed into one number."""
    start = team.squares[number]
    if start == OFF:
        return 0
    if number == KEEPER:
        return (around(start) & HALF[team.side]) * _EVERY_ROLL
    run = _run_past(start, rivals.mask & _in_the_way(start))
    return run if number in NUMBERED else run & _OWN_HALF[team.side]


@cache
def _in_the_way(start: Square) -> Mask:
    return mask_of(square for square in SQUARES if steps(start, square) < FACES[-1])


@lru_cache(maxsize=256)
def _run_past(start: Square, rivals: Mask) -> int:
    """Most pawns have the same run from one decision to the next, so the last few are kept."""
    return pawn_reaches(start, list_squares(rivals))


@lru_cache(maxsize=16)
def _count_rolls(runs: int) -> bytes:
    # A byte for each bit, so that adding the six masks counts on all the squares at once.
    spread = int.from_bytes(f"{runs:b}".encode().translate(_AS_NUMBERS))
    by_pairs = spread + (spread >> 3 * 8 * _SIZE)
    total = by_pairs + (by_pairs >> 8 * _SIZE) + (by_pairs >> 2 * 8 * _SIZE)
    return total.to_bytes(ALWAYS * _SIZE, "little")[:_SIZE]


@frozen
class Runners:
    team: Team
    runs: tuple[int, ...]

    @classmethod
    def of(cls, team: Team, rivals: Team) -> "Runners":
        return cls(team, tuple([_run(team, number, rivals) for number in range(len(team.squares))]))

    def moved(self, number: int, end: Square, rivals: Team) -> "Runners":
        team = self.team.moved(number, end)
        return Runners(team, replaced(self.runs, number, _run(team, number, rivals)))

    def rolls(self, left_out: Mask = 0) -> bytes:
        """For each square, how many of the six rolls bring a pawn there."""
        runs = 0
        for square, run in zip(self.team.squares, self.runs, strict=True):
            if not BIT[square] & left_out:
                runs |= run
        return _count_rolls(runs)


@cache
def win(lead: int) -> float:
    return float(winning_chance(lead))


def share(ours: int, theirs: int, battle: float) -> float:
    """Our chance to come out of a chase with the ball, from the rolls that get each side there."""
    p, q = ours / ALWAYS, theirs / ALWAYS
    next_round = (p + 0.2) / (p + q + 0.4)
    return p * (1 - q) + p * q * battle + (1 - p) * (1 - q) * next_round


@cache
def shares(lead: int) -> list[list[float]]:
    """`share` as a table. The better placed side usually, but not always, brings its defender."""
    battle, counts = 0.75 * win(lead) + 0.25 * win(0), range(ALWAYS + 1)
    return [[share(ours, theirs, battle) for theirs in counts] for ours in counts]
