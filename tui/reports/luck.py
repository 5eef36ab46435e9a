"""Each player's luck: their dice and gambles, compared with what the odds predict.

Luck is a percentile: the share of fair runs, of the same length and at the same odds, that would
have come out worse, with ties counted as half. 50% is par.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from statistics import NormalDist

from engine import Event
from engine.game import FACES
from tui.presentation.presenter import Figures, Names
from tui.presentation.reporter import AnyReporter, Gamble

MAX_EXACT = 100
"""Runs of more tries use the normal curve, which is by then within half a percentage point."""
NOTE = "A fair die averages 3.50. Luck is the share of fair runs that go worse."
_FAIR_DIE = (1 / len(FACES),) * len(FACES)
_VERDICTS = {0.05: "very unlucky", 0.2: "unlucky", 0.8: "par", 0.95: "lucky"}
Odds = Sequence[float]
"""The chances that one try adds 0, 1, 2 and so on to a total."""


def tabulate(
    reporter: AnyReporter, events: Sequence[Event], names: Names, sides: Names
) -> list[Figures]:
    """Build the tables of dice by seat and of gambles by side, leaving out an empty one."""
    rolls: dict[int, list[int]] = defaultdict(list)
    gambles: dict[int, list[Gamble]] = defaultdict(list)
    for event in events:
        for seat, pips in reporter.dice(event):
            rolls[seat].append(pips)
        if gamble := reporter.gamble(event):
            gambles[gamble.side].append(gamble)
    tables = (
        Figures(
            "Dice",
            (*(f"{face}s" for face in FACES), "Average", "Luck"),
            tuple((names[seat], _format_dice(rolls[seat])) for seat in sorted(rolls)),
        ),
        Figures(
            reporter.gambles,
            ("Tried", "Came off", "Expected", "Luck"),
            tuple((sides[side], _format_gambles(gambles[side])) for side in sorted(gambles)),
        ),
    )
    return [table for table in tables if table.rows]


def percentile(tries: Sequence[Odds], total: int) -> float:
    """Return the share of fair runs of these tries that total less, with ties counted as half."""
    if len(tries) > MAX_EXACT:
        means = [_raw_moment(odds, 1) for odds in tries]
        variance = sum(
            _raw_moment(odds, 2) - mean**2 for odds, mean in zip(tries, means, strict=True)
        )
        return NormalDist(sum(means), variance**0.5).cdf(total) if variance > 0 else 0.5
    totals = [1.0]
    for odds in tries:
        totals = _convolve(totals, odds)
    return sum(totals[:total]) + totals[total] / 2


def _format_dice(rolls: Sequence[int]) -> tuple[str, ...]:
    faces, share = Counter(rolls), percentile([_FAIR_DIE] * len(rolls), sum(rolls) - len(rolls))
    return (
        *(str(faces[face]) for face in FACES),
        f"{sum(rolls) / len(rolls):.2f}",
        _format_luck(share),
    )


def _format_gambles(gambles: Sequence[Gamble]) -> tuple[str, ...]:
    won, due = sum(one.came_off for one in gambles), sum(one.odds for one in gambles)
    share = percentile([(1 - one.odds, one.odds) for one in gambles], won)
    return str(len(gambles)), str(won), f"{due:.1f}", _format_luck(share)


def _format_luck(share: float) -> str:
    word = next((word for below, word in _VERDICTS.items() if share < below), "very lucky")
    return f"{word} ({min(max(share, 0.01), 0.99):.0%})"


def _raw_moment(odds: Odds, power: int) -> float:
    return sum(chance * float(value**power) for value, chance in enumerate(odds))


def _convolve(totals: Odds, odds: Odds) -> list[float]:
    """Return the distribution of the total after one more try."""
    after = [0.0] * (len(totals) + len(odds) - 1)
    for total, so_far in enumerate(totals):
        for value, chance in enumerate(odds):
            after[total + value] += so_far * chance
    return after
