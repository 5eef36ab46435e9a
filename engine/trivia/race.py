"""Each pawn's chance of reaching FINISH first, computed from the rules.

Each pawn is taken to run a race of its own, which gives the chance that it is still running after
any number of turns. Rivals enter it only as a steady risk of being challenged or trumped.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import zip_longest
from operator import mul
from typing import NamedTuple

from engine.game import FACES
from engine.seats import seats_after
from engine.trivia.state import State
from engine.trivia.track import CHALLENGE_SPACES, Track, back

MOST_TURNS = 160
NEGLIGIBLE = 0.002
"""A race is followed until the chance that its pawn is still running is below this."""
MOST_SAFES = 3
"""Further Safe cards count for nothing."""
DARES_FROM = 0.7
"""The share of right answers from which a player is taken to dare, and not to challenge."""
TRUMP_RISK, TRUMP_SPACES = 0.03, 3
"""A round's chance that a pawn is trumped, and how far back that sends it."""
_RISK_STEP = 0.1


class Runner(NamedTuple):
    """All that one pawn's race depends on, besides its space."""

    track: Track
    skill: float
    """The chance of a right answer."""
    challenged: float
    trumped: float
    """Like `challenged`, the chance of that in a round."""
    safes: int


class Curve(NamedTuple):
    """By the number of turns taken: the chance of running still, and of running one turn more."""

    running: tuple[float, ...]
    runs_on: tuple[float, ...]


def estimate_race(state: State, skills: Sequence[float]) -> list[float]:
    """Return each seat's chance of winning, as a turn begins. `skills` go by seat."""
    chances = _race(state, skills, [1 / len(skills)] * len(skills))
    if len(skills) == 2:
        return chances
    # Where there is a choice of whom to challenge, it falls mostly on whoever is likeliest to win.
    return _race(state, skills, [chance**2 for chance in chances])


def _race(state: State, skills: Sequence[float], prospects: Sequence[float]) -> list[float]:
    seats = [*range(state.turn, len(skills)), *range(state.turn)]
    runners = (_make_runner(state, skills, prospects, seat) for seat in seats)
    curves = [_find_curve(one, state.pawns[seat]) for seat, one in zip(seats, runners, strict=True)]
    all_running: Sequence[float] = curves[0].running
    for curve in curves[1:]:
        all_running = [*map(mul, all_running, curve.running)]
    wins, before = [0.0] * len(seats), sum(all_running)
    for seat, curve in zip(seats, curves, strict=True):
        all_running = [*map(mul, all_running, curve.runs_on)]
        after = sum(all_running)
        wins[seat], before = max(before - after, 1e-9), after
    total = sum(wins)
    return [win / total for win in wins]


def _make_runner(
    state: State, skills: Sequence[float], prospects: Sequence[float], seat: int
) -> Runner:
    track, threat = state.rules.track, 0.0
    for rival in seats_after(seat, len(skills)):
        has_spaces_ahead = state.pawns[rival] < track.challenges[-1]
        aimed_here = prospects[seat] / sum(p for n, p in enumerate(prospects) if n != rival)
        threat += aimed_here * _estimate_keenness(skills[rival], skills[seat], has_spaces_ahead)
    challenged = round(threat * len(track.challenges) / track.finish, 2)
    trumped, safes = TRUMP_RISK * state.rules.trumping, min(state.safes[seat], MOST_SAFES)
    return Runner(track, skills[seat], challenged, trumped, safes)


def _estimate_keenness(skill: float, targets_skill: float, has_spaces_ahead: bool) -> float:
    """Estimate how readily a rival challenges: a dare may gain more, and it must land there."""
    dare_gains, challenge_gains = 2 * skill - 1, 1 - targets_skill
    keenness = min(1, max(0.15, 0.6 + 2 * (challenge_gains - dare_gains)))
    return keenness if has_spaces_ahead else keenness * (1 - skill)


@lru_cache(maxsize=2048)
def _find_curve(runner: Runner, space: int) -> Curve:
    """Read a race off the two tables whose risks of a challenge lie on either side of its own."""
    step, beyond = divmod(runner.challenged / _RISK_STEP, 1)
    low, high = (_run(runner._replace(challenged=n * _RISK_STEP)) for n in (step, step + 1))
    pairs = zip_longest((turn[space] for turn in low), (turn[space] for turn in high), fillvalue=0)
    column = [a + beyond * (b - a) for a, b in pairs]
    turns = sum(chance > NEGLIGIBLE for chance in column[:-1])
    runs_on = (column[turn + 1] / column[turn] for turn in range(turns))
    return Curve(tuple(column[:turns]), tuple(runs_on))


@lru_cache(maxsize=64)
def _run(runner: Runner) -> list[list[float]]:
    """Tabulate, by turns taken and then by space, the chance of not having finished."""
    spaces = range(runner.track.finish)
    moves = [_list_moves(runner, space) for space in spaces]
    spent = _run(runner._replace(safes=runner.safes - 1)) if runner.safes else None
    table = [[1.0] * len(spaces)]
    while len(table) <= MOST_TURNS and table[-1][0] > NEGLIGIBLE:
        without_safe = spent[min(len(table), len(spent)) - 1] if spent else None
        met = [_meet_rivals(runner, space, table[-1], without_safe) for space in spaces]
        table.append([sum(map(mul, map(met.__getitem__, move), move.values())) for move in moves])
    return table


def _list_moves(runner: Runner, space: int) -> dict[int, float]:
    """Return the chance of each space, short of FINISH, on which a turn from here may end."""
    track, right = runner.track, runner.skill
    chances: dict[int, float] = {}

    def add(end: int, chance: float) -> None:
        chances[end] = chances.get(end, 0) + chance / len(FACES)

    for roll in FACES:
        counted = space + roll
        if counted > track.finish:
            add(space, 1)
        elif counted in track.challenges and right < DARES_FROM:
            add(counted, 1)
        elif counted in track.challenges:
            add(counted + CHALLENGE_SPACES, right)
            add(back(counted, CHALLENGE_SPACES), 1 - right)
        elif counted < track.finish:
            add(counted, right)
            add(back(space, roll), 1 - right)
    return chances


def _meet_rivals(
    runner: Runner, space: int, running: Sequence[float], without_safe: Sequence[float] | None
) -> float:
    """Average the chance of running on from a space over what rivals may do there in a round."""
    stays = running[space]
    if space in runner.track.challenges:
        return stays
    if without_safe:
        challenge = without_safe[space] - stays
    else:
        challenge = (1 - runner.skill) * (running[back(space, CHALLENGE_SPACES)] - stays)
    trump = running[back(space, TRUMP_SPACES)] - stays
    return stays + runner.challenged * challenge + runner.trumped * trump
