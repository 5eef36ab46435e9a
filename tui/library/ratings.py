"""Turns stored matches into each person's results, and rates those that were between people.

- People go by lasting id. Each game has its own rating.
- A match with a bot in it, or at a table that allowed hints, moves no rating. Both are settled
  before the start, so nobody can void a match that is going badly.
- The rating is the mean of openskill's Plackett-Luce model, on the scale that chess uses.
"""

from collections import defaultdict
from collections.abc import Container, Iterable, Sequence
from enum import StrEnum
from pathlib import Path
from typing import TypeAlias

from attrs import evolve, frozen
from openskill.models import PlackettLuce, PlackettLuceRating

from tui.library.catalogue import StoredMatch, read_matches
from tui.library.index import SeatSummary, Summary
from tui.storage.players import DEMO_PREFIX, is_ranked, read_unranked

START = 1500
_MODEL = PlackettLuce(mu=START, sigma=150, beta=125, tau=8)
"""With this `beta`, 400 points are odds of ten to one. A first win is worth about 40."""
_Ratings: TypeAlias = dict[str | None, PlackettLuceRating]


class Kind(StrEnum):
    """The kinds of match that are counted apart from one another."""

    RATED = "rated"
    BOTS = "bots"
    FRIENDLY = "friendly"
    """At a table that allowed hints, or with no opponent who can be ranked."""


@frozen
class Result:
    """One person's part in a finished match. `rating` is theirs after it."""

    player: str
    seat: SeatSummary
    match: StoredMatch
    kind: Kind
    rating: int
    change: int


def list_results(matches: Iterable[StoredMatch], unranked: Container[str] = ()) -> list[Result]:
    """Return the results of the matches that count, oldest first, without `unranked` ids."""
    results: list[Result] = []
    by_game: dict[str, _Ratings] = defaultdict(lambda: defaultdict(_MODEL.rating))
    finished = (match for match in matches if match.counts and match.summary.result)
    for match in sorted(finished, key=lambda match: (match.when, match.summary.match)):
        ratings, people = by_game[match.summary.game], _list_people(match.summary, unranked)
        before = {player: round(ratings[player].mu) for player in people}
        sides = _list_rated_sides(match.summary, people)
        kind = _find_kind(match.summary, sides)
        rated = _rate(sides, ratings) if kind is Kind.RATED else {}
        ratings.update(rated)
        for player, seat in people.items():
            after = round(ratings[player].mu)
            own = Kind.FRIENDLY if rated and player not in rated else kind
            results.append(Result(player, seat, match, own, after, after - before[player]))
    return results


def read_results(folders: Sequence[Path], *, check: bool) -> list[Result]:
    """Return the results in these folders. Without `check`, only indexed logs are read.

    It reads the disk, and checking new logs takes long, so call it in a thread.
    """
    return list_results(read_matches(folders, check=check), read_unranked())


def read_ratings(folders: Sequence[Path], game: str) -> dict[str, int]:
    """Return each person's rating by lasting id, from the logs that are already indexed."""
    results = read_results(folders, check=False)
    return {result.player: result.rating for result in results if result.match.summary.game == game}


def _list_people(summary: Summary, unranked: Container[str]) -> dict[str, SeatSummary]:
    """Return the seat of each person who can be ranked.

    Of somebody's two seats, the first gives the name and the better one the result.
    """
    people: dict[str, SeatSummary] = {}
    for seat in summary.entrants:
        if seat.player and seat.outcome and is_ranked(seat.player) and seat.player not in unranked:
            first = people.setdefault(seat.player, seat)
            if (seat.left, seat.place) < (first.left, first.place):
                people[seat.player] = evolve(seat, name=first.name)
    return people


def _list_rated_sides(summary: Summary, people: Container[str | None]) -> list[list[SeatSummary]]:
    """Return the sides in which everybody can be ranked, and nobody also plays for another."""
    sides: dict[int, dict[str | None, SeatSummary]] = defaultdict(dict)
    for seat in summary.entrants:
        if seat.side is not None:
            sides[seat.side].setdefault(seat.player, seat)
    players = [player for side in sides.values() for player in side]
    return [
        list(side.values())
        for side in sides.values()
        if all(player in people and players.count(player) == 1 for player in side)
    ]


def _find_kind(summary: Summary, rated_sides: Sequence[Sequence[SeatSummary]]) -> Kind:
    players = (seat.player for seat in summary.entrants if seat.outcome)
    if any(player is None or player.startswith(DEMO_PREFIX) for player in players):
        return Kind.BOTS
    return Kind.FRIENDLY if summary.hints or len(rated_sides) < 2 else Kind.RATED


def _rate(sides: Sequence[Sequence[SeatSummary]], ratings: _Ratings) -> _Ratings:
    """Return the new ratings. Whoever left is rated as last, however their stand-in did."""
    teams = [[ratings[seat.player] for seat in side] for side in sides]
    places: list[float] = [side[0].place for side in sides]
    as_played = _MODEL.rate(teams, places)
    rated: _Ratings = {}
    for n, side in enumerate(sides):
        as_last = [*places[:n], max(places) + 1, *places[n + 1 :]]
        for member, seat in enumerate(side):
            rated[seat.player] = (_MODEL.rate(teams, as_last) if seat.left else as_played)[n][
                member
            ]
    return rated
