"""Standings from real logs, and made-up matches for the rules of rating."""

from datetime import UTC, datetime, timedelta
from itertools import count
from pathlib import Path

from tui.library import StoredMatch
from tui.library.index import Outcome, SeatSummary, Summary
from tui.library.ratings import read_results
from tui.library.standings import compute_standings

LONG_AGO = datetime(2026, 1, 1, 19, tzinfo=UTC)
_numbers = count()


def standings(folders):
    return compute_standings(read_results(folders, check=True))


def made_up(*places, game="soccer", when=None, hints=False, counts=True):
    """A match from its sides, best first: 'Ann', partners 'Ann+Bo', or equals 'Ann=Bo'.

    A name is also the id. One that ends in 'bot' is a bot's, and one that starts with '-' has left.
    Each match is later than the last, unless it is given a time.
    """
    number, seats, sides = next(_numbers), [], count()
    for place, equals in enumerate(places, 1):
        for side, partners in zip(sides, equals.split("="), strict=False):
            for name in partners.split("+"):
                left, name = name.startswith("-"), name.removeprefix("-")
                won = Outcome.WON if len(places) > 1 else Outcome.DRAWN
                outcome = Outcome.LOST if left or place > 1 else won
                player = None if name.endswith("bot") else name
                seats.append(SeatSummary(name, player, outcome, 0, side, place, left))
    summary = Summary(
        stamp="", match=f"{number:08}", game=game, entrants=tuple(seats), result="over", hints=hints
    )
    when = when or LONG_AGO + timedelta(minutes=number)
    return StoredMatch(Path(f"{number}.jsonl"), summary, (), when, True, counts=counts)
